"""Builds generated statements for a device or for host mode, and launches them there.

A launch gives the target's whole buffer, or the message of a refusal or a fault.
"""

import ctypes
import shlex
import subprocess
from pathlib import Path

import numpy as np
import vkk

INPUTS = Path(__file__).resolve().parent


class DeviceRunner:
    def __init__(self, backend, flags):
        self.backend = backend
        self.flags = flags + ["--target=opencl"] * (backend == "opencl")
        self.device = None

    def build(self, source, _statements):
        subprocess.run(["vkkc", source, "-o", source.with_suffix(".vkk"), *self.flags], check=True)

    def load(self, source):
        self.device = self.device or vkk.Device(backend=self.backend)
        self.name = self.device.name
        self.bundle = vkk.Bundle(source.with_suffix(".vkk"))

    def launch(self, name, is_alone, windows, buffers, k):
        uploaded = {buffer: self.device.upload(values) for buffer, values in buffers.items()}
        arguments = {array: window.of(uploaded) for array, window in windows.items()} | {"k": k}
        try:
            kernel = self.bundle.kernel(name + "_alone" * is_alone)
            kernel.launch(self.device, 1 if is_alone else (), arguments)
            self.device.wait()
        except vkk.Error as error:
            return str(error)
        return uploaded["out"].download()


class HostRunner:
    name = "host mode"

    def __init__(self, compiler, flags):
        self.command = [*shlex.split(compiler), "-std=c++20", "-shared", "-fPIC", *flags]
        self.command += ["-I", INPUTS, "-I", INPUTS.parents[2] / "include"]

    def build(self, source, statements):
        entries = source.with_suffix(".host.cpp")
        lines = [f'#include "{source.name}"', '#include "host_entry.h"']
        entries.write_text("\n".join(lines + [f"HOST_ENTRY({each.name})" for each in statements]))
        subprocess.run([*self.command, entries, "-o", source.with_suffix(".so")], check=True)

    def load(self, source):
        self.library = ctypes.CDLL(source.with_suffix(".so").resolve())

    def launch(self, name, is_alone, windows, buffers, k):
        copies = {buffer: values.copy() for buffer, values in buffers.items()}
        words = []
        for array in (window.of(copies) for window in windows.values()):
            words += [array.ctypes.data, *array.shape, *np.array(array.strides) // array.itemsize]
        entry = getattr(self.library, f"launch_{name}")
        entry.restype = ctypes.c_char_p
        fault = entry(is_alone, (ctypes.c_int64 * (len(words) + 1))(*words, k))
        return fault.decode() if fault else copies["out"]
