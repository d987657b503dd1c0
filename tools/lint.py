"""Runs clang-format, clang-tidy, ruff and mypy over the repository. `./dev lint` calls this."""

import argparse
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from linting.flags import SOURCE_SUFFIXES
from linting.tidy import tidy

ROOT = Path(__file__).resolve().parent.parent
STANDARD_HEADERS = ("lib/DeviceLibrary/include", "include/cuda")


def project_files(paths: Sequence[Path]) -> list[Path]:
    """Lists what git tracks or would track under `paths`."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--"]
    listing = subprocess.run(
        [*command, *(path.resolve() for path in paths)], cwd=ROOT, stdout=subprocess.PIPE, text=True
    )
    if listing.returncode != 0:
        sys.exit("lint: git could not list the files to check")
    files = {ROOT / name for name in listing.stdout.split("\0")}
    return sorted(file for file in files if file.is_file())


def is_c_family(file: Path) -> bool:
    # Some headers stand for standard ones, whose names have no suffix.
    if not file.suffix and not file.name.startswith("."):
        return any(file.is_relative_to(ROOT / folder) for folder in STANDARD_HEADERS)
    return file.suffix in (*SOURCE_SUFFIXES, ".h", ".hpp", ".cuh")


def passes(command: Sequence[str | Path], files: Sequence[Path]) -> bool:
    return not files or subprocess.run([*command, *files], cwd=ROOT).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a built CMake folder")
    parser.add_argument("--fix", action="store_true", help="reformat, and apply ruff's fixes")
    parser.add_argument("-j", "--jobs", type=int, help="default: one for each processor")
    parser.add_argument("paths", nargs="*", type=Path, help="default: the whole repository")
    options = parser.parse_args()

    build = options.build.resolve()
    if not (build / "compile_commands.json").is_file():
        parser.error(f"{build} has no compile_commands.json; run `./dev build` first")
    for path in options.paths:
        if not path.exists():
            parser.error(f"{path} does not exist")

    files = project_files(options.paths)
    c_family = [file for file in files if is_c_family(file)]
    python = [file for file in files if file.suffix == ".py"]
    typed = [file for file in python if not file.is_relative_to(ROOT / "test")]
    # mypy cannot import a file named like lit.cfg.py, so each of those is checked alone.
    scripts = [file for file in typed if "." in file.stem]
    modules = [file for file in typed if file not in scripts]
    mypy: list[str | Path] = ["mypy", "--no-error-summary", "--cache-dir", build / "lint/mypy"]

    fix = options.fix
    format_flags = ["-i"] if fix else ["--dry-run", "--Werror"]
    results = {
        "clang-format": passes(["clang-format", *format_flags], c_family),
        "ruff format": passes(["ruff", "format", "--quiet", *([] if fix else ["--diff"])], python),
        "ruff check": passes(["ruff", "check", "--quiet", *(["--fix"] if fix else [])], python),
        "mypy": all([passes(mypy, modules), *(passes(mypy, [script]) for script in scripts)]),
        "clang-tidy": tidy(ROOT, build, c_family, options.jobs),
    }
    failed = [tool for tool, passed in results.items() if not passed]
    if failed:
        print(f"lint: failed: {', '.join(failed)}", file=sys.stderr)
        return 1
    print(f"lint: {len(c_family)} C and C++ files and {len(python)} Python files are clean")
    return 0


if __name__ == "__main__":
    sys.exit(main())
