"""Compares the kernels of reciprocals.cpp with Python's integers."""

import os
import random
import subprocess
import sys

import numpy as np
import vkk

source, folder, *flags = sys.argv[1:]
backend = os.environ.get("VKK_BACKEND", "vulkan")
if backend == "opencl":
    flags = ["--target=opencl"]
subprocess.run(["vkkc", source, "-o", folder, *flags], check=True)
device, bundle = vkk.Device(backend=backend), vkk.Bundle(folder)
random.seed(1)


def wrap(number, dtype):
    limits = np.iinfo(dtype)
    return (number - limits.min) % 2**limits.bits + limits.min


def divide(n, d, dtype):
    if d == 0:
        return [0, 0]
    quotient = abs(n) // abs(d) * (1 if (n < 0) == (d < 0) else -1)
    return [wrap(quotient, dtype), n - quotient * d]


def check(kernel, size, wanted, dtype, **given):
    wanted = np.array(wanted, dtype)
    out = device.zeros(wanted.shape, dtype)
    for name, value in given.items():
        if isinstance(value, list):
            given[name] = device.upload(np.array(value, dtype))
    bundle.kernel(kernel).launch(device, size, given | {"out": out})
    np.testing.assert_array_equal(out.download(), wanted, f"{kernel} {given}")


def corners(dtype):
    bits = np.iinfo(dtype).bits
    near = [2**power + step for power in (1, 2, 16, 24, 31, 32, 33, 62, 63) for step in (-1, 0, 1)]
    drawn = [random.getrandbits(length) for length in range(1, bits + 1)]
    return sorted({wrap(sign * each, dtype) for each in [0, *near, *drawn] for sign in (1, -1)})


for name, dtype in {"i32": np.int32, "u32": np.uint32, "i64": np.int64, "u64": np.uint64}.items():
    numbers = corners(dtype)
    pairs = []
    for d in numbers:
        # An estimate is worst beside a large multiple.
        most = np.iinfo(dtype).max // max(abs(d), 1)
        counts = [most, *(random.randint(0, most) for _ in range(20))]
        n = numbers + [wrap(count * d + step, dtype) for count in counts for step in (-1, 0, 1)]
        check(f"argument_{name}", len(n), [divide(x, d, dtype) for x in n], dtype, n=n, d=d)
        pairs += [(x, d) for x in n]
    table = [[divide(x, d, dtype) for x in numbers] for d in numbers]
    check(f"invariant_{name}", len(numbers), table, dtype, n=numbers, d=numbers)
    n, d = map(list, zip(*pairs, strict=True))
    check(f"varying_{name}", len(n), [divide(*pair, dtype) for pair in pairs], dtype, n=n, d=d)

numbers = corners(np.int64)
for a, b, c in [(0, 0, 0), (1, -1, 1), (7, 7, 7), (2**32 - 5, -(2**31), 2**64 - 1), (3, 9, 2**63)]:
    rows = [
        [
            divide(x % 2**32, (a**3 + (a << 31)) % 2**32, np.int64)[0],
            divide(x, b, np.int64)[0],
            divide(x % 2**64, c >> 1, np.int64)[0],
            divide(x, a, np.int64)[1],
            divide(wrap(x, np.int32), b**4, np.int64)[0] if b == 7 else 0,
            wrap(divide(x % 2**64, c * c % 2**64, np.int64)[1], np.int64),
        ]
        for x in numbers
    ]
    check("computed", len(numbers), rows, np.int64, n=numbers, a=a, b=b, c=c)

numbers = corners(np.int32)
rows = [divide(x, len(numbers), np.int32) for x in numbers]
check("by_extent", len(numbers), rows, np.int32, n=numbers)
