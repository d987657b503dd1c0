import numpy as np
from array_harness import Kernels

kernels = Kernels.from_command_line()
numbers = np.random.default_rng(3)
for shape in (1, 1), (67, 3), (5, 16), (13, 17), (300, 2):
    x = numbers.integers(-99, 99, shape, np.int32)
    reach = np.abs(x[:, None] + x).max(2)
    kernels.check(
        "pairs", {"nearest": np.int32(reach.argmin(1)), "total": np.int32(reach.sum())}, x=x
    )
for rows, depth, columns in (1, 1, 1), (19, 7, 511), (19, 7, 521), (2, 13, 512):
    a = numbers.integers(0, 99, (rows, depth), np.int32)
    b = numbers.integers(-9, 9, (depth, columns), np.int32)
    kernels.check("scaled", {"c": a // (1 + a.max(0) // 9) @ b}, a=a, b=b)
