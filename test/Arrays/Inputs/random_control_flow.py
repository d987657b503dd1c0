"""Writes random array kernels with loops, branches, temporaries and scalar code, and compares a
device with host mode, where they are plain C++: FOLDER FIRST:END HOST_COMPILER [FLAG...].

All the arithmetic is unsigned, and every index is brought into bounds.
"""

import random
import sys
from pathlib import Path

import numpy as np
from array_harness import Kernels

KERNELS_PER_SEED = 4
PARAMETERS = "view<unsigned> p, view<unsigned> q, view<unsigned, 2> m, view<unsigned> out, int k"


class Writer:
    def __init__(self, choose):
        self.choose = choose
        self.names = 0
        self.budget = choose.randint(5, 11)
        # The host knows the counters; the scalars may come from the device.
        self.counters, self.scalars, self.vectors = ["k"], ["s", "t"], ["a", "b"]

    def pick(self, *options):
        chosen = self.choose.choice(options)
        return chosen() if callable(chosen) else chosen

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def count(self):
        """It is never negative."""
        one, other = self.pick(*self.counters), self.pick(*self.counters)
        return self.pick(one, one, f"({one} + {other})", f"({one} * 2 + 1)", "2", "(n / 2)")

    def index(self):
        return self.pick(f"{self.count()} % n", f"int({self.pick(*self.scalars)} % n)")

    def whole(self):
        return self.pick(
            *self.vectors, lambda: f"m[{self.index()}]", f"m(slice(), {self.count()} % n)"
        )

    def part(self):
        return self.pick("", "", f"(slice({self.count()}, none))", f"(slice({self.count()}))")

    def scalar(self, depth=2):
        simple = [*self.scalars, f"unsigned({self.count()})", "7u"]
        if depth == 0:
            return self.pick(*simple)
        return self.pick(
            self.pick(*simple),
            lambda: f"{self.whole()}[{self.index()}]",
            lambda: f"unsigned(sum({self.whole()}{self.part()}))",
            lambda: f"({self.scalar(depth - 1)} {self.pick(*'+-*^')} {self.scalar(depth - 1)})",
            lambda: f"({self.scalar(depth - 1)} / ({self.scalar(0)} % 5 + 1))",
            lambda: f"({self.condition(0)} ? {self.scalar(depth - 1)} : {self.scalar(0)})",
        )

    def condition(self, depth=1):
        return self.pick(
            f"{self.count()} % 3 != 1",
            f"{self.count()} < 3",
            lambda: f"{self.scalar(depth)} / 4 % 3 != 0",
            lambda: f"({self.condition(0)} {self.pick('&&', '||')} {self.scalar(depth)} % 8 > 2)",
        )

    def array(self, part):
        one, other = self.whole() + part, self.whole() + part
        return self.pick(
            lambda: f"{one} * 3u + {self.scalar(1)}",
            f"{one} + flip({other})",
            f"cast<unsigned>(sum(m, axis<{self.pick(0, 1)}>)){part} ^ {one}",
            lambda: (
                f"map([{self.pick(*'&=')}](unsigned x) {{ return x * 5 + {self.scalar(0)} + "
                f"{self.pick(*self.vectors)}[x % n]; }}, {one})"
            ),
        )

    def block(self, depth, in_loop):
        saved = list(self.counters), list(self.vectors)
        lines = []
        for _ in range(self.choose.randint(1, 3 if depth else 6)):
            if self.budget > 0 or not lines:
                lines.append(self.statement(depth, in_loop))
        self.counters, self.vectors = saved
        return "{\n" + "\n".join(lines) + "\n}"

    def assignment(self):
        part = self.part()
        return f"{self.whole()}{part} {self.pick('=', '+=')} {self.array(part)};"

    def temporary(self):
        name, value = self.fresh("v"), self.array("")
        self.vectors.append(name)
        return f"auto {name} = eval({value});"

    def scalar_loop(self):
        j, array, total = self.fresh("j"), self.pick(*self.vectors), self.pick(*self.scalars)
        leave = self.pick("", "break", "continue", "return")
        leave = leave and f"if ({total} % 16 == 3) {leave};"
        body = f"{total} += {array}[{j}]; {leave} {array}[{j}] = {total};"
        return f"for (int {j} = 0; {j} < n; ++{j}) {{ {body} }}"

    def loop(self, depth):
        counter = self.fresh("i")
        test = f"{counter} < {self.pick('k', '3', f'{self.count()} % 4')}"
        self.counters.append(counter)
        test += self.pick("", "", lambda: f" && {self.condition()}")
        body = self.block(depth + 1, True)
        self.counters.pop()
        if self.choose.random() < 0.2:
            return f"{{ int {counter} = 0; do {body} while (++{counter}, {test}); }}"
        return f"for (int {counter} = 0; {test}; ++{counter}) {body}"

    def branch(self, depth, in_loop):
        text = f"if ({self.condition()}) {self.block(depth + 1, in_loop)}"
        return text + self.pick("", lambda: f" else {self.block(depth + 1, in_loop)}")

    def statement(self, depth, in_loop):
        self.budget -= 1
        jumps = ["break", "continue", "break", "return"] if in_loop else ["return"]
        nested = [lambda: self.loop(depth)] * 3 + [lambda: self.branch(depth, in_loop)] * 2
        return self.pick(
            *[self.assignment] * 3,
            self.temporary,
            self.scalar_loop,
            lambda: f"{self.pick(*self.scalars)} += {self.scalar()};",
            lambda: f"{self.pick(*self.scalars)} = {self.scalar()};",
            lambda: f"{self.whole()}[{self.index()}] = {self.scalar()};",
            lambda: f"if (!({self.condition()})) {self.pick(*jumps)};",
            "swap(a, b);" if self.choose.random() < 0.3 else self.assignment,
            *(nested if depth < 3 else []),
        )

    def kernel(self, name):
        start = "int n = p.size();\nunsigned s = 1, t = k;\n"
        # With one extent, so that the host knows their shapes however they are swapped.
        start += "view<unsigned> a(p.data(), n), b(q.data(), n);\n"
        end = "\nout[0] = s;\nout[1] = t;\n"
        body = start + self.block(0, False) + end
        return f"[[vkk::array_kernel]] void {name}({PARAMETERS}) {{\n{body}}}\n"


def try_seed(seed, folder, compiler, flags):
    choose, numbers = random.Random(seed), np.random.default_rng(seed)
    names = [f"case{index}" for index in range(KERNELS_PER_SEED)]
    source = folder / f"seed{seed}.cpp"
    kernels = "".join(Writer(choose).kernel(name) for name in names)
    source.write_text(f"#include <vkk/arrays.h>\nusing namespace vkk;\n{kernels}")
    device, host = Kernels(source, folder, flags), Kernels(source, folder, (), compiler)
    for name in names:
        for n, k in (1, 2), (5, 0), (5, 3), (5, 4), (7, 5), (7, 6):
            shapes = {"p": n, "q": n, "m": (n, n), "out": 2}
            given = {key: numbers.integers(0, 99, size, np.uint32) for key, size in shapes.items()}
            device.check(name, vars(host.run(name, **given, k=k)), **given, k=k)


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for each in range(*map(int, sys.argv[2].split(":"))):
        print("seed", each, flush=True)
        try_seed(each, Path(sys.argv[1]), sys.argv[3], sys.argv[4:])
