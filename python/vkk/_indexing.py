"""Reads and writes `a[key]`, by NumPy's rules."""

import math
import operator
from typing import Any, NamedTuple

import numpy as np

from ._elementwise import NotOnDevice, apply_ufunc, converted, node_of, where
from ._evaluation import assign, before_writing, evaluate, expression, loadable, run_statement
from ._nodes import Node
from ._reductions import reduce
from ._views import Shape, View


def _selector(given: Any) -> Any:
    """A slice, an integer, `None`, `...`, or an array of integers or of bools."""
    if given is None or given is Ellipsis or isinstance(given, slice):
        return given
    if not isinstance(given, Node):
        is_empty_list = isinstance(given, list) and not given
        given = np.asarray(given, np.intp if is_empty_list else None)
    if given.dtype.kind not in "biu":
        raise IndexError(
            "only integers, slices, `...`, `None` and arrays of integers or bools are valid indices"
        )
    if given.ndim:
        return given
    if given.dtype.kind == "b":
        raise NotOnDevice
    return operator.index(evaluate(given).download() if isinstance(given, Node) else given)


def _is_array(selector: Any) -> bool:
    return isinstance(selector, Node | np.ndarray)


def _selectors(key: Any) -> list[Any]:
    return [_selector(each) for each in (key if isinstance(key, tuple) else (key,))]


def _is_field(key: Any) -> bool:
    return isinstance(key, str)


def field(view: View, name: str) -> View:
    if not view.dtype.fields or name not in view.dtype.fields:
        raise ValueError(f"no field of name {name}")
    dtype, offset = view.dtype.fields[name][:2]
    inner = np.empty(dtype.shape, dtype.base).strides
    shape = view.shape + dtype.shape
    return view.with_geometry(dtype.base, shape, view.strides + inner, view.offset + offset)


def _sliced(view: View, selectors: list[Any]) -> View:
    # With `...`, NumPy gives a view even of one element.
    whole = selectors if any(each is Ellipsis for each in selectors) else [*selectors, ...]
    return view.through(lambda outline: outline[tuple(whole)])


def _index_type(extent: int) -> np.dtype[Any]:
    return np.dtype(np.int32 if extent < 2**31 else np.int64)


def _true_positions(mask: Node) -> Node:
    flat = Node.of(evaluate(mask).reshaped(-1))
    count = int(evaluate(reduce(np.add, flat)).download())
    positions = View.empty(mask.queue, (count,), _index_type(mask.size))
    if count:
        run_statement("vkk::compress({0}, vkk::arange({0}.size()), {out});", [flat], positions)
    return Node.of(positions)


def _positions(selector: Any, view: View, axis: int) -> Node:
    """From 0 up, in the axes that the selector covers, taken as one."""
    if _is_array(selector) and selector.dtype.kind == "b":
        if selector.shape != (covered := view.shape[axis : axis + selector.ndim]):
            raise IndexError(f"a mask of shape {selector.shape} cannot index axes of {covered}")
        if isinstance(selector, Node):
            return _true_positions(selector)
        return node_of(np.flatnonzero(selector), view.queue, _index_type(selector.size))
    extent = view.shape[axis]
    if isinstance(selector, Node):
        evaluate(selector)
        extremes = (reduce(each, selector, None) for each in (np.minimum, np.maximum))
        bounds = [int(evaluate(each).download()) for each in extremes] if selector.size else []
    else:
        selector = np.asarray(selector)
        bounds = [int(selector.min()), int(selector.max())] if selector.size else []
    for index in bounds:
        if not -extent <= index < extent:
            raise IndexError(f"index {index} is out of bounds for an axis with size {extent}")
    positions = node_of(selector, view.queue, _index_type(extent))
    return apply_ufunc(np.remainder, positions, extent) if min(bounds, default=0) < 0 else positions


class _Gather(NamedTuple):
    source: View
    """With the indexed axes first."""
    indexed_rank: int
    positions: Node
    """In those axes, taken as one."""
    destination_axis: int
    """Where NumPy puts the axes of the positions."""

    @property
    def rest(self) -> Shape:
        return self.source.shape[self.indexed_rank :]

    def rows(self) -> View:
        count = math.prod(self.source.shape[: self.indexed_rank])
        return self.source.reshaped((count, *self.rest))

    def result_axes(self) -> list[int]:
        """NumPy's order of the axes of the positions and the rest."""
        rank = self.positions.ndim
        others = list(range(rank, rank + len(self.rest)))
        return [*others[: self.destination_axis], *range(rank), *others[self.destination_axis :]]


