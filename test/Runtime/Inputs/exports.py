"""Checks what libvkk.so exports. Takes it, the static library, and the old and current header."""

import re
import subprocess
import sys
from pathlib import Path

PUBLIC_CXX = re.compile(r"((vtable|typeinfo|typeinfo name) for )?vkk::(?!runtime::|\w+::State\b)")


def symbols(library, *flags):
    """Gives each demangled name with the letter of its kind."""
    command = ["llvm-nm", "--defined-only", "--extern-only", "--demangle", *flags, library]
    listing = subprocess.check_output(command, text=True)
    return {name: kind for kind, name in re.findall(r"^\w+ (\w) (.*)", listing, re.MULTILINE)}


def functions(header):
    return set(re.findall(r"\b(vkk_\w+)\(", Path(header).read_text()))


def expect_none(what, names):
    assert not names, "\n  ".join([what, *sorted(names)])


shared, static, released, current = sys.argv[1:]
exported = set(symbols(shared, "--dynamic"))
# An inline function or a template is weak, and each program has its own copy.
public_cxx = {
    name for name, kind in symbols(static).items() if kind == "T" and PUBLIC_CXX.match(name)
}
assert "vkk_device_open" in functions(released) and "vkk::Graph::replay()" in public_cxx

expect_none("released, but not exported:", functions(released) - exported)
expect_none("public, but not exported:", (functions(current) | public_cxx) - exported)
others = exported - functions(current)
expect_none("internal, but exported:", {name for name in others if not PUBLIC_CXX.match(name)})
