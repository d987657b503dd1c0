"""Compares the kernels of ordering-programs.cpp with NumPy."""

import itertools

import numpy as np
from array_harness import Kernels
from sort_values import descending_order

kernels = Kernels.from_command_line()
random = np.random.default_rng(6)

logits = random.standard_normal(5003, np.float32)
tokens = descending_order(logits)[:40]
running = np.cumsum(np.exp(logits[tokens], dtype=np.float64))
for chance in [0, 0.37, 0.99]:
    token = np.int32(tokens[np.searchsorted(running, chance * running[-1])])
    kernels.check("sample", {"token": token}, logits=logits, k=40, chance=chance)

for size in [0, 13, 1511]:
    x = random.integers(-99, 99, size, np.int32)
    ranks = np.argsort(np.argsort(np.r_[x, -x], kind="stable")).astype(np.int32)
    kernels.check("ranks", {"out": ranks}, x=x)

a = random.integers(-9, 9, (71, 5), np.int32)
expected = {
    "out": np.cumsum(a @ a.T + np.eye(71, dtype=np.int32), 0, np.int32),
    "top": descending_order(np.pad(a, (1, 2)).T)[:, :3].T.astype(np.int32),
}
kernels.check("of_a_product", expected, a=a)

x = random.integers(0, 10**6, 20011, np.int32)
thinned, left, rounds = x.copy(), x, 0
while len(left) > 10:
    left, rounds = left[left > left.sum() // len(left)], rounds + 1
    thinned[: len(left)] = left
kernels.check("thin_out", {"x": thinned, "rounds": np.int32(rounds)}, x=x)

# The rounds go from a radix sort to one in shared memory.
x = random.integers(0, 2**32, 2051, np.uint32)
summed = x.copy()
for start in range(1, 6):
    summed[start:] = np.cumsum(np.sort(summed[start:]), dtype=np.uint32)
kernels.check("sum_repeatedly", {"x": summed}, x=x, rounds=5)

# With odd determinants, the products never become 0.
m = 2 * random.integers(0, 2**31, (11003, 3, 3), np.uint32) + np.eye(3, dtype=np.uint32)
corners = np.array([product[0, 2] for product in itertools.accumulate(m, np.matmul)])
kernels.check("matrix_products", {"corners": corners}, m=m)

a, indices = random.integers(0, 99, (7, 5, 3), np.int32), random.integers(-7, 7, (3, 11), np.int16)
mask, changed = random.random((7, 5)) < 0.5, a.copy()
np.add.at(changed, indices, np.arange(3, dtype=np.int32))
changed[indices[0]] += 1
expected = {"a": changed, "picked": changed[mask]}
kernels.check("in_three_axes", expected, a=a, indices=indices, mask=mask)
