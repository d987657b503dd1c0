"""The native part of vkk. Use it through the package."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy
from numpy.typing import NDArray


class DeviceLimits:
    """A device's limits, with 0 for those unknown."""

    @property
    def max_invocations(self) -> int:
        """In one workgroup."""

    @property
    def max_workgroup_size(self) -> list[int]:
        """Along each axis."""

    @property
    def max_shared_bytes(self) -> int:
        """In one workgroup."""

    @property
    def max_bindings(self) -> int:
        """The arrays of one launch."""

    @property
    def max_bound_bytes(self) -> int:
        """Of an array in a launch."""

    @property
    def max_allocation_bytes(self) -> int:
        """Of any array."""

    @property
    def subgroup_size(self) -> int:
        """The default."""

    @property
    def min_subgroup_size(self) -> int:
        """That a kernel may ask for."""

    @property
    def max_subgroup_size(self) -> int:
        """That a kernel may ask for."""

    @property
    def memory_bytes(self) -> int:
        """The device's own memory."""

    @property
    def compute_units(self) -> int:
        """The processors that run workgroups."""

class DeviceInfo:
    """What a device is, and what it offers."""

    @property
    def index(self) -> int:
        """Its position among the devices that were listed."""

    @property
    def name(self) -> str:
        """As its driver gives it."""

    @property
    def backend(self) -> str:
        """'vulkan' or 'opencl'."""

    @property
    def kind(self) -> str:
        """'discrete_gpu', 'integrated_gpu', 'cpu' or 'other'."""

    @property
    def driver(self) -> str:
        """The driver's name and version."""

    @property
    def targets(self) -> list[str]:
        """Those of `vkkc --target` that it runs."""

    @property
    def features(self) -> list[str]:
        """By the manifest's names."""

    @property
    def matrices(self) -> list[str]:
        """The shapes and types of its matrix units."""

    @property
    def limits(self) -> DeviceLimits:
        """The sizes that it allows."""

    def __repr__(self) -> str: ...

class DeviceStatistics:
    """What a device has done so far."""

    @property
    def dispatches(self) -> int:
        """The steps of kernels that it ran."""

    @property
    def barriers(self) -> int:
        """Between commands that conflict."""

    @property
    def submissions(self) -> int:
        """The batches that it was given."""

    @property
    def replays(self) -> int:
        """Submissions of recorded commands."""

    @property
    def pipelines(self) -> int:
        """The kernels that its driver prepared."""

    @property
    def pipelines_from_disk(self) -> int:
        """Those in the cache."""

    @property
    def allocations(self) -> int:
        """That its pool could not serve."""

    @property
    def downloaded_bytes(self) -> int:
        """Copied to the host."""

def list_devices(which: str, backend: str | None) -> list[DeviceInfo]: ...

class Event:
    """A point in a queue, such as the end of a launch."""

    def wait(self) -> None:
        """
        Returns when the work up to here has finished, and raises a kernel's fault.
        """

    def ready(self) -> bool:
        """Tells, without waiting, whether it has finished."""

    def seconds(self) -> float:
        """Waits, and gives the device's time for a launch that was `timed`."""

    def seconds_since(self, earlier: Event) -> float:
        """
        Waits, and gives the device's time between two marks or timed launches.
        """

class Queue:
    def flush(self) -> None: ...

    def wait(self) -> None: ...

    def wait_for(self, event: Event) -> None: ...

    def mark(self) -> Event: ...

class Device:
    @staticmethod
    def open(which: str, backend: str | None, print_bytes: int) -> Device: ...

    @property
    def info(self) -> DeviceInfo: ...

    @property
    def uuid(self) -> list[int] | None: ...

    def queue(self, index: int) -> Queue: ...

    def copy_queue(self) -> Queue: ...

    def wait(self) -> None: ...

    def trim(self) -> None: ...

    def statistics(self) -> DeviceStatistics: ...

    def keep_open(self) -> None: ...

QUEUE_COUNT: int = 4

