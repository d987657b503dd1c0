"""Makes a ufunc of a C++ function on single values."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from . import _compiler, _dispatch, _reductions
from ._arrays import Array
from ._codegen import cxx_type, preamble
from ._compiler import Defines, Source
from ._devices import Queue, default_device
from ._elementwise import Loop, apply_loop, is_weak, node_of, type_for_choice
from ._evaluation import HEADER_FLAGS, evaluate
from ._nodes import Node, UserCode
from ._types import DType, KernelType

_NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|^[ \t]*#(?:\\\n|[^\n])*""",
    re.DOTALL | re.MULTILINE,
)
_INNERMOST = re.compile(r"\([^(){}]*\)|\{[^(){}]*\}")
_PARENTHESES, _BRACES = "\0", "\1"
_DEFINITION = re.compile(
    rf"\b(?!decltype|noexcept|requires|alignas|__attribute__)(\w+)\s*{_PARENTHESES}"
    rf"[^;{_BRACES}]*{_BRACES}"
)


def _last_function(text: str) -> str:
    outline, count = _NOT_CODE.subn(" ", text)[0], 1
    while count:
        outline, count = _INNERMOST.subn(
            lambda group: _PARENTHESES if group[0][0] == "(" else _BRACES, outline
        )
    if not (names := _DEFINITION.findall(outline)):
        raise ValueError("the source defines no function outside a namespace; give its name")
    return str(names[-1])


def _listed_types(listed: KernelType) -> list[KernelType]:
    """Of a `vkk::ufuncs::types`."""
    members = {field.name: field.type for field in listed.fields}
    return [members["first"], *_listed_types(members["rest"])] if "first" in members else []


class Vectorized:
    """A broadcasting function, which `vectorize` makes.

    On device arrays it gives one, and fuses with the operations around it. On the host's values
    it gives NumPy's array.
    """

    def __init__(self, code: UserCode, name: str, identity: Any) -> None:
        self.__name__ = name
        self.identity = identity
        self._code = code
        self._loops: dict[tuple[DType, ...], Loop] = {}
        # A template or a set of overloads has no types until it is given operands.
        types = self._types_of(
            "template <class Plain> auto vkk_types() {\n"
            f"  if constexpr (requires {{ Plain::of(::{name}); }}) return Plain::of(::{name});\n"
            "  else return vkk::ufuncs::types<>();\n"
            "}\n"
            "using vkk_listed = decltype(vkk_types<vkk::ufuncs::plain_function>());\n",
            [],
        )
        self._only_loop = self._loop_of(types[0], types[1:]) if types else None

    def __repr__(self) -> str:
        return f"<vkk.Vectorized {self.__name__}>"

    def _types_of(self, definition: str, operands: Sequence[DType]) -> list[DType]:
        """Reads the types of `vkk_listed` from the manifest of a kernel that takes it."""
        kernel = "[[vkk::kernel]] void vkk_probe(vkk::view<const vkk_listed> listed) {}\n"
        text = preamble(operands, self._code) + definition + kernel
        bundle = _compiler.compile_sources([text], [*HEADER_FLAGS, *self._code.flags])
        kernels = json.loads(bundle.manifest)["kernels"]
        probe = next(each for each in kernels if each["name"] == "vkk_probe")
        types = _listed_types(KernelType(probe["arguments"][0]["type"]))
        for each in types:
            if each.is_record:
                raise TypeError(f"{self.__name__} must take and give numbers, not {each.name}")
        return [each.dtype for each in types]

    def _loop_of(self, result: DType, operands: Sequence[DType]) -> Loop:
        call = f"::{self.__name__}({', '.join(f'{{{i}}}' for i in range(len(operands)))})"
        return Loop(call, tuple(operands), result, self._code)

    def _loop_for(self, inputs: Sequence[Any]) -> Loop:
        given = [value if is_weak(value) else type_for_choice(value) for value in inputs]
        if loop := self._only_loop:
            if len(inputs) != len(loop.inputs):
                raise TypeError(
                    f"{self.__name__} takes {len(loop.inputs)} operands, not {len(inputs)}"
                )
            for each, wanted in zip(given, loop.inputs, strict=True):
                own = np.result_type(each, wanted) if is_weak(each) else each
                if not np.can_cast(own, wanted, "same_kind"):
                    raise TypeError(f"{self.__name__} takes {wanted}, not {own}")
            return loop
        common = np.result_type(*given)
        types = (common,) * len(inputs)
        if types not in self._loops:
            operands = ", ".join([f"vkk::ufuncs::some<{cxx_type(common)}>()"] * len(types))
            result = f"__remove_cvref(decltype(::{self.__name__}({operands})))"
            listed = f"using vkk_listed = vkk::ufuncs::types<{result}>;\n"
            self._loops[types] = self._loop_of(self._types_of(listed, types)[0], types)
        return self._loops[types]

    @staticmethod
    def _queue_for(values: Sequence[Any]) -> Queue:
        nodes = (value for value in values if isinstance(value, Node))
        return next((node.queue for node in nodes), None) or default_device().queue()

    def _deliver(self, result: Node, inputs: Sequence[Any], out: Any) -> Any:
        if out is None and not any(isinstance(value, Array) for value in inputs):
            return evaluate(result).download()[()]
        return _dispatch.deliver(result, out, "same_kind", self.__name__)

    def __call__(self, *inputs: Any, out: Any = None) -> Any:
        """Applies the function to each element of the broadcast inputs."""
        (out,) = out if isinstance(out, tuple) else (out,)
        *operands, target = _dispatch.nodes_in((*inputs, out))
        queue = self._queue_for([*operands, target])
        return self._deliver(apply_loop(self._loop_for(operands), operands, queue), inputs, out)

    def reduce(
        self, array: Any, axis: _reductions.Axis = 0, *, out: Any = None, keepdims: bool = False
    ) -> Any:
        """Combines the elements along the axes, or along all for `None`."""
        operand, target = _dispatch.nodes_in((array, out))
        node = node_of(operand, self._queue_for([operand, target]))
        loop = self._loop_for([node, node])
        if loop.inputs != (loop.output,) * 2:
            loop = self._loop_for([Node.constant(node.queue, np.zeros((), loop.output))] * 2)
        if loop.inputs != (loop.output,) * 2:
            raise TypeError(f"to reduce, {self.__name__} must take two values of its result's type")
        result = _reductions.fold(self.__name__, loop, node, axis, keepdims, self.identity)
        return self._deliver(result, [array], out)


def vectorize(
    source: Source,
    name: str | None = None,
    *,
    identity: Any = None,
    defines: Defines | None = None,
    flags: str | Sequence[str] = (),
) -> Vectorized:
    """Makes a broadcasting function from one in C++, which a file or a text defines.

    `name` is by default the source's last function. It takes and gives numbers, and may be a
    template. An `identity` promises that it is associative and commutative, which lets `reduce`
    work in parallel.
    """
    if _compiler.is_path(source):
        path = Path(source).absolute()
        name = name or _last_function(path.read_text("utf-8", errors="replace"))
        # The name stays out of the text, where a quote in it would be read as C++.
        text, include = "#include VKK_VECTORIZED", [f"-DVKK_VECTORIZED=<{os.fspath(path)}>"]
    else:
        text, include = _compiler.as_numbered_text(source), []
        name = name or _last_function(text)
    if not re.fullmatch(r"\w+(::\w+)*", name):
        raise ValueError(f"{name!r} is not the name of a C++ function")
    code = UserCode(text, (*_compiler.flag_list(flags, defines), *include))
    return Vectorized(code, name, identity)
