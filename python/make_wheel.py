"""Packs a built vkkc, and the module for one interpreter, as a wheel. `./dev wheel` calls this."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from wheel_backend import PROJECT, RELEASE, ROOT, metadata

# The C library of the toolchain in env/build.yml.
PLATFORM = "manylinux_2_34_x86_64"
INTERPRETER_TAG = "import sys; print('cp{0}{1}-cp{0}{1}'.format(*sys.version_info) + sys.abiflags)"


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


def install_module(python: str, toolchain: Path, build: Path, contents: Path) -> None:
    settings = {
        "CMAKE_BUILD_TYPE": "Release",
        "CMAKE_CXX_COMPILER": "clang++",
        "CMAKE_LINKER_TYPE": "LLD",
        "CMAKE_PREFIX_PATH": f"{toolchain};{sys.prefix}",
        "Python_EXECUTABLE": python,
        "nanobind_DIR": output_of(sys.executable, "-m", "nanobind", "--cmake_dir"),
    }
    flags = [f"-D{name}={value}" for name, value in settings.items()]
    run("cmake", "-S", ROOT / "python", "-B", build, "-G", "Ninja", "--log-level=WARNING", *flags)
    run("cmake", "--build", build)
    run("cmake", "--install", build, "--strip", "--prefix", contents)


def output_of(*command: str) -> str:
    return subprocess.check_output(command, text=True).strip()


def remove_links(toolchain: Path) -> None:
    """A wheel holds none. A library stays under the name by which programs ask for it."""
    (toolchain / "bin/vkkcc").unlink()
    for link in [path for path in toolchain.rglob("*") if path.is_symlink()]:
        link.resolve(strict=True).replace(link)


def shrink(toolchain: Path) -> None:
    """PyPI takes no file above 100 MB."""
    run("llvm-strip", "--strip-debug", *(toolchain / "lib/vkkc/lib").iterdir())
    shutil.rmtree(toolchain / "lib/vkkc/precompiled/c++23")


def describe(contents: Path, toolchain: Path, tag: str) -> None:
    folder = contents / f"{RELEASE}.dist-info"
    documents = toolchain / "share/doc/vkkc"
    shutil.copytree(documents / "licenses", folder / "licenses/licenses")
    for name in ("LICENSE", "NOTICE"):
        shutil.copy(documents / name, folder / "licenses")
    shutil.rmtree(toolchain / "share")
    (folder / "METADATA").write_text(metadata())
    (folder / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: vkkc\nRoot-Is-Purelib: false\nTag: {tag}\n"
    )
    scripts = "".join(f"{name} = {entry}\n" for name, entry in PROJECT["scripts"].items())
    (folder / "entry_points.txt").write_text(f"[console_scripts]\n{scripts}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev wheel", description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a built CMake folder")
    parser.add_argument("--python", default=sys.executable, help="the interpreter to build for")
    parser.add_argument("--folder", type=Path, help="default: packages in the build folder")
    options = parser.parse_args()
    python = shutil.which(options.python) or parser.error(f"there is no program {options.python}")
    folder = options.folder or options.build / "packages"
    folder.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as scratch:
        contents = Path(scratch) / "contents"
        toolchain = contents / "vkk/toolchain"
        run("cmake", "--install", options.build, "--strip", "--prefix", toolchain)
        install_module(str(Path(python).absolute()), toolchain, Path(scratch) / "module", contents)
        remove_links(toolchain)
        shrink(toolchain)
        describe(contents, toolchain, f"{output_of(python, '-c', INTERPRETER_TAG)}-{PLATFORM}")
        run(sys.executable, "-m", "wheel", "pack", contents, "--dest-dir", folder)


if __name__ == "__main__":
    main()
