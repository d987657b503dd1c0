"""Generates array statements, shapes, layouts and slices from a seed, and compares with NumPy.

Elements are small whole numbers, so every result is exact in any order of summation. Each
statement is built as an array kernel, and as a kernel of one invocation.
"""

import argparse
import random
import subprocess
from pathlib import Path

import numpy as np

EXTENTS = [0, 1, 1, 2, 3, 5, 7, 9, 13, 31]
LONG_EXTENTS = [257, 1031, 4099, 20011]
TYPES = {"float": np.float32, "int": np.int32}
LAYOUTS = ["row_major", "column_major", "strided"]

# C++, and then Python. Products are kept rare and small enough to stay exact.
UNARY = [("-{0}", "-{0}"), ("abs({0})", "abs({0})"), ("clamp({0}, -2, 3)", "np.clip({0}, -2, 3)")]
UNARY += [("{0} * 2", "{0} * 2"), ("k - {0}", "k - {0}")]
UNARY += [("map([=](T x) {{ return x + k; }}, {0})", "{0} + k")]
BINARY = [(text, text) for text in ["{0} + {1}", "{0} - {1}", "{0} * ({1} > 0)"]]
BINARY += [("maximum({0}, {1})", "np.maximum({0}, {1})")]
BINARY += [("where({0} < {1}, {0}, k)", "np.where({0} < {1}, {0}, k)")]
REDUCTIONS = ["sum", "sum", "min", "max", "argmin", "argmax", "any", "all"]
# These keep an axis's extent, so that they can stand anywhere.
WHOLE_SLICES = [("slice()", ":"), ("slice(none, none, -1)", "::-1")]
SLICES = [*WHOLE_SLICES, ("slice(1, none)", "1:"), ("slice(-3, 100)", "-3:100")]
SLICES += [("slice(none, -1, 2)", ":-1:2"), ("slice(k, none, -2)", "k::-2")]


class Statement:
    """A tree is its C++ and its Python. An array's axes are letters, which each launch sizes."""

    def __init__(self, name, choose):
        self.name = name
        self.choose = choose
        self.element = choose.choice(list(TYPES))
        self.axes = "".join(choose.sample("pqr", choose.randint(1, 3)))
        self.arrays = {"out": (self.axes, choose.choice(LAYOUTS))}
        self.lines = [self.assignment() for _ in range(choose.choice([1, 1, 2]))]

    def assignment(self):
        cpp, python = self.tree(self.axes, 3)
        operator = self.choose.choice(["=", "=", "+="])
        cut, python_cut = self.slices(self.axes, self.choose.choice([SLICES, WHOLE_SLICES[:1]]))
        # Slicing an axis that was broadcast would empty it, so the source takes the full shape.
        return (
            f"out({cut}) {operator} (({cpp}) + cast<T>(out != out))({cut});",
            f"out[{python_cut}] {operator} (({python}) + (out != out))[{python_cut}].astype(T)",
        )

    def slices(self, axes, options):
        return (
            ", ".join(each)
            for each in zip(*(self.choose.choice(options) for _ in axes), strict=True)
        )

    def leaf(self, axes):
        same = [name for name, (own, _) in self.arrays.items() if own == axes]
        if same and self.choose.random() < 0.5:
            name = self.choose.choice(same)
        else:
            name = f"a{len(self.arrays)}"
            self.arrays[name] = (axes, self.choose.choice(LAYOUTS))
        return name, name

    def tree(self, axes, depth):
        kind = self.choose.choice("lubbbrrstf") if depth else "l"
        if kind == "l":
            return self.leaf(axes)
        if kind == "r" and len(axes) < 4:
            return self.reduction(axes, depth)
        if kind == "t":
            cpp, python = self.tree(axes[::-1], depth - 1)
            return f"transpose({cpp})", f"({python}).T"
        cpp, python = self.tree(axes, depth - 1)
        if kind == "s":
            cut, python_cut = self.slices(axes, WHOLE_SLICES)
            return f"({cpp})({cut})", f"({python})[{python_cut}]"
        if kind == "f":
            whole = self.leaf(self.choose.choice(["p", "qr", axes]))[0]
            return f"({cpp}) + T(sum({whole}))", f"({python}) + {whole}.sum()"
        operands = [(cpp, python)]
        if kind == "b":
            operands.append(self.tree(axes[self.choose.randrange(len(axes)) :], depth - 1))
        forms = self.choose.choice(BINARY if kind == "b" else UNARY)
        return tuple(form.format(*(f"({o[i]})" for o in operands)) for i, form in enumerate(forms))

    def reduction(self, axes, depth):
        name = self.choose.choice(REDUCTIONS)
        keeps = self.choose.random() < 0.5
        axis = self.choose.choice([len(axes) - 1, self.choose.randrange(len(axes) + (not keeps))])
        inner = axes if keeps else axes[:axis] + "s" + axes[axis:]
        cpp, python = self.tree(inner, depth - 1)
        return (
            f"cast<T>({name}({cpp}, axis<{axis}>{', keepdims' * keeps}))",
            f"np.{name}({python}, axis={axis}, keepdims={keeps}).astype(T)",
        )

    def source(self):
        parameters = ", ".join(
            f"view<{'const ' * (name != 'out')}{self.element}, {len(axes)}, {layout}> {name}"
            for name, (axes, layout) in self.arrays.items()
        )
        body = "".join(f"  {cpp}\n" for cpp, _ in self.lines)
        call = f"{self.name}_body({', '.join(self.arrays)}, k);"
        return (
            f"static void {self.name}_body({parameters}, int k) {{\n"
            f"  using T = {self.element};\n{body}}}\n"
            f"[[vkk::array_kernel]] void {self.name}({parameters}, int k) {{ {call} }}\n"
            f"[[vkk::kernel]] void {self.name}_alone({parameters}, int k) {{ {call} }}\n"
        )


