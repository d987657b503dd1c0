"""Compares product-operands.cpp with NumPy."""

import numpy as np
from array_harness import Kernels
from numpy.lib.stride_tricks import sliding_window_view

kernels = Kernels.from_command_line()
random = np.random.default_rng(20)


def numbers(*shape):
    return random.integers(-3, 4, shape).astype("f4")


for m, k, n in [(3, 7, 5), (37, 19, 41), (36, 20, 44)]:
    codes, table, b = random.integers(0, 5, (m, k)).astype("i4"), numbers(5), numbers(k, n)
    kernels.check("captured", {"c": table[codes] @ b}, codes=codes, table=table, b=b)
    codes[-1, -1] = -1
    kernels.refuses("captured", "code >= 0", codes=codes, table=table, b=b, c=numbers(m, n))

    a = numbers(m, k)
    kernels.check("nearest", {"c": abs(a[:, :, None] - b).argmin(1).astype("i4")}, a=a, b=b)

    a, weights, scales = numbers(2, m, k), numbers(k), numbers(2)
    c = (a[:, :, None] - a[:, None]) ** 2 @ weights * scales[:, None, None]
    kernels.check("weighted", {"c": c}, a=a, weights=weights, scales=scales)

    x, w = numbers(2, k, 3, n + 1), numbers(m, k, 2, 2)
    y = np.einsum("nchwij,ocij->nohw", sliding_window_view(x, (2, 2), (2, 3)), w)
    kernels.check("channels_first", {"y": y}, x=x, w=w)

    a = numbers(m + k, n + k)
    expected = a.copy()
    expected[k:, k:] -= a[k:, :k] @ a[:k, k:]
    kernels.check("updated", {"a": expected}, a=a, k=k)

    q, v = numbers(m, k), numbers(k, n)
    s = np.tril(q @ q.T)
    kernels.check("lower", {"y": ((s - s.max(1, keepdims=True)) @ (q @ v)).T}, q=q, v=v)

    a = power = random.integers(1, 3, (m, m)).astype("i4")
    while power.max() < 1000:
        power = power @ a
    kernels.check("powers", {"c": power}, a=a)
