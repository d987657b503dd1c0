"""The part of <vkk/runtime_c.h> that this package uses."""

import ctypes
import functools
import os
import shutil
from ctypes import POINTER, c_bool, c_char_p, c_int, c_int64, c_size_t, c_uint, c_uint32, c_void_p
from pathlib import Path
from typing import Any

MAX_RANK = 8
COLUMN_MAJOR = 1
BACKENDS = {None: 0, "vulkan": 1, "opencl": 2}
# In the order of vkk_element_kind.
ELEMENT_KINDS = (
    *("bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"),
    *("float16", "bfloat16", "float32", "float64", "complex64", "complex128", "address", "record"),
)
ARRAY, SIGNED, UNSIGNED, REAL, BYTES = range(5)


class Error(RuntimeError):
    """A failure that the runtime reported."""


class DeviceOptions(ctypes.Structure):
    _fields_ = (
        ("backend", c_int),
        ("device", c_char_p),
        ("on_print", c_void_p),
        ("print_context", c_void_p),
        ("print_bytes", c_uint32),
    )


class DeviceInfoStart(ctypes.Structure):
    _fields_ = (("index", c_size_t), ("backend", c_int), ("kind", c_int), ("name", c_char_p))


class ElementType(ctypes.Structure):
    _fields_ = (("kind", c_int), ("size", c_uint32))


class Shape(ctypes.Structure):
    _fields_ = (("rank", c_size_t), ("extents", c_int64 * MAX_RANK))


class Geometry(ctypes.Structure):
    _fields_ = (
        ("type", ElementType),
        ("byte_offset", c_int64),
        ("shape", Shape),
        ("byte_strides", c_int64 * MAX_RANK),
    )


class Size3(ctypes.Structure):
    _fields_ = (("dimensions", c_uint), ("numbers", c_int64 * 3))


class Launch(ctypes.Structure):
    _fields_ = (
        ("global_size", Size3),
        ("local", Size3),
        ("offset", Size3),
        ("after", c_void_p),
        ("after_count", c_size_t),
        ("timed", c_bool),
    )


class Value(ctypes.Union):
    _fields_ = (
        ("array", c_void_p),
        ("integer", c_int64),
        ("unsigned_integer", ctypes.c_uint64),
        ("real", ctypes.c_double),
        ("bytes", c_char_p),
    )


class Argument(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("kind", c_int), ("value", Value), ("type", ElementType))


class Call(ctypes.Structure):
    _fields_ = (("launch", Launch), ("arguments", POINTER(Argument)), ("argument_count", c_size_t))


_RESULT = POINTER(c_void_p)
# The parameters of the functions that can fail.
_FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "device_open": (POINTER(DeviceOptions), _RESULT),
    "device_queue": (c_void_p, c_uint, _RESULT),
    "device_wait": (c_void_p,),
    "queue_mark": (c_void_p, _RESULT),
    "event_seconds_since": (c_void_p, c_void_p, POINTER(ctypes.c_double)),
    "array_geometry": (c_void_p, POINTER(Geometry)),
    "array_viewed": (c_void_p, POINTER(Geometry), _RESULT),
    "array_create": (c_void_p, ElementType, POINTER(Shape), c_uint, _RESULT),
    "array_upload": (c_void_p, c_void_p, c_size_t, _RESULT),
    "array_download": (c_void_p, c_void_p, c_size_t),
    "array_fill": (c_void_p, c_void_p, _RESULT),
    "bundle_load": (c_char_p, _RESULT),
    "bundle_kernel": (c_void_p, c_char_p, _RESULT),
    "bundle_variable": (c_void_p, c_void_p, c_char_p, _RESULT),
    "kernel_launch": (c_void_p, c_void_p, POINTER(Call), _RESULT),
}


def _library_path() -> str:
    if given := os.environ.get("VKK_LIBRARY"):
        return given
    if tool := shutil.which("vkkc-run"):
        beside = Path(tool).resolve().parent.parent / "lib/libvkk.so"
        if beside.is_file():
            return str(beside)
    return "libvkk.so"


@functools.cache
def library() -> ctypes.CDLL:
    try:
        loaded = ctypes.CDLL(_library_path())
    except OSError as problem:
        raise Error(f"{problem}; put vkkc's bin folder on PATH, or set VKK_LIBRARY") from None

    def declare(name: str, result: Any, *parameters: Any) -> None:
        function = getattr(loaded, f"vkk_{name}")
        function.restype, function.argtypes = result, parameters

    for name, parameters in _FUNCTIONS.items():
        declare(name, c_void_p, *parameters)
    for kind in ("error", "device", "queue", "event", "array", "bundle", "kernel"):
        declare(f"{kind}_release", None, c_void_p)
    declare("error_message", c_char_p, c_void_p)
    declare("device_get_info", POINTER(DeviceInfoStart), c_void_p)
    return loaded


def call(name: str, *arguments: object) -> None:
    if error := getattr(library(), f"vkk_{name}")(*arguments):
        message = library().vkk_error_message(error).decode(errors="replace")
        library().vkk_error_release(error)
        raise Error(message)


class Handle:
    """Owns what the function `maker` gives through its last parameter."""

    def __init__(self, kind: str, maker: str, *arguments: object) -> None:
        self._as_parameter_ = c_void_p()
        self._release = None
        call(maker, *arguments, ctypes.byref(self._as_parameter_))
        self._release = getattr(library(), f"vkk_{kind}_release")

    def __del__(self) -> None:
        if self._release is not None:
            self._release(self)
