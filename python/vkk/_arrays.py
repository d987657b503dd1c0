"""The class of arrays on a device. NumPy hands its functions on them to `_dispatch`."""

import operator
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import DTypeLike, NDArray

from ._devices import Device, Place, Queue, queue_for
from ._evaluation import before_writing, evaluate, may_change_unseen
from ._nodes import Node, hold, lock, pending
from ._runtime import Event
from ._types import DType
from ._views import MAX_RANK, Shape, Sizes, View, sizes_of

Order = Literal["C", "F"]


def _method(function: Any) -> Any:
    def method(self: "Array", *arguments: Any, **named: Any) -> Any:
        return function(self, *arguments, **named)

    method.__name__ = function.__name__
    method.__doc__ = f"The same as `np.{function.__name__}` of this array."
    return method


def _one_sequence(numbers: tuple[Any, ...]) -> Any:
    """NumPy's methods take `(2, 3)` as one argument or as two."""
    return numbers[0] if len(numbers) == 1 else numbers


def _edges(view: View, count: int) -> NDArray[Any]:
    """The first `count + 1` and the last `count` elements along each axis."""
    axis = next((i for i, extent in enumerate(view.shape) if extent > 2 * count + 1), None)
    if axis is None:
        return view.download()
    ends = [(*[slice(None)] * axis, end) for end in (slice(count + 1), slice(-count, None))]
    parts = [_edges(view.through(operator.itemgetter(end)), count) for end in ends]
    return np.concatenate(parts, axis)


