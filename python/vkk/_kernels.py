"""Bundles, their kernels, and launches."""

import functools
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from . import _compiler, _runtime
from ._arguments import Argument, prepare
from ._arrays import Array
from ._by_layout import prepare_in_place
from ._compiler import Defines, Source
from ._devices import Device, Queue, default_device, default_device_if_open
from ._errors import ArgumentError
from ._evaluation import evaluate_pending
from ._images import Image
from ._nodes import Node, pending
from ._parameters import Parameter
from ._runtime import DeviceInfo, Event
from ._types import KernelType
from ._views import Memory, Shape, Sizes, View, sizes_of, taking_turns

Value = Array | int | float | np.generic


def _is_device_range(given: object) -> bool:
    return isinstance(given, Array) and given.dtype in (np.int32, np.uint32) and given.ndim <= 1


class Launch:
    """A kernel with its range. Calling it with the arguments launches it."""

    __slots__ = ("kernel", "native", "queue", "range_from")

    def __init__(
        self,
        kernel: "Kernel",
        native: _runtime.Launcher,
        queue: Queue | None,
        range_from: View | None = None,
    ) -> None:
        self.range_from = range_from
        self.kernel = kernel
        self.native = native
        self.queue = queue

    def __call__(self, /, *by_position: object, **by_name: object) -> Event:
        """Launches the kernel, and copies back the host's arrays that it writes.

        It waits for the kernel unless some array is on the device and none is copied to the host.
        """
        if pending:
            evaluate_pending()
        return (
            self.native.launch_if_ready(by_position, by_name)
            or self.bind(*by_position, **by_name)()
        )

    def bind(self, /, *by_position: object, **by_name: object) -> "Call":
        """Brings the arguments to the device, for a graph or for `autotune`, and runs nothing."""
        values = self.kernel._in_order(by_position, by_name)
        beside_range = self.range_from.queue.for_kernels() if self.range_from else None
        queue = self.queue or self.kernel._queue_for(values, beside_range)
        is_on_device = any(isinstance(value, Array | Image) for value in values)
        return Call(self, queue, prepare(self.kernel.parameters, values, queue), not is_on_device)


class Call:
    """A launch with its arguments. The host's arrays were copied when it was bound."""

    def __init__(
        self, launch: Launch, queue: Queue, arguments: list[Argument], waits: bool
    ) -> None:
        self.launch = launch
        self.queue = queue
        self.arguments = arguments
        self._waits = waits

    @property
    def views(self) -> list[View]:
        views = [self.launch.range_from, *(argument.view for argument in self.arguments)]
        return [view for view in views if view]

    def __call__(self) -> Event:
        """Launches the kernel, and copies back the arrays that it writes."""
        evaluate_pending()
        with taking_turns(self.queue, self.views):
            prepared = [argument.prepared for argument in self.arguments]
            event = self.launch.native.launch(self.queue.native, prepared)
        if self._waits:
            event.wait()
        for argument in self.arguments:
            for step in argument.copy_back:
                step()
        return event


