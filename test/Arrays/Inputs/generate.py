"""Generates array statements, shapes, layouts and slices from a seed, and compares with NumPy.

Elements are small whole numbers, so every result is exact in any order of summation. Each
statement is built as an array kernel, and as a kernel of one invocation. An argument is a window
on a larger buffer, which it may share with the target, and the whole buffer is compared.
"""

import argparse
import collections
import math
import random
import sys
from dataclasses import dataclass
from pathlib import Path

import captures
import numpy as np
from runners import DeviceRunner, HostRunner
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
    extents = {axis: choose.choice(options) for axis in "pqrs"}
    extents |= {axis: choose.randint(1, 9) for axis in "tuv"}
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
    buffers = {}
    for name, size in sizes.items():
        dtype = np.dtype(TYPES[statement.arrays[name][2]])
        low, high = {"b": (0, 1), "u": (0, 4)}.get(dtype.kind, (-4, 4))
        buffers[name] = numbers.integers(low, high + 1, size).astype(dtype)
    return buffers


def check(statement, choose, runner, sizes):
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
        cpp.replace("out != out", "").count("out") > 1 for cpp, _ in statement.lines
    )
    # One invocation computes a nested reduction again for each element.
    for is_alone in [False, True] if sizes[0] is SMALL_EXTENTS else [False]:
        actual = runner.launch(statement.name, is_alone, windows, buffers, k)
        if is_alone and reads_target and "already overwritten" in str(actual):
            outcome = "overlapped"
        elif expected is None:
            outcome = "empty" if "empty array" in str(actual) else "wrong"
        else:
            is_equal = not isinstance(actual, str) and np.array_equal(actual, expected)
            outcome = "equal" if is_equal else "wrong"
        if outcome == "wrong":
            print(f"{statement.source()}on {runner.name}, {is_alone = }, {k = }, {windows}")
            print(f"got {actual}\nnot {expected}", flush=True)
        yield outcome


def try_seed(seed, runner, options):
    """One seed's statements are compiled together. Counts what became of their launches."""
    choose = random.Random(seed)
    statements = [Statement(f"case{index}", choose) for index in range(options.count)]
    # Host mode runs an array kernel as one invocation.
    choices = SIZES[:1] if options.backend == "host" else SIZES
    launches = {
        statement: [choices[(index + number) % len(choices)] for number in range(options.launches)]
        for index, statement in enumerate(statements)
    }
    source = options.folder / f"seed{seed}.cpp"
    if options.only != "run":
        cases = "".join(each.source(SIZES[0] in launches[each]) for each in statements)
        if options.backend == "opencl":
            # There it is an extension.
            cases = cases.replace("_Float16", "half")
        source.write_text(f"#include <vkk/kernel.h>\nusing namespace vkk;{captures.PRELUDE}{cases}")
        runner.build(source, statements)
    if options.only == "build":
        return collections.Counter()
    runner.load(source)
    return collections.Counter(
        outcome
        for statement in statements
        for sizes in launches[statement]
        for outcome in check(statement, choose, runner, sizes)
    )


def seed_range(text):
    first, _, end = text.partition(":")
    return range(int(first), int(end or int(first) + 1))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=seed_range, default="1", metavar="FIRST[:END]")
    parser.add_argument("--count", type=int, default=8, help="programs from each seed")
    parser.add_argument("--launches", type=int, default=6, help="of each program")
    parser.add_argument("--flags", default="", help="for vkkc, or for host mode's compiler")
    parser.add_argument("--backend", default="vulkan", choices=["vulkan", "opencl", "host"])
    parser.add_argument("--compiler", default="g++", help="for host mode")
    parser.add_argument("--only", choices=["build", "run"], help="to run on another machine")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.backend == "host":
        runner = HostRunner(options.compiler, options.flags.split())
    else:
        runner = DeviceRunner(options.backend, options.flags.split())
    outcomes = collections.Counter()
    for seed in options.seeds:
        found = try_seed(seed, runner, options)
        print(f"seed {seed}: {dict(found)}", flush=True)
        outcomes += found
    if outcomes["wrong"]:
        sys.exit(f"{outcomes['wrong']} launches differ from NumPy")
    if options.only != "build" and outcomes["equal"] < 0.7 * outcomes.total():
        sys.exit("too few launches had a result to compare")


if __name__ == "__main__":
    main()
