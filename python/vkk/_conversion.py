"""Converts the host's values to a kernel's types and back, by the rules of vkkc-run.

Each function takes `raw`, the bytes of the kernel's side. It has the axes of the values, without
those that make one element, and then an axis of the element's bytes.
"""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._types import DType, Field, KernelType, is_bfloat16

Values = NDArray[Any]
Raw = NDArray[np.uint8]


class Mismatch(Exception):
    """Why values cannot be converted. The caller adds whose they are."""


def bytes_of(values: Values) -> Raw:
    """Also keeps the padding of records, which NumPy's own copies drop."""
    whole = values.view(np.dtype((np.void, values.itemsize)))
    return np.ascontiguousarray(whole).reshape(-1).view(np.uint8)


def _bool_fields(records: Values) -> Iterator[Values]:
    for name in records.dtype.names or ():
        field = records[name]
        yield from [field.view(np.uint8)] if field.dtype == bool else _bool_fields(field)


def with_plain_bools(values: Values) -> Values:
    """Kernels take a bool to be 0 or 1. The runtime sees to that, except inside a record."""
    if values.dtype.names and any((field > 1).any() for field in _bool_fields(values)):
        values = bytes_of(values).copy().view(values.dtype).reshape(values.shape)
        for field in _bool_fields(values):
            np.minimum(field, 1, out=field)
    return values


def from_bfloat16(values: Values) -> Values:
    return np.asarray(values.view(np.uint16).astype(np.uint32) << 16).view(np.float32)


def _to_bfloat16(values: Values) -> Values:
    """Rounds once, to the eight digits of its significand or to the smallest subnormal."""
    exponent = np.maximum(np.frexp(values)[1] - 8, -133)
    rounded = np.ldexp(np.rint(np.ldexp(values, -exponent)), exponent).astype(np.float32)
    return np.asarray(np.asarray(rounded).view(np.uint32) >> 16).astype(np.uint16)


def check_kinds(source: DType, target: DType) -> None:
    def rank(dtype: DType) -> int:
        return 1 if is_bfloat16(dtype) else {"b": 0, "i": 0, "u": 0, "f": 1, "c": 2}[dtype.kind]

    are_numbers = all(each.kind in "biufc" or is_bfloat16(each) for each in (source, target))
    if not are_numbers or rank(source) > rank(target):
        raise Mismatch(f"{_name(source)} cannot become {_name(target)}")


def _name(dtype: DType) -> str:
    return "bfloat16" if is_bfloat16(dtype) else str(dtype)


def _check_range(values: Values, least: int, most: int, name: str) -> None:
    if values.size:
        for extreme in (int(values.min()), int(values.max())):
            if not least <= extreme <= most:
                raise Mismatch(f"{extreme} does not fit {name}")


def _numbers(values: Values, dtype: DType) -> Values:
    if values.dtype == dtype:
        return values
    check_kinds(values.dtype, dtype)
    if is_bfloat16(values.dtype):
        values = from_bfloat16(values)
    if dtype.kind in "biu":
        limits = (0, 1) if dtype.kind == "b" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
        _check_range(values, *limits, str(dtype))
        return values.astype(dtype)
    with np.errstate(over="ignore", invalid="ignore"):
        if is_bfloat16(dtype):
            result = _to_bfloat16(values.astype(np.float64)).view(dtype)
        else:
            result = values.astype(dtype)
    overflows = np.isinf(from_bfloat16(result) if is_bfloat16(dtype) else result)
    if (too_large := values[overflows & np.isfinite(values)]).size:
        raise Mismatch(f"{too_large[0]} does not fit {_name(dtype)}")
    return result


def _items(raw: Raw, array: KernelType, item: KernelType) -> Raw:
    return raw.reshape((*raw.shape[:-1], array.count, item.size))


def _part(raw: Raw, field: Field) -> Raw:
    return raw[..., field.offset : field.offset + field.type.size]


def _given_fields(struct: KernelType, names: list[str]) -> list[Field]:
    """One member of a union stands for the others."""
    given = [field for field in struct.fields if field.name in names]
    for field in struct.fields:
        bits = field.bits
        if not any(
            bits.start < other.bits.stop and other.bits.start < bits.stop for other in given
        ):
            raise Mismatch(f"the field '{field.name}' of {struct.name} is missing")
    return given


