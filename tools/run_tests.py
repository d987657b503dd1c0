"""Runs the lit tests, and fails if one is unsupported unexpectedly. `./dev test` calls this.

Options that are not listed here are lit's.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from replay_pipelines import replay

ROOT = Path(__file__).resolve().parent.parent
TEST_SUFFIXES = (".cpp", ".cu", ".hip", ".cl", ".test")
SLOW_LINE = re.compile(rb"^(// )?SLOW:", re.MULTILINE)


def slow_pattern(folder: Path) -> str:
    """Matches lit's names for the slow tests."""
    # PoCL takes about a second for each kernel, so most second runs on OpenCL are slow.
    patterns = [r" :: (?!test/Examples/(saxpy|blur|histogram|reduction)\.).* \[on-opencl\]"]
    # These need the drivers that only --all installs.
    patterns.append(r" \[(on-swiftshader|on-intel-opencl|for-other-gpus)\]")
    for file in folder.rglob("*"):
        if file.suffix in TEST_SUFFIXES and SLOW_LINE.search(file.read_bytes()):
            patterns.append(f" :: {re.escape(str(file.relative_to(folder.parent)))}( |$)")
    return "|".join(patterns)


def unsupported_tests(results: Path) -> set[str]:
    """Names them as the list does: without the suite before, or the reason after."""
    tests = json.loads(results.read_text())["tests"]
    names = (test["name"] for test in tests if test["code"] == "UNSUPPORTED")
    return {name.partition(" :: ")[2].partition(" (")[0] for name in names}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a built CMake folder")
    parser.add_argument("--tests", type=Path, default=ROOT / "test", help="the folder of tests")
    parser.add_argument("--all", action="store_true", help="run the slow suites too")
    options, for_lit = parser.parse_known_args()

    results = options.build / "test-results.json"
    results.unlink(missing_ok=True)
    command = ["lit", "--succinct", "--verbose", "--show-unsupported", f"--output={results}"]
    command += [f"--param=build={options.build}"]
    pipelines = options.build.resolve() / "pipelines"
    if options.all:
        shutil.rmtree(pipelines, ignore_errors=True)
        os.environ["VKK_DUMP_PIPELINES"] = str(pipelines)
    else:
        print("Leaving out the slow suites; --all runs them.", flush=True)
        command += [f"--filter-out={slow_pattern(options.tests)}"]
    status = subprocess.run([*command, *for_lit, options.tests]).returncode
    if status != 0 or not results.exists():
        return status

    listing = options.tests / "unsupported.txt"
    unexpected = unsupported_tests(results) - set(listing.read_text().splitlines())
    for name in sorted(unexpected):
        print(f"error: {name} is unsupported, and {listing} does not list it", file=sys.stderr)
    replays = not options.all or replay(pipelines, options.build)
    return 0 if replays and not unexpected else 1


if __name__ == "__main__":
    sys.exit(main())
