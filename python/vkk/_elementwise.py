"""NumPy's ufuncs on nodes. NumPy itself chooses the types, and a formula gives the values."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ._codegen import cxx_type
from ._evaluation import expression
from ._nodes import Node, UserCode
from ._types import DType, is_bfloat16
from ._views import View

if TYPE_CHECKING:
    from ._devices import Queue


class NotOnDevice(Exception):
    """No kernel can be generated for this, so NumPy will compute it on the host."""


_WRAPPED = "@wrapping({0})", "@wrapping({1})"
_COMPARISONS = {"equal": "==", "not_equal": "!=", "less": "<", "less_equal": "<="}
_COMPARISONS |= {"greater": ">", "greater_equal": ">="}
_IN_CMATH = ("cbrt", "exp2", "expm1", "fabs", "log1p", "log2", "rint", "signbit")
_ALSO_COMPLEX = ("cos", "cosh", "exp", "log", "log10", "sin", "sinh", "sqrt", "tan", "tanh")
_INVERSES = ("cos", "cosh", "sin", "sinh", "tan", "tanh")
_RADIANS = "{0} * decltype({0})(0.017453292519943295)"
_DEGREES = "{0} * decltype({0})(57.29577951308232)"

# For each ufunc, a formula for each of the kinds of its first operand. `@` is the namespace of
# ufuncs.h. The result is converted to NumPy's type, and a half is computed as a float.
_FORMULAS: dict[str, dict[str, str]] = {
    "add": {"b": "{0} || {1}", "iu": " + ".join(_WRAPPED), "fc": "{0} + {1}"},
    "subtract": {"iu": " - ".join(_WRAPPED), "fc": "{0} - {1}"},
    "multiply": {"b": "{0} && {1}", "iu": " * ".join(_WRAPPED), "fc": "{0} * {1}"},
    "divide": {"f": "{0} / {1}", "c": "@divide({0}, {1})"},
    "floor_divide": {"iuf": "@floored_quotient({0}, {1})"},
    "remainder": {"iuf": "@floored_remainder({0}, {1})"},
    "fmod": {"iu": "@truncated_remainder({0}, {1})", "f": "vkk::fmod({0}, {1})"},
    "power": {"iu": "@whole_power({0}, {1})", "f": "vkk::pow({0}, {1})"},
    "float_power": {"f": "vkk::pow({0}, {1})"},
    "negative": {"iu": "0 - @wrapping({0})", "fc": "-{0}"},
    "positive": {"iufc": "{0}"},
    "conjugate": {"iuf": "{0}", "c": "std::conj({0})"},
    "square": {"iu": "@wrapping({0}) * @wrapping({0})", "fc": "{0} * {0}"},
    "reciprocal": {"f": "1 / {0}", "c": "@divide(decltype({0})(1), {0})"},
    "absolute": {
        "b": "{0}",
        "iu": "@magnitude({0})",
        "f": "vkk::fabs({0})",
        "c": "vkk::hypot({0}.real(), {0}.imag())",
    },
    "sign": {"iu": "({0} > 0) - ({0} < 0)", "f": "{0} > 0 ? 1 : {0} < 0 ? -1 : {0} == 0 ? 0 : {0}"},
    "heaviside": {"f": "{0} > 0 ? 1 : {0} < 0 ? 0 : {0} == 0 ? {1} : {0}"},
    "maximum": {"biuf": "{0} > {1} || {0} != {0} ? {0} : {1}"},
    "minimum": {"biuf": "{0} < {1} || {0} != {0} ? {0} : {1}"},
    "fmax": {"biuf": "{0} > {1} || {1} != {1} ? {0} : {1}"},
    "fmin": {"biuf": "{0} < {1} || {1} != {1} ? {0} : {1}"},
    "gcd": {"iu": "@common_divisor({0}, {1})"},
    "lcm": {"iu": "@common_multiple({0}, {1})"},
    "bitwise_and": {"biu": "{0} & {1}"},
    "bitwise_or": {"biu": "{0} | {1}"},
    "bitwise_xor": {"biu": "{0} ^ {1}"},
    "bitwise_count": {"iu": "__builtin_popcountg(@magnitude({0}))"},
    "invert": {"b": "!{0}", "iu": "~{0}"},
    "left_shift": {"iu": "@shift_left({0}, {1})"},
    "right_shift": {"iu": "@shift_right({0}, {1})"},
    "logical_and": {"biufc": "@convert<bool>({0}) && @convert<bool>({1})"},
    "logical_or": {"biufc": "@convert<bool>({0}) || @convert<bool>({1})"},
    "logical_xor": {"biufc": "@convert<bool>({0}) != @convert<bool>({1})"},
    "logical_not": {"biufc": "!@convert<bool>({0})"},
    "isnan": {"biu": "false", "f": "vkk::isnan({0})", "c": "{0} != {0}"},
    "isinf": {"biu": "false", "f": "vkk::isinf({0})"},
    "isfinite": {"biu": "true", "f": "vkk::isfinite({0})"},
    "logaddexp": {"f": "@log_of_sum({0}, {1}, decltype({0})(1))"},
    "logaddexp2": {"f": "@log_of_sum({0}, {1}, decltype({0})(0.693147180559945309417))"},
    "arctan2": {"f": "vkk::atan2({0}, {1})"},
    "hypot": {"f": "vkk::hypot({0}, {1})"},
    "copysign": {"f": "vkk::copysign({0}, {1})"},
    **{name: {"f": _RADIANS} for name in ("radians", "deg2rad")},
    **{name: {"f": _DEGREES} for name in ("degrees", "rad2deg")},
    **{name: {"biu": "{0}", "f": f"vkk::{name}({{0}})"} for name in ("floor", "ceil", "trunc")},
    **{name: {"f": f"vkk::{name}({{0}})"} for name in _IN_CMATH},
    **{name: {"f": f"vkk::{name}({{0}})", "c": f"std::{name}({{0}})"} for name in _ALSO_COMPLEX},
    **{f"arc{name}": {"f": f"vkk::a{name}({{0}})"} for name in _INVERSES},
    **{
        name: {"biufc" if sign in ("==", "!=") else "biuf": f"{{0}} {sign} {{1}}"}
        for name, sign in _COMPARISONS.items()
    },
}


class Loop(NamedTuple):
    """One element-wise function for one choice of types."""

    code: str
    inputs: tuple[DType, ...]
    output: DType
    user_code: UserCode | None = None


def is_weak(value: object) -> bool:
    """Python's own numbers take the type of the array that they meet."""
    return type(value) in (int, float, complex)


