"""Devices and their queues."""

import atexit
import sys
import threading
import weakref
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _runtime
from ._compiler import own_flags, target_flags
from ._errors import Error
from ._evaluation import evaluate_pending
from ._runtime import DeviceInfo, DeviceStatistics, Event
from ._views import Sizes

if TYPE_CHECKING:
    from ._arrays import Array, Order

Backend = Literal["vulkan", "opencl"]


class Queue:
    """Work in one queue behaves as if it ran in order. Work in different queues may overlap,
    unless it shares an array that is written, or waits for an event."""

    __slots__ = ("device", "is_for_copies", "native")

    def __init__(self, device: "Device", native: _runtime.Queue, is_for_copies: bool) -> None:
        self.device = device
        self.native = native
        self.is_for_copies = is_for_copies

    def for_kernels(self) -> "Queue":
        """This queue, or the first if this one takes only transfers."""
        return self.device.queue() if self.is_for_copies else self

    def flush(self) -> None:
        """Hands the work so far to the device, without waiting for it."""
        evaluate_pending()
        self.native.flush()

    def wait(self) -> None:
        """Returns when the work so far has finished, and raises a kernel's fault."""
        evaluate_pending()
        self.native.wait()

    def wait_for(self, event: Event) -> None:
        """Makes later work in this queue start after the event."""
        self.native.wait_for(event)

    def mark(self) -> Event:
        """The point after the work so far, with the device's clock."""
        evaluate_pending()
        return self.native.mark()


_open_devices: "weakref.WeakSet[Device]" = weakref.WeakSet()


class Device:
    """Opens a device. Each `Device` has memory of its own, even if two are the same hardware.

    `which` is "gpu", "cpu", an index or part of a name; by default it is the best there is.
    `print_bytes` is the room for what one launch prints.
    """

    def __init__(
        self,
        which: str | int | None = None,
        backend: Backend | None = None,
        *,
        print_bytes: int = 2**20,
    ) -> None:
        self.native = _runtime.Device.open(
            "" if which is None else str(which), backend, print_bytes
        )
        self.info: DeviceInfo = self.native.info
        self.name: str = self.info.name
        self.target_flags = tuple(target_flags(self.info))
        self.own_flags = tuple(own_flags(self.info))
        self._queues = [self.native.queue(index) for index in range(_runtime.QUEUE_COUNT)]
        _open_devices.add(self)

    def __repr__(self) -> str:
        return f"<vkk.Device {self.name}, {self.info.backend}>"

    def queue(self, index: int = 0) -> Queue:
        """One of the four queues. Work goes to the first unless it is told otherwise."""
        if not 0 <= index < len(self._queues):
            raise IndexError(f"there is no queue {index}: a device has {len(self._queues)}")
        return Queue(self, self._queues[index], is_for_copies=False)

    def copy_queue(self) -> Queue:
        """The queue whose transfers a GPU makes while it computes."""
        return Queue(self, self.native.copy_queue(), is_for_copies=True)

    def zeros(self, shape: Sizes, dtype: DTypeLike, order: "Order" = "C") -> "Array":
        """A new array of zeros on this device."""
        from ._creation import zeros

        return zeros(shape, dtype, order, device=self)

    def upload(self, values: NDArray[Any], order: "Order | None" = None) -> "Array":
        """A copy on this device. By default an array in Fortran order stays so."""
        from ._arrays import Array

        array = Array(
            self, values.shape, values.dtype, order or ("F" if np.isfortran(values) else "C")
        )
        array.upload(values)
        return array

    def wait(self) -> None:
        """Returns when the work of every queue has finished, and raises a kernel's fault."""
        evaluate_pending()
        self.native.wait()

    def mark(self) -> Event:
        """The point after the first queue's work so far."""
        return self.queue().mark()

    def trim(self) -> None:
        """Gives the memory that no array uses back to the driver."""
        self.native.trim()

    def statistics(self) -> DeviceStatistics:
        """Counts of what the device has done so far."""
        return self.native.statistics()


Place = Device | Queue | None
"""Where an array goes. A device stands for its first queue, and `None` for the default device."""

_default: Device | None = None
_default_lock = threading.Lock()


def devices(which: str | int | None = None, backend: Backend | None = None) -> list[DeviceInfo]:
    """Lists the devices that `which` matches, or all. If there is none, the error says why."""
    return _runtime.list_devices("" if which is None else str(which), backend)


def default_device() -> Device:
    """The device of every call that names none. The best one is opened at the first need."""
    global _default
    with _default_lock:
        if _default is None:
            _default = Device()
        return _default


def default_device_if_open() -> Device | None:
    return _default


def set_default_device(device: Device | str | int) -> None:
    """Changes the default device. Existing arrays stay where they are."""
    global _default
    _default = device if isinstance(device, Device) else Device(device)


def queue_for(place: Place) -> Queue:
    if not isinstance(place, Place):
        raise TypeError(f"the device is a vkk.Device or a vkk.Queue, not {place!r}")
    return place if isinstance(place, Queue) else (place or default_device()).queue()


@atexit.register
def _finish_work() -> None:
    """Lets kernels print while `sys.stdout` exists. After Ctrl-C, nothing waits for them."""
    was_interrupted = isinstance(getattr(sys, "last_value", None), KeyboardInterrupt)
    devices = list(_open_devices)
    for device in devices:
        device.native.keep_open()
    for device in [] if was_interrupted else devices:
        try:
            device.native.wait()
        except Error as error:
            # A forked child has lost its parent's devices.
            if error.code != "device_lost":
                print(f"vkk: error that no wait reported: {error}", file=sys.stderr)
