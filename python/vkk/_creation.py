"""Makes arrays on a device. `device` may also be a queue, and is by default the default device."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _dlpack
from ._arrays import Array, Order
from ._devices import Place, Queue, queue_for
from ._nodes import Node
from ._views import Sizes


def empty(
    shape: Sizes,
    dtype: DTypeLike = float,
    order: Order = "C",
    *,
    device: Place = None,
    pinned: bool = False,
) -> Array:
    """An array whose elements have any values."""
    return Array(device, shape, dtype, order, pinned=pinned)


def zeros(
    shape: Sizes,
    dtype: DTypeLike = float,
    order: Order = "C",
    *,
    device: Place = None,
    pinned: bool = False,
) -> Array:
    """An array of zeros."""
    array = Array(device, shape, dtype, order, pinned=pinned)
    array._view.fill(np.zeros((), array.dtype))
    return array


def full(
    shape: Sizes,
    fill_value: Any,
    dtype: DTypeLike | None = None,
    order: Order = "C",
    *,
    device: Place = None,
    pinned: bool = False,
) -> Array:
    """An array of one value, and by default of that value's type."""
    dtype = np.asarray(fill_value).dtype if dtype is None else dtype
    array = Array(device, shape, dtype, order, pinned=pinned)
    array.fill(fill_value)
    return array


def ones(
    shape: Sizes,
    dtype: DTypeLike = float,
    order: Order = "C",
    *,
    device: Place = None,
    pinned: bool = False,
) -> Array:
    """An array of ones."""
    return full(shape, 1, dtype, order, device=device, pinned=pinned)


def asarray(
    values: Any,
    dtype: DTypeLike | None = None,
    order: Order | None = None,
    *,
    device: Place = None,
    pinned: bool = False,
) -> Array:
    """Copies values to a device, unless they are there already in the form that is asked for.

    By default an array in Fortran order stays so. `np.asarray` brings the result back.
    """
    if hasattr(values, "__dlpack__") and not isinstance(values, Array | np.ndarray):
        values = from_dlpack(values, device=device)
    if isinstance(values, Array) and (device is None or queue_for(device).device is values.device):
        there: Array = values.on(device) if isinstance(device, Queue) else values
        there = there if dtype is None else there.astype(dtype, copy=False)
        if order in (None, there.order) and (not pinned or there._view.memory.is_pinned):
            return there
        values, device = there, there._node.queue
    else:
        values = np.asarray(values, dtype)
        values = values.astype(values.dtype.newbyteorder("="), copy=False)
        order = order or ("F" if np.isfortran(values) else "C")
    array = Array(device, values.shape, values.dtype, order or values.order, pinned=pinned)
    array[...] = values
    return array


def from_dlpack(tensor: Any, /, *, device: Place = None, copy: bool | None = None) -> Array:
    """Takes a tensor of PyTorch, CuPy, JAX or any other library that offers DLPack.

    A tensor whose memory came from this package is shared again. Any other is copied, and is a
    `BufferError` with `copy=False`.
    """
    if isinstance(tensor, Array):
        array = asarray(tensor, device=device)
        is_shared = array.device is tensor.device
    elif _dlpack.is_in_cuda(tensor):
        imported = _dlpack.Imported(tensor, None if device is None else queue_for(device))
        array, is_shared = Array._of(Node.of(imported.view)), imported.is_shared
    else:
        array, is_shared = asarray(np.from_dlpack(tensor, device="cpu"), device=device), False
    if copy is False and not is_shared:
        raise BufferError("the tensor's memory cannot be shared, since vkk did not allocate it")
    return array.copy("K") if copy and is_shared else array
