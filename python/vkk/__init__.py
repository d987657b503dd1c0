"""Runs vkkc's bundles on NumPy arrays, through the runtime's C interface.

device = vkk.Device("gpu")
y = device.zeros(3, np.float32)
saxpy = vkk.Bundle("saxpy.vkk").kernel("saxpy")
saxpy.launch(device, 3, {"a": 2, "x": device.upload(np.float32([1, 2, 3])), "y": y})
print(y.download())
"""

import copy
import ctypes
import operator
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import DTypeLike, NDArray

from . import _library as c
from ._library import Error

__all__ = ["Array", "Bundle", "Device", "Error", "Event", "Kernel"]

Order = Literal["C", "F"]
Sizes = int | Sequence[int]
Selector = int | slice | None


def _sizes(given: Sizes, most: int) -> tuple[int, ...]:
    numbers = tuple(map(operator.index, given if isinstance(given, Sequence) else [given]))
    # ctypes would keep only the low bits of a larger number.
    if len(numbers) > most or not all(0 <= number < 2**63 for number in numbers):
        raise ValueError(f"{given} is not up to {most} sizes")
    return numbers


def _element_type(dtype: np.dtype[Any]) -> c.ElementType:
    kind = "record" if dtype.names else dtype.name
    if kind not in c.ELEMENT_KINDS or dtype.hasobject or not dtype.isnative:
        raise TypeError(f"a device cannot hold elements of {dtype}")
    return c.ElementType(c.ELEMENT_KINDS.index(kind), dtype.itemsize)


def _bool_fields(records: NDArray[Any]) -> Iterator[NDArray[Any]]:
    for name in records.dtype.names or ():
        field = records[name]
        yield from [field.view(np.uint8)] if field.dtype == bool else _bool_fields(field)


def _with_plain_bools(values: NDArray[Any]) -> NDArray[Any]:
    """Kernels take a bool to be 0 or 1. The runtime sees to that, except inside a record."""
    if any((field > 1).any() for field in _bool_fields(values)):
        values = values.copy("K")
        for field in _bool_fields(values):
            np.minimum(field, 1, out=field)
    return values


class Device:
    """`which` is "gpu", "cpu", an index or part of a name; by default the best there is."""

    def __init__(
        self, which: str | None = None, backend: Literal["vulkan", "opencl"] | None = None
    ) -> None:
        if backend not in c.BACKENDS:
            raise ValueError(f"the back end is 'vulkan' or 'opencl', not {backend!r}")
        options = c.DeviceOptions(c.BACKENDS[backend], which.encode() if which else None)
        self._handle = c.Handle("device", "device_open", options)
        self._queue = c.Handle("queue", "device_queue", self._handle, 0)
        self.name: str = c.library().vkk_device_get_info(self._handle).contents.name.decode()

    def zeros(self, shape: Sizes, dtype: DTypeLike, order: Order = "C") -> "Array":
        array = Array(self, shape, dtype, order)
        c.call("array_fill", array._handle, None, None)
        return array

    def upload(self, values: NDArray[Any], order: Order | None = None) -> "Array":
        """By default an array in Fortran order stays so, and any other gets C order."""
        order = order or ("F" if np.isfortran(values) else "C")
        dense = np.asarray(values, order=order)
        array = Array(self, dense.shape, dense.dtype, order)
        array.upload(dense)
        return array

    def wait(self) -> None:
        """Returns when every launch has finished, and raises a kernel's fault."""
        c.call("device_wait", self._handle)

    def mark(self) -> "Event":
        """The point after the work that is queued so far."""
        return Event(self)


class Event:
    def __init__(self, device: Device) -> None:
        self._handle = c.Handle("event", "queue_mark", device._queue)

    def seconds_since(self, earlier: "Event") -> float:
        """By the device's clock. It waits for both."""
        seconds = ctypes.c_double()
        c.call("event_seconds_since", self._handle, earlier._handle, seconds)
        return seconds.value


