"""Configures lit for test/. `./dev test` sets up the tools and drivers that this expects."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

import lit.formats

config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

root = Path(__file__).resolve().parent
build = Path(lit_config.params.get("build", root / "build")).resolve()

config.name = "vkkc"
config.test_format = lit.formats.ShTest()
config.suffixes = [".cpp", ".cu", ".hip", ".cl", ".ll", ".test"]
# Inputs holds the files that tests read; Unit holds Catch2 sources, which a .test file runs.
config.excludes = ["Inputs", "Unit"]
config.test_source_root = str(root)
config.test_exec_root = str(build / "lit")

for_drivers = ("VK_", "OCL_", "POCL_", "LP_", "GALLIUM_")
inherited = (*for_drivers, "VKK_", "PYTHON", "ASAN_", "UBSAN_", "PIP_", "SSL_")
for name, value in os.environ.items():
    if name.startswith(inherited) or name == "HOME":
        config.environment[name] = value
config.environment["PYTHONPATH"] = str(build / "python")
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), os.environ["PATH"]])
# The runtime then loads the validation layer, checks synchronization, and fails on any message.
config.environment.setdefault("VKK_VALIDATE", "1")
config.environment.setdefault("VKK_CACHE_DIR", "")
config.environment["VKKC_VERIFY_EACH"] = "1"

programs = {"gxx": "g++", "clang": "clang++", "opencl": "llvm-spirv-19", "spirv-tools": "spirv-dis"}
for feature, program in programs.items():
    if shutil.which(program):
        config.available_features.add(feature)

# `./dev test --all` installs this environment last.
if (root / ".env/portability/installed.yml").is_file():
    config.available_features.add("portability")

# vkkcc needs a compiler for the host, and the environment has one.
if not shutil.which("g++"):
    config.environment["NVCC_CCBIN"] = "clang++"

pytest = "%python -m pytest -q -p no:cacheprovider -W error --basetemp=%t --rootdir=%S/Inputs"

config.substitutions += [
    # Python's debugging allocator notices native code that calls it without the GIL.
    ("%{pytest}", f"env PYTHONDONTWRITEBYTECODE=1 PYTHONMALLOC=debug {pytest}"),
    ("%cxx", f"clang++ -Wl,-rpath,{sys.prefix}/lib" if shutil.which("clang++") else "g++"),
    ("%python", sys.executable),
    ("%root", str(root)),
    ("%build", str(build)),
    # Where GLM, Eigen, xxHash and MPFR are.
    ("%prefix", lit_config.params.get("prefix", sys.prefix)),
]