class Storage:
    @staticmethod
    def allocate(queue: Queue, element: tuple[int, int], shape: Sequence[int], pinned: bool) -> Storage: ...

    def viewed(self, element: tuple[int, int], offset: int, shape: Sequence[int], strides: Sequence[int]) -> Storage: ...

    def on(self, queue: Queue) -> Storage: ...

    @property
    def element(self) -> tuple[int, int]: ...

    @property
    def shape(self) -> list[int]: ...

    @property
    def address(self) -> int: ...

    @property
    def is_shared(self) -> bool: ...

    @is_shared.setter
    def is_shared(self, arg: bool, /) -> None: ...

    def upload(self, bytes: Annotated[NDArray[numpy.uint8], dict(shape=(None,), order='C', device='cpu', writable=False)]) -> Event: ...

    def fill(self, element: Annotated[NDArray[numpy.uint8], dict(shape=(None,), order='C', device='cpu', writable=False)]) -> Event: ...

    def download(self, bytes: Annotated[NDArray[numpy.uint8], dict(shape=(None,), order='C', device='cpu')]) -> None: ...

    def copy_from(self, source: Storage) -> Event: ...

    def mapped(self) -> Annotated[NDArray[numpy.uint8], dict(shape=(None,), order='C', device='cpu')]: ...

    def export_memory(self) -> tuple[int, int, int, bool]: ...

def export_cuda_tensor(owner: object, address: int, ordinal: int, type: tuple[int, int], shape: Sequence[int], strides: Sequence[int]) -> Any: ...

def describe_cuda_tensor(tensor: object) -> tuple[int, tuple[int, int], list[int], list[int]]: ...

class Image:
    @staticmethod
    def allocate(queue: Queue, format: str, size: Sequence[int], layers: int, levels: int, cube: bool) -> Image: ...

    @staticmethod
    def of(texels: Storage, rank: int, layered: bool, cube: bool, levels: int, format: str | None, integers: bool) -> Image: ...

    @staticmethod
    def channel_of(format: str) -> str: ...

    @property
    def format(self) -> str: ...

    @property
    def size(self) -> list[int]: ...

    @property
    def shape(self) -> list[int]: ...

    @property
    def layers(self) -> int: ...

    @property
    def levels(self) -> int: ...

    def level(self, first: int, count: int) -> Image: ...

    def layer(self, first: int, count: int) -> Image: ...

    def zero(self) -> Event: ...

    def copy_from(self, texels: Storage) -> Event: ...

    def copy_to(self, texels: Storage) -> Event: ...

class Launcher:
    def launch_if_ready(self, by_position: tuple[object, ...], by_name: dict[str, object]) -> Event | None: ...

    def launch(self, queue: Queue, values: Sequence[Storage | Image | int | int | float | tuple[tuple[int, int], bytes]]) -> Event: ...

class Graph:
    def __init__(self, queue: Queue) -> None: ...

    def add(self, launcher: Launcher, values: Sequence[Storage | Image | int | int | float | tuple[tuple[int, int], bytes]]) -> int: ...

    def set(self, launch: int, name: str, value: Storage | Image | int | int | float | tuple[tuple[int, int], bytes]) -> None: ...

    def replay(self) -> Event: ...

def autotune(queue: Queue, calls: Sequence[tuple[Launcher, Sequence[Storage | Image | int | int | float | tuple[tuple[int, int], bytes]]]], problem: str) -> tuple[int, bool]: ...

class Kernel:
    def expect(self, position: int, layout: str, dtype: object, inner: Sequence[int]) -> None: ...

    @property
    def written(self) -> list[bool]: ...

    def missing_on(self, device: DeviceInfo) -> str: ...

    def over(self, range: Sequence[int], workgroup: Sequence[int]) -> Launcher: ...

    def configured(self, range: Sequence[int], workgroup: Sequence[int], offset: Sequence[int], queue: Queue | None, after: Sequence[Event], timed: bool, range_from: Storage | None) -> Launcher: ...

class Bundle:
    @staticmethod
    def load(folder: str | bytes) -> Bundle: ...

    @property
    def manifest(self) -> str: ...

    def kernel(self, name: str) -> Kernel: ...

    def variable(self, queue: Queue, name: str) -> Storage: ...
