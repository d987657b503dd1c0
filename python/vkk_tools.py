"""Starts the programs that the wheel holds. It is apart from the package, which loads NumPy."""

import os
import signal
import sys


def main() -> None:
    name = os.path.basename(sys.argv[0])
    folder = os.path.join(os.path.dirname(__file__), "vkk/toolchain/bin")
    # Python ignores these, and a program that it starts would too.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    # A wheel holds no links, so vkkcc is vkkc under that name.
    program = os.path.join(folder, "vkkc" if name == "vkkcc" else name)
    os.execv(program, [os.path.join(folder, name), *sys.argv[1:]])
