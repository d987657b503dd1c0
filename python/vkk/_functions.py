"""NumPy's functions that run on the device. Each takes nodes where NumPy's takes arrays."""

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from . import _elementwise, _indexing, _reductions
from ._elementwise import (
    NotOnDevice,
    apply_ufunc,
    converted,
    node_of,
    number_node,
    queue_of,
    unchanged,
)
from ._evaluation import assign, evaluate
from ._nodes import Node
from ._views import MAX_RANK, View, sizes_of

Function = Callable[..., Any]


def _view(a: Any) -> View:
    if not isinstance(a, Node):
        raise NotOnDevice
    return evaluate(a)


def _restrided(function: Function) -> Function:
    """For a function that only makes a view."""

    def apply(a: Any, /, *rest: Any, **named: Any) -> Node:
        return Node.of(_view(a).through(lambda outline: function(outline, *rest, **named)))

    return apply


def reshape(a: Any, /, shape: Any, order: str = "C") -> Node:
    if order not in ("C", "F"):
        raise NotOnDevice
    if order == "C":
        return Node.of(_view(a).reshaped(shape))
    backwards = tuple(shape)[::-1] if np.iterable(shape) else shape
    return Node.of(_view(a).transposed().reshaped(backwards).transposed())


def copy(a: Any, order: str = "K") -> Node:
    if isinstance(a, Node) and a.operands and order != "F":
        return unchanged(a)
    view = _view(a)
    if order == "F" or (order != "C" and view.is_fortran()):
        return Node.of(view.transposed().copy().transposed())
    return Node.of(view.copy())


def astype(a: Node, dtype: Any, /) -> Node:
    return copy(a) if a.dtype == np.dtype(dtype) else converted(a, np.dtype(dtype))


def _part(is_imaginary: bool, val: Node) -> Node:
    if val.dtype.kind != "c":
        return _like(0, val) if is_imaginary else val
    view, real = _view(val), np.finfo(val.dtype).dtype
    offset = view.offset + is_imaginary * real.itemsize
    return Node.of(view.with_geometry(real, view.shape, view.strides, offset))


def _like(value: Any, a: Node, dtype: Any = None, shape: Any = None) -> Node:
    shape = a.shape if shape is None else sizes_of(shape, MAX_RANK)
    view = View.empty(a.queue, shape, a.dtype if dtype is None else np.dtype(dtype))
    if value is not None:
        assign(view, _indexing.fitted(value, view, shape))
    return Node.of(view)


def concatenate(arrays: Any, /, axis: int | None = 0, *, dtype: Any = None) -> Node:
    if not isinstance(arrays, Sequence) or axis is None:
        raise NotOnDevice
    queue = queue_of(*arrays)
    parts = [node_of(each, queue) for each in arrays]
    axis = normalize_axis_index(axis, parts[0].ndim)
    if len({(part.ndim, part.shape[:axis], part.shape[axis + 1 :]) for part in parts}) > 1:
        shapes = ", ".join(str(part.shape) for part in parts)
        raise ValueError(f"arrays of shapes {shapes} cannot be joined along axis {axis}")
    shape = list(parts[0].shape)
    shape[axis] = sum(part.shape[axis] for part in parts)
    dtype = np.dtype(dtype or np.result_type(*(part.dtype for part in parts)))
    whole, start = Node.of(View.empty(queue, tuple(shape), dtype)), 0
    for part in parts:
        key = (*[slice(None)] * axis, slice(start, start := start + part.shape[axis]))
        _indexing.write(whole, key, part)
    return whole


def stack(arrays: Any, axis: int = 0, *, dtype: Any = None) -> Node:
    if not isinstance(arrays, Sequence):
        raise NotOnDevice
    queue = queue_of(*arrays)
    parts = [_restrided(np.expand_dims)(node_of(each, queue), axis) for each in arrays]
    return concatenate(parts, axis, dtype=dtype)


def _take(a: Any, indices: Any, axis: int | None = None) -> Any:
    node = node_of(a, queue_of(a, indices))
    if (indices if isinstance(indices, Node) else np.asarray(indices)).dtype.kind == "b":
        raise NotOnDevice
    if axis is None:
        return _indexing.read(reshape(node, -1), indices)
    return _indexing.read(node, (*[slice(None)] * normalize_axis_index(axis, node.ndim), indices))


def _outer(a: Any, b: Any) -> Node:
    queue = queue_of(a, b)
    return _reductions.outer(np.multiply, *(reshape(number_node(x, queue), -1) for x in (a, b)))


def _reduce_with(ufunc: np.ufunc) -> Function:
    return lambda a, axis=None, dtype=None, keepdims=False: _reductions.reduce(
        ufunc, a, axis, dtype, keepdims
    )


