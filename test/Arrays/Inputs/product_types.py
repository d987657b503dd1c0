"""Compares products of each type with NumPy. Integers take their whole range, so that sums wrap."""

import os

import numpy as np
from array_harness import Kernels

kernels = Kernels.from_command_line()
random = np.random.default_rng(17)

# The types of a, b and the sum.
TYPES = {
    "halves": ("f2", "f2", "f4"),
    "bytes": ("i1", "i1", "i4"),
    "brains": ("f4", "f4", "f4"),
    "doubles": ("f8", "f4", "f8"),
    "longs": ("i8", "i8", "i8"),
    "complexes": ("c8", "c8", "c8"),
    "native_halves": ("f2", "f2", "f4"),
    "spelled_halves": ("f2", "f2", "f4"),
    "unsigned_bytes": ("u1", "u1", "i4"),
    "mixed": ("i2", "u1", "i4"),
    "ints": ("i4", "i4", "i4"),
    "masks": ("?", "?", "?"),
    "wide_complexes": ("c16", "c8", "c16"),
}
SIZES = [0, 1, 3, 8, 9, 16, 17, 32, 48, 67, 128, 131, 272, 521]
MORE = random.choice(SIZES, (int(os.environ.get("PRODUCT_SHAPES", "0")), 3)).tolist()
LARGE = [(1456, 48, 1504), (1451, 37, 1501)] if MORE and not kernels.is_host else []


def numbers(dtype, *shape):
    kind = np.dtype(dtype).kind
    if kind in "iu":
        return random.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, True)
    if kind == "b":
        return random.random(shape) < 0.15
    parts = random.integers(-9, 10, (2, *shape))
    return (parts[0] + 1j * parts[1] if kind == "c" else parts[0]).astype(dtype)


for name in kernels.array_kernels:
    first, second, total = TYPES[name]
    narrow = [(80, 272, 48)] if name in ("halves", "bytes") else []
    for m, k, n in [(3, 37, 20), (37, 19, 41), *narrow, *MORE, *LARGE]:
        given = {"a": numbers(first, m, k), "b": numbers(second, k, n)}
        a, b = given["a"].astype(total), given["b"].astype(total)
        if m > 1000 and name not in ("halves", "bytes", "doubles"):
            continue
        c = (a.conj() if name == "complexes" else a) @ b
        if name == "halves":
            given["bias"] = numbers("f4", n)
            c += given["bias"]
        elif name == "bytes":
            given = {key: each.T for key, each in given.items()}
        kernels.check(name, {"c": c.astype("f2") if name == "native_halves" else c}, **given)
