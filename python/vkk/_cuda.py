"""Shows a Vulkan device's memory to CUDA, through the API of NVIDIA's driver."""

import contextlib
import ctypes
import functools
import os
import weakref
from collections.abc import Iterator
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint, c_uint64, c_void_p
from typing import TYPE_CHECKING, Any

from ._errors import Error

if TYPE_CHECKING:
    from ._devices import Device
    from ._views import View

_OPAQUE_FD = 1
_DEDICATED = 1


class _Handle(ctypes.Union):
    _fields_ = (("descriptor", c_int), ("on_windows", c_void_p * 2))


class _MemoryDescription(ctypes.Structure):
    _fields_ = (
        ("type", c_int),
        ("handle", _Handle),
        ("size", c_uint64),
        ("flags", c_uint),
        ("reserved", c_uint * 16),
    )


class _BufferDescription(ctypes.Structure):
    _fields_ = (
        ("offset", c_uint64),
        ("size", c_uint64),
        ("flags", c_uint),
        ("reserved", c_uint * 16),
    )


@functools.cache
def _driver() -> ctypes.CDLL:
    return ctypes.CDLL("libcuda.so.1")


def _call(name: str, *arguments: object) -> None:
    if status := getattr(_driver(), name)(*arguments):
        reason = c_char_p()
        _driver().cuGetErrorName(status, byref(reason))
        error = Error(f"CUDA's {name} failed with {(reason.value or b'').decode() or status}")
        error.code = "driver_failure"
        raise error


@functools.cache
def _ordinals_by_uuid() -> dict[bytes, int]:
    count, handle, uuid = c_int(), c_int(), ctypes.create_string_buffer(16)
    try:
        _call("cuInit", 0)
    except (OSError, Error):
        return {}  # The machine has no CUDA device.
    _call("cuDeviceGetCount", byref(count))
    ordinals = {}
    for ordinal in range(count.value):
        _call("cuDeviceGet", byref(handle), ordinal)
        _call("cuDeviceGetUuid_v2", uuid, handle)
        ordinals[uuid.raw] = ordinal
    return ordinals


def ordinal_of(device: "Device") -> int | None:
    """CUDA's number for the same GPU, if the two can share memory."""
    uuid = device.native.uuid
    return None if uuid is None else _ordinals_by_uuid().get(bytes(uuid))


@functools.cache
def _primary_context(ordinal: int) -> c_void_p:
    """The one that PyTorch and CuPy use."""
    handle, context = c_int(), c_void_p()
    _call("cuDeviceGet", byref(handle), ordinal)
    _call("cuDevicePrimaryCtxRetain", byref(context), handle)
    return context


@contextlib.contextmanager
def _on(ordinal: int) -> Iterator[None]:
    _call("cuCtxPushCurrent_v2", _primary_context(ordinal))
    try:
        yield
    finally:
        _call("cuCtxPopCurrent_v2", byref(c_void_p()))


def copy(ordinal: int, destination: int, source: int, count: int) -> None:
    """Comes after the work of every stream, and has ended when this returns."""
    with _on(ordinal):
        _call("cuCtxSynchronize")
        _call("cuMemcpyDtoD_v2", c_uint64(destination), c_uint64(source), c_size_t(count))
        _call("cuCtxSynchronize")


def _unmap(ordinal: int, imported: c_void_p, start: c_uint64, whole: object) -> None:
    """`whole` keeps the runtime from giving the memory to another array while CUDA uses it."""
    with _on(ordinal):
        _call("cuCtxSynchronize")
        _call("cuMemFree_v2", start)
        _call("cuDestroyExternalMemory", imported)


_mappings: "weakref.WeakSet[Mapping]" = weakref.WeakSet()


class Mapping:
    """One allocation, as CUDA sees it. It lasts as long as the allocation does."""

    def __init__(self, view: "View", ordinal: int) -> None:
        whole = view.memory.whole
        descriptor, size, offset, is_dedicated = whole.export_memory()
        flags = _DEDICATED if is_dedicated else 0
        description = _MemoryDescription(_OPAQUE_FD, _Handle(descriptor), size, flags)
        imported, start = c_void_p(), c_uint64()
        with _on(ordinal):
            try:
                _call("cuImportExternalMemory", byref(imported), byref(description))
            except Error:
                os.close(descriptor)  # Only an import that succeeds takes it.
                raise
            unmapping: Any = weakref.finalize(self, _unmap, ordinal, imported, start, whole)
            unmapping.atexit = False
            everything = _BufferDescription(0, size)
            _call("cuExternalMemoryGetMappedBuffer", byref(start), imported, byref(everything))
        self.ordinal = ordinal
        self.address = start.value + offset
        self.queue = view.queue
        self.memory = weakref.ref(view.memory)
        whole.is_shared = True
        _mappings.add(self)

    def wait_for_cuda(self) -> None:
        with _on(self.ordinal):
            _call("cuCtxSynchronize")


def mapping_at(address: int) -> Mapping | None:
    for mapping in list(_mappings):
        if (memory := mapping.memory()) and 0 <= address - mapping.address < memory.nbytes:
            return mapping
    return None
