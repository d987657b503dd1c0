"""Compares the cases of function_cases.py with NumPy, on seeded operands.

Where NumPy raises an error, the launch must be refused or fault.
"""

import argparse
import contextlib
import re
import warnings
from pathlib import Path

import compositions
import function_cases
import numpy as np
from array_harness import Kernels
from numpy.lib.stride_tricks import sliding_window_view

C_TYPES = {"bool": "bool", "int32": "int", "int64": "long", "float32": "float", "float64": "double"}
# Rows, columns, depth, n and k. The first suits every case.
SIZES = [
    *[(6, 6, 2, 6, 6), (3, 3, 3, 3, 3), (5, 7, 3, 1, 1), (1, 1, 1, 1, 1), (1, 5, 2, 5, 2)],
    *[(7, 1, 1, 1, -2), (0, 3, 2, 0, 0), (4, 0, 3, 2, -1), (2, 3, 0, 0, 2), (13, 37, 5, 13, -3)],
    *[(67, 4, 7, 2, 4), (3, 131, 2, 3, 0), (6, 4, 3, 4, 9)],
]
NUMPY = vars(np) | {
    "windows": sliding_window_view,
    "merged": lambda array: array.reshape(len(array), array.shape[1] * array.shape[2]),
}


def make_operands(random, rows, columns, depth, n, k):
    def integers(limit, *shape):
        return random.integers(-limit, max(limit, 1), shape, np.int32)

    return {
        **{name: integers(100, rows, columns) for name in ("a", "b", "dense", "out")},
        "c": integers(100, rows, columns, depth),
        "v": integers(100, random.choice([rows, columns])),
        "x": random.normal(size=(rows, columns)).astype(np.float32),
        "rows": integers(rows, n + 1),
        "columns": integers(columns, rows, depth),
        "n": n,
        "k": k,
    }


class Case:
    def __init__(self, name, cpp, python, is_alone):
        self.name, self.cpp, self.python, self.is_alone = name, cpp, python, is_alone
        self.is_program = cpp.endswith(";")
        operands = make_operands(np.random.default_rng(0), *SIZES[0])
        self.sample = operands | {"out": self.expected(operands)}
        self.used = [each for each in operands if each == "out" or re.search(rf"\b{each}\b", cpp)]

    def expected(self, operands):
        scope = NUMPY | operands | {"out": operands["out"].copy()}
        if not self.is_program:
            return np.atleast_1d(eval(self.python, scope))
        exec(self.python, scope)
        return scope["out"]

    def parameter(self, name):
        value = self.sample[name]
        if isinstance(value, int):
            return f"int {name}"
        element = "const " * (name != "out") + C_TYPES[value.dtype.name]
        return f"view<{element}, {value.ndim}{', strided' * (name != 'dense')}> {name}"

    def source(self):
        kind = "kernel" if self.is_alone else "array_kernel"
        parameters = ", ".join(map(self.parameter, self.used))
        body = self.cpp if self.is_program else f"out.assign({self.cpp});"
        return f"[[vkk::{kind}]] void {self.name}({parameters}) {{\n  {body}\n}}\n"

    def check(self, kernels, operands, checks_indices):
        given = {name: operands[name] for name in self.used}
        try:
            expected = self.expected(operands)
        except (ValueError, IndexError, ZeroDivisionError) as error:
            if isinstance(error, IndexError) and not checks_indices:
                return
            if not self.is_program:
                given["out"] = np.zeros((1,) * self.sample["out"].ndim, self.sample["out"].dtype)
            # That `out` has the wrong shape is not the reason.
            reason = (
                "" if self.is_program or "broadcast" in str(error) else "^(?!.*in an assignment)"
            )
            kernels.refuses(self.name, reason, **given)
            return
        if not self.is_program:
            del given["out"]
        is_rounded = re.search(r"\b(var|stddev|mean|linspace|reduce)\b", self.cpp)
        tolerance = 2e-5 if is_rounded and expected.dtype.kind == "f" else 0
        expected = expected.astype(self.sample["out"].dtype)
        kernels.check(self.name, {"out": expected}, tolerance, tolerance, **given)
        if not self.is_program and 1 in expected.shape:
            stretched = np.broadcast_to(expected, [3 if n == 1 else n for n in expected.shape])
            kernels.check(self.name, {"out": stretched}, tolerance, tolerance, **given)


def composed_cases(seed, count, is_alone):
    random, cases = np.random.default_rng(seed), []
    while len(cases) < count:
        cpp, python = compositions.compose(random, random.integers(2, 6))
        # A case needs shapes that fit for the sample, which gives its result's type and rank.
        with contextlib.suppress(ValueError, IndexError):
            if not (is_alone and "eval" in cpp):
                cases.append(Case(f"case_{len(cases)}", cpp, python, is_alone))
    return cases


def main():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--host", metavar="COMPILER")
    parser.add_argument("--alone", action="store_true", help="the lazy cases, in one invocation")
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--match", default="", help="a pattern that a case's C++ must contain")
    parser.add_argument(
        "--compose",
        nargs=2,
        type=int,
        metavar=("SEED", "COUNT"),
        help="random compositions, in place of the table",
    )
    options, flags = parser.parse_known_args()
    warnings.simplefilter("ignore", RuntimeWarning)

    table = function_cases.LAZY + ([] if options.alone else function_cases.PROGRAMS)
    cases = [
        Case(f"case_{number}", cpp, python, options.alone)
        for number, (cpp, python, *marks) in enumerate(table)
        if (marks or not options.quick) and re.search(options.match, cpp)
    ]
    if options.compose:
        cases = composed_cases(*options.compose, options.alone)
    options.folder.mkdir(parents=True, exist_ok=True)
    source = options.folder / "cases.cpp"
    start = (
        "#include <complex>\n#include <utility>\n#include <vkk/arrays.h>\nusing namespace vkk;\n"
    )
    source.write_text(start + function_cases.HELPERS + "".join(each.source() for each in cases))
    kernels = Kernels(source, options.folder, flags, options.host)

    failures = 0
    for case in cases:
        random = np.random.default_rng(list(case.cpp.encode()))
        try:
            for sizes in SIZES:
                operands = make_operands(random, *sizes)
                case.check(kernels, operands, kernels.is_host or "--check=bounds" in flags)
        except Exception as error:
            failures += 1
            print(f"{case.name}, with sizes {sizes}: {case.cpp}\n{error!r:.900}\n")
    print(f"{len(cases) - failures} of {len(cases)} cases agree with NumPy")
    return failures > 0 or not cases


if __name__ == "__main__":
    raise SystemExit(main())
