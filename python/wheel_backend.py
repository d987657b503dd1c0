"""Lets pip build the package (PEP 517). `./dev` gets the toolchain, which is not on PyPI."""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROJECT: dict[str, Any] = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
RELEASE = f"{PROJECT['name']}-{PROJECT['version']}"


def metadata() -> str:
    fields = [
        ("Metadata-Version", "2.4"),
        ("Name", PROJECT["name"]),
        ("Version", PROJECT["version"]),
        ("Summary", PROJECT["description"]),
        ("License-Expression", PROJECT["license"]),
        ("Requires-Python", PROJECT["requires-python"]),
        *(("Requires-Dist", each) for each in PROJECT["dependencies"]),
    ]
    return "".join(f"{name}: {value}\n" for name, value in fields)


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # pip isolates this interpreter through the path, which must not reach the toolchain's Python.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    with tempfile.TemporaryDirectory() as folder:
        command = [str(ROOT / "dev"), "wheel", "--python", sys.executable, "--folder", folder]
        subprocess.run(command, env=environment, check=True)
        (wheel,) = Path(folder).iterdir()
        shutil.move(wheel, Path(wheel_directory) / wheel.name)
    return wheel.name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    archive = Path(sdist_directory).resolve() / f"{RELEASE}.tar.gz"
    with tempfile.TemporaryDirectory() as folder:
        (description := Path(folder) / "PKG-INFO").write_text(metadata())
        options = [f"--prefix={RELEASE}/", f"--add-file={description}", f"--output={archive}"]
        subprocess.run(["git", "archive", *options, "HEAD"], cwd=ROOT, check=True)
    return archive.name
