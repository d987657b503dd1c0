"""Compares the kernels of scans.cpp with NumPy."""

import numpy as np
from array_harness import Kernels

kernels = Kernels.from_command_line()
random = np.random.default_rng(1)


def recurrence(a, b):
    """Along the last axis, by doubling."""
    a, b, distance = a.copy(), b.copy(), 1
    while distance < a.shape[-1]:
        b[:, distance:] += b[:, :-distance] * a[:, distance:]
        a[:, distance:] *= a[:, :-distance].copy()
        distance *= 2
    return b


ROWS = [(0, 5), (5, 0), (1, 1), (4099, 1), (1031, 7), (301, 16), (37, 331), (3, 2048), (3, 2049)]
ROWS += [(3, 2816), (2, 7424), (5, 7425), (3, 14848), (2, 20011)]
for shape in ROWS:
    x = random.integers(-9, 10, shape).astype(np.float32)
    kernels.check("sums", {"out": np.cumsum(2 * x, 1)}, x=x)

# No identity is ever added, and nothing reaches an earlier element or another row.
x = np.full((3, 9001), -0.0, np.float32)
x[1, 4500], x[1, 70] = np.nan, np.inf
out = kernels.run("sums", x=x, out=np.ones_like(x)).out
np.testing.assert_array_equal(out, np.cumsum(x, 1))
assert np.signbit(out[0]).all() and np.signbit(out[2]).all()

x = random.random((1, 1_000_003), np.float32)
first, second = (kernels.run("sums", x=x, out=np.ones_like(x)).out for _ in range(2))
np.testing.assert_allclose(first, np.cumsum(2 * x, 1, np.float64), 1e-6)
np.testing.assert_array_equal(first, second)

for size in [0, 1, 4097, 70001]:
    x = random.integers(-(2**31), 2**31, size, np.int32)
    kernels.check("in_place", {"x": np.cumsum(x, dtype=np.int32)}, x=x)

for shape in [(0, 3, 2), (2, 0, 3), (2, 3, 0), (1, 1, 1), (3, 7, 5), (2, 331, 3), (263, 3, 257)]:
    x = 2 * random.integers(-9, 10, shape, np.int32) + 1
    kernels.check("products", {"out": np.cumprod(x, 1, np.int64)}, x=x)

for shape in [*ROWS, (3, 400_009)]:
    a, b = random.integers(0, 2**32, (2, *shape), np.uint32) | np.uint32(1)
    expected = recurrence(a, b)
    kernels.check("along_rows", {"out": expected}, a=a, b=b)
    kernels.check("down_columns", {"out": expected.T}, a=a.T, b=b.T)

x = random.integers(0, 10**6, (5003, 7), np.int32)
kernels.check("of_a_reduction", {"out": np.maximum.accumulate(x.min(1))}, x=x)
