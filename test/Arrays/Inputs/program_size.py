"""Takes the bundles of program-size.cpp and nested-stencil.cpp."""

import json
import sys
from pathlib import Path

import numpy as np
import vkk

programs, stencil = map(Path, sys.argv[1:])
manifest = json.loads((programs / "manifest.json").read_text())
kernels = {each["name"]: each for each in manifest["kernels"]}
device, bundle = vkk.Device(), vkk.Bundle(programs)
numbers = np.random.default_rng(0)

assert manifest["format_version"] == 2
for name, rounds in ("twice", 2), ("often", 1000):
    (only,) = kernels[name]["steps"]
    assert len(only["loop"]["steps"]) == 1
    expected = numbers.integers(0, 99, 37, np.int32)
    a = device.upload(expected)
    bundle.kernel(name).launch(device, (), {"a": a})
    for step in range(rounds):
        expected = 2 * expected % 1001 + step
    np.testing.assert_array_equal(a.download(), expected)


def value(tree):
    """Of an expression about a matrix of 64 x 128."""
    if isinstance(tree, int):
        return tree
    name, *parts = tree
    if name == "shared":
        return value(kernels["chain"]["expressions"][parts[0]])
    if name == "extent":
        return (64, 128)[parts[1]]
    a, b = map(value, parts)
    return {"add": a + b, "mul": a * b, "max": max(a, b), "ceil_div": b and -(-a // b)}[name]


# Of its six temporaries, two are alive at a time.
assert value(kernels["chain"]["scratch"]["bytes"]) == 2 * 64 * 128 * 4
start = numbers.integers(0, 99, (64, 128), np.int32)
m = device.upload(start)
bundle.kernel("chain").launch(device, (), {"m": m})
np.testing.assert_array_equal(m.download(), start + 6)

text = (stencil / "manifest.json").read_text()
assert len(text) < 200_000 and json.loads(text)["format_version"] == 1
for rows, columns in (7, 7), (8, 41), (6, 9), (70, 131):
    u = expected = numbers.integers(-9, 9, (rows, columns)).astype(np.float32)
    for _ in range(3):
        around = expected[:-2, 1:-1] + expected[2:, 1:-1] + expected[1:-1, :-2] + expected[1:-1, 2:]
        expected = around - 4 * expected[1:-1, 1:-1]
    out = device.zeros(expected.shape, np.float32)
    vkk.Bundle(stencil).kernel("k").launch(device, (), {"u": device.upload(u), "out": out})
    np.testing.assert_array_equal(out.download(), expected)
