"""Reductions, scans, sorts and products of nodes, with NumPy's parameters and types."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index, normalize_axis_tuple

from ._codegen import cxx_type
from ._elementwise import (
    Loop,
    NotOnDevice,
    apply_ufunc,
    as_lambda,
    converted,
    loop_of,
    number_node,
    queue_of,
    unchanged,
)
from ._evaluation import evaluate, expression
from ._nodes import Node, UserCode
from ._types import DType
from ._views import Shape

Axis = int | Sequence[int] | None

# The ufuncs whose reductions and scans the kernel language has by name.
_REDUCTIONS = {np.add: "sum", np.multiply: "prod", np.minimum: "min", np.maximum: "max"}
_REDUCTIONS |= {np.logical_or: "any", np.logical_and: "all"}
_SCANS = {np.add: "cumsum", np.multiply: "cumprod"}


def _axes(node: Node, axis: Axis) -> Shape:
    if axis is None:
        return tuple(range(node.ndim))
    return tuple(sorted(normalize_axis_tuple(axis, node.ndim)))


def _count(node: Node, axes: Shape) -> int:
    return math.prod(node.shape[axis] for axis in axes)


def _reduced_shape(node: Node, axes: Shape, keepdims: bool) -> Shape:
    extents = enumerate(node.shape)
    return tuple(1 if i in axes else extent for i, extent in extents if keepdims or i not in axes)


def _reduction(
    call: str,
    operands: Sequence[Node],
    axes: Shape,
    keepdims: bool,
    dtype: DType,
    user_code: UserCode | None = None,
) -> Node:
    """`call` lacks its axes and its last parenthesis."""
    shape = _reduced_shape(operands[0], axes, keepdims)
    if shape:
        call += f", vkk::axis<{', '.join(map(str, axes))}>{', vkk::keepdims' if keepdims else ''}"
    return expression("array", call + ")", operands, dtype, shape, user_code)


def _needs_elements(name: str, node: Node, axes: Shape) -> None:
    if _count(node, axes) == 0:
        raise ValueError(f"zero-size array to reduction operation {name} which has no identity")


def fold(name: str, loop: Loop, node: Node, axis: Axis, keepdims: bool, identity: Any) -> Node:
    """With an identity the order is free. Otherwise one invocation takes each result in order."""
    node, axes = converted(node, loop.output), _axes(node, axis)
    if not axes:
        return unchanged(node)
    if identity is not None:
        start = Node.constant(node.queue, np.asarray(identity).astype(loop.output))
        call = f"vkk::reduce({as_lambda(loop)}, {{0}}, {{1}}"
        return _reduction(call, [node, start], axes, keepdims, loop.output, loop.user_code)
    _needs_elements(name, node, axes)
    kept = [axis for axis in range(node.ndim) if axis not in axes]
    rows = Node.of(evaluate(node).transposed([*kept, *axes]).reshaped((-1, _count(node, axes))))
    code = (
        "vkk::generate([=](vkk::index_t vkk_row) {{\n"
        f"    {cxx_type(loop.output)} vkk_total = {{0}}(vkk_row, 0);\n"
        "    for (vkk::index_t vkk_at = 1; vkk_at < {0}.extent(1); ++vkk_at)\n"
        f"      vkk_total = {as_lambda(loop)}(vkk_total, {{0}}(vkk_row, vkk_at));\n"
        "    return vkk_total;\n"
        "  }}, {0}.extent(0))"
    )
    totals = expression("array", code, [rows], loop.output, rows.shape[:1], loop.user_code)
    result = Node.of(evaluate(totals).reshaped(_reduced_shape(node, axes, keepdims)))
    result.is_scalar = not result.shape
    return result


def _reduction_type(ufunc: np.ufunc, node: Node, dtype: Any) -> DType:
    if dtype is not None:
        return np.dtype(dtype)  # type: ignore[no-any-return]
    return ufunc.resolve_dtypes((None, node.dtype, None), reduction=True)[0]


def reduce(
    ufunc: np.ufunc, a: Any, axis: Axis = 0, dtype: Any = None, keepdims: bool = False
) -> Node:
    node = number_node(a)
    dtype = _reduction_type(ufunc, node, dtype)
    loop = loop_of(ufunc, ufunc.resolve_dtypes((dtype, dtype, None)))
    if loop.output != dtype:
        raise NotOnDevice
    axes = _axes(node, axis if node.ndim else None)
    if ufunc.identity is None:
        _needs_elements(ufunc.__name__, node, axes)
    if ufunc in _REDUCTIONS and axes:
        call = f"vkk::{_REDUCTIONS[ufunc]}({{0}}"
        return _reduction(call, [converted(node, dtype)], axes, keepdims, dtype)
    identity = ufunc.identity
    if ufunc in (np.fmin, np.fmax) and dtype.kind == "f":
        identity = np.nan
    elif identity is None and len(axes) > 1:
        raise NotOnDevice
    return fold(ufunc.__name__, loop, node, axes, keepdims, identity)


def _along_one_axis(a: Any, axis: int | None) -> tuple[Node, int]:
    node = number_node(a)
    if node.ndim != 1 and (axis is None or not node.ndim):
        node = Node.of(evaluate(node).reshaped(-1))
    return node, normalize_axis_index(axis or 0, node.ndim)


def accumulate(ufunc: np.ufunc, a: Any, axis: int | None = 0, dtype: Any = None) -> Node:
    node, axis = _along_one_axis(a, axis)
    dtype = _reduction_type(ufunc, node, dtype)
    loop = loop_of(ufunc, ufunc.resolve_dtypes((dtype, dtype, None)))
    if ufunc in _SCANS:
        start = f"vkk::{_SCANS[ufunc]}("
    elif ufunc in _REDUCTIONS:
        start = f"vkk::scan({as_lambda(loop)}, "
    else:
        raise NotOnDevice
    code = f"{start}{{0}}, vkk::axis<{axis}>)"
    return expression("array", code, [converted(node, dtype)], dtype, node.shape)


def _mean_types(node: Node, dtype: Any) -> tuple[DType, DType]:
    """Those of the sum and of the result."""
    result = np.dtype(dtype or (np.float64 if node.dtype.kind in "biu" else node.dtype))
    if result.kind not in "fc":
        raise NotOnDevice
    return np.promote_types(result, np.float32), result


def mean(a: Any, axis: Axis = None, dtype: Any = None, keepdims: bool = False) -> Node:
    node = number_node(a)
    wide, result = _mean_types(node, dtype)
    total = reduce(np.add, node, axis, wide, keepdims)
    return converted(apply_ufunc(np.divide, total, _count(node, _axes(node, axis))), result)


def _variance(node: Node, axis: Axis, dtype: Any, ddof: float, keepdims: bool) -> Node:
    wide, _ = _mean_types(node, dtype)
    centre = mean(node, axis, wide, keepdims=axis is not None)
    distance = apply_ufunc(np.subtract, converted(node, wide), centre)
    if wide.kind == "c":
        distance = apply_ufunc(np.absolute, distance)
    total = reduce(np.add, apply_ufunc(np.square, distance), axis, None, keepdims)
    return apply_ufunc(np.divide, total, max(float(_count(node, _axes(node, axis)) - ddof), 0.0))


def _real_mean_type(node: Node, dtype: Any) -> DType:
    return np.finfo(_mean_types(node, dtype)[1]).dtype


def var(
    a: Any, axis: Axis = None, dtype: Any = None, ddof: float = 0, keepdims: bool = False
) -> Node:
    node = number_node(a)
    return converted(_variance(node, axis, dtype, ddof, keepdims), _real_mean_type(node, dtype))


def std(
    a: Any, axis: Axis = None, dtype: Any = None, ddof: float = 0, keepdims: bool = False
) -> Node:
    node = number_node(a)
    root = apply_ufunc(np.sqrt, _variance(node, axis, dtype, ddof, keepdims))
    return converted(root, _real_mean_type(node, dtype))


def position_of(extreme: str, a: Any, axis: int | None = None, keepdims: bool = False) -> Node:
    node = number_node(a)
    if node.dtype.kind == "c" or not node.ndim or isinstance(axis, Sequence):
        raise NotOnDevice
    axes = _axes(node, axis)
    if _count(node, axes) == 0:
        raise ValueError(f"attempt to get {extreme} of an empty sequence")
    return _reduction(f"vkk::{extreme}({{0}}", [node], axes, keepdims, np.dtype(np.intp))


def in_order(
    name: str, a: Any, axis: int | None = -1, kind: Any = None, stable: Any = None
) -> Node:
    """The kernel language's sorts are stable, which suits every `kind`."""
    node, axis = _along_one_axis(a, axis)
    if node.dtype.kind == "c":
        raise NotOnDevice
    dtype = node.dtype if name == "sort" else np.dtype(np.intp)
    return expression("array", f"vkk::{name}({{0}}, vkk::axis<{axis}>)", [node], dtype, node.shape)