def _store_bits(values: Values, field: Field, raw: Raw) -> None:
    check_kinds(values.dtype, field.type.dtype)
    least = -(2 ** (field.bit_width - 1)) if field.type.dtype.kind == "i" else 0
    _check_range(values, least, least + 2**field.bit_width - 1, f"the bit-field '{field.name}'")
    words = values.astype(np.uint64)
    for digit, bit in enumerate(field.bits):
        raw[..., bit // 8] |= ((words >> digit & 1) << bit % 8).astype(np.uint8)


def _load_bits(raw: Raw, field: Field) -> Values:
    words = np.zeros(raw.shape[:-1], np.uint64)
    for digit, bit in enumerate(field.bits):
        words |= (raw[..., bit // 8] >> bit % 8 & 1).astype(np.uint64) << digit
    if field.type.dtype.kind != "i":
        return words
    unused = 64 - field.bit_width
    return np.asarray(np.asarray(words << unused).view(np.int64) >> unused)


def _is_struct(dtype: DType) -> bool:
    return dtype.names is not None and not is_bfloat16(dtype)


def store(values: Values, target: KernelType, raw: Raw, notes: set[str]) -> None:
    """`notes` gets each conversion that may lose something."""
    if values.shape != raw.shape[:-1] + target.dtype.shape:
        given = values.shape[raw.ndim - 1 :]
        raise Mismatch(f"values of shape {given} cannot become {target.name}")
    if target.is_held_by(values.dtype):
        raw[...] = bytes_of(with_plain_bools(values)).reshape(raw.shape)
    elif target.item:
        store(values, target.item, _items(raw, target, target.item), notes)
    elif target.kind != "struct":
        raw[...] = bytes_of(_numbers(values, target.dtype)).reshape(raw.shape)
        if values.dtype.newbyteorder("=") != target.dtype:
            notes.add(f"converted {_name(values.dtype)} to {target.name}")
    elif _is_struct(values.dtype):
        names = list(values.dtype.names or ())
        for field in _given_fields(target, names):
            names.remove(field.name)
            if field.bit_width:
                _store_bits(values[field.name], field, raw)
            else:
                store(values[field.name], field.type, _part(raw, field), notes)
        notes.update(f"ignored the field '{name}'" for name in names)
    else:
        raise Mismatch(f"{_name(values.dtype)} cannot become {target.name}")


def load_changes(raw: Raw, before: Raw, source: KernelType, values: Values) -> None:
    """Undoes `store`. What the kernel left alone keeps the digits that `store` rounded off."""
    if source.item:
        items = (_items(each, source, source.item) for each in (raw, before))
        load_changes(next(items), next(items), source.item, values)
    elif source.kind != "struct" or source.is_held_by(values.dtype):
        if not source.is_record:
            check_kinds(source.dtype, values.dtype)
        changed = (raw != before).any(-1)
        found = np.ascontiguousarray(raw[changed]).reshape(-1)
        if source.is_record:
            values[changed] = found.view(values.dtype)
        else:
            values[changed] = _numbers(found.view(source.dtype), values.dtype)
    else:
        for field in _given_fields(source, list(values.dtype.names or ())):
            part = values[field.name]
            if field.bit_width:
                part[...] = _numbers(_load_bits(raw, field), part.dtype)
            else:
                load_changes(_part(raw, field), _part(before, field), field.type, part)


def store_one(value: Any, target: KernelType, raw: Raw) -> None:
    """A struct may also be a dictionary, a dataclass or a sequence of its fields."""
    if dataclasses.is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    elif isinstance(value, tuple) and hasattr(value, "_asdict") and target.kind == "struct":
        value = value._asdict()
    if isinstance(value, list | tuple) and target.is_record:
        count = target.count if target.item else len(target.fields)
        if len(value) != count:
            raise Mismatch(f"{len(value)} values cannot become {target.name}, which has {count}")
        if target.item:
            for item, place in zip(value, _items(raw, target, target.item), strict=True):
                store_one(item, target.item, place)
            return
        value = {field.name: item for field, item in zip(target.fields, value, strict=True)}
    if not isinstance(value, Mapping) or target.kind != "struct":
        store(np.asarray(value), target, raw, set())
        return
    if unknown := set(value) - {field.name for field in target.fields}:
        raise Mismatch(f"{target.name} has no field '{min(map(str, unknown))}'")
    for field in _given_fields(target, list(value)):
        if field.bit_width:
            _store_bits(np.asarray(value[field.name]), field, raw)
        else:
            store_one(value[field.name], field.type, _part(raw, field))
