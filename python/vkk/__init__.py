"""Compiles C++, CUDA and OpenCL C kernels, and runs them on NumPy arrays on any GPU.

kernels = vkk.compile(Path("saxpy.cpp"))
kernels.saxpy[len(y)](2.0, x, y)       # NumPy's arrays go in, and the written ones come back.
d = vkk.asarray(x)                     # This one stays on the device.
print((np.sqrt(d) * 2 + d).sum())      # The whole expression is one kernel.
"""

from ._arrays import Array, Order
from ._creation import asarray, empty, from_dlpack, full, ones, zeros
from ._devices import Device, Queue, default_device, devices, set_default_device
from ._errors import (
    ArgumentError,
    BoundsError,
    BoundsFault,
    CompileError,
    CompileWarning,
    ConversionWarning,
    DivisionFault,
    Error,
    Fault,
)
from ._images import Image, Sampler
from ._kernels import Bundle, Call, Kernel, Launch, Value, load
from ._kernels import compile as compile  # `import *` leaves Python's own alone.
from ._parameters import Parameter
from ._repeating import Graph, Job, Tuning, autotune
from ._runtime import DeviceInfo, DeviceLimits, DeviceStatistics, Event
from ._types import bfloat16
from ._vectorize import Vectorized, vectorize
from ._views import Sizes

__all__ = [
    "ArgumentError",
    "Array",
    "BoundsError",
    "BoundsFault",
    "Bundle",
    "Call",
    "CompileError",
    "CompileWarning",
    "ConversionWarning",
    "Device",
    "DeviceInfo",
    "DeviceLimits",
    "DeviceStatistics",
    "DivisionFault",
    "Error",
    "Event",
    "Fault",
    "Graph",
    "Image",
    "Job",
    "Kernel",
    "Launch",
    "Order",
    "Parameter",
    "Queue",
    "Sampler",
    "Sizes",
    "Tuning",
    "Value",
    "Vectorized",
    "asarray",
    "autotune",
    "bfloat16",
    "default_device",
    "devices",
    "empty",
    "from_dlpack",
    "full",
    "load",
    "ones",
    "set_default_device",
    "vectorize",
    "zeros",
]