def queue_of(*values: object) -> "Queue":
    for value in values:
        if isinstance(value, Node):
            return value.queue
    raise NotOnDevice


def node_of(value: Any, queue: "Queue", dtype: DType | None = None) -> Node:
    """The host's values are uploaded. `dtype` converts, without a check."""
    if isinstance(value, Node):
        return value if dtype is None else converted(value, dtype)
    values = np.asarray(value, dtype)
    if values.dtype.kind not in "biufcV":
        raise NotOnDevice
    if values.ndim:
        return Node.of(View.uploaded(queue, values))
    return Node.constant(queue, values.astype(values.dtype.newbyteorder("="), copy=False))


def number_node(value: Any, queue: "Queue | None" = None) -> Node:
    node = node_of(value, queue or queue_of(value))
    if node.dtype.kind not in "biufc":
        raise NotOnDevice
    return node


def unchanged(node: Node) -> Node:
    """The same values, for an array of their own."""
    return expression("element", "{0}", [node], node.dtype)


def converted(node: Node, dtype: DType) -> Node:
    if node.dtype == dtype:
        return node
    if not all(each.kind in "biufc" or is_bfloat16(each) for each in (node.dtype, dtype)):
        raise NotOnDevice
    if node.value is not None and "V" not in (node.dtype.kind, dtype.kind):
        return Node.constant(node.queue, node.value.astype(dtype))
    return expression("element", "{0}", [node], dtype)


def type_for_choice(value: Any) -> Any:
    """What `ufunc.resolve_dtypes` takes for an operand."""
    if is_weak(value):
        return type(value)
    return value.dtype if isinstance(value, Node) else np.asarray(value).dtype


def loop_of(ufunc: np.ufunc, types: Sequence[DType]) -> Loop:
    *inputs, output = types
    name = ufunc.__name__
    formulas = _FORMULAS.get(name, {}) if getattr(np, name, None) is ufunc else {}
    code = next((code for kinds, code in formulas.items() if inputs[0].kind in kinds), None)
    if code is None or any(dtype.char in "gG" for dtype in types):
        raise NotOnDevice
    if name in _COMPARISONS and inputs[0] != inputs[1]:
        code = f"@compare({{0}}, {{1}}) {_COMPARISONS[name]} 0"
    if inputs[0] == np.float16:
        code = code.format("float({0})", "float({1})")
    return Loop(code.replace("@", "vkk::ufuncs::"), tuple(inputs), output)


