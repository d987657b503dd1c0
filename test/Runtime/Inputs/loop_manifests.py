"""Runs hand-made and random manifests with loops, and compares with an interpreter of the manual.

usage: loop_manifests.py FOLDER
"""

import json
import operator
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import vkk

folder = Path(sys.argv[1])
here = Path(__file__).parent
SET_RUNNING, STORE, LOAD, FOLD = range(4)
N = ["value", "n"]


def variable(number):
    return ["variable", number]


def dispatch(guard, operation, first, second=0, **keys):
    variant = {"module": ["ANY"], "hidden": [guard, operation, first, second]}
    return {"writes": ["out"], "variants": [variant]} | keys


def loop(variables, steps, again, **keys):
    listed = [{"number": number, "first": first, "next": then} for number, first, then in variables]
    return {"loop": {"variables": listed, "steps": steps, "again": again} | keys}


def counted(number, count, steps, **keys):
    following = ["add", variable(number), 1]
    return loop([(number, 0, following)], steps, ["less", following, count], **keys)


def until(guard, word, limit, variables, steps, again=1):
    """The device ends this loop once `limit` values have been folded."""
    body = [*steps, dispatch(word, SET_RUNNING, word, limit)]
    return [
        dispatch(guard, SET_RUNNING, word, limit),
        loop(variables, body, again, running_at=4 * word),
    ]


def check(holds, **keys):
    return {"check": {"holds": holds, "message": "checked"} | keys}


class Refused(Exception):
    pass