def _gather(view: View, selectors: list[Any]) -> _Gather:
    def width(selector: Any) -> int:
        return int(selector.ndim) if _is_array(selector) and selector.dtype.kind == "b" else 1

    # Beside an array, an integer counts as one too.
    chosen = [at for at, each in enumerate(selectors) if _is_array(each) or isinstance(each, int)]
    basic: list[Any] = []
    for at, selector in enumerate(selectors):
        basic += [slice(None)] * width(selector) if at in chosen else [selector]
    view = _sliced(view, basic)
    widths = [width(selector) for selector in selectors]
    for at, selector in enumerate(selectors):
        if selector is Ellipsis:
            widths[at] = len(view.shape) - len(basic) + 1
    starts = [sum(widths[:at]) for at in chosen]
    axes = [start + i for at, start in zip(chosen, starts, strict=True) for i in range(widths[at])]

    parts = [_positions(selectors[at], view, s) for at, s in zip(chosen, starts, strict=True)]
    try:
        np.broadcast_shapes(*(part.shape for part in parts))
    except ValueError:
        shapes = " ".join(str(part.shape) for part in parts)
        raise IndexError(f"indices of shapes {shapes} do not broadcast") from None
    positions = converted(parts[0], _index_type(math.prod(view.shape[axis] for axis in axes)))
    for at, start, part in list(zip(chosen, starts, parts, strict=True))[1:]:
        extent = math.prod(view.shape[start : start + widths[at]])
        positions = apply_ufunc(np.add, apply_ufunc(np.multiply, positions, extent), part)
    source = view.transposed([*axes, *(i for i in range(len(view.shape)) if i not in axes)])
    are_adjacent = chosen[-1] - chosen[0] == len(chosen) - 1
    return _Gather(source, len(axes), positions, starts[0] if are_adjacent else 0)


def read(node: Node, key: Any) -> Node | Any:
    """One element comes to the host, since NumPy gives a copy of it."""
    view = evaluate(node)
    if _is_field(key):
        return Node.of(field(view, key))
    selectors = _selectors(key)
    if not any(map(_is_array, selectors)):
        part = _sliced(view, selectors)
        is_element = not part.shape and all(isinstance(each, int) for each in selectors)
        return part.download()[()] if is_element else Node.of(part)
    gather = _gather(view, selectors)
    operands = [Node.of(gather.rows()), gather.positions]
    shape = gather.positions.shape + gather.rest
    taken = expression("array", "vkk::take({0}, {1}, vkk::axis<0>)", operands, view.dtype, shape)
    if not gather.destination_axis:
        return taken
    return Node.of(evaluate(taken).transposed(gather.result_axes()))


def fitted(value: Any, view: View, shape: Shape) -> Node:
    """As the view's type, with no more axes than the shape that it must broadcast to."""
    node = node_of(value, view.queue, view.dtype)
    if node.ndim > len(shape) and set(node.shape[: node.ndim - len(shape)]) == {1}:
        node = Node.of(evaluate(node).reshaped(node.shape[node.ndim - len(shape) :]))
    pairs = zip(reversed(node.shape), reversed(shape), strict=False)
    if node.ndim > len(shape) or any(own not in (1, wanted) for own, wanted in pairs):
        raise ValueError(f"could not broadcast input array from shape {node.shape} into {shape}")
    return node


def _scatter(gather: _Gather, value: Any) -> None:
    axes = gather.result_axes()
    shape = gather.positions.shape + gather.rest
    node = fitted(value, gather.source, numpy_shape := tuple(shape[axis] for axis in axes))
    if not math.prod(shape):
        return
    if node.ndim and gather.destination_axis:
        node = Node.of(evaluate(node).broadcast(numpy_shape).transposed(np.argsort(axes).tolist()))
    if gather.source.repeats_elements():
        raise ValueError("a broadcast array cannot be written, since its elements repeat")
    before_writing(gather.source.memory)
    rows = gather.rows()
    run_statement("{out}[{0}] = {1};", [gather.positions, loadable(node)], rows)
    if rows.memory is not gather.source.memory:
        gather.source.copy_from(rows.reshaped(gather.source.shape))


def write(node: Node, key: Any, value: Any) -> None:
    view = evaluate(node)
    selectors = [] if _is_field(key) else _selectors(key)
    if not any(map(_is_array, selectors)):
        part = field(view, key) if _is_field(key) else _sliced(view, selectors)
        if isinstance(value, np.ndarray) and (value.shape, value.dtype) == (part.shape, part.dtype):
            before_writing(view.memory)
            part.upload(value)
        else:
            assign(part, fitted(value, part, part.shape))
        return
    mask = selectors[0]
    is_whole_mask = len(selectors) == 1 and mask.dtype.kind == "b" and mask.shape == view.shape
    if is_whole_mask and not (value.ndim if isinstance(value, Node) else np.ndim(value)):
        # This needs no count of the chosen elements, so the host does not wait.
        assign(view, where(mask, node_of(value, view.queue, view.dtype), Node.of(view)))
    else:
        _scatter(_gather(view, selectors), value)
