"""Runs vkkc, and keeps the bundles that it makes."""

import contextlib
import functools
import hashlib
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

from . import _runtime
from ._errors import CompileError, CompileWarning, Error, warn

PACKAGE = Path(__file__).parent
TOOLCHAIN = PACKAGE / "toolchain"
LANGUAGES = {"c++": "c++", "cpp": "c++", "c": "c", "cuda": "cuda", "hip": "hip"}
LANGUAGES |= {"opencl": "cl", "cl": "cl"}
_SUFFIXES = (".cpp", ".cc", ".cxx", ".c", ".cu", ".hip", ".cl", ".h", ".hpp", ".cuh")

Source = str | os.PathLike[str]
"""A path, or the text itself."""
Defines = Mapping[str, object]


def is_path(source: Source) -> bool:
    return not isinstance(source, str) or ("\n" not in source and source.endswith(_SUFFIXES))


def as_numbered_text(source: Source) -> str:
    return '#line 1 "<source>"\n' + str(source).removeprefix("\ufeff")


def _hash_of(contents: bytes) -> str:
    return hashlib.sha256(contents).hexdigest()[:32]


def flag_list(flags: str | Sequence[str], defines: Defines | None) -> list[str]:
    words = shlex.split(flags) if isinstance(flags, str) else list(map(os.fspath, flags))
    return words + _define_flags(defines)


def _define_flags(defines: Defines | None) -> list[str]:
    def flag(name: str, value: object) -> str:
        if value is None:
            return f"-D{name}"
        text = str(int(value) if isinstance(value, bool) else value)
        if "\n" in name + text:
            raise ValueError(f"the macro {name!r} has a line break, at which it would end")
        return f"-D{name}={text}"

    return [flag(name, value) for name, value in (defines or {}).items()]


def target_flags(device: _runtime.DeviceInfo) -> list[str]:
    """Nothing, if the default target suits the device."""
    return [] if "vulkan1.2" in device.targets else [f"--target={device.targets[-1]}"]


def own_flags(device: _runtime.DeviceInfo) -> list[str]:
    """For a kernel that runs on no other device, and so compiles sooner without fallbacks."""
    widths = {"shaderInt64", "storageBuffer8BitAccess", "storageBuffer16BitAccess"}
    return target_flags(device) + (["--no-fallbacks"] if widths <= set(device.features) else [])


def _cache_folder() -> Path | None:
    """Beside the runtime's own, which docs/runtime.md describes."""
    folder = os.environ.get("VKK_CACHE_DIR")
    if folder is None:
        folder = os.path.join(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "vkk")
    return Path(f"{folder.rstrip('/')}/bundles").absolute() if folder else None


def _file_for(source: Source, scratch: Path) -> str:
    if is_path(source):
        # Otherwise a name such as -x.cpp or @x.cpp would be read as a flag.
        path = os.fspath(source)
        return os.path.join(".", path) if path.startswith(("-", "@")) else path
    text = as_numbered_text(source).encode()
    file = scratch / f"{_hash_of(text)}.cpp"
    file.write_bytes(text)
    if cache := _cache_folder():
        # A source's path is part of vkkc's key. If the cache cannot be written, vkkc says so.
        with contextlib.suppress(OSError):
            (texts := cache.with_name("texts")).mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=texts) as beside:
                file = Path(shutil.copy(file, beside)).replace(texts / file.name)
    return os.fspath(file)


def _run_compiler(sources: Sequence[Source], flags: Sequence[str], scratch: Path) -> Path:
    paths = [_file_for(source, scratch) for source in sources]
    if not all(map(is_path, sources)):
        flags = [*flags, "-idirafter", "."]  # A text has no folder of its own for its headers.
    bundle = scratch / "kernels.vkk"
    done = subprocess.run(
        [TOOLCHAIN / "bin/vkkc", *flags, *paths, "-o", bundle],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    printed = done.stdout.rstrip()
    if done.returncode != 0:
        raise CompileError(printed or f"vkkc ended with status {done.returncode}")
    if printed:
        warn(CompileWarning(printed))
    return bundle


def compile_sources(sources: Sequence[Source], flags: Sequence[str]) -> _runtime.Bundle:
    """vkkc's own cache parses the sources each time, and so sees a change to any header."""
    if cache := _cache_folder():
        flags = [*flags, "--cache-dir", os.fspath(cache)]
    with tempfile.TemporaryDirectory(prefix="vkk-") as scratch:
        return _runtime.Bundle.load(os.fspath(_run_compiler(sources, flags, Path(scratch))))


@functools.cache
def _toolchain_identity() -> str:
    compiler = (TOOLCHAIN / "bin/vkkc").resolve()
    resources = compiler.parent.parent / "lib/vkkc"
    parts = [compiler, resources / "device-library.bc", resources / "precompiled/c++20/arrays.pch"]
    stamps = [(status.st_size, status.st_mtime_ns) for status in map(os.stat, parts)]
    return f"{stamps}{(PACKAGE / 'ufuncs.h').read_text()}"


def compile_self_contained(text: str, flags: Sequence[str]) -> _runtime.Bundle:
    """For a text with no headers but the package's, which can be looked up without a parse."""
    cache = _cache_folder()
    if cache is None:
        return compile_sources([text], flags)
    entry = cache / _hash_of(repr((text, flags, _toolchain_identity())).encode())
    try:
        return _runtime.Bundle.load(os.fspath(entry))
    except Error:
        pass  # It is absent or damaged.
    with tempfile.TemporaryDirectory(prefix="vkk-") as scratch:
        made = _run_compiler([text], flags, Path(scratch))
        try:
            # A reader that meets half an entry finds a wrong hash, and compiles for itself.
            shutil.copytree(made, entry, dirs_exist_ok=True)
        except OSError as problem:
            warn(CompileWarning(f"the bundle is not cached: {problem}"))
        return _runtime.Bundle.load(os.fspath(made))
