"""Runs the array kernels of a C++ file on NumPy arrays: on Vulkan, on OpenCL or in host mode.

A script that uses it takes `SOURCE FOLDER [--host COMPILER] [FLAG...]`. Without `--host`,
VKK_BACKEND chooses the back end, as `ALSO-ON-OPENCL:` arranges.

    kernels = Kernels.from_command_line()
    kernels.check("twice", {"out": 2 * a}, a=a)
    kernels.refuses("twice", "do not broadcast", a=a, out=np.zeros(99, a.dtype))

Each launch gives a `strided` parameter another seeded layout: transposed, reversed, with gaps.
"""

import argparse
import ctypes
import os
import re
import shlex
import struct
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import vkk

INPUTS = Path(__file__).resolve().parent


class Refusal(Exception):
    """The runtime refused a launch, or the kernel faulted."""


def read_signatures(text):
    """Gives each kernel's parameters, as {name: declaration}."""
    signatures = {}
    pattern = r"\[\[vkk::(?:array_)?kernel[^\]]*\]\]\s*void\s+(\w+)\(([^)]*)\)"
    for name, parameters in re.findall(pattern, text):
        signatures[name], depth = {}, 0
        declaration = ""
        for letter in parameters + ",":
            depth += (letter == "<") - (letter == ">")
            if letter == "," and depth == 0:
                signatures[name][declaration.split()[-1]] = declaration.strip()
                declaration = ""
            else:
                declaration += letter
    return signatures


class Placed:
    """An array's values inside a buffer, in the layout that a parameter's declaration allows."""

    def __init__(self, values, declaration, random):
        is_strided = "strided" in declaration
        self.is_transposed = "column_major" in declaration or (is_strided and random.random() < 0.5)
        dense = values.T if self.is_transposed else values
        steps = random.choice([1, 1, 2, -1, -3] if is_strided else [1], dense.ndim).tolist()
        self.key = tuple(slice(None, None, step) for step in steps)
        self.buffer = np.ones(np.multiply(dense.shape, np.abs(steps)), values.dtype)
        self.within(self.buffer)[...] = values

    def within(self, buffer):
        return buffer[self.key].T if self.is_transposed else buffer[self.key]


class OnDevice:
    def __init__(self, source, folder, flags):
        backend = os.environ.get("VKK_BACKEND", "vulkan")
        bundle = folder / f"{source.stem}.vkk"
        target = ["--target=opencl"] * (backend == "opencl")
        subprocess.run(["vkkc", source, "-o", bundle, *target, *flags], check=True)
        self.device, self.bundle = vkk.Device(backend=backend), vkk.Bundle(bundle)

    def launch(self, name, is_array_kernel, arguments):
        placed = {key: each for key, each in arguments.items() if isinstance(each, Placed)}
        buffers = {key: self.device.upload(each.buffer, "C") for key, each in placed.items()}
        views = {key: each.within(buffers[key]) for key, each in placed.items()}
        try:
            size = () if is_array_kernel else 1
            self.bundle.kernel(name).launch(self.device, size, arguments | views)
            self.device.wait()
        except vkk.Error as error:
            raise Refusal(str(error)) from None
        for key, each in placed.items():
            each.buffer = buffers[key].download()


class OnHost:
    def __init__(self, source, folder, flags, compiler, names):
        entries, library = folder / f"{source.stem}.host.cpp", folder / f"{source.stem}.so"
        lines = [f'#include "{source}"', '#include "host_entry.h"']
        entries.write_text("\n".join(lines + [f"HOST_ENTRY({name})" for name in names]) + "\n")
        command = [*shlex.split(compiler), "-std=c++20", "-shared", "-fPIC", *flags]
        command += ["-I", INPUTS, "-I", INPUTS.parents[2] / "include"]
        subprocess.run([*command, entries, "-o", library], check=True)
        self.library = ctypes.CDLL(library)

    def launch(self, name, is_array_kernel, arguments):
        words = []
        for each in arguments.values():
            if isinstance(each, Placed):
                array = each.within(each.buffer)
                words += [array.ctypes.data, *array.shape]
                words += [stride // array.itemsize for stride in array.strides]
            elif isinstance(each, float):
                words += struct.unpack("q", struct.pack("d", each))
            else:
                words.append(each)
        entry = getattr(self.library, f"launch_{name}")
        entry.restype = ctypes.c_char_p
        if fault := entry(not is_array_kernel, (ctypes.c_int64 * len(words))(*words)):
            raise Refusal(fault.decode())


class Kernels:
    """A `[[vkk::kernel]]` among them runs as one invocation."""

    def __init__(self, source, folder, flags=(), host_compiler=None):
        source, folder = Path(source).resolve(), Path(folder).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        text = source.read_text()
        self.signatures = read_signatures(text)
        self.array_kernels = re.findall(r"vkk::array_kernel[^\]]*\]\]\s*void\s+(\w+)", text)
        self.random = np.random.default_rng(0)
        self.is_host = host_compiler is not None
        if self.is_host:
            self.target = OnHost(source, folder, flags, host_compiler, self.signatures)
        else:
            self.target = OnDevice(source, folder, flags)

    @classmethod
    def from_command_line(cls):
        parser = argparse.ArgumentParser(allow_abbrev=False)
        parser.add_argument("source")
        parser.add_argument("folder")
        parser.add_argument("--host", metavar="COMPILER")
        options, flags = parser.parse_known_args()
        return cls(options.source, options.folder, flags, options.host)

    def run(self, kernel, /, **given):
        """Gives each array argument as the kernel left it. The caller's arrays do not change."""
        assert given.keys() == self.signatures[kernel].keys(), (kernel, list(given))
        arguments = {}
        for name, declaration in self.signatures[kernel].items():
            if "view<" in declaration:
                arguments[name] = Placed(given[name], declaration, self.random)
            else:
                is_real = re.search(r"\b(float|double)\b", declaration)
                arguments[name] = float(given[name]) if is_real else int(given[name])
        self.target.launch(kernel, kernel in self.array_kernels, arguments)
        results = {}
        for name, each in arguments.items():
            if isinstance(each, Placed):
                results[name] = each.within(each.buffer).copy()
                each.within(each.buffer)[...] = 1
                assert (each.buffer == 1).all(), f"{kernel} wrote between the elements of {name}"
        return SimpleNamespace(**results)

    def check(self, kernel, expected, /, rtol=0.0, atol=0.0, **given):
        """An expected array that is not given starts with other values, in its shape and type."""
        expected = {name: np.atleast_1d(values) for name, values in expected.items()}
        blanks = {name: (values == 0).astype(values.dtype) for name, values in expected.items()}
        results = self.run(kernel, **(blanks | given))
        shown = {name: getattr(each, "shape", None) or each for name, each in given.items()}
        for name, values in expected.items():
            actual, message = getattr(results, name), f"'{name}' of {kernel}, given {shown}"
            assert actual.shape == values.shape, message
            if rtol or atol:
                np.testing.assert_allclose(actual, values, rtol, atol, err_msg=message)
            else:
                np.testing.assert_array_equal(actual, values, message)

    def refuses(self, kernel, message, /, **given):
        """The launch must be refused, or fault, with a match for the pattern `message`."""
        try:
            self.run(kernel, **given)
        except Refusal as refusal:
            assert re.search(message, str(refusal)), f"{kernel}: {refusal}"
        else:
            raise AssertionError(f"{kernel} ran, but should have failed with '{message}'")
