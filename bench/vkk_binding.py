"""As much of <vkk/runtime_c.h> as it takes to time array kernels on float32 arrays."""

import ctypes as c
import itertools
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
VULKAN, FLOAT32, ARRAY_ARGUMENT, REAL_ARGUMENT = 1, 11, 0, 3


def struct(**fields: Any) -> Any:
    return type("Struct", (c.Structure,), {"_fields_": list(fields.items())})


Options = struct(backend=c.c_int, device=c.c_char_p, unused=c.c_void_p * 3)
ElementType = struct(kind=c.c_int, size=c.c_uint32)
Shape = struct(rank=c.c_size_t, extents=c.c_int64 * 8)
Argument = struct(name=c.c_char_p, kind=c.c_int, bits=c.c_uint64, type=ElementType)


class Session:
    """A queue of the GPU, and a bundle. The handles live until the process ends."""

    def __init__(self, library: Path, bundle: Path, device: str) -> None:
        self.library = c.CDLL(str(library))
        self.library.vkk_error_message.restype = c.c_char_p
        opened = self.make("device_open", c.byref(Options(VULKAN, device.encode())))
        self.queue = self.make("device_queue", opened, 0)
        self.bundle = self.make("bundle_load", bytes(bundle))

    def call(self, name: str, *arguments: object) -> None:
        function = getattr(self.library, f"vkk_{name}")
        function.restype = c.c_void_p
        if error := function(*arguments):
            raise RuntimeError(self.library.vkk_error_message(c.c_void_p(error)).decode())

    def make(self, name: str, *arguments: object) -> c.c_void_p:
        handle = c.c_void_p()
        self.call(name, *arguments, c.byref(handle))
        return handle

    def upload(self, values: Floats) -> c.c_void_p:
        shape = c.byref(Shape(values.ndim, values.shape))
        array = self.make("array_create", self.queue, ElementType(FLOAT32, 4), shape, 0)
        self.call("array_upload", array, values.ctypes, c.c_size_t(values.nbytes), None)
        return array

    def download(self, array: c.c_void_p, shape: tuple[int, ...]) -> Floats:
        values = np.empty(shape, np.float32)
        self.call("array_download", array, values.ctypes, c.c_size_t(values.nbytes))
        return values

    def launcher(self, name: str, values: list[c.c_void_p | float]) -> Callable[[], None]:
        kernel = self.make("bundle_kernel", self.bundle, name.encode())
        arguments = (Argument * len(values))(
            *(
                Argument(None, ARRAY_ARGUMENT, value.value)
                if isinstance(value, c.c_void_p)
                else Argument(None, REAL_ARGUMENT, int(np.float64(value).view(np.uint64)))
                for value in values
            )
        )
        # A `vkk_launch` of zeros asks for nothing special.
        call = struct(launch=c.c_int64 * 15, arguments=c.c_void_p, count=c.c_size_t)()
        call.count = len(values)

        def launch() -> None:
            call.arguments = c.addressof(arguments)
            self.call("kernel_launch", kernel, self.queue, c.byref(call), None)

        return launch

    def median_seconds(self, launch: Callable[[], None], rounds: int, batch: int) -> float:
        marks = [self.make("queue_mark", self.queue)]
        for _ in range(rounds):
            for _ in range(batch):
                launch()
            marks.append(self.make("queue_mark", self.queue))
        self.call("queue_wait", self.queue)
        samples = []
        for earlier, later in itertools.pairwise(marks):
            seconds = c.c_double()
            self.call("event_seconds_since", later, earlier, c.byref(seconds))
            samples.append(seconds.value / batch)
        return statistics.median(samples)