class Reference:
    def __init__(self, steps, n):
        self.n, self.digest, self.count = n, 0, 0
        self.variables, self.scratch = {}, {}
        self.run(steps)

    def value(self, tree):
        if isinstance(tree, int):
            return tree
        if tree[0] == "value":
            return self.n
        if tree[0] == "variable":
            return self.variables.get(tree[1], 0)
        function = {"less": operator.lt}.get(tree[0]) or getattr(operator, tree[0])
        return int(function(self.value(tree[1]), self.value(tree[2])))

    def dispatch(self, guard, operation, first, second):
        runs = guard < 0 or self.scratch[guard]
        if operation == SET_RUNNING:
            self.scratch[first] = runs and self.count < second
        elif runs and operation == STORE:
            self.scratch[first] = second
        elif runs:
            self.digest = (
                3 * self.digest + (self.scratch[first] if operation == LOAD else first)
            ) % 2**32
            self.count += operation == FOLD

    def repeat(self, variables, steps, again, running_at=None):
        self.variables |= {each["number"]: self.value(each["first"]) for each in variables}
        while running_at is None or self.scratch[running_at // 4]:
            self.run(steps)
            if not self.value(again):
                break
            self.variables |= {each["number"]: self.value(each["next"]) for each in variables}

    def run(self, steps):
        for step in steps:
            if not self.value(step.get("when", 1)):
                continue
            if "loop" in step:
                self.repeat(**step["loop"])
            elif "check" not in step:
                self.dispatch(*map(self.value, step["variants"][0]["hidden"]))
            elif not self.value(step["check"]["holds"]):
                raise Refused


def random_steps(rng, numbers, known, guard, depth):
    def number():
        return ["add", ["mul", rng.choice(known), rng.randrange(1, 5)], rng.choice(known)]

    steps = [dispatch(guard, FOLD, number())]
    for _ in range(rng.randrange(1, 3)):
        kind = rng.choice(["fold", "check"] + ["host", "device", "bounded"] * (depth < 3))
        if kind == "fold":
            steps.append(dispatch(guard, FOLD, number(), when=["mod", number(), 3]))
        elif kind == "check" and guard < 0:
            steps.append(check(["less", number(), 90]))
        elif kind != "check":
            own = next(numbers)
            word = guard if kind == "host" else depth
            body = random_steps(rng, numbers, [*known, variable(own)], word, depth + 1)
            following = ["add", variable(own), 1]
            count = ["mod", number(), 9]
            again = ["less", following, count] if kind == "bounded" else 1
            if kind == "host":
                steps.append(counted(own, count, body))
            else:
                steps += until(guard, word, rng.randrange(300), [(own, 0, following)], body, again)
    return steps


X, Y = variable(0), variable(1)
COUNTER = [(0, 0, ["add", X, 1])]
SLOT = ["add", 4, ["mul", X, 50]]
ROOM = ["mul", 4, ["add", SLOT, 1]]
kernels = {
    # Variables change at once, and keep their last values.
    "fibonacci": [
        dispatch(-1, FOLD, Y),
        loop([(0, 1, Y), (1, 1, ["add", X, Y])], [dispatch(-1, FOLD, X)], ["less", Y, N]),
        dispatch(-1, FOLD, Y),
    ],
    "triangle": [counted(0, N, [counted(1, X, [dispatch(-1, FOLD, ["sub", X, Y])])])],
    "late_check": [
        dispatch(-1, FOLD, 1),
        counted(
            0,
            N,
            [
                counted(
                    1,
                    2,
                    [
                        dispatch(-1, FOLD, X),
                        check(["less", ["add", X, Y], 3000], details=[X, ["extent", "out", 0], N]),
                    ],
                )
            ],
        ),
    ],
    # Rounds that the device has given up may fail a check, or overflow.
    "speculative_check": until(-1, 0, N, COUNTER, [check(["less", X, 50]), dispatch(0, FOLD, X)]),
    "doubling": until(
        -1, 0, N, [(0, 1, ["mul", X, 8])], [dispatch(0, FOLD, ["mod", ["mul", X, 64], 7])]
    ),
    "growing": [
        *until(
            -1,
            0,
            N,
            COUNTER,
            [dispatch(0, STORE, SLOT, ["add", X, 9], scratch_bytes=ROOM), dispatch(0, FOLD, X)],
        ),
        counted(1, N, [dispatch(-1, LOAD, ["add", 4, ["mul", Y, 50]])]),
    ],
    "stuck": [loop([(0, 0, ["add", X, N])], [dispatch(-1, FOLD, X)], ["less", X, 5])],
}
for seed in range(12):
    kernels[f"random{seed}"] = random_steps(random.Random(seed), iter(range(999)), [N, 1], -1, 0)

arguments = [
    {"name": "out", "kind": "view", "type": "uint32", "set": 0, "binding": 0},
    {"name": "n", "kind": "value", "type": "int32", "at": {"space": "push", "offset": 16}},
]
common = {"kind": "array", "arguments": arguments, "scratch": {"bytes": 16, "set": 0, "binding": 1}}
folder.mkdir(parents=True, exist_ok=True)
template = folder / "template.json"
template.write_text(
    json.dumps([common | {"name": name, "steps": steps} for name, steps in kernels.items()])
)
subprocess.check_call(
    [sys.executable, here / "assemble_bundle.py", here / "loops.comp", template, folder]
)
bundle = vkk.Bundle(folder)
device = vkk.Device(backend="vulkan")


def launch(name, n):
    """The result, and the error's text."""
    out, problem = device.zeros(2, np.uint32), None
    try:
        bundle.kernel(name).launch(device, (), {"out": out, "n": n})
    except vkk.Error as error:
        problem = str(error)
    return out.download().tolist(), problem


def compare(name, *sizes):
    for n in sizes:
        result, problem = launch(name, n)
        try:
            expected = Reference(kernels[name], n)
            assert (result, problem) == ([expected.digest, expected.count], None), (
                name,
                n,
                result,
                problem,
            )
        except Refused:
            assert problem and "checked" in problem, (name, n, problem)


compare("fibonacci", 0, 2, 1000)
compare("triangle", 0, 7, 13, 67)
compare("late_check", 5)
compare("speculative_check", 0, 1, 49, 50, 51)
compare("doubling", 0, 17)
compare("growing", 1, 3, 101)
compare("stuck", 2)
for seed in range(12):
    compare(f"random{seed}", 2, 19)

assert launch("late_check", 5000) == (
    [0, 0],
    "kernel 'late_check': checked (2999, 2 and 5000); 'out' has shape (2,), 'n' is 5000; "
    "in rounds (2999, 1) of the loops, counting from 0",
)
assert "in round 50 of the loop" in launch("speculative_check", 60)[1]
assert "overflows 64 bits" in launch("doubling", 30)[1]
result, problem = launch("stuck", 0)
assert result == [0, 0] and "has a loop that never ends" in problem, problem
