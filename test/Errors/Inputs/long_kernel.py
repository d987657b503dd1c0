"""Prints a kernel with so many arms of an else-if chain, cases that fall through, or loops."""

import sys

shape, steps = sys.argv[1], range(int(sys.argv[2]))
if shape == "chain":
    body = " else ".join(f"if (x[{i}] == 1 || x[0] == {i}) x[{i + 1}] = {i};" for i in steps)
elif shape == "fallthrough":
    body = "switch (x[0]) {" + "".join(f"case {i}: x[{i}] += x[1];" for i in steps) + "}"
else:
    # Clang limits the depth of braces.
    body = "".join(f"start{i}: x[{i}] += x[1];" for i in steps)
    body += "".join(f"if (x[{i}] < 0) goto start{i};" for i in reversed(steps))
print(f"[[vkk::kernel]] void k(int* x) {{ {body} }}")
