"""Runs OpenCL C through the OpenCL driver's own compiler, which shares no code with vkkc."""

import ctypes
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint64, c_void_p

import numpy as np

ALL_DEVICES, COPY_HOST_MEMORY, BUILD_LOG = 0xFFFFFFFF, 1 << 5, 0x1183
library = ctypes.CDLL("libOpenCL.so.1")


def call(name, *arguments):
    status = getattr(library, name)(*arguments)
    assert status == 0, f"{name} gave {status}"


def create(name, *arguments):
    function, status = getattr(library, name), c_int()
    function.restype = c_void_p
    handle = c_void_p(function(*arguments, byref(status)))
    assert status.value == 0, f"{name} gave {status.value}"
    return handle


def sizes(numbers):
    return (c_size_t * len(numbers))(*numbers) if numbers else None


class Program:
    def __init__(self, text, options=""):
        platform, device = c_void_p(), c_void_p()
        call("clGetPlatformIDs", 1, byref(platform), None)
        call("clGetDeviceIDs", platform, c_uint64(ALL_DEVICES), 1, byref(device), None)
        self.context = create("clCreateContext", None, 1, byref(device), None, None)
        self.queue = create("clCreateCommandQueue", self.context, device, c_uint64(0))
        source = c_char_p(text.encode())
        self.program = create("clCreateProgramWithSource", self.context, 1, byref(source), None)
        if library.clBuildProgram(self.program, 1, byref(device), options.encode(), None, None):
            log = ctypes.create_string_buffer(1 << 20)
            size = c_size_t(len(log))
            call("clGetProgramBuildInfo", self.program, device, BUILD_LOG, size, log, None)
            raise AssertionError(log.value.decode())

    def run(self, name, arguments, size, local=(), offset=()):
        """An integer is the bytes of a local array. Returns copies of the arrays."""
        kernel = create("clCreateKernel", self.program, name.encode())
        buffers = {}
        for index, given in enumerate(arguments):
            if isinstance(given, int):
                call("clSetKernelArg", kernel, index, c_size_t(given), None)
                continue
            array = np.array(given)
            length, data = c_size_t(array.nbytes), c_void_p(array.ctypes.data)
            if isinstance(given, np.ndarray):
                flags = c_uint64(COPY_HOST_MEMORY)
                memory = create("clCreateBuffer", self.context, flags, length, data)
                buffers[index] = memory, array
                length, data = c_size_t(8), byref(memory)
            call("clSetKernelArg", kernel, index, length, data)
        ranges = sizes(offset), sizes(size), sizes(local)
        call("clEnqueueNDRangeKernel", self.queue, kernel, len(size), *ranges, 0, None, None)
        for memory, array in buffers.values():
            place = c_size_t(0), c_size_t(array.nbytes), c_void_p(array.ctypes.data)
            call("clEnqueueReadBuffer", self.queue, memory, 1, *place, 0, None, None)
        return [array for _, array in buffers.values()]
