"""Compares the kernels of ordering-types.cpp with NumPy, for each type."""

import sys

import numpy as np
from array_harness import Kernels
from sort_values import assert_same_bits, hard_values

# The element in C++, in NumPy, and the same for its sums.
TYPES = [
    ("bool", "?", "long", "i8"),
    ("signed char", "i1", "long", "i8"),
    ("unsigned char", "u1", "unsigned long", "u8"),
    ("short", "i2", "long", "i8"),
    ("unsigned short", "u2", "unsigned long", "u8"),
    ("unsigned", "u4", "unsigned long", "u8"),
    ("long", "i8", "long", "i8"),
    ("unsigned long", "u8", "unsigned long", "u8"),
    ("half", "f2", "float", "f4"),
    ("bfloat16", "f4", "float", "f4"),
    ("float", "f4", "float", "f4"),
    ("double", "f8", "double", "f8"),
    ("std::complex<float>", "c8", "std::complex<float>", "c8"),
    ("std::complex<double>", "c16", "std::complex<double>", "c16"),
]
random = np.random.default_rng(5)
given_arguments = sys.argv[:]


def check(element, dtype, total, total_dtype):
    is_bfloat, kind = element == "bfloat16", np.dtype(dtype).kind

    def stored(values):
        return (values.view("u4") >> 16).astype("u2") if is_bfloat else values

    flags = [f"-DELEMENT={element}", f"-DSTORED={'unsigned short' if is_bfloat else element}"]
    sys.argv = [*given_arguments, *flags, f"-DTOTAL={total}", *["-DUNORDERED"] * (kind == "c")]
    # A library that is loaded keeps its name, so each type needs a folder.
    sys.argv[2] += "/" + "".join(filter(str.isalnum, element))
    kernels = Kernels.from_command_line()

    for size in [331, 6007]:
        if kind != "c":
            x = hard_values(random, size, dtype)
            if is_bfloat:
                x = (x.view("u4") & 0xFFFF0000).view("f4")
            results = kernels.run("sorted", x=stored(x), order=np.zeros(size, np.int32))
            order = np.argsort(x, kind="stable")
            np.testing.assert_array_equal(results.order, order, element)
            assert_same_bits(results.x, stored(x[order]))

        # Floats are small integers, whose sums are exact in any order.
        x = hard_values(random, size, dtype) if kind in "biu" else random.integers(-2, 3, size)
        x = (x + 1j * x[::-1] if kind == "c" else x).astype(dtype)
        indices = random.integers(0, 41, size, np.int32)
        bins, added = np.zeros(41, total_dtype), x[:41].copy()
        np.add.at(bins, indices, x.astype(total_dtype))
        np.add.at(added, indices, x)
        expected = {"running": np.cumsum(x, dtype=total_dtype), "bins": bins}
        expected |= {"added": stored(added), "picked": stored(x[indices > 2])}
        kernels.check("sums", expected, x=stored(x), indices=indices, added=stored(x[:41]))


for each in TYPES:
    check(*each)
