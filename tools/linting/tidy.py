"""Runs clang-tidy on the files that have changed, or whose headers have, since they last passed."""

import hashlib
import json
import os
import re
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from linting.flags import SOURCE_SUFFIXES, Flags

# A test that is not valid C++ on purpose says so, with its reason, in a comment of this form.
ILL_FORMED = re.compile(r"^// ILL-FORMED: \S", re.MULTILINE)


@dataclass
class Outcome:
    passed: bool
    files_read: set[Path]


class CachedTidy:
    def __init__(self, root: Path, build: Path, flags: Flags, files: Sequence[Path]) -> None:
        self._configuration = root / ".clang-tidy"
        self._build = build
        self._flags = flags
        self._version = subprocess.check_output(["clang-tidy", "--version"], text=True)
        self._digests: dict[Path, str] = {}
        # Hashed before clang-tidy reads them, so that an edit during the run is not taken as clean.
        for file in files:
            self._digest(file)

    def check(self, file: Path) -> Outcome:
        place = hashlib.sha256(bytes(file)).hexdigest()[:12]
        record = self._build / "lint" / f"{file.name}-{place}.json"
        flags = self._flags.of(file)
        settings = [self._version, self._digest(self._configuration), *flags]
        if files_read := self._recall(record, settings):
            return Outcome(True, files_read)

        record.parent.mkdir(parents=True, exist_ok=True)
        rule = record.with_suffix(".d")
        rule.unlink(missing_ok=True)
        command = ["clang-tidy", "--quiet", f"--config-file={self._configuration}", str(file)]
        # clang-tidy drops a plain -MD.
        command += ["--", *flags, f"-Wp,-MD,{rule}"]
        result = subprocess.run(command, cwd=self._build, capture_output=True, text=True)
        files_read = {file, *self._prerequisites(rule)}
        if result.returncode != 0:
            print(result.stdout + result.stderr, end="", file=sys.stderr, flush=True)
            return Outcome(False, files_read)
        digests = {str(path): self._digest(path) for path in files_read}
        record.write_text(json.dumps({"settings": settings, "digests": digests}))
        return Outcome(True, files_read)

    def _recall(self, record: Path, settings: list[str]) -> set[Path]:
        """Gives the files that a clean run read, if nothing has changed since."""
        try:
            saved = json.loads(record.read_text())
        except (OSError, ValueError):
            return set()
        digests = {Path(name): digest for name, digest in saved["digests"].items()}
        unchanged = all(self._digest(path) == digest for path, digest in digests.items())
        return set(digests) if unchanged and saved["settings"] == settings else set()

    def _prerequisites(self, rule: Path) -> list[Path]:
        if not rule.is_file():
            return []
        names = re.findall(r"(?:\\.|[^\s\\])+", rule.read_text().partition(": ")[2])
        return [(self._build / re.sub(r"\\(.)", r"\1", name)).resolve() for name in names]

    def _digest(self, path: Path) -> str:
        if path not in self._digests:
            contents = path.read_bytes() if path.is_file() else None
            self._digests[path] = "" if contents is None else hashlib.sha256(contents).hexdigest()
        return self._digests[path]


def tidy(root: Path, build: Path, files: Sequence[Path], jobs: int | None) -> bool:
    tests = [file for file in files if file.is_relative_to(root / "test")]
    ill_formed = [test for test in tests if ILL_FORMED.search(test.read_text(errors="replace"))]
    if ill_formed:
        print(f"lint: clang-tidy leaves out {len(ill_formed)} tests marked ILL-FORMED")
    # The baselines need NVIDIA's own headers, which the environment does not have.
    baselines = [file for file in files if file.is_relative_to(root / "bench/cuda")]
    # These need MinGW's headers, and test/Portability compiles them with warnings as errors.
    windows = [file for file in files if file.name in ("Windows.cpp", "windows_fiber.h")]
    files = [file for file in files if file not in ill_formed + baselines + windows]

    flags = Flags(root, build)
    checker = CachedTidy(root, build, flags, files)
    with ThreadPoolExecutor(jobs or len(os.sched_getaffinity(0))) as pool:
        sources = [file for file in files if file.suffix in SOURCE_SUFFIXES]
        units = sorted({flags.translation_unit(source) for source in sources})
        outcomes = list(pool.map(checker.check, units))
        # A header is checked with the sources that include it, and alone if none does.
        reached = set().union(*(outcome.files_read for outcome in outcomes))
        # Kernels see these as system headers, where nothing is reported.
        reached -= set((root / "lib/DeviceLibrary/include").rglob("*"))
        # The templates of OpenCL C's functions are one library, whose parts are checked together.
        reached |= set((root / "lib/DeviceLibrary/include/opencl/builtins").iterdir())
        outcomes += pool.map(checker.check, [file for file in files if file not in reached])
    return all(outcome.passed for outcome in outcomes)