def make_arguments(statement, choose, folder, is_large):
    """Gives the arrays, and the words that pass them."""
    extents = {axis: choose.choice(EXTENTS[is_large:]) for axis in "pqrs"}
    if is_large:
        extents = {axis: min(extent, 5) for axis, extent in extents.items()}
        long_axis = choose.choice("".join(axes for axes, _ in statement.arrays.values()))
        is_repeated = any(axes.count(long_axis) > 1 for axes, _ in statement.arrays.values())
        extents[long_axis] = 37 if is_repeated else choose.choice(LONG_EXTENTS)
    numbers = np.random.default_rng(choose.getrandbits(32))
    arrays, words = {}, []
    for name, (axes, layout) in statement.arrays.items():
        if name != "out" and (axes, layout) == statement.arrays["out"] and choose.random() < 0.3:
            arrays[name] = arrays["out"]
            words.append(f"{name}=@out")
            continue
        shape = [extents[a] if name == "out" or choose.random() < 0.9 else 1 for a in axes]
        steps = [choose.choice([1, -1, 2]) if layout == "strided" else 1 for _ in axes]
        stored = numbers.integers(
            -4, 5, [n * abs(step) for n, step in zip(shape, steps, strict=True)]
        )
        stored = stored.astype(TYPES[statement.element])
        arrays[name] = stored[tuple(slice(None, None, step) for step in steps)]
        is_transposed = layout == "column_major"
        np.save(folder / name, np.ascontiguousarray(stored.T if is_transposed else stored))
        suffix = "[" + ",".join(f"::{step}" for step in steps) + "]" if layout == "strided" else ""
        words.append(f"{name}={folder / name}.npy{'.T' if is_transposed else suffix}")
    return arrays, words


def expected_result(statement, arrays, k):
    """None if NumPy refuses, as it does the maximum of nothing."""
    try:
        for _, python in statement.lines:
            exec(python, {"np": np, "T": TYPES[statement.element], "k": k, **arrays})
    except ValueError:
        return None
    return arrays["out"]


def check(statement, choose, options, is_large):
    """Returns the number of results that were compared."""
    arrays, words = make_arguments(statement, choose, options.folder, is_large)
    reads_target = any("@out" in word for word in words) or any(
        cpp.count("out") > 3 for cpp, _ in statement.lines
    )
    k = choose.randint(-2, 3)
    expected = expected_result(statement, arrays, k)
    saved = options.folder / "result.npy"
    compared = 0
    for kernel in [[statement.name], [f"{statement.name}_alone", "--global=1"]][: 2 - is_large]:
        command = ["vkkc-run", options.folder / "bundle", *kernel, *words, f"k={k}"]
        command += ["--save", f"out={saved}", *options.run_flags.split()]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        context = f"{statement.source()}{' '.join(map(str, command))}\n{done.stderr}"
        if expected is None:
            assert "empty array" in done.stderr, context
        elif len(kernel) == 1 or not reads_target or "already overwritten" not in done.stderr:
            assert done.returncode == 0, context
            if np.abs(expected).max(initial=0) < 2**24:
                np.testing.assert_array_equal(np.load(saved), expected, err_msg=context)
                compared += 1
    return compared


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=8, help="kernels")
    parser.add_argument("--launches", type=int, default=3, help="of each kernel")
    parser.add_argument("--flags", default="", help="for vkkc")
    parser.add_argument("--run-flags", default="", help="for vkkc-run")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    choose = random.Random(options.seed)
    statements = [Statement(f"case{index}", choose) for index in range(options.count)]
    source = options.folder / "cases.cpp"
    cases = "".join(statement.source() for statement in statements)
    source.write_text(f"#include <vkk/kernel.h>\nusing namespace vkk;\n{cases}")
    bundle = options.folder / "bundle"
    subprocess.run(["vkkc", source, "-o", bundle, *options.flags.split()], check=True)
    compared = sum(
        check(statement, choose, options, launch % 3 == 2)
        for statement in statements
        for launch in range(options.launches)
    )
    print(compared, "results agree with NumPy")
    assert compared >= options.count * options.launches


if __name__ == "__main__":
    main()
