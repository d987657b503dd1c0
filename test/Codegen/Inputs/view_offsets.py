import itertools
import sys

import numpy as np
import vkk

device = vkk.Device()
kernel = vkk.Bundle(sys.argv[1]).kernel("correlate")
signal, weights = np.random.default_rng(1).integers(-99, 99, (2, 40), dtype=np.int32)
for first, second, third, start in itertools.product((0, 1), (0, 2), (0, 3), (0, 4)):
    out = device.zeros(23, np.int32)
    arguments = {
        "signal": device.upload(signal)[first:],
        "weights": device.upload(weights)[second : second + 5],
        "out": out[third:],
    }
    kernel.configure(20 - start, offset=start)(**arguments)
    expected = np.zeros(23, np.int32)
    expected[third:][:20] = np.correlate(signal[first:], weights[second : second + 5])[:20]
    expected[third:][:start] = 0
    case = str((first, second, third, start))
    np.testing.assert_array_equal(out.download(), expected, err_msg=case)
