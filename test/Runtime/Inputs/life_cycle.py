"""Runs Unit/LifeCycle.cpp on the bundle in argv[1], in the modes that follow, or in all."""

import os
import re
import subprocess
import sys

SAID = "7 from 0"
REFUSED = "refused: (Vulkan|OpenCL) cannot be used after a fork, .*"
EXITING = "refused: .*the process is exiting, .*"
IS_VALIDATED = os.environ["VKK_VALIDATE"] == "1" and os.environ.get("VKK_BACKEND") != "opencl"
DEVICES = subprocess.check_output(["vkkc-run", "--list-devices"], text=True)
ON_NVIDIA = "driver: NVIDIA" in DEVICES and os.environ.get("VKK_BACKEND") != "opencl"
CLEAN = "child status 0"
OUTPUTS = {
    "exit-pending": [SAID],
    "exit-opened-by-thread": [SAID],
    "exit-call": [SAID],
    "exit-call-by-thread": [SAID],
    "exit-fault": ["vkk: error that no wait reported: .* kernel 'halve' faulted .*"],
    "exit-use": ["1", EXITING if IS_VALIDATED or ON_NVIDIA else "4"],
    "exit-first-use": [EXITING],
    "exit-from-c": [SAID],
    "thread-locals": ["1"] * 3,
    "fork-exit": [CLEAN, SAID, CLEAN, "13"],
    "fork-use": ["1", *[REFUSED] * 5, CLEAN, "4"],
    "fork-listed": [REFUSED, CLEAN],
    "fork-first": [SAID, CLEAN, "1"],
    "fork-from-c": [REFUSED, CLEAN, SAID],
}

for mode in sys.argv[2:] or OUTPUTS:
    result = subprocess.run(
        ["vkkc-life-cycle", sys.argv[1], mode], capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 0, result
    assert re.fullmatch("\n".join([*OUTPUTS[mode], ""]), result.stdout + result.stderr), result
