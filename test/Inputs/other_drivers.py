"""Further runs of a test, with the drivers of `--all`."""

import os
import re
import subprocess
from pathlib import Path

import lit.Test
import lit.TestRunner

INPUTS = Path(__file__).resolve().parent.parent / "Portability/Inputs"
# A test sees the name as a feature, for `UNSUPPORTED:`.
OTHER_DRIVERS = ("on-swiftshader", "on-intel-opencl", "for-other-gpus")
REFUSAL = re.compile(
    r"is unsupported on SwiftShader.*: it needs (.*)|but SwiftShader.* (allows .*)"
)


def settings_for(drivers, environment):
    if drivers == "for-other-gpus":
        return {"PATH": os.pathsep.join([str(INPUTS / "redirected"), environment["PATH"]])}
    name = "VK_DRIVER_FILES" if drivers == "on-swiftshader" else "OCL_ICD_VENDORS"
    command = [INPUTS / "on-driver", drivers.removeprefix("on-"), "printenv", name]
    return {name: subprocess.check_output(command, text=True).strip()}


def execute_with_drivers(drivers, test, lit_config):
    if "portability" not in test.config.available_features:
        return lit.Test.Result(lit.Test.UNSUPPORTED, "the drivers of --all are not installed")
    features = test.config.available_features - {*OTHER_DRIVERS}
    test.config.available_features = features | {drivers}
    settings = settings_for(drivers, test.config.environment)
    substitutions = []
    if drivers == "on-intel-opencl":
        settings["VKK_BACKEND"] = "opencl"
        substitutions.append((r"\bvkkc (?=[^|&]*-o )", "vkkc --target=opencl "))
    preamble = [f"export '{name}={value}'" for name, value in settings.items()]
    result = lit.TestRunner.executeShTest(test, lit_config, False, substitutions, preamble)
    # test/unsupported.txt must then list the test.
    if result.code == lit.Test.FAIL and (refused := REFUSAL.search(result.output)):
        return lit.Test.Result(lit.Test.UNSUPPORTED, refused[0])
    return result
