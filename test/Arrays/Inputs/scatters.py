"""Compares the kernels of scatters.cpp with NumPy."""

import numpy as np
from array_harness import Kernels

kernels = Kernels.from_command_line()
random = np.random.default_rng(3)


def small(shape, dtype=np.int32):
    return random.integers(-99, 100, shape).astype(dtype)


def added(a, indices, source):
    result = a.copy()
    np.add.at(result, indices, source)
    return result


for rows, width, shape in [(5, 3, (0, 2)), (5, 0, (2, 3)), (1, 1, (3, 5)), (331, 7, (37, 53))]:
    a, indices = small((rows, width)), random.integers(-rows, rows, shape)
    for source in [small((shape[1], width)), small((shape[1], 1)), small((1, width))]:
        expected = a.copy()
        for (_, column), index in np.ndenumerate(indices):
            expected[index] = source[column % len(source)] + 1
        kernels.check("put_rows", {"a": expected}, a=a, indices=indices, source=source)
a, source = small((5, 3)), small((1, 3))
kernels.refuses("put_rows", "broadcast", a=a, indices=np.array([[0, 1]]), source=small((3, 3)))

a = random.integers(-5003, 5003, 5003, np.int32)
expected = a.copy()
for index, value in zip(a, a[::-1], strict=True):
    expected[index] = value
kernels.check("put_in_itself", {"a": expected}, a=a)
kernels.check("add_to_itself", {"a": added(a, a, a)}, a=a)

SUMS = [
    (5, 3, 0),
    (5, 0, 7),
    (1, 1, 1),
    (7, 5, 331),
    (255, 1, 5003),
    (256, 3, 5003),
    (70001, 1, 4099),
]
for rows, width, count in SUMS:
    a, source = small((rows, width), np.float32), small((count, width), np.float32)
    indices = random.integers(-rows, rows, count, np.int32)
    kernels.check(
        "add_floats", {"a": added(a, indices, source)}, a=a, indices=indices, source=source
    )
    a, source = random.integers(-(2**63), 2**63, rows), random.integers(-(2**63), 2**63, count)
    kernels.check(
        "add_longs", {"a": added(a, indices, source)}, a=a, indices=indices, source=source
    )
    indices %= rows
    kernels.check("count", {"out": np.bincount(indices, None, rows).astype("i")}, indices=indices)

given = {"a": np.zeros((3, 2), np.float32), "source": random.random((9001, 2), np.float32)}
indices = random.integers(0, 3, 9001, np.int32)
first, second = (kernels.run("add_floats", indices=indices, **given).a for _ in range(2))
np.testing.assert_allclose(first, added(np.zeros((3, 2)), indices, given["source"]), 1e-6)
np.testing.assert_array_equal(first, second)

# Without checks, what does not fit is left out.
if not kernels.is_host:
    indices, a = np.array([2, -7, 0, 5, 2**31 - 1, 2], np.int32), small((5, 1), np.float32)
    kernels.check("count", {"out": np.array([1, 0, 2, 0, 0], np.int32)}, indices=indices)
    source = np.ones((1, 1), np.float32)
    expected = {"a": added(a, [2, 0, 2], source)}
    kernels.check("add_floats", expected, a=a, indices=indices, source=source)
    expected = {"out": np.array([2, 4], np.float32), "count": np.int32(3)}
    kernels.check("positives", expected, x=np.array([[1, 2, -1, 3]], np.int32))

for shape in [(0, 3), (3, 0), (1, 1), (7, 13), (131, 257)]:
    x = small(shape)
    picked = 2 * x[x > 0]
    for spare in [0, 5]:
        out = small(len(picked) + spare, np.float32)
        expected = {"out": np.r_[picked, out[len(picked) :]], "count": np.int32(len(picked))}
        kernels.check("positives", expected, x=x, out=out)
    if len(x):
        kept = x[:, x[0] > 0]
        expected = {"x": np.c_[kept, x[:, kept.shape[1] :]], "count": np.int32(kept.shape[1])}
        kernels.check("keep_columns", expected, x=x)
