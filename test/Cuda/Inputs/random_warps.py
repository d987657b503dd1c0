"""random_warps.py FIRST COUNT: prints a CUDA program of random kernels, with their right answers.

Each kernel mixes warp operations with branches, loops, breaks and returns that differ from lane to
lane. The answers come from running the same statements here, on all lanes of a warp at once.
"""

import random
import sys

import numpy as np

THREADS, NAMES = 80, "abc"


class Warp:
    def __init__(self, first):
        self.thread = np.arange(first, min(first + 32, THREADS), dtype=np.uint32)
        self.bits = np.uint32(1) << (self.thread % 32)
        self.values = {name: self.thread * np.uint32(7 + 4 * i) + i for i, name in enumerate(NAMES)}

    def ballot(self, holds):
        return np.bitwise_or.reduce(self.bits[holds], initial=np.uint32(0))

    def assign(self, name, active, new):
        self.values[name] = np.where(active, new, self.values[name]).astype(np.uint32)


def condition(rng):
    """Its text, and a function of a warp."""
    name, bit = rng.choice(NAMES), 1 << rng.randrange(4)
    return rng.choice(
        [
            (f"{name} & {bit}", lambda w: w.values[name] & bit != 0),
            (f"({name} & 7) == 0", lambda w: w.values[name] & 7 == 0),
            (f"thread / 32 != {bit % 3}", lambda w: w.thread // 32 != bit % 3),
        ]
    )


def operation(rng):
    to, source = rng.choice(NAMES), rng.choice(NAMES)
    test, holds = condition(rng)
    text, value = rng.choice(
        [
            (f"{source} >> 1", lambda w, on: w.values[source] >> 1),
            (f"__ballot_sync(~0u, {test})", lambda w, on: w.ballot(on & holds(w))),
            (
                f"__shfl_sync(~0u, {source}, __ffs(__activemask()) - 1)",
                lambda w, on: w.values[source][on][0],
            ),
            (
                f"__reduce_add_sync(__activemask(), {source})",
                lambda w, on: w.values[source][on].sum(dtype=np.uint32),
            ),
        ]
    )

    def run(warp, active, _left):
        warp.assign(to, active, warp.values[to] * np.uint32(3) + value(warp, active))
        return active

    return f"{to} = {to} * 3 + ({text});", run


def jump(rng, in_loop):
    test, holds = condition(rng)
    word = rng.choice(["break", "break", "return"]) if in_loop else "return"

    def run(warp, active, left):
        leaving = active & holds(warp) & (warp.values["a"] % 3 == 0)
        if word == "break":
            left |= leaving
        return active & ~leaving

    action = "break;" if word == "break" else "{ out[thread] = a ^ b ^ c; return; }"
    return f"if (({test}) && a % 3 == 0) {action}", run


def branch(rng, depth, in_loop):
    test, holds = condition(rng)
    (then, run_then), (other, run_other) = (block(rng, depth, in_loop) for _ in range(2))

    def run(warp, active, left):
        taken = active & holds(warp)
        return run_then(warp, taken, left) | run_other(warp, active & ~taken, left)

    return f"if ({test}) {{ {then} }} else {{ {other} }}", run


def loop(rng, depth):
    name = rng.choice(NAMES)
    body, run_body = block(rng, depth, True)

    def run(warp, active, _left):
        rounds, ended = warp.values[name] % 4, np.zeros_like(active)
        for done in range(4):
            ended |= active & (rounds <= done)
            active = run_body(warp, active & (rounds > done), ended)
        return ended

    return f"for (unsigned left = {name} % 4; left != 0; --left) {{ {body} }}", run


def block(rng, depth, in_loop):
    def statement():
        kind = rng.random()
        if kind < 0.12:
            return jump(rng, in_loop)
        if kind < 0.55 or depth == 0:
            return operation(rng)
        return branch(rng, depth - 1, in_loop) if kind < 0.8 else loop(rng, depth - 1)

    statements = [statement() for _ in range(rng.randint(1, 3))]

    def run(warp, active, left):
        for _, run_one in statements:
            if active.any():
                active = run_one(warp, active, left)
        return active

    return "\n".join(text for text, _ in statements), run


def main(first, count):
    print('#include "check.h"')
    checks = []
    for seed in range(first, first + count):
        rng = random.Random(seed)
        parts = [block(rng, 2, False) for _ in range(2)]
        answers = []
        for warp in map(Warp, range(0, THREADS, 32)):
            active = np.ones(len(warp.thread), bool)
            for _, run in parts:
                active = run(warp, active, None)
            answers += list(warp.values["a"] ^ warp.values["b"] ^ warp.values["c"])
        print(f"__global__ void seed_{seed}(unsigned* out) {{")
        print("unsigned thread = threadIdx.x, a = thread * 7, b = thread * 11 + 1;")
        print("unsigned c = thread * 15 + 2;", *(text for text, _ in parts), sep="\n")
        print("out[thread] = a ^ b ^ c;\n}")
        checks.append(f"seed_{seed}<<<1, {THREADS}>>>(out.data());")
        checks.append(f"std::vector<unsigned> of_{seed}{{{', '.join(map(str, answers))}}};")
        checks.append(f"CHECK(out.read() == of_{seed});")
    print(f"int main() {{\nDeviceArray<unsigned> out({THREADS});", *checks, "}", sep="\n")


main(*map(int, sys.argv[1:]))
