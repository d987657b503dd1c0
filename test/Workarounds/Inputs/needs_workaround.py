"""Checks that the workaround that a test is named for is on by default, and changes its kernels.

Takes the test, a scratch folder and flags for vkkc.
"""

import json
import subprocess
import sys
from pathlib import Path

source, scratch, *flags = sys.argv[1:]
name = Path(source).stem


def hashes(steps):
    for step in steps:
        if "loop" in step:
            yield from hashes(step["loop"]["steps"])
        yield from (variant["module"]["hash"] for variant in step.get("variants", []))


def modules(*choice):
    subprocess.run(["vkkc", source, "-o", scratch, *flags, *choice], check=True)
    manifest = json.loads(Path(scratch, "manifest.json").read_text())
    return [each for kernel in manifest["kernels"] for each in hashes(kernel["steps"])]


assert modules() != modules(f"--workarounds=all,no-{name}"), f"{name} changes no module"
