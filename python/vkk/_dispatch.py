"""Takes a call on arrays to the functions on nodes, or else to NumPy on the host."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from . import _functions, _indexing
from ._arrays import Array
from ._devices import Device
from ._elementwise import NotOnDevice, converted
from ._errors import ArgumentError
from ._evaluation import assign, evaluate
from ._nodes import Node, lock, pending

_WRITE_THEIR_FIRST: tuple[Any, ...] = (np.copyto, np.put, np.place, np.putmask, np.fill_diagonal)
_WRITE_THEIR_FIRST += (np.put_along_axis,)


def _replaced(value: Any, change: Callable[[Array], Any]) -> Any:
    if isinstance(value, Array):
        return change(value)
    if type(value) in (list, tuple):
        return type(value)(_replaced(each, change) for each in value)
    if type(value) is dict:
        return {name: _replaced(each, change) for name, each in value.items()}
    return value


def nodes_in(values: Any) -> Any:
    """Puts each array's node in its place."""
    devices: set[Device] = set()

    def node_of(array: Array) -> Node:
        devices.add(array.device)
        return array._node

    replaced = _replaced(values, node_of)
    if len(devices) > 1:
        names = " and ".join(sorted(device.name for device in devices))
        raise ArgumentError(f"the arrays are on two devices, {names}; move one with vkk.asarray")
    return replaced


def _on_host(function: Any, arguments: Any, named: Any, written: Sequence[Any]) -> Any:
    """Only what is `written` goes back, so NumPy may not write the other copies."""
    copies: dict[Array, Any] = {}

    def copy_of(array: Array) -> Any:
        if array not in copies:
            copies[array] = array.download()
            copies[array].flags.writeable = any(array is each for each in written)
        return copies[array]

    result = function(*_replaced(tuple(arguments), copy_of), **_replaced(named, copy_of))
    for array, copy in copies.items():
        if copy.flags.writeable:
            array.upload(copy)
            result = array if result is copy else result
    return result


def deliver(result: Any, out: Any, casting: Any, name: str) -> Any:
    """Gives a call's result, in `out` if there is one."""
    if out is None:
        return Array._of(result) if isinstance(result, Node) else result
    if not isinstance(out, Array | np.ndarray):
        raise TypeError(f"{name}: out must be an array, not {type(out).__name__}")
    if not np.can_cast(result.dtype, out.dtype, casting):
        raise TypeError(f"{name}: its {result.dtype} cannot be stored in an array of {out.dtype}")
    if np.broadcast_shapes(result.shape, out.shape) != out.shape:
        raise ValueError(f"{name}: its shape {result.shape} does not fit out's {out.shape}")
    if isinstance(out, np.ndarray):
        np.copyto(out, evaluate(result).download(), casting)
        return out
    result = converted(result, out.dtype)
    with lock:
        # No view of an expression exists, so the array can simply take the new one.
        if result.operands and result.shape == out.shape and pending.pop(out._node, None):
            out._hold(result)
            return out
    assign(out._view, result)
    return out


def apply_ufunc(ufunc: np.ufunc, method: str, inputs: Sequence[Any], named: dict[str, Any]) -> Any:
    options = dict(named)
    outs = options.pop("out", ())
    for each in (*inputs, *outs):
        if hasattr(each, "__array_ufunc__") and not isinstance(each, Array | np.ndarray):
            return NotImplemented
    out = outs[0] if outs else None
    if isinstance(out, Array) and out is inputs[0] and out._node.is_scalar:
        out = None
    with suppress(NotOnDevice):
        if any(map(_is_subclassed, inputs)):
            raise NotOnDevice
        operands, options, _ = nodes_in((inputs, options, out))
        result = _functions.call_ufunc(ufunc, method, operands, options)
        casting = options.get("casting", "same_kind") if method == "__call__" else "unsafe"
        return deliver(result, out, casting, ufunc.__name__)
    written = inputs[:1] if method == "at" else outs
    return _on_host(getattr(ufunc, method), inputs, named, written)


def _is_subclassed(value: object) -> bool:
    """A masked array or a matrix means more than its elements."""
    return isinstance(value, np.ndarray) and type(value) is not np.ndarray


def apply_function(function: Any, arguments: Sequence[Any], named: dict[str, Any]) -> Any:
    by_position, options = _functions.by_name(function, arguments, dict(named))
    out = options.pop("out", None)
    with suppress(NotOnDevice):
        operands, options, _ = nodes_in((by_position, options, out))
        result = _functions.call_function(function, operands, options)
        return deliver(result, out, "same_kind", function.__name__)
    written = arguments[:1] if function in _WRITE_THEIR_FIRST else [out]
    return _on_host(function, arguments, named, written)


def read(array: Array, key: Any) -> Any:
    with suppress(NotOnDevice):
        return deliver(_indexing.read(*nodes_in((array, key))), None, None, "")
    return _on_host(np.ndarray.__getitem__, (array, key), {}, ())


def write(array: Array, key: Any, value: Any) -> None:
    with suppress(NotOnDevice):
        _indexing.write(*nodes_in((array, key, value)))
        return
    _on_host(np.ndarray.__setitem__, (array, key, value), {}, [array])
