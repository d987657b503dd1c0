"""Compares the float loop of each named kernel with that of NAME_by_hand, in IR on stdin."""

import collections
import re
import sys

WORK = ["load", "store", "fadd", "fmul"]
listing = sys.stdin.read()


def float_loop(kernel):
    """The opcodes of one round."""
    (body,) = (text for text in listing.split("\ndefine ") if f"void @entry.{kernel}(" in text)
    (loop,) = (
        text
        for text in (rest.split("\n\ncontinue")[0] for rest in body.split("vkk.loop_merge")[1:])
        if "fmul" in text
    )
    return collections.Counter(re.findall(r"^  (?:\S+ = )?(\w+)", loop, re.MULTILINE))


for name in sys.argv[1:]:
    made, written = float_loop(name), float_loop(f"{name}_by_hand")
    print(name, dict(made), dict(written), sep="\n  ")
    assert all(made[opcode] == written[opcode] for opcode in WORK)
    assert made.total() <= written.total()
