"""Inputs and answers for the tests of sorts."""

import numpy as np


def hard_values(random, shape, dtype):
    """Half are random bits. The others repeat a few values, among them the type's extremes."""
    dtype = np.dtype(dtype)
    if dtype.kind == "b":
        return random.random(shape) < 0.5
    if dtype.kind == "f":
        tiny = np.finfo(dtype).smallest_subnormal
        common = [0.0, -0.0, 1, -1, tiny, -tiny, np.inf, -np.inf, np.nan, -np.nan]
    else:
        common = [0, 1, 2, np.iinfo(dtype).min, np.iinfo(dtype).max]
    bits = random.integers(0, 256**dtype.itemsize, shape, f"u{dtype.itemsize}").view(dtype)
    # A device may quiet a signaling NaN.
    bits = np.where(bits == bits, bits, dtype.type(0))
    return np.where(random.random(shape) < 0.5, bits, random.choice(np.array(common, dtype), shape))


def descending_order(x):
    """Stable along the last axis, with NaN first."""
    return x.shape[-1] - 1 - np.argsort(x[..., ::-1], -1, "stable")[..., ::-1]


def assert_same_bits(actual, expected):
    word = f"u{expected.itemsize}"
    np.testing.assert_array_equal(actual.view(word), expected.view(word))
