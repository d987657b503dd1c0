"""Brings a call's arrays to the device in the form that the kernel takes, and back again."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _dlpack
from ._arrays import Array
from ._conversion import Mismatch, check_kinds, load_changes, store
from ._devices import Queue
from ._errors import ArgumentError, ConversionWarning, warn
from ._images import Image
from ._parameters import Parameter, Prepared
from ._views import Shape, View


class Argument:
    """The steps of `copy_back` give the kernel's writes to the caller, if they went to a copy."""

    def __init__(self, prepared: Prepared, view: View | None = None) -> None:
        self.prepared = prepared
        self.view = view
        self.is_copy = False
        self.copy_back: list[Callable[[], object]] = []


def _outer_shape(parameter: Parameter, shape: Shape, dtype: np.dtype[Any]) -> Shape:
    """Without the last axes, if those make one element."""
    inner = parameter.dtype.shape
    rank = len(shape) - len(inner)
    if rank < 0 or shape[rank:] != inner:
        raise parameter.refusal(
            f"takes an array of {parameter.type.name}, whose last axes are {inner}, "
            f"not one of {dtype} with the shape {shape}"
        )
    return shape[:rank]


def _memory_order(parameter: Parameter, rank: int, is_fortran: bool) -> list[int]:
    """The axes from the slowest to the fastest. Applied twice, it changes nothing."""
    is_reversed = parameter.layout == "column_major" or (
        parameter.layout == "strided" and is_fortran
    )
    inner = range(rank, rank + len(parameter.dtype.shape))
    return [*range(rank)[:: -1 if is_reversed else 1], *inner]


def as_elements(parameter: Parameter, view: View, rank: int) -> Argument:
    element = parameter.type.element
    storage = view.storage.viewed(element, view.offset, view.shape[:rank], view.strides[:rank])
    return Argument(storage, view)


def _from_device(parameter: Parameter, view: View) -> Argument:
    if not parameter.type.is_held_by(view.dtype):
        own = parameter.type.name + (f", {parameter.dtype}" if parameter.type.fields else "")
        raise parameter.refusal(f"takes an array of {own}, not one of {view.dtype}")
    if parameter.written and view.repeats_elements():
        raise parameter.refusal("is written, so its array cannot be a broadcast one")
    rank = len(_outer_shape(parameter, view.shape, view.dtype))
    axes = _memory_order(parameter, rank, is_fortran=False)
    is_dense = view.transposed(axes).is_dense(rank if parameter.layout == "strided" else 0)
    if is_dense and view.is_aligned(parameter.type.alignment, rank):
        return as_elements(parameter, view, rank)
    copy = view.transposed(axes).copy().transposed(axes)
    argument = as_elements(parameter, copy, rank)
    argument.is_copy = True
    argument.copy_back = [lambda: view.copy_from(copy)] if parameter.written else []
    return argument


def _check_way_back(parameter: Parameter, values: NDArray[Any]) -> None:
    """So that the kernel does not run for results that have nowhere to go."""
    scalar = parameter.type
    while scalar.item:
        scalar = scalar.item
    if not scalar.is_record:
        check_kinds(scalar.dtype, values.dtype)


def _from_host(parameter: Parameter, values: NDArray[Any], queue: Queue, warns: bool) -> Argument:
    own = parameter.type
    outer = _outer_shape(parameter, values.shape, values.dtype)
    axes = _memory_order(parameter, len(outer), np.isfortran(values))
    ordered = values.transpose(axes)
    dense = View.empty(queue, ordered.shape, own.dtype.base)
    argument = as_elements(parameter, dense.transposed(axes), len(outer))
    argument.is_copy = True
    if own.is_held_by(values.dtype):
        dense.upload(ordered)
        argument.copy_back = [lambda: dense.download(ordered)] if parameter.written else []
        return argument

    sent = np.zeros((*ordered.shape[: len(outer)], own.size), np.uint8)
    notes: set[str] = set()
    try:
        store(ordered, own, sent, notes)
        if parameter.written:
            _check_way_back(parameter, values)
    except Mismatch as mismatch:
        raise parameter.refusal(
            f"takes an array of {own.name}, not one of {values.dtype}: {mismatch}"
        ) from None
    for note in sorted(notes) if warns else ():
        warn(ConversionWarning(f"{parameter.subject}: {note}"))
    dense.upload(sent.reshape(-1).view(dense.dtype).reshape(dense.shape))

    def convert_back() -> None:
        found = dense.download().reshape(-1).view(np.uint8).reshape(sent.shape)
        changed = ordered.copy()
        try:
            load_changes(found, sent, own, changed)
        except Mismatch as mismatch:
            raise parameter.refusal(
                f"was written, but its array is unchanged: {mismatch}"
            ) from None
        ordered[...] = changed
        sent[...] = found

    argument.copy_back = [convert_back] if parameter.written else []
    return argument


def _from_cuda(parameter: Parameter, tensor: Any, queue: Queue) -> Argument:
    imported = _dlpack.Imported(tensor, queue)
    if parameter.written and imported.has_gaps():
        raise parameter.refusal("is written, so a tensor that vkk did not allocate must be dense")
    argument = _from_device(parameter, imported.view)
    argument.is_copy |= not imported.is_shared
    if parameter.written and not imported.is_shared:
        argument.copy_back.append(imported.copy_back)
    return argument


