"""Gives the kernels of scatter-faults.cpp operands that just fit, and ones that do not."""

import numpy as np
from array_harness import Kernels

kernels = Kernels.from_command_line()


def out_of_bounds(index, extent):
    if kernels.is_host:
        return f"index {index} is out of bounds for extent {extent}"
    return rf"index out of bounds \(index {index}, extent {extent}\)"


def ints(*values):
    return np.array(values, np.int32)


a = ints(0, 0, 0)
for name in ["put", "add"]:
    kernels.check(name, {"a": ints(7, 0, 7)}, a=a, indices=np.array([-3, 2]))
    for index in [3, -4, 2**32]:
        kernels.refuses(name, out_of_bounds(index, 3), a=a, indices=np.array([0, index]))

kernels.check("count", {"a": ints(1, 0, 1)}, indices=ints(0, 2))
for index in [-1, 3]:
    kernels.refuses("count", out_of_bounds(index, 3), a=a, indices=ints(0, index))

kernels.check("positives", {"a": ints(1, 2, 3)}, x=ints(1, 0, 2, 3), y=ints(1, 0, 2, 3))
kernels.refuses(
    "positives", "more elements than its output", x=ints(1, 2, 3, 4), y=ints(1, 2, 3, 4), a=a
)
kernels.refuses("positives", "mask and array differ", x=ints(1, 2), y=ints(1, 2, 3), a=a)
