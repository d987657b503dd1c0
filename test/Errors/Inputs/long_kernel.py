"""Prints a kernel with 1,100 arms: an else-if chain, or a switch whose cases all fall through."""

import sys

ARMS = range(1100)
if sys.argv[1] == "chain":
    body = " else ".join(f"if (x[{i}] == 1) x[{i + 1}] = {i};" for i in ARMS)
else:
    body = "switch (x[0]) {" + "".join(f"case {i}: x[{i}] += x[1];" for i in ARMS) + "}"
print(f"[[vkk::kernel]] void k(int* x) {{ {body} }}")
