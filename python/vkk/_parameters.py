"""A kernel's parameters, and the single values that they take."""

import copy
from collections.abc import Mapping
from typing import Any, Literal, cast, get_args

import numpy as np

from . import _runtime
from ._arrays import Array
from ._conversion import Mismatch, store_one
from ._errors import ArgumentError
from ._images import Filter, Sampler
from ._types import DType, Element, KernelType

Prepared = _runtime.Storage | _runtime.Image | int | float | tuple[Element, bytes]
"""An argument as the runtime takes it."""

Kind = Literal[
    "value",
    "pointer",
    "view",
    "spec",
    "shared_view",
    "uniform_buffer",
    "image",
    "texture",
    "sampler",
]


class Parameter:
    """One parameter of a kernel.

    `dtype` is NumPy's type for the value, or for one element. That of `vec<float, 3>` has a shape,
    so `np.zeros(n, dtype)` has the shape `(n, 3)`. `written` tells whether the kernel may write it.
    """

    def __init__(self, kernel: str, described: Mapping[str, Any], written: bool) -> None:
        self.name: str = described["name"]
        self.kind: Kind = described["kind"]
        self.type = KernelType(described["type"])
        self.dtype: DType = self.type.dtype
        self.is_array = self.kind in ("pointer", "view")
        self.is_image = self.kind in ("image", "texture")
        self.rank: int = described.get("rank", 1) if self.is_array or self.is_image else 0
        self.layers: Literal["single", "array", "cube"] = described.get("layers", "single")
        self.layout: str = described.get("layout", "row_major")
        self.written = written
        self.subject = f"argument '{self.name}' of kernel '{kernel}'"

    def __repr__(self) -> str:
        if self.is_image:
            suffix = "" if self.layers == "single" else f"_{self.layers}"
            return f"{self.kind}{suffix}<{self.type.name}, {self.rank}> {self.name}"
        if self.kind == "sampler":
            return f"sampler {self.name}"
        const = "const " if self.is_array and not self.written else ""
        rank = f", {self.rank}" if self.kind == "view" and self.rank > 1 else ""
        spelling = {"value": "{}", "pointer": "{}*"}.get(self.kind, f"{self.kind}<{{}}{rank}>")
        return f"{spelling.format(const + self.type.name)} {self.name}"

    def unwritten(self) -> "Parameter":
        """For an argument that does not come back, whatever the kernel does to it."""
        twin = copy.copy(self)
        twin.written = False
        return twin

    def refusal(self, reason: str) -> ArgumentError:
        return ArgumentError(f"{self.subject} {reason}")

    def single_value(self, given: Any) -> Prepared:
        """The runtime converts plain numbers itself, and checks that they fit."""
        if self.kind == "sampler":
            if isinstance(given, str) and given in get_args(Filter):
                given = Sampler(cast(Filter, given))
            if not isinstance(given, Sampler):
                raise self.refusal(f'takes a vkk.Sampler, "linear" or "nearest", not {given!r}')
            return self.type.element, np.uint32(given._code()).tobytes()
        if isinstance(given, Array | np.ndarray) and given.shape == ():
            given = np.asarray(given)[()]
        if isinstance(given, int | np.integer | np.bool_):
            if not -(2**63) <= int(given) < 2**64:
                raise OverflowError(f"'{self.name}' does not fit in 64 bits")
            return int(given)
        if isinstance(given, float | np.floating):
            return float(given)
        if self.kind == "shared_view":
            raise self.refusal(f"takes a length, not {type(given).__name__}")
        raw = np.zeros(self.type.size, np.uint8)
        try:
            store_one(given, self.type, raw)
        except Mismatch as mismatch:
            raise self.refusal(
                f"takes {self.type.name}, not {type(given).__name__}: {mismatch}"
            ) from None
        return self.type.element, raw.tobytes()
