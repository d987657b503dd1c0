"""Uses the package, and the programs beside this interpreter, as pip installed them."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import vkk

assert Path(vkk.__file__).is_relative_to(sys.prefix), vkk.__file__
assert Path(vkk.__file__).with_name("py.typed").exists()

source = Path("twice.cpp")
source.write_text("""#include <vkk/kernel.h>
[[vkk::kernel]] void twice(vkk::view<float> x) { x[vkk::global_id()] *= 2; }""")
x = np.float32([1, 4.5, 8])
vkk.compile(source).twice[3](x)
assert x.tolist() == [2, 9, 16]
assert np.sqrt(vkk.asarray(x[1:])).sum() == 7


def run(name, *arguments):
    return subprocess.check_output([Path(sys.executable).with_name(name), *arguments], text=True)


run("vkkc", source, "-o", "twice.vkk", "-MD")
printed = run("vkkc-run", "twice.vkk", "twice", "--global", "2", "x=[1,2]", "--print", "x")
assert printed == "x = [2, 4]\n", printed

Path("hello.cu").write_text("""#include <cstdio>
__global__ void hello() { printf("%d\\n", 6 * int(blockDim.x)); }
int main() { hello<<<1, 1>>>(); return cudaDeviceSynchronize(); }""")
run("vkkcc", "hello.cu", "-o", "hello")
assert subprocess.check_output("./hello") == b"6\n"
