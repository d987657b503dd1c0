"""Compares attention.cpp with NumPy."""

import os

import numpy as np
from array_harness import Kernels

kernels = Kernels.from_command_line()
random = np.random.default_rng(18)
SIZES = [1, 3, 8, 9, 16, 32, 33, 64, 67, 128, 131, 260]
MORE = random.choice(SIZES, (int(os.environ.get("PRODUCT_SHAPES", "0")), 4)).tolist()
# Host mode computes a score again for each element of the result.
SHAPES = [(9, 13, 3, 2)] if kernels.is_host else [(37, 131, 19, 67), (12, 68, 16, 8)]


def operands(dtype, rows, keys, depth, columns, *batch):
    shapes = {"q": (rows, depth), "k": (keys, depth), "v": (keys, columns)}
    return {
        name: random.normal(size=(*batch, *each)).astype(dtype) for name, each in shapes.items()
    }


def attention(s, v):
    with np.errstate(invalid="ignore"):
        e = np.exp(s - s.max(-1, keepdims=True))
    return e / e.sum(-1, keepdims=True) @ v


for shape in [(2, 5, 3, 4), *SHAPES, *MORE]:
    given = operands("f4", *shape, 2)
    mask = random.random(shape[:2]) < 0.7
    # One row starts with whole tiles that are masked, and one has nothing else.
    mask[0] = np.arange(shape[1]) == shape[1] - 1
    mask[-1] = False
    s = np.where(mask, given["q"] @ given["k"].transpose(0, 2, 1) * 0.25, -np.inf)
    expected = attention(s.astype("f8"), given["v"]).astype("f4")
    kernels.check("masked", {"y": expected}, atol=3e-5, mask=mask, **given)

if MORE and not kernels.is_host:
    # These scores would be more than lavapipe can bind.
    given = operands("f4", 4200, 4200, 2, 2, 2)
    expected = attention(given["q"] @ given["k"].transpose(0, 2, 1) * 0.25, given["v"])
    kernels.check("masked", {"y": expected}, atol=3e-5, mask=np.ones((1, 4200), "?"), **given)

for shape in [(3, 7, 5, 2), (19, 71, 5, 11), *MORE]:
    given = operands("f8", *shape)
    # Without the maximum, these scores would overflow.
    given["q"] *= 300
    y = random.normal(size=(shape[0], shape[3]))
    expected = y + attention(given["q"] @ given["k"].T, given["v"])
    kernels.check("divided_after", {"y": expected}, atol=1e-9, y=y, **given)

for shape in [(13, 67, 7, 5), *MORE]:
    given = {name: each.round() for name, each in operands("f4", *shape).items()}
    s = (given["q"] - given["q"].max(1, keepdims=True)) @ given["k"].T
    kernels.check("centered", {"y": (s - s.min(1, keepdims=True)) @ given["v"]}, **given)

kernels.refuses("centered", "empty array", y=np.ones((13, 5), "f4"), **operands("f4", 13, 0, 7, 5))
