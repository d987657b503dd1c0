"""Checks the table of types in docs/arrays.md: promotion.py SCRATCH HOST_COMPILER...

The relation to NumPy, for each column:
  arithmetic  NumPy's result for operands that are first converted to the table's type; an integer
              quotient is truncated.
  comparison  NumPy's result. A 64-bit integer meets a float exactly, which in NumPy it does not.
  choice      NumPy's result, converted to the table's type. Cast to an integer, it is not rounded.
  dot         NumPy's result for operands that are first converted to the sum's type.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from element_values import COUNT, SPECIAL, TYPES, operands, to_bfloat16
from harness import BACKEND, DeviceProgram, HostProgram


class Cell(NamedTuple):
    """`second` is a scalar's type if it starts with `=`."""

    first: str
    second: str
    arithmetic: str
    choice: str
    in_numpy: str
    dot: str = ""


CELLS = [
    Cell("bool", "bool", "i32", "bool", "bool", "i64"),
    Cell("u16", "u16", "i32", "u16", "u16", "i64"),
    Cell("i8", "u8", "i32", "i32", "i16", "i64"),
    Cell("i32", "i32", "i32", "i32", "i32", "i64"),
    Cell("u8", "u32", "u32", "u32", "u32", "u64"),
    Cell("u32", "i64", "i64", "i64", "i64"),
    Cell("i32", "u32", "u32", "i64", "i64", "i64"),
    Cell("u64", "i16", "u64", "u64", "double"),
    Cell("i16", "float", "float", "float", "float"),
    Cell("u8", "half", "float", "float", "half"),
    Cell("i32", "float", "float", "float", "double", "float"),
    Cell("bfloat16", "u64", "float", "float", "double"),
    Cell("i64", "double", "double", "double", "double"),
    Cell("half", "half", "float", "half", "half", "float"),
    Cell("half", "float", "float", "float", "float"),
    Cell("float", "double", "double", "double", "double"),
    Cell("_Float16", "_Float16", "_Float16", "_Float16", "half", "float"),
    Cell("_Float16", "i8", "_Float16", "_Float16", "half"),
    Cell("_Float16", "i16", "float", "float", "float"),
    Cell("_Float16", "bfloat16", "float", "float", "float"),
    Cell("u8", "=i32", "i32", "i32", "u8"),
    Cell("u32", "=i32", "u32", "u32", "u32"),
    Cell("i32", "=u32", "u32", "i64", "i32"),
    Cell("i32", "=float", "float", "float", "double"),
    Cell("i32", "=double", "double", "double", "double"),
    Cell("float", "=double", "float", "float", "float"),
    Cell("_Float16", "=float", "_Float16", "_Float16", "half"),
    Cell("half", "=i32", "float", "float", "half"),
    Cell("half", "=float", "float", "float", "half"),
]
PRELUDE = """#include <type_traits>
#include <vkk/kernel.h>
using namespace vkk;
using i8 = signed char; using i16 = short; using i32 = int; using i64 = long;
using u8 = unsigned char; using u16 = unsigned short; using u32 = unsigned;
using u64 = unsigned long;
constexpr float infinity = __builtin_inff();
template <class T> static T exactly(auto value) {
  static_assert(std::is_same_v<T, decltype(value)>);
  return value;
}
"""


def is_integer(values):
    return values.dtype.kind in "biu"


def as_objects(values):
    return values.astype(object if is_integer(values) else float).astype(object)


def converted(values, name):
    if values.dtype == object and np.issubdtype(TYPES[name], np.integer):
        values = (values % 2**64).astype(np.uint64)
    return values.astype(TYPES[name])


def scalars_beside(cell, b, compares):
    """A scalar as the array sees it."""
    if cell.first == "half" and (compares or cell.second != "=float"):
        rounded = b.astype(np.float16)
        return np.where((rounded == 0) | np.isinf(rounded), b, rounded).astype(np.float32)
    return b.astype(TYPES[cell.first]) if cell.first in ("float", "_Float16") else b