def _host_values(parameter: Parameter, given: Any) -> NDArray[Any]:
    if isinstance(given, np.ndarray):
        values = np.asarray(given)
    elif hasattr(given, "__dlpack__"):
        values = np.from_dlpack(given)
    elif isinstance(given, list | tuple):
        values = np.asarray(given) if given else np.zeros(0, parameter.dtype)
        values.flags.writeable = False
    else:
        try:
            values = np.asarray(memoryview(given))
        except TypeError:
            # `__array__` may give a copy, which would swallow the kernel's writes.
            values = np.asarray(given).view()
            values.flags.writeable = False
        if (np.isscalar(given) and not isinstance(given, bytes)) or values.dtype == object:
            raise parameter.refusal(f"takes an array, not {type(given).__name__}")
    if parameter.written and (not values.flags.writeable or 0 in _moving_strides(values)):
        what = "a read-only one" if isinstance(given, np.ndarray) else f"a {type(given).__name__}"
        raise parameter.refusal(f"is written, so it takes an array that can change, not {what}")
    return values


def _moving_strides(values: NDArray[Any]) -> list[int]:
    axes = zip(values.shape, values.strides, strict=True)
    return [stride for extent, stride in axes if extent > 1 and values.size]


Source = View | NDArray[Any]


def _as_image(parameter: Parameter, given: Any, queue: Queue) -> Argument:
    if isinstance(given, Image):
        return Argument(given._native)
    texels = given if isinstance(given, Array) else _host_values(parameter, given)
    kernel_has_floats = parameter.dtype.base.kind not in "iu"
    # Wide integers have no format that a kernel reads as floats, and small ones only as fractions.
    is_wide = texels.dtype.kind in "iu" and texels.dtype.itemsize >= 4
    if kernel_has_floats and is_wide and not parameter.written:
        texels = texels.astype(np.float32)
    try:
        image = Image.from_array(
            texels,
            rank=parameter.rank,
            layered=parameter.layers != "single",
            cube=parameter.layers == "cube",
            integers=not kernel_has_floats,
            device=queue,
        )
    except ArgumentError as error:
        raise parameter.refusal(f"cannot take this array: {error}") from None

    def copy_back() -> None:
        found = Array(queue, texels.shape, image.dtype)
        image._native.copy_to(found._view.storage)
        texels[...] = found

    argument = Argument(image._native)
    argument.is_copy = True
    argument.copy_back = [copy_back] if parameter.written else []
    return argument


def _place(source: Source) -> tuple[object, ...]:
    if isinstance(source, View):
        return source.place()
    return source.__array_interface__["data"][0], source.dtype, source.shape, source.strides


def _overlap(first: Source, second: Source) -> bool:
    if isinstance(first, View) and isinstance(second, View):
        return first.overlaps(second)
    both_on_host = isinstance(first, np.ndarray) and isinstance(second, np.ndarray)
    return both_on_host and np.shares_memory(first, second)


def _form(parameter: Parameter) -> tuple[object, ...]:
    return parameter.dtype, parameter.type.element, parameter.layout


def _image_form(parameter: Parameter) -> tuple[object, ...]:
    return parameter.rank, parameter.layers, parameter.dtype.base.kind in "iu"


def prepare(parameters: Sequence[Parameter], values: Sequence[Any], queue: Queue) -> list[Argument]:
    """An array that is given twice is copied once, so a kernel can work in place."""
    arguments: dict[Parameter, Argument] = {}
    sources: dict[Parameter, Source] = {}
    pairs = list(zip(parameters, values, strict=True))
    for parameter, given in sorted(pairs, key=lambda pair: not pair[0].written):
        if parameter.is_image:
            same = (p for p, other in pairs if other is given and p.is_image and p in arguments)
            twin = next((p for p in same if _image_form(p) == _image_form(parameter)), None)
            arguments[parameter] = (
                Argument(arguments[twin].prepared) if twin else _as_image(parameter, given, queue)
            )
            continue
        is_in_place = parameter.kind == "uniform_buffer" and isinstance(given, Array)
        if not parameter.is_array and not is_in_place:
            arguments[parameter] = Argument(parameter.single_value(given))
            continue
        if given is None:
            arguments[parameter] = Argument(0)
            continue
        if not isinstance(given, Array) and _dlpack.is_in_cuda(given):
            arguments[parameter] = _from_cuda(parameter, given, queue)
            continue
        source = given._view if isinstance(given, Array) else _host_values(parameter, given)
        twins = (p for p in sources if _form(p) == _form(parameter) and p.written)
        twin = next((p for p in twins if _place(sources[p]) == _place(source)), None)
        if twin:
            arguments[parameter] = Argument(arguments[twin].prepared, arguments[twin].view)
            continue
        if isinstance(source, View):
            argument = _from_device(parameter, source)
        else:
            argument = _from_host(parameter, source, queue, not isinstance(given, list | tuple))
        for other in sources if parameter.written else ():
            if (argument.is_copy or arguments[other].is_copy) and _overlap(source, sources[other]):
                raise parameter.refusal(
                    f"overlaps '{other.name}', and both are written to copies; "
                    "give views of one vkk.Array, in the layouts that the kernel takes"
                )
        arguments[parameter], sources[parameter] = argument, source
    return [arguments[parameter] for parameter in parameters]
