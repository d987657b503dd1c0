"""Has AMD's and Intel's drivers compile the pipelines of a launch, and SPIRV-Cross make Metal.

It takes vkkc-run's arguments. A device may refuse a kernel for a feature that vkkc cannot emulate.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

INPUTS = Path(__file__).resolve().parent
SPIRV_CROSS = INPUTS.parents[2] / ".env/vendors/usr/bin/spirv-cross"
NOT_EMULATED = re.compile(r"shaderFloat64|Int64Atomics|cooperativeMatrix")


def without_results(arguments):
    words = iter(arguments)
    for word in words:
        if word in ("--save", "--print"):
            next(words)
        else:
            yield word


def compile_pipelines(gpu, arguments):
    command = [INPUTS / "on-driver", gpu, "env", "VKK_PIPELINE_STATS=1", "vkkc-run"]
    done = subprocess.run([*command, *without_results(arguments)], capture_output=True, text=True)
    if done.returncode == 1 and NOT_EMULATED.search(done.stderr):
        return
    assert done.returncode == 0, f"on {gpu}, status {done.returncode}: {done.stderr}"
    assert "no statistics" not in done.stderr, f"another driver than that of {gpu} was used"


def translate_to_metal(bundle, name):
    """Takes each step's plainest variant."""

    def dispatches(steps):
        for step in steps:
            yield from dispatches(step["loop"]["steps"]) if "loop" in step else [step]

    kernels = json.loads((bundle / "manifest.json").read_text())["kernels"]
    for step in dispatches(next(each for each in kernels if each["name"] == name)["steps"]):
        for variant in step.get("variants", [])[-1:]:
            if not any(map(NOT_EMULATED.search, variant["features"])):
                command = [SPIRV_CROSS, "--msl", "--msl-version", "30000"]
                metal = subprocess.check_output([*command, bundle / variant["module"]["file"]])
                assert b"kernel void" in metal


if "--list-devices" not in sys.argv and "--describe" not in sys.argv:
    for each in ("rdna3", "tiger-lake"):
        compile_pipelines(each, sys.argv[1:])
    translate_to_metal(Path(sys.argv[1]), sys.argv[2])
