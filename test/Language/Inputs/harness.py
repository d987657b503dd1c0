"""Builds a test's kernels for host mode and for the device, and launches them on NumPy arrays.

A script that uses this takes:
    [--only host|device] [--flags=FLAGS] [--device-flags=FLAGS] [-isystem FOLDER]
    SOURCE SCRATCH HOST_COMPILER...
VKK_BACKEND chooses the device's back end.
"""

import argparse
import functools
import json
import os
import re
import shlex
import subprocess
from pathlib import Path
from types import SimpleNamespace

import numpy as np

INPUTS = Path(__file__).resolve().parent
BACKEND = os.environ.get("VKK_BACKEND", "vulkan")


class FaultError(Exception):
    pass


def execute(command, environment=None):
    command = [str(word) for word in command]
    done = subprocess.run(
        command, capture_output=True, text=True, env=os.environ | (environment or {}), check=False
    )
    if done.returncode == 3:
        raise FaultError(done.stderr)
    assert done.returncode == 0, (
        f"{' '.join(command)}: {done.returncode}\n{done.stdout}{done.stderr}"
    )
    return done.stdout


def sizes(value):
    return [value] if isinstance(value, int) else list(value)


@functools.cache
def has_only_lavapipe():
    listing = execute(["vkkc-run", "--list-devices", "--backend", BACKEND])
    return all("llvmpipe" in name for name in re.findall(r"^\d+: (.*)", listing, re.MULTILINE))


class Program:
    def heeds_subgroup_size(self):
        return isinstance(self, HostProgram) or has_only_lavapipe()

    def fault(self, message, *launch, **arguments):
        """Checks that the launch faults, with a message that matches."""
        try:
            self.run(*launch, **arguments)
        except FaultError as fault:
            assert re.search(message, str(fault)), f"expected {message}, got {fault}"
        else:
            raise AssertionError(f"no fault in {launch} with {arguments}")


class HostProgram(Program):
    def __init__(self, source, folder, compiler, flags):
        text = source.read_text()
        declaration = r"vkk::kernel\b.*?\]\](?:\s*\[\[.*?\]\])*\s*void\s+(\w+)"
        kernels = {name: name for name in re.findall(declaration, text)}
        for name, template in re.findall(r"^VKK_EXPORT\((\w+),\s*(\w+)", text, re.MULTILINE):
            kernels.pop(template, None)
            kernels[name] = f"vkk_export_{name}"
        main = [f'#include "{source}"', '#include "host_runner.h"', "int main(int, char** argv) {"]
        for name, function in kernels.items():
            main.append(f'if (!std::strcmp(argv[1], "{name}"))')
            main.append(f"  return host_runner::run({function}, argv + 2);")
        (folder / "main.cpp").write_text("\n".join([*main, "return 2; }\n"]))
        self.folder = folder
        self.kernels = list(kernels)
        flags = ["-DVKK_CHECK_BOUNDS" if flag == "--check=bounds" else flag for flag in flags]
        options = ["-std=c++20", "-Wall", "-Wextra", "-Werror", "-ffp-contract=off", *flags]
        options += ["-I", INPUTS, "-I", INPUTS.parents[2] / "include"]
        execute([*compiler, *options, folder / "main.cpp", "-o", folder / "main"])

    def run(self, kernel, global_size, local_size=0, subgroup_size=8, /, **arguments):
        command = [self.folder / "main", kernel]
        for given in global_size, local_size:
            command += [*sizes(given), 1, 1][:3]
        command.append(subgroup_size)
        results = {}
        for name, value in arguments.items():
            if isinstance(value, np.ndarray):
                (self.folder / name).write_bytes(value.tobytes("A"))
                command += [self.folder / name, *value.shape]
                results[name] = value
            else:
                command.append(value)
        printed = execute(command)
        for name, value in results.items():
            flat = np.fromfile(self.folder / name, value.dtype)
            results[name] = flat.reshape(value.shape, order="F" if np.isfortran(value) else "C")
        return SimpleNamespace(printed=printed, **results)


class DeviceProgram(Program):
    def __init__(self, source, folder, flags):
        self.folder = folder
        target = ["--target=opencl"] if BACKEND == "opencl" else []
        execute(["vkkc", source, "-o", folder / "bundle", *flags, *target])
        manifest = json.loads((folder / "bundle/manifest.json").read_text())
        self.kernels = [kernel["name"] for kernel in manifest["kernels"]]

    def run(self, kernel, global_size, local_size=0, subgroup_size=8, /, **arguments):
        """Only lavapipe heeds `subgroup_size`; kernels that depend on it report the real one."""
        command = ["vkkc-run", self.folder / "bundle", kernel, "--backend", BACKEND]
        command += ["--global", ",".join(map(str, sizes(global_size)))]
        if local_size:
            command += ["--local", ",".join(map(str, sizes(local_size)))]
        saved = {}
        for name, value in arguments.items():
            if isinstance(value, np.ndarray):
                np.save(self.folder / f"{name}.npy", value)
                saved[name] = self.folder / f"{name}.out.npy"
                command += [f"{name}={self.folder / name}.npy", "--save", f"{name}={saved[name]}"]
            else:
                command.append(f"{name}={value}")
        printed = execute(command, {"LP_NATIVE_VECTOR_WIDTH": str(32 * subgroup_size)})
        return SimpleNamespace(printed=printed, **{k: np.load(path) for k, path in saved.items()})


def programs(*flags, needs_host=BACKEND == "vulkan"):
    """Yields the source built for the host, and then for the device.

    A test's run on OpenCL does not repeat the host's part, unless it `needs_host`.
    """
    parser = argparse.ArgumentParser()
    parser.add_argument("--only", choices=["host", "device"])
    parser.add_argument("--flags", default="", help="for both compilers")
    parser.add_argument("--device-flags", default="", help="for vkkc alone")
    parser.add_argument("-isystem", help="a library's headers")
    parser.add_argument("source", type=Path)
    parser.add_argument("scratch", type=Path)
    parser.add_argument("compiler", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    flags = [*flags, *shlex.split(options.flags)]
    flags += ["-isystem", options.isystem] if options.isystem else []
    options.scratch.mkdir(parents=True, exist_ok=True)
    source = options.source.resolve()
    if options.only != "device" and needs_host:
        print("on the host", *flags, flush=True)
        yield HostProgram(source, options.scratch, options.compiler, flags)
    if options.only != "host":
        flags += shlex.split(options.device_flags)
        print("on the device", *flags, flush=True)
        yield DeviceProgram(source, options.scratch, flags)


def ints(values):
    return np.array(values, np.int32)


def zeros(*shape, dtype=np.int32):
    return np.zeros(shape, dtype)


def expect(actual, expected, what=""):
    np.testing.assert_array_equal(actual, expected, err_msg=str(what))
