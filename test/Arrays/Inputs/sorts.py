"""Compares the kernels of sorts.cpp with NumPy."""

import numpy as np
from array_harness import Kernels
from sort_values import assert_same_bits, descending_order, hard_values

kernels = Kernels.from_command_line()
random = np.random.default_rng(2)

SHORT = [(0, 5), (5, 0), (1, 1), (2053, 1), (1031, 2), (307, 7), (37, 128), (5, 1025), (3, 2048)]
for shape in [*SHORT, (0, 5000), (3, 2049), (2, 2816), (3, 5633), (1, 70001)]:
    x = hard_values(random, shape, np.float32)
    assert_same_bits(kernels.run("sorted", x=x, out=np.ones_like(x)).out, np.sort(x, 1, "stable"))

for shape in [(2, 0, 3), (3, 331, 5), (2, 4099, 3)]:
    x = hard_values(random, shape, np.int32)
    kernels.check("order", {"out": np.argsort(x ^ 5, 1, "stable").astype(np.int32)}, x=x)

TOP = [(0, 5, 2), (3, 0, 0), (3, 7, 0), (37, 13, 13), (5, 331, 7), (2, 2051, 5), (2, 20011, 40)]
for rows, length, k in [*TOP, (3, 4099, 1), (2, 2048, 257), (2, 8209, 601), (1, 5003, 4099)]:
    x = hard_values(random, (rows, length), np.float32)
    indices = descending_order(x)[:, :k].astype(np.int32)
    expected = {"values": np.take_along_axis(x, indices, 1), "indices": indices}
    kernels.check("largest", expected, x=x, k=k)
for k in [-1, 4]:
    x, indices = np.zeros((2, 3), np.float32), np.zeros((2, 4), np.int32)
    kernels.refuses(
        "largest", "top_k needs a count", x=x, k=k, values=indices.astype("f"), indices=indices
    )

for size, shape in [(0, (3, 5)), (1, (3, 5)), (7, (0, 5)), (331, (37, 41))]:
    table = np.sort(hard_values(random, size, np.float32))
    x = hard_values(random, shape, np.float32)
    expected = {side: np.searchsorted(table, x, side).astype("i") for side in ["left", "right"]}
    expected["single"] = np.int32(np.searchsorted(table, 0.5))
    kernels.check("places", expected, table=table, x=x)

table = np.sort(hard_values(random, (7, 53), np.int32))
for rows in [1, 7]:
    x = hard_values(random, (rows, 31), np.uint32)
    lines = [np.searchsorted(table[row], x[row % rows]) for row in range(7)]
    kernels.check("places_in_rows", {"out": np.array(lines, np.int32)}, table=table, x=x)