class Array:
    """An array on a device, with any contents at first."""

    def __init__(self, device: Device, shape: Sizes, dtype: DTypeLike, order: Order = "C") -> None:
        if order not in ("C", "F"):
            raise ValueError(f"the order is 'C' or 'F', not {order!r}")
        self.shape = _sizes(shape, c.MAX_RANK)
        self.dtype: np.dtype[Any] = np.dtype(dtype)
        self.order = order
        self._handle = c.Handle(
            "array",
            "array_create",
            device._queue,
            _element_type(self.dtype),
            c.Shape(len(self.shape), self.shape),
            c.COLUMN_MAJOR if order == "F" else 0,
        )

    def upload(self, values: NDArray[Any]) -> None:
        """The values must have the array's shape and type."""
        if values.shape != self.shape or values.dtype != self.dtype:
            raise ValueError(
                f"the array is {self.dtype} {self.shape}, not {values.dtype} {values.shape}"
            )
        dense = _with_plain_bools(np.asarray(values, order=self.order))
        c.call("array_upload", self._handle, dense.ctypes.data, dense.nbytes, None)

    def download(self) -> NDArray[Any]:
        values = np.empty(self.shape, self.dtype, self.order)
        c.call("array_download", self._handle, values.ctypes.data, values.nbytes)
        return values

    def __getitem__(self, key: Selector | tuple[Selector, ...]) -> "Array":
        """A view of the same memory, by NumPy's rules for slices, integers and `None`."""
        selectors = key if isinstance(key, tuple) else (key,)
        basic = [s if s is None or isinstance(s, slice) else operator.index(s) for s in selectors]
        return self._viewed(lambda outline: outline[(*basic, ...)])

    @property
    def T(self) -> "Array":
        return self._viewed(np.transpose)

    def reshape(self, shape: Sizes) -> "Array":
        """A view with other extents, of an array that is dense in C order."""

        def change(outline: NDArray[Any]) -> NDArray[Any]:
            if not outline.flags.c_contiguous:
                raise ValueError("only an array that is dense in C order can be reshaped")
            return outline.reshape(shape)

        return self._viewed(change)

    def _viewed(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> "Array":
        # NumPy does the arithmetic, on an array of the same geometry whose elements nothing reads.
        geometry = c.Geometry()
        c.call("array_geometry", self._handle, geometry)
        strides = geometry.byte_strides[: len(self.shape)]
        before = as_strided(np.empty(1, self.dtype), self.shape, strides, writeable=False)
        after = change(before)
        view = copy.copy(self)
        view.shape = _sizes(after.shape, c.MAX_RANK)
        geometry.byte_offset += after.ctypes.data - before.ctypes.data if after.size else 0
        geometry.shape = c.Shape(after.ndim, after.shape)
        geometry.byte_strides = after.strides
        view._handle = c.Handle("array", "array_viewed", self._handle, geometry)
        return view


Value = Array | int | float | np.generic


def _argument(name: str, given: Value) -> c.Argument:
    key = name.encode()
    if isinstance(given, Array):
        return c.Argument(key, c.ARRAY, c.Value(array=given._handle._as_parameter_))
    if isinstance(given, int | np.integer):
        number = int(given)
        if not -(2**63) <= number < 2**64:
            raise OverflowError(f"'{name}' does not fit in 64 bits")
        if number < 0:
            return c.Argument(key, c.SIGNED, c.Value(integer=number))
        return c.Argument(key, c.UNSIGNED, c.Value(unsigned_integer=number))
    if isinstance(given, float | np.floating):
        return c.Argument(key, c.REAL, c.Value(real=float(given)))
    if isinstance(given, np.generic):
        contents = _with_plain_bools(np.asarray(given)).tobytes()
        return c.Argument(key, c.BYTES, c.Value(bytes=contents), _element_type(given.dtype))
    raise TypeError(f"'{name}' is a {type(given).__name__}; give a number, or upload an array")


class Kernel:
    def __init__(self, bundle: "Bundle", name: str) -> None:
        self._handle = c.Handle("kernel", "bundle_kernel", bundle._handle, name.encode())

    def launch(
        self,
        device: Device,
        size: Sizes,
        arguments: Mapping[str, Value],
        *,
        local: Sizes = (),
        offset: Sizes = (),
    ) -> None:
        """Queues the kernel. `size` is its range, which for an array kernel is `()`."""
        sizes = (_sizes(given, 3) for given in (size, local, offset))
        launch = c.Launch(*(c.Size3(len(numbers), numbers) for numbers in sizes))
        listed = [_argument(name, value) for name, value in arguments.items()]
        call = c.Call(launch, (c.Argument * len(listed))(*listed), len(listed))
        c.call("kernel_launch", self._handle, device._queue, call, None)


class Bundle:
    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self._handle = c.Handle("bundle", "bundle_load", os.fsencode(folder))

    def kernel(self, name: str) -> Kernel:
        return Kernel(self, name)

    def variable(self, device: Device, name: str, dtype: DTypeLike) -> Array:
        """The device's copy of a `__device__`, `__constant__` or `__managed__` variable."""
        array = Array(device, 0, dtype)
        array._handle = c.Handle(
            "array", "bundle_variable", self._handle, device._queue, name.encode()
        )
        geometry = c.Geometry()
        c.call("array_geometry", array._handle, geometry)
        if bytes(geometry.type) != bytes(_element_type(array.dtype)):
            raise TypeError(f"the elements of '{name}' are not {array.dtype}")
        array.shape = tuple(geometry.shape.extents[: geometry.shape.rank])
        return array
