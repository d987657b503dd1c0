"""Checks matrices of MATRIX_TYPES, such as "float16 float32", in MATRIX_SHAPE, such as "8x8x8"."""

import os

import numpy as np
from harness import expect, programs

element, total = os.environ["MATRIX_TYPES"].split()
m, n, k = map(int, os.environ["MATRIX_SHAPE"].split("x"))
names = {"float16": "vkk::half", "bfloat16": "vkk::bfloat16", "float32": "float"}
flags = [f"-DELEMENT={names.get(element, element + '_t')}", f"-DTOTAL={names.get(total, 'int')}"]
flags += [f"-DTILE_M={m}", f"-DTILE_N={n}", f"-DTILE_K={k}"]
flags += ["-DCONVERTED=vkk::half"] if element == "float16" else []
random = np.random.default_rng(6)


def bits(values):
    if element == "bfloat16":
        return np.uint16(np.float32(values).view(np.uint32) >> 16)
    return values.astype(element).view(np.uint8 if element == "int8" else np.uint16)


# Small whole numbers give the same sums in any order and precision.
limit = 6 if total == "float16" else 50
a, b = (
    random.integers(-limit, limit, (2 * m, 3 * k)),
    random.integers(-limit, limit, (3 * k, 4 * n)),
)
c = random.integers(-limit, limit, (2 * m, 4 * n))
x = 2 * random.integers(-limit, limit, (m, n))

for built in programs(*flags):
    by_columns = np.asfortranarray(bits(b))
    got = built.run("product", (128, 2), 64, a=bits(a), b=by_columns, c=c.astype(total))
    expect(got.c, a @ b + c)
    out = np.zeros((6, m, n), total)
    out = built.run("element_wise", 64, 64, a=bits(a), x=x.astype(total), out=out).out
    row_sums = np.broadcast_to(2 * a[:m, :k].sum(1, keepdims=True), (m, n))
    expect(out[:5], [x * x - 3 * x, 1 - x // 2, np.maximum(x, 0), x, row_sums])
    if element == "float16":
        expect(out[5], 3 * x)
