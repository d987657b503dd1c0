"""The arguments of `Kernel.launch`, which takes memory as it lies.

There a record may have other names or another grouping than the kernel's struct, as long as it
has the same size. Only a field that has a member's name must also lie where that member does.
"""

from typing import Any

import numpy as np

from ._arguments import Argument
from ._arrays import Array
from ._conversion import bytes_of, with_plain_bools
from ._parameters import Parameter
from ._types import DType, KernelType, element_of


def _is_misread(dtype: DType, own: KernelType) -> bool:
    for field in own.fields:
        if field.bit_width or not dtype.fields or field.name not in dtype.fields:
            continue
        given, offset = dtype.fields[field.name][:2]
        kinds = {given.base.kind, field.type.dtype.base.kind}
        if offset != field.offset or _is_misread(given, field.type):
            return True
        if "V" not in kinds and (
            given.base.itemsize != field.type.dtype.base.itemsize
            or not (len(kinds) == 1 or kinds <= set("biu"))
        ):
            return True
    return False


def prepare_in_place(parameter: Parameter, given: Any) -> Argument:
    if not isinstance(given, Array | int | float | np.generic):
        kind = type(given).__name__
        raise TypeError(f"'{parameter.name}' is a {kind}; give a number, or upload an array")
    if isinstance(given, Array | np.void) and _is_misread(given.dtype, parameter.type):
        own = parameter.type
        raise parameter.refusal(f"takes {own.name}, which is {own.dtype}, not {given.dtype}")
    if isinstance(given, Array):
        view = given._view
        is_turned = parameter.kind == "pointer" and view.is_fortran()
        return Argument((view.transposed() if is_turned else view).storage, view)
    if isinstance(given, int | float | np.integer | np.floating):
        return Argument(parameter.single_value(given))
    raw = bytes_of(with_plain_bools(np.asarray(given)))
    return Argument((element_of(given.dtype), raw.tobytes()))