class Kernel:
    """One kernel of a bundle.

    `kernel[range](...)` and `kernel[range, workgroup](...)` launch it, with arguments by position
    or by name. A range that is a vkk.Array of 32-bit integers is read on the device, when the
    launch runs. An array kernel has no range, and is called as `kernel(...)`.
    """

    def __init__(self, bundle: "Bundle", name: str) -> None:
        self._native = bundle._native.kernel(name)
        self._described = bundle._kernels[name]
        self._device = bundle._device
        self.name = name
        self.is_array_kernel: bool = self._described["kind"] == "array"
        # The bundle's variables follow the parameters that a launch gives.
        described = zip(self._described["arguments"], self._native.written, strict=False)
        self.parameters = tuple(Parameter(name, each, written) for each, written in described)
        for position, each in enumerate(self.parameters):
            self._native.expect(position, each.layout, each.dtype.base, each.dtype.shape)
        self._without_range = self._native.over((), ())

    def __repr__(self) -> str:
        return f"<vkk.Kernel {self.name}({', '.join(map(repr, self.parameters))})>"

    def __getitem__(self, sizes: Any) -> Launch:
        if type(sizes) is int and 0 <= sizes < 2**63:
            return Launch(self, self._native.over((sizes,), ()), None)
        parts = sizes if type(sizes) is tuple else (sizes,)
        if len(parts) <= 2 and parts and _is_device_range(parts[0]):
            return self.configure(*parts)
        return Launch(self, self._native.over(*self._range_and_workgroup(sizes)), None)

    def __call__(self, /, *by_position: object, **by_name: object) -> Event:
        if not self.is_array_kernel:
            raise ArgumentError(f"kernel '{self.name}' needs a range, as in {self.name}[n](...)")
        return Launch(self, self._without_range, None)(*by_position, **by_name)

    def configure(
        self,
        range: Sizes | Array = (),
        workgroup: Sizes = (),
        *,
        offset: Sizes = (),
        queue: Queue | None = None,
        after: Sequence[Event] = (),
        timed: bool = False,
    ) -> Launch:
        """Does what `kernel[range, workgroup]` does, with more options.

        `offset` is added to every global id. The launch starts `after` those events, in `queue`
        or else in that of its first array. The event of a `timed` launch has `seconds()`.
        """
        source = range._view if isinstance(range, Array) and _is_device_range(range) else None
        sizes = [sizes_of(each, 3) for each in (() if source else range, workgroup, offset)]
        native = self._native.configured(
            sizes[0],
            sizes[1],
            sizes[2],
            queue.native if queue else None,
            after,
            timed,
            source.storage if source else None,
        )
        return Launch(self, native, queue, source)

    def missing_on(self, device: Device | DeviceInfo) -> str:
        """What the device lacks for this kernel, such as "shaderFloat64", or "" if nothing."""
        return self._native.missing_on(device.info if isinstance(device, Device) else device)

    def launch(
        self,
        device: Device,
        size: Sizes,
        arguments: Mapping[str, Value],
        *,
        local: Sizes = (),
        offset: Sizes = (),
    ) -> None:
        """Queues the kernel on device arrays as they lie in memory, with no copy or conversion."""
        launch = self.configure(size, local, offset=offset, queue=device.queue())
        by_name = {parameter.name: parameter for parameter in self.parameters}
        prepared = {
            name: prepare_in_place(by_name[name], value)
            for name, value in arguments.items()
            if name in by_name
        }
        in_order = self._in_order((), {**arguments, **prepared})
        Call(launch, device.queue(), in_order, waits=False)()

    @functools.cached_property
    def _has_rows(self) -> bool:
        """Whether a range of two axes is enough to launch it, and it reads its place in both."""
        if fixed := self._described.get("fixed_workgroup_size"):
            if fixed[1] > 1:
                return True
        elif self._described["cooperates"]:
            return False
        text = json.dumps(self._described)
        is_cooperating = self._described["cooperates"]
        return '["global_offset", 1]' in text or (is_cooperating and '["group_base", 1]' in text)

    def _range_and_workgroup(self, sizes: Any) -> tuple[Shape, Shape]:
        parts = sizes if type(sizes) is tuple else (sizes,)
        # Python reads `k[(w, h)]` as `k[w, h]`, so the kernel has to decide.
        if len(parts) == 2 and (not self._has_rows or any(map(np.iterable, parts))):
            return sizes_of(parts[0], 3), sizes_of(parts[1], 3)
        return sizes_of(parts[0] if len(parts) == 1 else parts, 3), ()

    def _parameter_named(self, name: str) -> Parameter:
        for parameter in self.parameters:
            if parameter.name == name:
                return parameter
        known = ", ".join(parameter.name for parameter in self.parameters) or "none"
        raise ArgumentError(f"kernel '{self.name}' has no argument '{name}'; it has {known}")

    def _in_order(self, by_position: Sequence[Any], by_name: Mapping[str, Any]) -> list[Any]:
        count = len(self.parameters)
        if len(by_position) > count:
            raise ArgumentError(f"too many arguments: kernel '{self.name}' takes {count}")
        given = dict(zip(self.parameters, by_position, strict=False))
        for name, value in by_name.items():
            if (parameter := self._parameter_named(name)) in given:
                raise parameter.refusal("is given twice")
            given[parameter] = value
        for parameter in self.parameters:
            if parameter not in given:
                raise parameter.refusal("is missing")
        return [given[parameter] for parameter in self.parameters]

    def _queue_for(self, values: Sequence[Any], otherwise: Queue | None) -> Queue:
        for parameter, value in zip(self.parameters, values, strict=False):
            if parameter.is_array and isinstance(value, Array):
                return value._node.queue.for_kernels()
            if isinstance(value, Image):
                return value._queue
        return otherwise or (self._device or default_device()).queue()