def checks_of(cell):
    """Yields C++ for element `i`, and the values that it must have."""
    is_scalar, second = cell.second.startswith("="), cell.second.lstrip("=")
    a, b = operands(cell.first)[0], operands(second)[1]
    assert np.result_type(a, b[0].item() if is_scalar else b) == TYPES[cell.in_numpy], cell
    x, y = f"a_{cell.first}", f"b_{second}{'[i]' * is_scalar}"
    compared = scalars_beside(cell, b, True) if is_scalar else b
    b = scalars_beside(cell, b, False) if is_scalar else b
    # Python's own numbers are exact where NumPy goes through doubles.
    has_no_common_type = np.result_type(a, b).name == "float64" and "double" not in (
        cell.first,
        second,
    )
    widen = as_objects if has_no_common_type else np.asarray

    wide_a, wide_b = converted(a, cell.arithmetic), converted(b, cell.arithmetic)
    yield f"exactly<{cell.arithmetic}>(({x} - {y})[i])", wide_a - wide_b
    if cell.arithmetic in ("i32", "u32"):
        divided = f"b_{second}[i] == 0 ? 0 : exactly<{cell.arithmetic}>(({x} / {y})[i])"
        yield divided, (wide_a - np.fmod(wide_a, wide_b)) // wide_b
    yield f"exactly<bool>(({x} <= {y})[i])", widen(a) <= widen(compared)

    has_nan = np.isnan(a) | np.isnan(b)
    choices = {f"minimum({x}, {y})": np.minimum(widen(a), widen(b))}
    # The three differ only where NumPy's type is wider than the table's.
    if np.dtype(TYPES[cell.in_numpy]).itemsize > wide_a.itemsize or has_no_common_type:
        choices[f"maximum({x}, {y})"] = np.maximum(widen(a), widen(b))
        choices[f"where(b_bool, {x}, {y})"] = np.where(operands("bool")[1], widen(a), widen(b))
    for cpp, chosen in choices.items():
        if has_nan.any() and not cpp.startswith("where"):
            chosen[has_nan] = np.nan
        name = "i64" if cpp.startswith("min") and cell[:2] == ("u64", "i16") else cell.choice
        yield f"exactly<{name}>({cpp}[i])", converted(chosen, name)
    if has_no_common_type and cell.choice == "float":
        fits = [abs(value) < 2**63 for value in choices[f"maximum({x}, {y})"]]
        whole = np.where(fits, choices[f"maximum({x}, {y})"], 0)
        yield (
            f"cast<long>(maximum({x}, {y}))[i]",
            np.ma.array([*map(int, whole)], mask=~np.array(fits)),
        )
    if cell.dot:
        one = "(slice(i, i + 1))"
        yield (
            f"exactly<{cell.dot}>(dot({x}{one}, {y}{one}))",
            converted(a, cell.dot) * converted(b, cell.dot),
        )


def special_checks():
    arrays = {f"{side}_{name}": operands(name)[side == "b"] for name in TYPES for side in "ab"}
    helpers = {"np": np, "long": np.int64, "to_bfloat16": to_bfloat16}
    return [(f"({cpp})[i]", eval(python, helpers | arrays)) for cpp, python in SPECIAL]


def kernel(number, checks, types):
    """Integers come back in one array, and floats in another."""
    stored = {name: "u16" if name == "bfloat16" else name for name in types}
    parameters = [f"view<const {stored[name]}, 2> all_{name}" for name in types]
    parameters += ["view<u64, 2> whole", "[[maybe_unused]] view<double, 2> real"]
    lines = [
        f"[[vkk::kernel]] void check{number}({', '.join(parameters)}) {{",
        "int i = global_id();",
    ]
    for name in types:
        for row, side in enumerate("ab"):
            first = f"reinterpret_cast<const {name}*>(all_{name}[{row}].data())"
            lines.append(f"view<const {name}> {side}_{name}({first}, {COUNT**2});")
    for row, (cpp, values) in enumerate(checks):
        target, cast = ("whole", "u64") if is_integer(values) else ("real", "double")
        lines.append(f"{target}({row}, i) = {cast}({cpp});")
    return "\n".join([*lines, "}\n"])


def run(program, number, checks, types):
    arguments = {f"all_{name}": np.array(operands(name)) for name in types}
    arguments["all_bfloat16"] = (arguments["all_bfloat16"].view(np.uint32) >> 16).astype(np.uint16)
    shape = len(checks), COUNT**2
    result = program.run(
        f"check{number}",
        COUNT**2,
        **arguments,
        whole=np.zeros(shape, np.uint64),
        real=np.zeros(shape),
    )
    wrong = []
    for (cpp, values), whole, real in zip(checks, result.whole, result.real, strict=True):
        actual, wanted = (whole, values.astype(np.uint64)) if is_integer(values) else (real, values)
        differs = np.ma.filled((actual != wanted) & ~(np.isnan(actual) & np.isnan(wanted)), False)
        if differs.any():
            at = np.flatnonzero(differs)
            wrong.append(f"{cpp} at {at}: {actual[at]}, not {wanted[at]}")
    assert not wrong, "\n".join(wrong)


def programs(source, folder):
    if BACKEND == "vulkan":
        yield HostProgram(source, folder, sys.argv[2:], [])
    for level in "-O0", "-O2":
        yield DeviceProgram(source, folder, [level, "-w"])


def main():
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    types = list(TYPES)
    if BACKEND == "opencl":
        # `_Float16` is an extension there. Its cells run on Vulkan and on the host.
        types.remove("_Float16")
    cells = [cell for cell in CELLS if cell.first in types]
    checks = [check for cell in cells for check in checks_of(cell)] + special_checks()
    source = folder / "promotion.cpp"
    # A driver takes much longer over one large kernel.
    groups = [checks[first : first + 40] for first in range(0, len(checks), 40)]
    source.write_text(PRELUDE + "".join(kernel(*each, types) for each in enumerate(groups)))
    for program in programs(source, folder):
        for each in enumerate(groups):
            run(program, *each, types)


with np.errstate(all="ignore"):
    main()
