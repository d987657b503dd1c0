"""Writes an expression as an array kernel.

Each run of element-wise operations becomes one `vkk::map`, whose lambda computes a shared value
once. The compiler then fuses those with the reductions and products between them.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ._nodes import Node, UserCode, reachable
from ._types import DType, is_bfloat16
from ._views import View

KERNEL_NAME = "vkk_expression"

_CXX_NAMES = {
    "bool": "bool",
    "int8": "signed char",
    "int16": "short",
    "int32": "int",
    "int64": "long",
    "uint8": "unsigned char",
    "uint16": "unsigned short",
    "uint32": "unsigned",
    "uint64": "unsigned long",
    "float16": "vkk::half",
    "float32": "float",
    "float64": "double",
    "complex64": "std::complex<float>",
    "complex128": "std::complex<double>",
}


def alignment_of(dtype: DType) -> int:
    return min(dtype.itemsize & -dtype.itemsize, 4) if dtype.names else dtype.alignment


def cxx_type(dtype: DType) -> str:
    if is_bfloat16(dtype):
        return "vkk::bfloat16"
    if dtype.names:
        return f"vkk::ufuncs::record<{dtype.itemsize}, {alignment_of(dtype)}>"
    return _CXX_NAMES[dtype.name]


def preamble(dtypes: Sequence[DType], user_code: UserCode | None) -> str:
    has_complex = any(dtype.kind == "c" for dtype in dtypes)
    headers = ["vkk/arrays.h", *(["complex"] if has_complex else []), "ufuncs.h"]
    includes = "".join(f"#include <{header}>\n" for header in headers)
    return includes + (f'{user_code.text}\n\n#line 1 "<generated>"\n' if user_code else "")


class Program(NamedTuple):
    text: str
    user_code: UserCode | None
    inputs: list[Node]
    """The loads and constants, in the order of the parameters. The output follows them."""


def _view_type(view: View, qualifier: str) -> str:
    """A view with no axes is passed with one."""
    layout = "" if view.is_dense() else ", vkk::strided"
    return f"vkk::view<{qualifier}{cxx_type(view.dtype)}, {max(len(view.shape), 1)}{layout}>"


class _Writer:
    def __init__(self) -> None:
        self.parameters: list[str] = []
        self.inputs: list[Node] = []
        self.lines: list[str] = []
        self._names: dict[Node, str] = {}

    def name_of(self, node: Node) -> str:
        """A variable that holds the node: an array, or a number if it has no axes."""
        if node not in self._names:
            self._names[node] = self._define(node)
        return self._names[node]

    def _variable(self, value: str) -> str:
        name = f"vkk_e{len(self.lines)}"
        self.lines.append(f"auto {name} = {value};")
        return name

    def _define(self, node: Node) -> str:
        element = cxx_type(node.dtype)
        if node.kind in ("load", "constant"):
            name = f"vkk_x{len(self.inputs)}"
            self.inputs.append(node)
            self.parameters.append(
                f"{_view_type(node.view, 'const ') if node.view else element} {name}"
            )
            return self._variable(f"{name}[0]") if node.view and not node.shape else name
        if node.kind == "element" and node.shape:
            return self._variable(self._map(node))
        value = node.code.format(*map(self.name_of, node.operands))
        if node.dtype.names and not is_bfloat16(node.dtype):
            return self._variable(value)
        convert = "vkk::cast" if node.shape else "vkk::ufuncs::convert"
        return self._variable(f"{convert}<{element}>({value})")

    def _map(self, root: Node) -> str:
        def is_inside(node: Node) -> bool:
            return node.kind == "element" and bool(node.shape)

        arrays: list[Node] = []
        body = ""
        names: dict[Node, str] = {}
        for node in reachable([root], is_inside):
            names[node] = f"vkk_t{len(names)}" if node.shape else self.name_of(node)
            if is_inside(node):
                value = node.code.format(*(names[operand] for operand in node.operands))
                converted = f"vkk::ufuncs::convert<{cxx_type(node.dtype)}>({value})"
                body += f"    auto {names[node]} = {converted};\n"
            elif node.shape:
                arrays.append(node)
        parameters = ", ".join(f"{cxx_type(node.dtype)} {names[node]}" for node in arrays)
        operands = ", ".join(map(self.name_of, arrays))
        return f"vkk::map([=]({parameters}) {{\n{body}    return {names[root]};\n  }}, {operands})"


def write_kernel(statement: str, operands: Sequence[Node], output: View) -> Program:
    """The statement has `{0}` and so on for the operands, and `{out}` for the output."""
    writer = _Writer()
    last = statement.format(*map(writer.name_of, operands), out="vkk_out")
    nodes = reachable(operands)
    user_code = next((node.user_code for node in nodes if node.user_code), None)
    dtypes: list[DType] = [np.dtype(output.dtype), *(node.dtype for node in nodes)]
    parameters = ", ".join([*writer.parameters, f"{_view_type(output, '')} vkk_out"])
    body = "".join(f"  {line}\n" for line in [*writer.lines, last])
    kernel = f"[[vkk::array_kernel]] void {KERNEL_NAME}({parameters}) {{\n{body}}}\n"
    return Program(preamble(dtypes, user_code) + kernel, user_code, writer.inputs)
