"""Works out how to compile each file, since CMake builds neither kernels nor lit tests."""

import json
import re
import shlex
import sys
from pathlib import Path

SOURCE_SUFFIXES = (".c", ".cpp", ".cu", ".hip", ".cl")
HOST_PROGRAM = re.compile(r"\bmain\(|vkk/(host|runtime)|catch2/|<dlfcn\.h>")
# vkkc has these, and Clang's own target for SPIR-V does not.
BEYOND_SPIRV = re.compile(r"\b(thread_local|__int128)\b|<boost/")
RUN_LINE_FLAG = re.compile(r"(?<=\s)(?:-std=|-D ?|-I ?|-isystem ?)[^\s|;]+")


class Flags:
    def __init__(self, root: Path, build: Path) -> None:
        self._root = root
        self._build = build
        entries = json.loads((build / "compile_commands.json").read_text())
        # vkkc_add_bundle lists kernels in host mode, but they are checked as a device sees them.
        entries = [entry for entry in entries if "_for_editors.dir/" not in entry["command"]]
        self._commands = {Path(entry["file"]): str(entry["command"]) for entry in entries}
        self._unity_files = {
            Path(member): unit
            for unit in self._commands
            if unit.parent.name == "Unity"
            for member in re.findall(r'#include "(.*)"', unit.read_text())
        }

    def translation_unit(self, source: Path) -> Path:
        """A unity build compiles a source only as part of a generated file."""
        return self._unity_files.get(source, source)

    def of(self, file: Path) -> list[str]:
        """Gives the compiler's arguments, without input and output."""
        if file in self._commands:
            arguments = shlex.split(self._commands[file])[1:]
            return arguments[: arguments.index("-o")]

        text = file.read_text(errors="replace")
        if dialect := self._dialect_flags(file):
            return dialect + self._run_line_flags(file, text)
        suffix = "" if file.suffix in (".c", ".cpp") else "-header"
        language = ["-xc", "-std=c11"] if file.suffix == ".c" else [f"-xc++{suffix}", "-std=c++20"]
        flags = [*language, f"-I{self._root}/include", "-Wno-unknown-attributes"]
        if self._is_device_code(file, text):
            flags += self._device_flags()
        # In a main file #include_next searches from the start, and so finds only that file again.
        if "#include_next" in text:
            flags += ["-include", file.as_posix().rpartition("/overrides/")[2]]
        # The environment's own packages: GLM, Eigen, xxHash, MPFR, LLVM.
        flags += ["-idirafter", f"{sys.prefix}/include"]
        return flags + self._run_line_flags(file, text)

    def _dialect_flags(self, file: Path) -> list[str]:
        """For OpenCL C, and for the host side of CUDA and HIP, which also parses the kernels."""
        cuda = self._root / "include/cuda"
        opencl = self._root / "lib/DeviceLibrary/include/opencl"
        if file.suffix == ".cl" or file == opencl / "predefined.h":
            return ["-xcl", "-cl-std=CL2.0", "--target=spir64", "-Wno-pragma-once-outside-header"]
        ours = [f"-I{cuda}", f"-I{self._root}/include"]
        if file.is_relative_to(opencl):
            return ["-xc++-header", "-std=c++20", f"-I{opencl}", *ours, *self._device_flags()]
        is_header_of_tests = file.suffix == ".h" and file.is_relative_to(self._root / "test/Cuda")
        if not (file.suffix in (".cu", ".hip") or file.is_relative_to(cuda) or is_header_of_tests):
            return []
        language = ["-xhip", "-std=gnu++17", "--cuda-host-only", "-nogpuinc", "-nogpulib"]
        language += ["-fdeclspec", "-Xclang=-fcuda-allow-variadic-functions", "-D__VKKC__"]
        language += ["-Wno-pragma-once-outside-header", "-Wno-c++11-narrowing"]
        macros = [] if file.suffix == ".hip" else ["-U__HIPCC__", "-D__CUDACC__"]
        return [*language, *macros, *ours, "-include", "cuda_runtime.h"]

    def _is_device_code(self, file: Path, text: str) -> bool:
        if file.is_relative_to(self._root / "lib/DeviceLibrary") or "device_builtins" in file.name:
            return True
        if file.is_relative_to(self._root / "test") and BEYOND_SPIRV.search(text):
            return False
        return file.suffix == ".cpp" and not HOST_PROGRAM.search(text)

    def _device_flags(self) -> list[str]:
        """What vkkc gives Clang. A build without the compiler has none, and uses host mode."""
        table = self._build / "lib/Frontend/DeviceFlags.inc"
        if not table.is_file():
            return []
        flags = [f"-Xclang={flag}" for flag in re.findall(r'"(.*)"', table.read_text())]
        # The standard goes through the driver, where a test's own can replace it.
        flags = [flag for flag in flags if not flag.startswith("-Xclang=-std=")]
        headers = self._build / "lib/vkkc/include"
        folders = [f"-isystem{headers / name}" for name in ("overrides", "libcxx", "clang", "libc")]
        # Only vkkc's own front end lets this target have thread-local variables.
        return ["--target=spirv64", "-nostdinc", "-Dthread_local=", *flags, *folders]

    def _run_line_flags(self, file: Path, text: str) -> list[str]:
        """Takes the standard, macros and include paths from the first command that reads %s."""
        script = "\n".join(re.findall(r"// RUN:(.*)", text)).replace("\\\n", " ")
        command = next((line for line in script.splitlines() if "%s" in line), "")
        flags = " ".join(RUN_LINE_FLAG.findall(command))
        words = [word.strip("'\"") for word in flags.split()]
        places = {"%S": file.parent, "%root": self._root, "%prefix": sys.prefix}
        for name, place in places.items():
            words = [word.replace(name, str(place)) for word in words]
        return words
