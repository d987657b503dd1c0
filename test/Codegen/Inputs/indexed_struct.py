"""Runs the kernels of indexed-struct.cpp, from the bundle in argv[1]."""

import json
import subprocess
import sys

COUNT = 32


def table(start):
    pairs = [{"first": start + i, "second": start - i} for i in range(COUNT)]
    return {"pairs": pairs, "order": [i * 7 % COUNT for i in range(36)]}


a, b = table(100), table(5000)


def run(kernel):
    arguments = [f"a={json.dumps(a)}", f"b={json.dumps(b)}", f"out=zeros:{COUNT}"]
    command = ["vkkc-run", sys.argv[1], kernel, "--global", str(COUNT), "--print", "out"]
    return json.loads(subprocess.check_output(command + arguments, text=True).partition("=")[2])


order = list(enumerate(b["order"][:COUNT]))
assert run("look_up") == [(b if i % 3 else a)["pairs"][at] for i, at in order]
assert run("write_first") == [
    a["pairs"][at] | ({"first": -1} if at == i else {}) for i, at in order
]