def matmul(a: Any, b: Any, /, dtype: Any = None) -> Node:
    queue = queue_of(a, b)
    left, right = number_node(a, queue), number_node(b, queue)
    if not left.ndim or not right.ndim or left.shape[-1] != right.shape[-min(right.ndim, 2)]:
        raise ValueError(f"matmul: the shapes {left.shape} and {right.shape} do not fit")
    batch = np.broadcast_shapes(left.shape[:-2], right.shape[:-2])
    shape = (*batch, *left.shape[-2:-1], *(right.shape[-1:] if right.ndim > 1 else ()))
    dtype = np.dtype(dtype or np.result_type(left.dtype, right.dtype))
    operands = [converted(left, dtype), converted(right, dtype)]
    return expression("array", "vkk::matmul({0}, {1})", operands, dtype, shape)


def dot(a: Any, b: Any) -> Node:
    queue = queue_of(a, b)
    left, right = number_node(a, queue), number_node(b, queue)
    if not left.ndim or not right.ndim:
        return apply_ufunc(np.multiply, left, right)
    if right.ndim > 2:
        raise NotOnDevice
    return matmul(left, right)


def outer(ufunc: np.ufunc, a: Any, b: Any, /) -> Node:
    queue = queue_of(a, b)
    left, right = number_node(a, queue), number_node(b, queue)
    spread = evaluate(left).reshaped(left.shape + (1,) * right.ndim)
    return apply_ufunc(ufunc, Node.of(spread), right)
