"""Further runs of a test whose launches go through vkkc-run, with the drivers of `--all`."""

import os
from pathlib import Path

import lit.TestRunner

REDIRECTED = Path(__file__).resolve().parent.parent / "Portability/Inputs/redirected"
# A test sees the name as a feature, for `UNSUPPORTED:`.
OTHER_DRIVERS = ("on-swiftshader", "on-intel-opencl", "for-other-gpus")


def execute_with_drivers(drivers, test, lit_config):
    test.requires.append("portability")
    test.config.available_features = (test.config.available_features - set(OTHER_DRIVERS)) | {
        drivers
    }
    path = os.pathsep.join([str(REDIRECTED), test.config.environment["PATH"]])
    preamble = [f"export 'PATH={path}'", f"export VKK_TEST_DRIVERS={drivers}"]
    substitutions = []
    if drivers == "on-intel-opencl":
        preamble.append("export VKK_BACKEND=opencl")
        substitutions.append((r"\bvkkc (?=[^|&]*-o )", "vkkc --target=opencl "))
    return lit.TestRunner.executeShTest(test, lit_config, False, substitutions, preamble)