class Array(NDArrayOperatorsMixin):
    """An array in a device's memory, which works as one of NumPy's does.

    This constructor leaves the elements with any values. The host reaches those of a `pinned`
    array in place, through `host()`.
    """

    _node: Node
    _order: Order | None = None
    __hash__ = object.__hash__

    def __init__(
        self,
        device: Place,
        shape: Sizes,
        dtype: DTypeLike,
        order: Order = "C",
        *,
        pinned: bool = False,
    ) -> None:
        if order not in ("C", "F"):
            raise ValueError(f"the order is 'C' or 'F', not {order!r}")
        extents = sizes_of(shape, MAX_RANK)
        step = -1 if order == "F" else 1
        view = View.empty(queue_for(device), extents[::step], np.dtype(dtype), pinned)
        self._node = Node.of(view.transposed() if order == "F" else view)
        self._order = order

    @staticmethod
    def _of(node: Node) -> "Array":
        holder = pending.get(node)
        array: Array | None = holder() if holder else None
        array = Array.__new__(Array) if array is None else array
        array._hold(node)
        return array

    def _hold(self, node: Node) -> None:
        if node.kind == "constant":
            node = Node.of(evaluate(node))
        with lock:
            if node.operands and may_change_unseen(node):
                evaluate(node)
            if node.operands:
                hold(node, self)
            self._node = node

    @property
    def _view(self) -> View:
        return evaluate(self._node)

    @property
    def shape(self) -> Shape:
        """The extent of each axis."""
        return self._node.shape

    @property
    def dtype(self) -> DType:
        """The type of the elements."""
        return self._node.dtype

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return self._node.ndim

    @property
    def size(self) -> int:
        """The number of elements."""
        return self._node.size

    @property
    def itemsize(self) -> int:
        """The bytes of one element."""
        return self.dtype.itemsize

    @property
    def nbytes(self) -> int:
        """The bytes of all the elements."""
        return self.size * self.itemsize

    @property
    def strides(self) -> Shape:
        """The bytes from one element to the next, along each axis."""
        return self._view.strides

    @property
    def order(self) -> Order:
        """ "F" if the array is dense in Fortran order, and otherwise "C"."""
        return self._order or ("F" if self._node.view and self._view.is_fortran() else "C")

    @property
    def device(self) -> Device:
        """The device that holds the array."""
        return self._node.queue.device

    @property
    def address(self) -> int:
        """Of the first element, for kernels that are built with `--addressing=physical`."""
        return self._view.storage.address

    def on(self, queue: Queue) -> "Array":
        """A view whose transfers and launches go to another queue of the same device."""
        return Array._of(Node.of(self._view.on(queue)))

    def upload(self, values: NDArray[Any]) -> Event:
        """Replaces the elements. The values must have the array's shape and type."""
        if values.shape != self.shape or values.dtype != self.dtype:
            raise ValueError(
                f"the array is {self.dtype} {self.shape}, not {values.dtype} {values.shape}"
            )
        view = self._view
        before_writing(view.memory)
        return view.upload(values)

    def download(self) -> NDArray[Any]:
        """Waits for the elements, and gives a copy of them."""
        return self._view.download()

    def host(self) -> NDArray[Any]:
        """Waits for the work that uses a pinned array, and gives its own memory."""
        return self._view.mapped()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False and not self._view.memory.is_pinned:
            raise ValueError("only a pinned array can come to the host without a copy")
        if copy is False:
            return np.asarray(self.host(), dtype, copy=False)
        return np.asarray(self.download(), dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **named: Any) -> Any:
        return _dispatch.apply_ufunc(ufunc, method, inputs, named)

    def __array_function__(self, function: Any, types: Any, arguments: Any, named: Any) -> Any:
        if not all(issubclass(each, Array | np.ndarray) for each in types):
            return NotImplemented
        return _dispatch.apply_function(function, arguments, named)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _dlpack.device_of(self._view)

    def __dlpack__(
        self,
        *,
        stream: Any = None,
        max_version: tuple[int, int] | None = None,
        dl_device: tuple[int, int] | None = None,
        copy: bool | None = None,
    ) -> Any:
        # The work on the array has ended before this returns, so any stream may use it.
        return _dlpack.export(self._view, max_version, dl_device, copy)

    def __getitem__(self, key: Any) -> Any:
        return _dispatch.read(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        _dispatch.write(self, key, value)

    def __len__(self) -> int:
        if not self.shape:
            raise TypeError("len() of unsized object")
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        count = len(self)
        return iter(self.download()) if self.ndim == 1 else (self[i] for i in range(count))

    def __contains__(self, value: object) -> bool:
        return bool(np.any(self == value))

    def _for_one_number(self) -> NDArray[Any]:
        """With several elements, NumPy raises its own error from their shape alone."""
        if self.size == 1:
            return self.download()
        return np.broadcast_to(np.zeros((), self.dtype), self.shape)

    def __bool__(self) -> bool:
        return bool(self._for_one_number())

    def __int__(self) -> int:
        return int(self._for_one_number())

    def __float__(self) -> float:
        return float(self._for_one_number())

    def __complex__(self) -> complex:
        return complex(self._for_one_number())

    def __index__(self) -> int:
        return operator.index(self._for_one_number())

    def __round__(self, digits: int | None = None) -> Any:
        return round(self.item(), digits)

    def item(self) -> Any:
        """The only element, as a number of Python's."""
        return self._for_one_number().item()

    def tolist(self) -> Any:
        """The elements, as nested lists."""
        return self.download().tolist()

    def _text(self, **options: Any) -> str:
        settings = np.get_printoptions()
        if self.size <= settings["threshold"]:
            return np.array2string(self.download(), **options)
        return np.array2string(_edges(self._view, settings["edgeitems"]), threshold=0, **options)

    def __str__(self) -> str:
        return self._text() if self.shape else str(self.download())

    def __repr__(self) -> str:
        is_whole = 0 < self.size <= np.get_printoptions()["threshold"]
        shape = "" if is_whole else f", shape={self.shape}"
        elements = self._text(separator=", ", prefix="vkk.Array(")
        return f"vkk.Array({elements}{shape}, dtype={self.dtype})"

    def __format__(self, specification: str) -> str:
        return format(self._for_one_number(), specification) if specification else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled array is loaded on the default device."""
        from ._creation import asarray

        return asarray, (self.download(),)

    def __copy__(self) -> "Array":
        return self.copy("K")

    def __deepcopy__(self, _: object) -> "Array":
        return self.copy("K")

    def copy(self, order: Literal["C", "F", "A", "K"] = "C") -> "Array":
        """A new array on the same device."""
        return Array._of(_functions.copy(self._node, order))

    def astype(self, dtype: DTypeLike, *, copy: bool = True) -> Any:
        """Converts the elements. With `copy=False`, an array of that type is returned itself."""
        if not copy and self.dtype == np.dtype(dtype):
            return self
        return _dispatch.apply_function(np.astype, (self, dtype), {})

    def fill(self, value: Any) -> None:
        """Sets every element."""
        self[...] = value

    def sort(self, axis: int = -1) -> None:
        """Sorts in place."""
        self[...] = np.sort(self, axis)

    def reshape(self, *shape: Any, order: Order = "C") -> "Array":
        """A view with other extents, or a copy if the strides allow no view."""
        return Array._of(_functions.reshape(self._node, _one_sequence(shape), order))

    def flatten(self) -> "Array":
        """A copy with one axis."""
        return self.copy().reshape(-1)

    def transpose(self, *axes: Any) -> Any:
        """A view with the axes in that order, or reversed."""
        return np.transpose(self, _one_sequence(axes) if axes else None)

    def view(self, dtype: DTypeLike) -> "Array":
        """The same bytes as another type. If its size differs, the last axis must be dense."""
        return Array._of(Node.of(self._view.retyped(np.dtype(dtype))))

    @property
    def T(self) -> "Array":
        """A view with the axes reversed."""
        return Array._of(Node.of(self._view.transposed()))

    mT = property(_method(np.matrix_transpose))
    real = property(_method(np.real))
    imag = property(_method(np.imag))
    conj = conjugate = _method(np.conjugate)
    all, any, sum, prod = map(_method, (np.all, np.any, np.sum, np.prod))
    min, max, argmin, argmax = map(_method, (np.min, np.max, np.argmin, np.argmax))
    mean, var, std = map(_method, (np.mean, np.var, np.std))
    cumsum, cumprod, argsort = map(_method, (np.cumsum, np.cumprod, np.argsort))
    clip, round, dot, take = map(_method, (np.clip, np.round, np.dot, np.take))
    ravel, squeeze, swapaxes = map(_method, (np.ravel, np.squeeze, np.swapaxes))
    diagonal, nonzero = map(_method, (np.diagonal, np.nonzero))


# These need the class.
from . import _dispatch, _dlpack, _functions  # noqa: E402
