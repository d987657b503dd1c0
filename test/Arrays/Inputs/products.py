"""Compares products.cpp with NumPy. Small integers keep every sum exact, in any order.

With PRODUCT_SHAPES=N in the environment, each kernel also gets N seeded shapes.
"""

import os

import numpy as np
from array_harness import Kernels
from numpy.lib.stride_tricks import sliding_window_view

kernels = Kernels.from_command_line()
random = np.random.default_rng(16)


def numbers(*shape):
    return random.integers(-3, 4, shape).astype("f4")


def shapes(*chosen):
    """Rows, depth and columns."""
    sizes = [0, 1, 2, 3, 4, 7, 8, 9, 16, 17, 31, 32, 33, 64, 67, 128, 131, 260, 521]
    more = random.choice(sizes, (int(os.environ.get("PRODUCT_SHAPES", "0")), 3))
    return [*chosen, *map(tuple, more.tolist())]


EMPTY = [(0, 5, 40), (40, 5, 0), (40, 0, 40), (3, 0, 2)]
THIN = [(1, 67, 131), (131, 64, 1), (7, 260, 36), (3, 20011, 2)]
TILED = [(17, 3, 31), (67, 37, 131), (68, 48, 72), (33, 521, 35)]
LARGE = [] if kernels.is_host else [(1031, 35, 1021), (2532, 12, 2500)]

for m, k, n in shapes(*EMPTY, *THIN, *TILED, *LARGE):
    a, b = numbers(m, k), numbers(k, n)
    kernels.check("plain", {"c": a @ b}, a=a, b=b)
kernels.refuses("plain", "inner extents", a=numbers(2, 1), b=numbers(3, 2), c=numbers(2, 2))

# The last slab must not make a term of what lies past its end.
a, b = numbers(35, 21), numbers(21, 37)
a[3, 20], b[20, 5] = np.inf, np.nan
with np.errstate(invalid="ignore"):
    kernels.check("plain", {"c": np.einsum("ik,kj", a, b)}, a=a, b=b)
    kernels.check("plain", {"c": np.einsum("ik,kj", a[:4], b)}, a=a[:4], b=b)

for m, k, n in shapes(*[(5, 12, 20), (36, 20, 44)] * 2):
    a, b = numbers(m, k), numbers(k, n)
    kernels.check("any_layout", {"c": a @ b}, a=a, b=b)

for m, k, n in shapes((4, 24, 52), (44, 20, 36), (37, 300, 19)):
    a, gain, b, bias, c = numbers(k, m), numbers(k), numbers(n, k), numbers(n), numbers(m, n)
    expected = 3 * np.maximum((a.T * gain) @ abs(b.T) + bias, 0) + 2 * c
    kernels.check("fused", {"c": expected}, a=a, gain=gain, b=b, bias=bias, alpha=3, c=c)

for m, _, n in shapes((1, 0, 1), (131, 0, 67), (96, 0, 768)):
    a, x, y, ax = numbers(m, n), numbers(n), numbers(m), numbers(m)
    expected = {"ax": ax + a @ (2 * x), "ya": y @ a, "yax": y @ a @ x}
    kernels.check("vectors", expected, a=a, x=x, y=y, ax=ax)

for (m, k, n), count in zip(shapes((3, 3, 3), (11, 5, 19)), [101, 3] + [2] * 999, strict=False):
    a, b = numbers(2, count, m, k), numbers(count, k, n)
    kernels.check("batched", {"c": a @ b}, a=a, b=b)
    kernels.check("batched", {"c": a @ b[:1]}, a=a, b=b[:1])

for m, k, n in shapes((5, 7, 3), (37, 19, 41)):
    a, b = 9 + numbers(m, k + 1), numbers(k + 1, n)
    kernels.check("shortest", {"c": (a[:, :, None] + b + 2).min(1)}, a=a, b=b, toll=2)

for m, k, n in shapes((5, 3, 2), (7, 8, 20)):
    x, w = numbers(2, 6, m + 1, k % 40), numbers(3, 3, k % 40, n)
    windows = sliding_window_view(np.pad(x, [(0, 0), (1, 1), (1, 1), (0, 0)]), (3, 3), (1, 2))
    kernels.check("convolved", {"y": np.einsum("nhwcij,ijco->nhwo", windows, w)}, x=x, w=w)

for m, _, _ in shapes((5, 0, 0), (71, 0, 0)):
    a = numbers(m, m)
    kernels.check("squared", {"a": a @ a}, a=a)

for m, k, n in shapes((3, 5, 7), (23, 12, 40)):
    table, rows, b = numbers(9, k), random.integers(0, 9, m).astype("i4"), numbers(k, n)
    product = table[rows] @ b
    kernels.check("reused", {"c": product + 1, "sums": product.sum(1)}, table=table, rows=rows, b=b)

# Where the target is larger than the product, its elements cannot share the rows' result.
for m, k, n in shapes((19, 5, 33), (1, 5, 1)):
    a, b = numbers(m, k), numbers(k, n or 1)
    c = a @ b - (a @ b).max(1, keepdims=True)
    kernels.check("below_best", {"c": c}, a=a, b=b)
a, b = numbers(1, 5), numbers(5, 7)
kernels.check("below_best", {"c": np.tile(a @ b - (a @ b).max(), (3, 1))}, a=a, b=b)
a, b = numbers(6, 5), numbers(5, 1)
kernels.check("below_best", {"c": np.zeros((6, 4), "f4")}, a=a, b=b)
