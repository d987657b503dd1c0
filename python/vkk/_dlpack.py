"""Exchanges arrays with other libraries through DLPack."""

from typing import Any

import numpy as np

from . import _cuda, _runtime
from ._devices import Queue, default_device
from ._evaluation import before_writing
from ._types import DType, bfloat16, is_bfloat16
from ._views import View

_HOST = (1, 0)
_CUDA = 2
_TYPE_CODES = {"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}
_BFLOAT = 4


def is_in_cuda(tensor: Any) -> bool:
    return hasattr(tensor, "__dlpack_device__") and tensor.__dlpack_device__()[0] == _CUDA


def device_of(view: View) -> tuple[int, int]:
    ordinal = None if view.memory.is_pinned else _cuda.ordinal_of(view.queue.device)
    return _HOST if ordinal is None else (_CUDA, ordinal)


def _type_code(dtype: DType) -> tuple[int, int]:
    if dtype.kind not in _TYPE_CODES and not is_bfloat16(dtype):
        raise BufferError(f"DLPack has no type for {dtype}")
    return _TYPE_CODES.get(dtype.kind, _BFLOAT), 8 * dtype.itemsize


def _dtype_for(code: int, bits: int) -> DType:
    for kind, known in _TYPE_CODES.items():
        if code == known:
            return np.dtype(f"{kind}{bits // 8}")
    if (code, bits) != (_BFLOAT, 16):
        raise BufferError(f"a device cannot hold DLPack's type {code} of {bits} bits")
    return bfloat16


def _address_in_cuda(view: View, ordinal: int) -> int:
    """Also waits for the device, so that CUDA may go ahead."""
    before_writing(view.memory)
    view.queue.device.native.wait()
    if view.memory.in_cuda is None:
        view.memory.in_cuda = _cuda.Mapping(view, ordinal)
    return view.memory.in_cuda.address + view.offset


def _export_to_host(view: View, max_version: Any, copy: bool | None) -> Any:
    if view.memory.is_pinned and not copy:
        return view.mapped().__dlpack__(max_version=max_version)
    if copy is False:
        raise BufferError("only a pinned array can come to the host without a copy")
    values = view.download()
    # Whoever did not ask for a copy would expect a write to reach the array.
    values.flags.writeable = bool(copy) or max_version is None or max_version < (1, 0)
    return values.__dlpack__(max_version=max_version)


def export(view: View, max_version: Any, wanted: tuple[int, int] | None, copy: bool | None) -> Any:
    own = device_of(view)
    if tuple(wanted or own) == _HOST:
        return _export_to_host(view, max_version, copy)
    if tuple(wanted or own) != own:
        raise BufferError(f"the array is on DLPack's device {own}, and cannot go to {wanted}")
    type_code, size = _type_code(view.dtype), view.dtype.itemsize
    # PyTorch has no negative strides.
    if copy or not view.is_aligned(size) or min(view.strides, default=0) < 0:
        if copy is False:
            raise BufferError(f"an array with strides {view.strides} cannot be shared")
        view = view.copy()
    address, strides = _address_in_cuda(view, own[1]), [stride // size for stride in view.strides]
    tensor = _runtime.export_cuda_tensor(view, address, own[1], type_code, view.shape, strides)
    return tensor.__dlpack__(max_version=max_version)


class Imported:
    """A CUDA tensor, as a view of the same memory if that is the package's, and else of a copy."""

    def __init__(self, tensor: Any, queue: Queue | None) -> None:
        self._tensor = tensor
        self._ordinal = int(tensor.__dlpack_device__()[1])
        address, type_code, shape, steps = _runtime.describe_cuda_tensor(tensor)
        dtype = _dtype_for(*type_code)
        strides = tuple(step * dtype.itemsize for step in steps)
        mapping = _cuda.mapping_at(address)
        memory = mapping and mapping.memory()
        self.is_shared = False
        if mapping and memory and (queue is None or queue.device is mapping.queue.device):
            self.is_shared = True
            whole = View(mapping.queue, memory, memory.whole, np.dtype(np.uint8), (memory.nbytes,))
            self.view = whole.with_geometry(dtype, tuple(shape), strides, address - mapping.address)
            return
        queue = queue or default_device().queue()
        if _cuda.ordinal_of(queue.device) != self._ordinal:
            raise BufferError(f"the tensor is on another GPU than {queue.device.name}")
        reaches = [(extent - 1) * stride for extent, stride in zip(shape, strides, strict=True)]
        count = 0 if 0 in shape else sum(map(abs, reaches)) + dtype.itemsize
        before = -sum(reach for reach in reaches if reach < 0)
        self._start = address - before
        self._bytes = View.empty(queue, (count,), np.dtype(np.uint8))
        self.view = self._bytes.with_geometry(dtype, tuple(shape), strides, before)
        self._exchange(inwards=True)

    def has_gaps(self) -> bool:
        """To copy it back would then overwrite what lies between its elements."""
        return not self.is_shared and self._bytes.size != self.view.size * self.view.dtype.itemsize

    def copy_back(self) -> None:
        if not self.is_shared:
            self._exchange(inwards=False)

    def _exchange(self, inwards: bool) -> None:
        if self._bytes.size:
            ends = [_address_in_cuda(self._bytes, self._ordinal), self._start]
            destination, source = ends if inwards else ends[::-1]
            _cuda.copy(self._ordinal, destination, source, self._bytes.size)
            # No tensor has this memory, so launches need not take turns with CUDA.
            self._bytes.memory.in_cuda = None
            self._bytes.memory.whole.is_shared = False
