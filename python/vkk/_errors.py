"""The package's exceptions and warnings. The native module raises them through this one."""

import sys
import warnings
from collections.abc import Sequence
from types import FrameType


class Error(RuntimeError):
    """Any failure of the runtime or the compiler. `code` names its kind, such as "no_device"."""

    code = "invalid_argument"


class ArgumentError(Error, TypeError, ValueError):
    """A call was refused, and nothing ran."""


class CompileError(Error):
    """vkkc refused a source. The message is what it printed."""

    code = "compile_error"


class Fault(Error):
    """A kernel failed an assertion or a check. The first wait that covers its launch raises this.

    `details` has numbers such as the "index" and the "extent".
    """

    code = "kernel_fault"
    message: str
    kernel: str
    file: str
    line: int
    invocation: tuple[int, ...]
    details: dict[str, int]


class BoundsFault(Fault, IndexError):
    """A kernel's index was out of bounds."""


class DivisionFault(Fault, ZeroDivisionError):
    """A kernel divided an integer by zero, under `--check=divide`."""


class BoundsError(Error, IndexError):
    """An array kernel was refused, since an index that the host knows is out of bounds."""


class CompileWarning(UserWarning):
    """What vkkc printed about a source that it compiled."""


class ConversionWarning(UserWarning):
    """An array was copied to another element type, to suit a parameter."""


_OUT_OF_BOUNDS = ("index out of bounds", "an index is out of bounds")


def error_for(text: str, code: str) -> Error:
    if code == "invalid_argument":
        return BoundsError(text) if _OUT_OF_BOUNDS[1] in text else ArgumentError(text)
    error = Error(text)
    error.code = code
    return error


def fault_for(
    text: str,
    message: str,
    kernel: str,
    file: str,
    line: int,
    invocation: Sequence[int],
    details: Sequence[tuple[str, int]],
) -> Fault:
    if message.startswith(_OUT_OF_BOUNDS):
        fault: Fault = BoundsFault(text)
    else:
        fault = DivisionFault(text) if message == "integer division by zero" else Fault(text)
    fault.message, fault.kernel, fault.file, fault.line = message, kernel, file, line
    fault.invocation, fault.details = tuple(invocation), dict(details)
    return fault


def warn(warning: Warning) -> None:
    """Blames the first caller outside the package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)