def apply_loop(loop: Loop, inputs: Sequence[Any], queue: "Queue") -> Node:
    operands = [node_of(x, queue, dtype) for x, dtype in zip(inputs, loop.inputs, strict=True)]
    return expression("element", loop.code, operands, loop.output, user_code=loop.user_code)


def as_lambda(loop: Loop) -> str:
    """For the code of an "array" node, so with its braces doubled."""
    element = cxx_type(loop.output)
    body = f"return vkk::ufuncs::convert<{element}>({loop.code.format('vkk_p', 'vkk_q')});"
    return f"[]({element} vkk_p, {element} vkk_q) {{{{ {body} }}}}"


def _simplified_power(
    base: Any, exponent: Any, types: Sequence[DType], queue: "Queue"
) -> Node | None:
    """As in NumPy, the commonest constant exponents get exact and quicker functions."""
    if isinstance(exponent, Node) or np.ndim(exponent) != 0:
        return None
    if types[0].kind == "i" and exponent < 0:
        raise ValueError("Integers to negative integer powers are not allowed.")
    simpler = {2: np.square, 0.5: np.sqrt, -1: np.reciprocal, 1: np.positive}
    if (ufunc := simpler.get(np.asarray(exponent).item())) is None:
        return None
    return apply_loop(loop_of(ufunc, types[1:]), [base], queue)


def apply_ufunc(
    ufunc: np.ufunc, *inputs: Any, dtype: Any = None, casting: Any = "same_kind"
) -> Node:
    if ufunc.nout != 1 or ufunc.signature:
        raise NotOnDevice
    queue = queue_of(*inputs)
    given = [type_for_choice(value) for value in inputs]
    if any(isinstance(each, np.dtype) and each.kind not in "biufc" for each in given):
        raise NotOnDevice
    if ufunc.__name__ in _COMPARISONS:
        inputs = tuple(_widened_if_too_large(value, given) for value in inputs)
        given = [type_for_choice(value) for value in inputs]
    wanted: Any = {} if dtype is None else {"signature": (*[None] * ufunc.nin, np.dtype(dtype))}
    types = ufunc.resolve_dtypes((*given, None), casting=casting, **wanted)
    if ufunc is np.power and (result := _simplified_power(inputs[0], inputs[1], types, queue)):
        return result
    return apply_loop(loop_of(ufunc, types), inputs, queue)


def _widened_if_too_large(value: Any, others: Sequence[Any]) -> Any:
    """An array of bytes may be compared with 300, though 300 cannot be added to it."""
    for other in others:
        is_integer = isinstance(other, np.dtype) and other.kind in "iu"
        if (
            type(value) is int
            and is_integer
            and not np.iinfo(other).min <= value <= np.iinfo(other).max
        ):
            if not -(2**63) <= value < 2**64:
                raise NotOnDevice
            return np.asarray(value)
    return value


def where(condition: Any, x: Any, y: Any, /) -> Node:
    queue = queue_of(condition, x, y)
    sides = [side if is_weak(side) else node_of(side, queue) for side in (x, y)]
    dtype = np.result_type(*(side if is_weak(side) else side.dtype for side in sides))
    loop = Loop("{0} ? {1} : {2}", (np.dtype(bool), dtype, dtype), dtype)
    return apply_loop(loop, [condition, *sides], queue)


def clip(a: Any, a_min: Any = None, a_max: Any = None, *, min: Any = None, max: Any = None) -> Node:
    result = number_node(a, queue_of(a, a_min, a_max, min, max))
    low, high = a_min if min is None else min, a_max if max is None else max
    if result.dtype.kind in "iu":
        limits = np.iinfo(result.dtype)
        low = None if type(low) is int and low <= limits.min else low
        high = None if type(high) is int and high >= limits.max else high
    for ufunc, bound in ((np.maximum, low), (np.minimum, high)):
        result = result if bound is None else apply_ufunc(ufunc, result, bound)
    return unchanged(result) if result is a else result


def round_(a: Any, decimals: int = 0) -> Node:
    node = number_node(a)
    if node.dtype.kind != "f":
        raise NotOnDevice
    if decimals == 0:
        return apply_ufunc(np.rint, node)
    there, back = (np.multiply, np.divide) if decimals > 0 else (np.divide, np.multiply)
    scale = 10.0 ** abs(decimals)
    return apply_ufunc(back, apply_ufunc(np.rint, apply_ufunc(there, node, scale)), scale)
