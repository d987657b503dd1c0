"""The types of a manifest, and their counterparts in NumPy and in the runtime."""

import functools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

DType = np.dtype[Any]
Element = tuple[int, int]
"""The runtime's kind of element, and its size."""

bfloat16: DType = np.dtype([("bfloat16", np.uint16)])
"""Stands for the type that NumPy lacks. `astype` converts a device's array to it and from it."""

# In the order of vkk::ElementKind.
_KINDS = (
    *("bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"),
    *("float16", "bfloat16", "float32", "float64", "complex64", "complex128", "address", "record"),
)


def is_bfloat16(dtype: DType) -> bool:
    """The package ml_dtypes adds a type of that name to NumPy."""
    return dtype == bfloat16 or dtype.name == "bfloat16"


@functools.lru_cache(maxsize=256)
def element_of(dtype: DType) -> Element:
    kind = "bfloat16" if is_bfloat16(dtype) else "record" if dtype.names else dtype.name
    if kind not in _KINDS or dtype.hasobject or not dtype.isnative:
        raise TypeError(f"a device cannot hold elements of {dtype}")
    return _KINDS.index(kind), dtype.itemsize


class Field(NamedTuple):
    name: str
    offset: int
    type: "KernelType"
    bit_offset: int
    bit_width: int
    """0 unless it is a bit-field."""

    @property
    def bits(self) -> range:
        start = 8 * self.offset + self.bit_offset
        return range(start, start + (self.bit_width or 8 * self.type.size))


def _fields(described: Mapping[str, Any], start: int = 0) -> Iterator[Field]:
    """The members of an anonymous struct or union count as those of its parent."""
    for field in described.get("fields", ()):
        offset = start + field["offset"]
        if field["name"]:
            bits = field.get("bit_offset", 0), field.get("bit_width", 0)
            yield Field(field["name"], offset, KernelType(field["type"]), *bits)
        else:
            yield from _fields(field["type"], offset)


class KernelType:
    """A C++ type as it lies in memory."""

    def __init__(self, described: Mapping[str, Any]) -> None:
        self.kind: str = described["kind"]
        self.size: int = described["size"]
        self.alignment: int = described["alignment"]
        self.count: int = described.get("count", 0)
        self.item = KernelType(described["element"]) if self.kind == "array" else None
        self.fields = tuple(_fields(described))
        self.name: str = described.get("name", self.kind)
        if self.item:
            first, bracket, extents = self.item.name.partition("[")
            self.name = f"{first}[{self.count}]{bracket}{extents}"
        self.is_record = self.kind in ("array", "struct")
        self.element: Element = _KINDS.index("record" if self.is_record else self.kind), self.size
        self.dtype: DType = self._dtype()

    def _dtype(self) -> DType:
        if self.item:
            return np.dtype((self.item.dtype.base, (self.count, *self.item.dtype.shape)))
        if self.kind == "bfloat16":
            return bfloat16
        if self.kind != "struct":
            return np.dtype("uint64" if self.kind == "address" else self.kind)
        if not self.fields or any(field.bit_width for field in self.fields):
            return np.dtype([("bytes", np.uint8, (self.size,))])
        layout: Any = {
            "names": [field.name for field in self.fields],
            "formats": [field.type.dtype for field in self.fields],
            "offsets": [field.offset for field in self.fields],
            "itemsize": self.size,
        }
        dtype: DType = np.dtype(layout)
        return dtype

    def is_held_by(self, dtype: DType) -> bool:
        """Whether arrays of `dtype` have this type's bytes, given the right last axes."""
        own = self.dtype.base
        if own == bfloat16:
            return is_bfloat16(dtype)
        if dtype == own or not (own.names and dtype.names):
            return dtype == own
        return dtype.itemsize == own.itemsize and dict(dtype.fields or {}) == own.fields
