"""Runs arrays-in-scratch.cpp over ranges that need more than one dispatch along each axis."""

import sys

import numpy as np
import vkk

STEPS = 6


def answer(shape):
    own = np.arange(np.prod(shape)).reshape(shape)
    total = 0
    for step in range(STEPS):
        total += (own + step) % 256 + (own, step, own - step, 7)[step % 4] + own + 2 * step
    return total


kernel = vkk.load(sys.argv[1]).mixed
device = vkk.default_device()
for shape, workgroup in [
    ((1, 1, 5), (3, 1, 1)),
    ((1, 1, 5000), (128, 1, 1)),
    ((3, 40, 50), (5, 3, 2)),
]:
    out = vkk.zeros(shape, np.int32)
    before = device.statistics().dispatches
    kernel[shape[::-1], workgroup](STEPS, out)
    assert (device.statistics().dispatches - before > 1) == (out.size > 5)
    np.testing.assert_array_equal(np.asarray(out), answer(shape))
