"""Compares einsum.cpp with NumPy."""

import numpy as np
from array_harness import Kernels

kernels = Kernels.from_command_line()
random = np.random.default_rng(19)


def numbers(*shape):
    return random.integers(-(2**31), 2**31, shape).astype("i4")


def of_one(a):
    strings = {"diagonal": "iji->ji", "traces": "i...i", "sorted": "cBa"}
    return {name: np.einsum(string, a) for name, string in strings.items()}


for m, k, n in [(0, 3, 2), (1, 1, 1), (5, 0, 3), (7, 5, 3)]:
    a = numbers(m, k, m)
    kernels.check("of_one", of_one(a), a=a)

    a, b, x = numbers(m, k), numbers(k, n), numbers(n)
    y = np.einsum("ij,jk,k->i", a, b, x)
    kernels.check("of_three", {"y": y, "form": np.einsum("i,i,j,j->", x, x, y, y)}, a=a, b=b, x=x)
    kernels.check("outer_of", {"c": np.outer(a, x + 1)}, a=a, x=x)

    a = numbers(2, m, k)
    kernels.check("alone", {"c": a @ b, "y": 2 * (a @ b @ x)}, a=a, b=b, x=x)

# Unlike matmul, einsum broadcasts the axes that it sums.
a, b, x = numbers(7, 1), numbers(5, 3), numbers(3)
y = np.einsum("ij,jk,k->i", a, b, x)
kernels.check("of_three", {"y": y}, a=a, b=b, x=x, form=numbers(1))

blanks = of_one(numbers(2, 3, 2))
kernels.refuses("of_one", "share a letter", a=numbers(2, 3, 1), **blanks)
blanks = {"c": numbers(2, 3, 3), "y": numbers(2, 3)}
kernels.refuses("alone", "inner extents", a=numbers(2, 3, 1), b=b, x=x, **blanks)
