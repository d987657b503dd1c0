"""Launches the kernels of trees.cpp with teams of several sizes: trees.py BUNDLE"""

import sys

import numpy as np
import vkk
from numpy.testing import assert_array_equal as expect

device, bundle = vkk.Device(), vkk.Bundle(sys.argv[1])


def launch(kernel, m, shape, dtype):
    out = device.zeros(shape, dtype)
    bundle.kernel(kernel).launch(device, (), {"m": device.upload(m), "out": out})
    return out.download()


random = np.random.default_rng(1)
for shape in (700, 3), (300, 37), (19, 512), (3, 9001):
    m = random.integers(-99, 99, shape).astype(np.float32)
    expected = m - (m - m.max(1, keepdims=True)).sum(1, keepdims=True)
    expect(launch("in_rows", m, shape, np.float32), expected)
    expect(launch("in_columns", m, shape[1], np.int32), m.argmax(0))
