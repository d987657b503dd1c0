"""Images on a device, and samplers."""

from dataclasses import dataclass
from typing import Any, Literal, Self, get_args

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _runtime
from ._arrays import Array
from ._creation import asarray
from ._devices import Place, Queue, queue_for
from ._types import DType
from ._views import Shape, Sizes, View, sizes_of, taking_turns

Filter = Literal["nearest", "linear"]
Edge = Literal["clamp", "repeat", "mirror", "border"]


@dataclass(frozen=True)
class Sampler:
    """How a texture is read between its texels and beyond its edges.

    `edges` is one for every axis, or one for each. `level_filter` is by default as `filter`. If the
    sampler is not `normalized`, its coordinates count texels, which only OpenCL C and CUDA allow.
    """

    filter: Filter = "linear"
    edges: Edge | tuple[Edge, ...] = "clamp"
    level_filter: Filter | None = None
    normalized: bool = True

    def __post_init__(self) -> None:
        self._code()

    def _code(self) -> int:
        def number(word: str, kind: Any) -> int:
            if word not in get_args(kind):
                raise ValueError(f"expected one of {', '.join(get_args(kind))}, not {word!r}")
            return get_args(kind).index(word)

        edges = (self.edges,) * 3 if isinstance(self.edges, str) else self.edges
        if not 1 <= len(edges) <= 3:
            raise ValueError(f"a sampler has edges for one to three axes, not {len(edges)}")
        code = number(self.filter, Filter) | number(self.level_filter or self.filter, Filter) << 1
        code |= sum(number(edge, Edge) << 2 + 2 * axis for axis, edge in enumerate(edges))
        return code if self.normalized else code | 256


def _as_channels(texels: Any, dtype: DTypeLike | None, device: Place) -> View:
    """No image has 64-bit channels, so those become 32-bit ones unless `dtype` says otherwise."""
    array = asarray(texels, device=device)
    narrower = {"float64": np.float32, "int64": np.int32, "uint64": np.uint32}
    wanted = np.dtype(dtype or narrower.get(array.dtype.name, array.dtype))
    if wanted.kind != "f" and wanted != array.dtype:
        if array.dtype.kind == "f":
            raise TypeError(f"the image's channels are {wanted}, not {array.dtype}")
        limits = np.iinfo(wanted)
        if array.size and (int(array.min()) < limits.min or int(array.max()) > limits.max):
            raise OverflowError(f"the image's channels are {wanted}, and a value does not fit")
    return (array if wanted == array.dtype else array.astype(wanted))._view


class Image:
    """An image in a device's memory, for a kernel's storage images and textures.

    `size` is `(width, height)`, as a launch's range is, and `format` is a name such as
    "rgba8_unorm". It starts as zeros. As an array it has the axes (layers, depth, height, width,
    channels), less those that it lacks.
    """

    def __init__(
        self,
        size: Sizes,
        format: str,
        *,
        layers: int = 1,
        levels: int = 1,
        cube: bool = False,
        device: Place = None,
    ) -> None:
        self._queue = queue_for(device).for_kernels()
        extents = sizes_of(size, 3)
        self._native = _runtime.Image.allocate(
            self._queue.native, format, extents, layers, levels, cube
        )
        self._native.zero()

    @classmethod
    def _of(cls, queue: Queue, native: _runtime.Image) -> Self:
        image = cls.__new__(cls)
        image._queue, image._native = queue, native
        return image

    @classmethod
    def from_array(
        cls,
        texels: Any,
        format: str | None = None,
        *,
        rank: int = 2,
        layered: bool = False,
        cube: bool = False,
        levels: int = 1,
        integers: bool = False,
        device: Place = None,
    ) -> Self:
        """Copies an array into the first level of a new image.

        Without a `format`, the array's type and its channels decide. A kernel then sees integers of
        8 and 16 bits as fractions, unless `integers` is set. Three channels get a fourth of 1.
        """
        view = _as_channels(texels, format and _runtime.Image.channel_of(format), device)
        queue = view.queue.for_kernels()
        with taking_turns(queue, [view]):
            storage = view.storage.on(queue.native)
            native = _runtime.Image.of(storage, rank, layered, cube, levels, format, integers)
        return cls._of(queue, native)

    def __repr__(self) -> str:
        size = "x".join(map(str, self.size))
        return f"<vkk.Image {size} {self.format}, layers={self.layers}, levels={self.levels}>"

    @property
    def format(self) -> str:
        """Such as "rgba8_unorm"."""
        return self._native.format

    @property
    def size(self) -> Shape:
        """The extents of the first level, from x on."""
        return tuple(self._native.size)

    @property
    def shape(self) -> Shape:
        """That of the first level as an array."""
        return tuple(self._native.shape)

    @property
    def dtype(self) -> DType:
        """The type of a channel in memory."""
        return np.dtype(_runtime.Image.channel_of(self.format))

    @property
    def layers(self) -> int:
        """How many it has."""
        return self._native.layers

    @property
    def levels(self) -> int:
        """How many it has."""
        return self._native.levels

    def level(self, first: int, count: int = 1) -> Self:
        """Some of its levels, in the same memory."""
        return self._of(self._queue, self._native.level(first, count))

    def layer(self, first: int, count: int = 1) -> Self:
        """Some of its layers, in the same memory."""
        return self._of(self._queue, self._native.layer(first, count))

    def write(self, texels: Any) -> None:
        """Replaces the first level with an array of the host's or of the device's."""
        view = _as_channels(texels, self.dtype, self._queue)
        with taking_turns(self._queue, [view]):
            self._native.copy_from(view.storage)

    def to_array(self) -> Array:
        """A copy of the first level, on the device."""
        array = Array(self._queue, self.shape, self.dtype)
        self._native.copy_to(array._view.storage)
        return array

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("an image cannot reach the host without a copy")
        return np.asarray(self.to_array(), dtype)