class Bundle:
    """Compiled kernels. Each is an attribute, and also an item: `bundle.saxpy`, `bundle["saxpy"]`.

    Iterating gives the kernels. A call with no array on a device runs on `device`, or else on the
    default one.
    """

    def __init__(self, folder: str | os.PathLike[str], device: Device | None = None) -> None:
        self._adopt(_runtime.Bundle.load(os.fsencode(folder)), device)

    def _adopt(self, native: _runtime.Bundle, device: Device | None) -> None:
        self._native = native
        self._device = device
        self._manifest = json.loads(native.manifest)
        self._kernels = {kernel["name"]: kernel for kernel in self._manifest["kernels"]}
        self._made: dict[str, Kernel] = {}
        self._variables: dict[tuple[Device, str], View] = {}

    def __repr__(self) -> str:
        return f"<vkk.Bundle of {', '.join(self._kernels) or 'no kernel'}>"

    def kernel(self, name: str) -> Kernel:
        """The kernel of that name, even if an attribute of this class has it too."""
        if name not in self._made:
            self._made[name] = Kernel(self, name)
        return self._made[name]

    def __getitem__(self, name: str) -> Kernel:
        return self.kernel(name)

    def __getattr__(self, name: str) -> Kernel:
        kernels = vars(self).get("_kernels", {})
        if name not in kernels:
            raise AttributeError(f"there is no kernel '{name}'; there are {', '.join(kernels)}")
        # From now on Python finds it without this call.
        vars(self)[name] = kernel = self.kernel(name)
        return kernel

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._kernels})

    def __iter__(self) -> Iterator[Kernel]:
        return map(self.kernel, self._kernels)

    def __len__(self) -> int:
        return len(self._kernels)

    def __contains__(self, name: object) -> bool:
        return name in self._kernels

    def variable(self, device: Device, name: str, dtype: DTypeLike | None = None) -> Array:
        """The device's copy of a `[[vkk::device]]`, `__device__` or `__constant__` variable."""
        if (device, name) not in self._variables:
            storage = self._native.variable(device.queue().native, name)
            described = next(each for each in self._manifest["variables"] if each["name"] == name)
            own = KernelType(described["type"])
            nbytes = int(np.prod(storage.shape)) * own.size
            memory = Memory(storage, nbytes, described.get("pinned", False))
            whole = View(device.queue(), memory, storage, np.dtype(np.uint8), (nbytes,))
            elements = whole.retyped(own.dtype.base).reshaped((*storage.shape, *own.dtype.shape))
            self._variables[device, name] = elements
        view = self._variables[device, name]
        if dtype is not None and view.dtype != np.dtype(dtype):
            raise TypeError(f"the elements of '{name}' are {view.dtype}, not {np.dtype(dtype)}")
        return Array._of(Node.of(view))


def load(folder: str | os.PathLike[str], *, device: Device | None = None) -> Bundle:
    """Reads a bundle that `vkkc` wrote. It needs no compiler."""
    return Bundle(folder, device)


def _default_target(device: Device | None) -> Sequence[str]:
    """It opens no device, so that a program can compile and then fork."""
    if device := device or default_device_if_open():
        return device.target_flags
    return ["--target=opencl"] if os.environ.get("VKK_BACKEND") == "opencl" else []


def compile(
    source: Source | Sequence[Source],
    *,
    language: str | None = None,
    defines: Defines | None = None,
    flags: str | Sequence[str] = (),
    device: Device | None = None,
) -> Bundle:
    """Compiles a file, a text, or a list of them. The result is cached by its content.

    `language` is "c++", "c", "cuda", "hip" or "opencl"; by default a file's extension decides, and
    a text is C++. `defines` are macros, and `flags` are those of `vkkc`. A failure is a
    `CompileError` with the compiler's messages.
    """
    if language is not None and language.lower() not in _compiler.LANGUAGES:
        raise ValueError(f"the language is c++, c, cuda, hip or opencl, not {language!r}")
    words = _compiler.flag_list(flags, defines)
    if language is not None:
        words += ["-x", _compiler.LANGUAGES[language.lower()]]
    if not any(word.startswith("--target") for word in words):
        words += _default_target(device)
    sources = [source] if isinstance(source, str | os.PathLike) else source
    bundle = Bundle.__new__(Bundle)
    bundle._adopt(_compiler.compile_sources(sources, words), device)
    return bundle
