import sys

import numpy as np
import vkk

device, bundle = vkk.Device(), vkk.Bundle(sys.argv[1])
random = np.random.default_rng(4)


def check(kernel, expected, **arrays):
    on_device = {name: device.upload(array) for name, array in arrays.items()}
    bundle.kernel(kernel).launch(device, (), on_device)
    np.testing.assert_array_equal(on_device["out"].download(), expected, f"{kernel}")


for shape in (2, 9), (3, 3), (41, 1), (70, 5), (7, 64), (301, 37), (133, 130), (37, 301):
    a, start = random.integers(-999, 999, (2, *shape), dtype=np.int32)
    expected = start.copy()
    expected[1:-1, 1:-1] = a[:-2, 1:-1] + 2 * a[2:, 1:-1] + 3 * a[1:-1, :-2]
    check("cross", expected, a=a, out=start)

    expected = start.copy()
    expected[1:-1] = a[:-2] + 2 * a[1:-1] + 3 * a[2:]
    check("columns", expected, a=a, out=start)

    cube = random.integers(-999, 999, (5, *shape), dtype=np.int32)
    expected = cube.copy()
    expected[1:-1, :, 1:-1] += cube[:-2, :, 2:] - cube[2:, :, :-2]
    check("in_place", expected, out=cube)
