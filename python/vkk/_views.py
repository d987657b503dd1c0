"""Elements that lie in a device's memory, as opposed to those that are yet to be computed."""

import contextlib
import math
import operator
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

from . import _runtime
from ._conversion import bytes_of, with_plain_bools
from ._types import DType, element_of

if TYPE_CHECKING:
    from ._cuda import Mapping
    from ._devices import Queue

Shape = tuple[int, ...]
Sizes = int | Sequence[int]
MAX_RANK = 8


def sizes_of(given: Any, most: int) -> Shape:
    try:
        numbers: Shape = (operator.index(given),)
    except TypeError:
        if not np.iterable(given):
            raise
        numbers = tuple(map(operator.index, given))
    if len(numbers) > most or (numbers and not 0 <= min(numbers) <= max(numbers) < 2**63):
        raise ValueError(f"{given} is not up to {most} sizes")
    return numbers


def _dense_strides(shape: Shape, itemsize: int) -> Shape:
    return tuple(itemsize * math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


class Memory:
    """What all the views of one allocation have in common."""

    __slots__ = ("__weakref__", "in_cuda", "is_pinned", "nbytes", "whole")

    def __init__(self, whole: _runtime.Storage, nbytes: int, is_pinned: bool) -> None:
        self.whole = whole
        self.nbytes = nbytes
        self.is_pinned = is_pinned
        self.in_cuda: Mapping | None = None


@contextlib.contextmanager
def taking_turns(queue: "Queue", views: Sequence["View"]) -> Iterator[None]:
    """Keeps work on the views apart from CUDA's, if that shares any of them."""
    shared = [view.memory.in_cuda for view in views if view.memory.in_cuda]
    for mapping in shared:
        mapping.wait_for_cuda()
    yield
    if shared:
        queue.native.wait()


class View:
    __slots__ = ("dtype", "memory", "offset", "queue", "shape", "storage", "strides")

    def __init__(
        self,
        queue: "Queue",
        memory: Memory,
        storage: _runtime.Storage,
        dtype: DType,
        shape: Shape,
        strides: Shape | None = None,
        offset: int = 0,
    ) -> None:
        self.queue = queue
        self.memory = memory
        self.storage = storage
        self.dtype = dtype
        self.shape = shape
        self.strides = _dense_strides(shape, dtype.itemsize) if strides is None else strides
        self.offset = offset

    @staticmethod
    def empty(queue: "Queue", shape: Shape, dtype: DType, pinned: bool = False) -> "View":
        storage = _runtime.Storage.allocate(queue.native, element_of(dtype), shape, pinned)
        memory = Memory(storage, math.prod(shape) * dtype.itemsize, pinned)
        return View(queue, memory, storage, dtype, shape)

    @staticmethod
    def uploaded(queue: "Queue", values: NDArray[Any]) -> "View":
        """An array in Fortran order stays so, which saves the host a pass over it."""
        if np.isfortran(values):
            return View.uploaded(queue, values.T).transposed()
        view = View.empty(queue, values.shape, values.dtype.newbyteorder("="))
        view.upload(values.astype(view.dtype, copy=False))
        return view

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    def with_geometry(self, dtype: DType, shape: Shape, strides: Shape, offset: int) -> "View":
        sizes_of(shape, MAX_RANK)
        offset = offset if math.prod(shape) else 0
        storage = self.storage.viewed(element_of(dtype), offset, shape, strides)
        return View(self.queue, self.memory, storage, dtype, shape, strides, offset)

    def on(self, queue: "Queue") -> "View":
        storage = self.storage.on(queue.native)
        return View(queue, self.memory, storage, self.dtype, self.shape, self.strides, self.offset)

    def through(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> "View":
        """Lets NumPy work out a view, on an array of this geometry whose elements have no bytes."""
        before = as_strided(np.empty(1, []), self.shape, self.strides, writeable=False)
        after = change(before)
        moved = after.__array_interface__["data"][0] - before.__array_interface__["data"][0]
        return self.with_geometry(self.dtype, after.shape, after.strides, self.offset + moved)

    def transposed(self, axes: Sequence[int] | None = None) -> "View":
        axes = range(len(self.shape))[::-1] if axes is None else axes
        if list(axes) == sorted(axes):
            return self
        shape, strides = (tuple(each[axis] for axis in axes) for each in (self.shape, self.strides))
        return self.with_geometry(self.dtype, shape, strides, self.offset)

    def broadcast(self, shape: Shape) -> "View":
        return self if shape == self.shape else self.through(lambda a: np.broadcast_to(a, shape))

    def reshaped(self, shape: Any) -> "View":
        """It is a copy if no strides can describe the result."""
        try:
            return self.through(lambda outline: outline.reshape(shape, copy=False))
        except ValueError:
            if self.is_dense():
                raise
        return self.copy().reshaped(shape)

    def retyped(self, dtype: DType) -> "View":
        if dtype.itemsize == self.dtype.itemsize:
            return self.with_geometry(dtype, self.shape, self.strides, self.offset)
        if not self.shape or not self.is_dense(len(self.shape) - 1):
            raise ValueError("to change the size of the elements, the last axis must be dense")
        extent, rest = divmod(self.shape[-1] * self.dtype.itemsize, dtype.itemsize)
        if rest:
            raise ValueError(f"the last axis is not a whole number of {dtype}")
        shape, strides = (*self.shape[:-1], extent), (*self.strides[:-1], dtype.itemsize)
        return self.with_geometry(dtype, shape, strides, self.offset)

    def is_dense(self, first_axis: int = 0) -> bool:
        """In C order."""
        shape, strides = self.shape[first_axis:], self.strides[first_axis:]
        axes = zip(shape, strides, _dense_strides(shape, self.dtype.itemsize), strict=True)
        return self.size == 0 or all(extent == 1 or own == dense for extent, own, dense in axes)

    def is_fortran(self) -> bool:
        return not self.is_dense() and self.transposed().is_dense()

    def is_aligned(self, alignment: int, rank: int = MAX_RANK) -> bool:
        """Only the first `rank` axes count."""
        axes = zip(self.shape[:rank], self.strides, strict=False)
        steps = [stride for extent, stride in axes if extent > 1]
        return all(step % alignment == 0 for step in (self.offset, *steps))

    def repeats_elements(self) -> bool:
        axes = zip(self.shape, self.strides, strict=True)
        return self.size > 0 and any(extent > 1 and stride == 0 for extent, stride in axes)

    def place(self) -> tuple[object, ...]:
        """Equal for views of the same elements in the same order."""
        return self.memory, self.dtype, self.shape, self.strides, self.offset

    def overlaps(self, other: "View") -> bool:
        if self.memory is not other.memory:
            return False
        # The system gives an array no pages until they are touched, and these never are.
        room = np.empty(self.memory.nbytes, np.uint8)
        return np.shares_memory(self._laid_over(room), other._laid_over(room))

    def _laid_over(self, memory: NDArray[np.uint8]) -> NDArray[Any]:
        return np.ndarray(self.shape, self.dtype, memory, self.offset, self.strides)

    def mapped(self) -> NDArray[Any]:
        return self._laid_over(self.memory.whole.mapped())

    def upload(self, values: NDArray[Any]) -> _runtime.Event:
        if self.is_fortran():
            return self.transposed().upload(values.T)
        with taking_turns(self.queue, [self]):
            return self.storage.upload(bytes_of(with_plain_bools(values)))

    def fill(self, value: NDArray[Any]) -> None:
        with taking_turns(self.queue, [self]):
            self.storage.fill(bytes_of(with_plain_bools(value)))

    def download(self, into: NDArray[Any] | None = None) -> NDArray[Any]:
        """`into` has this shape, and the bytes of this type."""
        if self.is_fortran():
            return self.transposed().download(None if into is None else into.T).T
        is_direct = into is not None and into.flags.c_contiguous
        values = into if into is not None and is_direct else np.empty(self.shape, self.dtype)
        with taking_turns(self.queue, [self]):
            self.storage.download(bytes_of(values))
        if into is not None and not is_direct:
            into[...] = values.view(into.dtype)
        return values

    def copy_from(self, source: "View") -> None:
        with taking_turns(self.queue, [self, source]):
            self.storage.copy_from(source.storage)

    def copy(self) -> "View":
        """In C order."""
        copied = View.empty(self.queue, self.shape, self.dtype)
        copied.copy_from(self)
        return copied
