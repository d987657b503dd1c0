"""Checks that the workaround that a test is named for is on by default, and changes its kernels.

Takes the test, a scratch folder and flags for vkkc.
"""

import json
import subprocess
import sys
from pathlib import Path

source, scratch, *flags = sys.argv[1:]
name = Path(source).stem


def modules(*choice):
    subprocess.run(["vkkc", source, "-o", scratch, *flags, *choice], check=True)
    manifest = json.loads(Path(scratch, "manifest.json").read_text())
    steps = [step for kernel in manifest["kernels"] for step in kernel["steps"]]
    return [variant["module"]["hash"] for step in steps for variant in step["variants"]]


assert modules() != modules(f"--workarounds=all,no-{name}"), f"{name} changes no module"
