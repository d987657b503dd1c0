"""Generates array statements, shapes, layouts and slices from a seed, and compares with NumPy.

Elements are small whole numbers, so every result is exact in any order of summation. Each
statement is built as an array kernel, and as a kernel of one invocation. An argument is a window
on a larger buffer, which it may share with the target, and the whole buffer is compared.
"""

import argparse
import collections
import math
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import vkk
from statements import TYPES, InexactError, Statement

SMALL_EXTENTS = [0, 1, 1, 2, 3, 4, 5, 7, 8, 9, 13, 16, 31]
ODD_EXTENTS = [1, 2, 3, 5, 11, 37, 67, 257, 521, 1031, 4099, 20011]
ALIGNED_EXTENTS = [4, 8, 16, 24, 64, 136, 256, 520, 1024, 4096, 20000]
# The extents to choose from, and the most elements in one array or expression.
SIZES = [(SMALL_EXTENTS, 2000), (ODD_EXTENTS, 150_000), (ALIGNED_EXTENTS, 150_000)]


@dataclass
class Window:
    buffer: str
    start: int
    shape: list[int]
    steps: list[int]
    layout: str

    def stored_shape(self):
        shape = [extent * abs(step) for extent, step in zip(self.shape, self.steps, strict=True)]
        return shape[::-1] if self.layout == "column_major" else shape

    def end(self):
        return self.start + math.prod(self.stored_shape())

    def of(self, buffers):
        """The buffers are NumPy's or the device's."""
        stored = buffers[self.buffer][self.start : self.end()].reshape(self.stored_shape())
        if self.layout == "column_major":
            return stored.T
        return stored[tuple(slice(None, None, step) for step in self.steps)]


def choose_extents(statement, choose, options, limit):
    extents = {axis: choose.choice(options) for axis in "pqrs"} | {"t": choose.randint(1, 9)}
    for scope in sorted(statement.scopes):
        while math.prod(extents[axis] for axis in scope) > limit:
            axis = choose.choice(scope)
            extents[axis] = choose.choice([n for n in [1, *options] if 0 < n <= extents[axis]])
    return extents


def choose_windows(statement, choose, options, limit):
    extents = choose_extents(statement, choose, options, limit)
    is_aligned = options is ALIGNED_EXTENTS and choose.random() < 0.8
    windows = {}
    for name, (axes, layout, stored) in statement.arrays.items():
        broadcasts = name != "out" and not is_aligned
        shape = [1 if broadcasts and choose.random() < 0.1 else extents[axis] for axis in axes]
        steps = [choose.choice([1, 1, -1, 2]) if layout == "strided" else 1 for _ in axes]
        start = choose.choice([0, 16, 48] if is_aligned else [0, 0, 1, 2, 7, 35])
        shares = stored == statement.arrays["out"][2] and choose.random() < 0.15
        windows[name] = Window("out" if shares else name, start, shape, steps, layout)
        if name != "out" and statement.arrays[name] == statement.arrays["out"]:
            windows[name] = choose.choice([windows[name]] * 4 + [windows["out"]])
    return windows


def fill_buffers(statement, windows, numbers):
    sizes = collections.Counter()
    for window in windows.values():
        sizes[window.buffer] = max(sizes[window.buffer], window.end() + 5)
    return {
        name: numbers.integers(-4, 5, size).astype(TYPES[statement.arrays[name][2]])
        for name, size in sizes.items()
    }


def launch(device, kernel, size, windows, buffers, k):
    """Gives the target's buffer, or the message of a refusal or a fault."""
    uploaded = {name: device.upload(values) for name, values in buffers.items()}
    try:
        kernel.launch(
            device, size, {name: w.of(uploaded) for name, w in windows.items()} | {"k": k}
        )
        device.wait()
    except vkk.Error as error:
        return str(error)
    return uploaded["out"].download()


def check(statement, choose, device, bundle, sizes):
    """Yields what became of each launch."""
    windows = choose_windows(statement, choose, *sizes)
    buffers = fill_buffers(statement, windows, np.random.default_rng(choose.getrandbits(32)))
    k = choose.randint(-2, 3)
    changed = {name: values.copy() for name, values in buffers.items()}
    try:
        statement.run_in_numpy({name: window.of(changed) for name, window in windows.items()}, k)
        expected = changed["out"]
    except InexactError:
        yield "inexact"
        return
    except ValueError as error:
        assert "zero-size" in str(error) or "empty" in str(error), error
        expected = None

    reads_target = any(w.buffer == "out" for name, w in windows.items() if name != "out") or any(
        "out" in cpp[3:].replace("out != out", "") for cpp, _ in statement.lines
    )
    kernels = {statement.name: ()}
    # One invocation computes a nested reduction again for each element.
    if sizes[0] is SMALL_EXTENTS:
        kernels[f"{statement.name}_alone"] = 1
    for name, size in kernels.items():
        actual = launch(device, bundle.kernel(name), size, windows, buffers, k)
        context = f"{statement.source()}{name}, k = {k}, {windows}\n{actual}"
        if size and reads_target and "already overwritten" in str(actual):
            yield "overlapped"
        elif expected is None:
            assert "empty array" in str(actual), context
            yield "empty"
        else:
            np.testing.assert_array_equal(actual, expected, err_msg=context, strict=True)
            yield "equal"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=8, help="kernels")
    parser.add_argument("--launches", type=int, default=6, help="of each kernel")
    parser.add_argument("--flags", default="", help="for vkkc")
    parser.add_argument("--backend", default="vulkan", choices=["vulkan", "opencl"])
    parser.add_argument("--only", choices=["build", "run"], help="to run on another machine")
    options = parser.parse_args()
    choose = random.Random(options.seed)
    statements = [Statement(f"case{index}", choose) for index in range(options.count)]
    if options.only != "run":
        options.folder.mkdir(parents=True, exist_ok=True)
        source = options.folder / "cases.cpp"
        cases = "".join(statement.source() for statement in statements)
        source.write_text(f"#include <vkk/kernel.h>\nusing namespace vkk;\n{cases}")
        flags = options.flags.split() + ["--target=opencl"] * (options.backend == "opencl")
        subprocess.run(["vkkc", source, "-o", options.folder / "bundle", *flags], check=True)
    if options.only == "build":
        return
    device = vkk.Device(backend=options.backend)
    bundle = vkk.Bundle(options.folder / "bundle")
    outcomes = collections.Counter(
        outcome
        for statement in statements
        for number in range(options.launches)
        for outcome in check(statement, choose, device, bundle, SIZES[number % len(SIZES)])
    )
    print(f"{device.name}: {dict(outcomes)}")
    assert outcomes["equal"] >= 0.8 * options.count * options.launches


if __name__ == "__main__":
    main()