def _accumulate_with(ufunc: np.ufunc) -> Function:
    return lambda a, axis=None, dtype=None: _reductions.accumulate(ufunc, a, axis, dtype)


def _count_nonzero(a: Any, axis: Any = None, keepdims: bool = False) -> Node:
    return _reductions.reduce(np.add, converted(a, np.dtype(bool)), axis, np.intp, keepdims)


_VIEWS: tuple[Function, ...] = (np.transpose, np.swapaxes, np.moveaxis, np.matrix_transpose)
_VIEWS += (np.squeeze, np.expand_dims, np.flip, np.fliplr, np.flipud, np.diagonal, np.broadcast_to)

_FUNCTIONS: dict[Function, Function] = {
    **{function: _restrided(function) for function in _VIEWS},
    np.shape: lambda a: a.shape,
    np.ndim: lambda a: a.ndim,
    np.size: lambda a, axis=None: a.size if axis is None else a.shape[axis],
    np.iscomplexobj: lambda x: x.dtype.kind == "c",
    np.result_type: lambda *given: np.result_type(
        *(each.dtype if isinstance(each, Node) else each for each in given)
    ),
    np.reshape: reshape,
    np.ravel: lambda a, order="C": reshape(a, -1, order),
    np.copy: copy,
    np.astype: astype,
    np.real: functools.partial(_part, False),
    np.imag: functools.partial(_part, True),
    np.empty_like: lambda prototype, dtype=None, shape=None: _like(None, prototype, dtype, shape),
    np.zeros_like: functools.partial(_like, 0),
    np.ones_like: functools.partial(_like, 1),
    np.full_like: lambda a, fill_value, dtype=None, shape=None: _like(fill_value, a, dtype, shape),
    np.concatenate: concatenate,
    np.stack: stack,
    np.take: _take,
    np.where: _elementwise.where,
    np.clip: _elementwise.clip,
    np.round: _elementwise.round_,
    np.around: _elementwise.round_,
    np.sum: _reduce_with(np.add),
    np.prod: _reduce_with(np.multiply),
    np.min: _reduce_with(np.minimum),
    np.amin: _reduce_with(np.minimum),
    np.max: _reduce_with(np.maximum),
    np.amax: _reduce_with(np.maximum),
    np.any: _reduce_with(np.logical_or),
    np.all: _reduce_with(np.logical_and),
    np.count_nonzero: _count_nonzero,
    np.mean: _reductions.mean,
    np.var: _reductions.var,
    np.std: _reductions.std,
    np.argmin: functools.partial(_reductions.position_of, "argmin"),
    np.argmax: functools.partial(_reductions.position_of, "argmax"),
    np.cumsum: _accumulate_with(np.add),
    np.cumprod: _accumulate_with(np.multiply),
    np.sort: functools.partial(_reductions.in_order, "sort"),
    np.argsort: functools.partial(_reductions.in_order, "argsort"),
    np.dot: _reductions.dot,
    np.outer: _outer,
}

_UFUNC_METHODS: dict[str, Function] = {
    "__call__": apply_ufunc,
    "reduce": _reductions.reduce,
    "accumulate": _reductions.accumulate,
    "outer": _reductions.outer,
}

_signature = functools.cache(inspect.signature)


def _call(function: Function | None, arguments: Sequence[Any], named: dict[str, Any]) -> Any:
    """An option that the device's version lacks leaves the call to NumPy."""
    if function is None:
        raise NotOnDevice
    if named or function is not apply_ufunc:
        try:
            _signature(function).bind(*arguments, **named)
        except TypeError:
            raise NotOnDevice from None
    return function(*arguments, **named)


def by_name(
    function: Function, arguments: Sequence[Any], named: dict[str, Any]
) -> tuple[Sequence[Any], dict[str, Any]]:
    """Names the optional arguments, so that `out` is found wherever NumPy's function has it."""
    try:
        parameters = list(_signature(function).parameters.values())
    except ValueError:
        return arguments, named
    by_position = list(arguments)
    while 1 < len(by_position) <= len(parameters):
        last = parameters[len(by_position) - 1]
        if last.kind != last.POSITIONAL_OR_KEYWORD or last.default is last.empty:
            break
        named = {last.name: by_position.pop(), **named}
    return by_position, named


def call_function(function: Function, arguments: Sequence[Any], named: dict[str, Any]) -> Any:
    return _call(_FUNCTIONS.get(function), arguments, named)


def call_ufunc(ufunc: np.ufunc, method: str, inputs: Sequence[Any], named: dict[str, Any]) -> Any:
    if ufunc is np.matmul and method == "__call__":
        return _call(_reductions.matmul, inputs, named)
    return _call(_UFUNC_METHODS.get(method), [ufunc, *inputs], named)
