"""A lit format that runs a test a second time, on OpenCL, if it has a line `ALSO-ON-OPENCL:`.

There, each `vkkc ... -o` gets `--target=opencl`, and VKK_BACKEND is `opencl`. The rest of the line
lists the features that the device must have. A test that is unsupported has what it lacks in its
name. The format also adds the runs of other_drivers.py.
"""

import re
import subprocess
from pathlib import Path

import lit.formats
import lit.Test
import lit.TestRunner
from other_drivers import execute_with_drivers, settings_for

# The folders whose tests are about results. Cuda's need shaderInt64, which SwiftShader lacks.
EXECUTION_TESTS = {
    *("Arrays", "Coarsening", "Codegen", "Examples", "Fuzz", "Images", "Language"),
    *("Library", "Math", "OpenCLC", "Workarounds"),
}


def other_drivers_for(path, text):
    if "ALSO-FOR-OTHER-GPUS:" in text:
        yield "for-other-gpus"
    if path[1] not in EXECUTION_TESTS or path[-1].endswith(".ll") or "SLOW:" in text:
        return
    yield "on-swiftshader"
    if "ALSO-ON-OPENCL:" in text:
        yield "on-intel-opencl"


def refusal_by_opencl(needs, environment):
    if not needs:
        return None
    command = ["vkkc-run", "--list-devices", "--backend", "opencl"]
    listing = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    found = re.search(r"^  features: (.*)", listing.stdout, re.MULTILINE)
    offered = found[1].split() if found else []
    lacking = ", ".join(name for name in needs if name not in offered)
    return lit.Test.Result(lit.Test.UNSUPPORTED, f"the device lacks {lacking}") if lacking else None


class NamedTest(lit.Test.Test):
    def __init__(self, suite, path, config, opencl_needs=None):
        super().__init__(suite, path, config)
        self.opencl_needs = opencl_needs

    def getFullName(self):
        name = super().getFullName() + ("" if self.opencl_needs is None else " [on-opencl]")
        if self.result and self.result.code == lit.Test.UNSUPPORTED:
            return f"{name} ({self.result.output})"
        return name

    def getExecPath(self):
        return super().getExecPath() + ("" if self.opencl_needs is None else ".on-opencl")


class OtherDriversTest(lit.Test.Test):
    def __init__(self, suite, path, config, drivers, opencl_needs):
        super().__init__(suite, path, config)
        self.opencl_needs = opencl_needs
        self.drivers = drivers

    def getFullName(self):
        return f"{super().getFullName()} [{self.drivers}]"

    def getExecPath(self):
        return f"{super().getExecPath()}.{self.drivers}"


class BothBackEnds(lit.formats.ShTest):
    def getTestsForPath(self, suite, path, lit_config, config):
        for plain in super().getTestsForPath(suite, path, lit_config, config):
            yield NamedTest(suite, path, config)
            text = Path(plain.getSourcePath()).read_text(errors="replace")
            if found := re.search(r"ALSO-ON-OPENCL:(.*)", text):
                yield NamedTest(suite, path, config, found[1].split())
            for drivers in other_drivers_for(path, text):
                needs = found[1].split() if drivers == "on-intel-opencl" else []
                yield OtherDriversTest(suite, path, config, drivers, needs)

    def execute(self, test, lit_config):
        if isinstance(test, OtherDriversTest):
            environment = test.config.environment
            if "portability" in test.config.available_features:
                environment = environment | settings_for(test.drivers, environment)
            refusal = refusal_by_opencl(test.opencl_needs, environment)
            return refusal or execute_with_drivers(test.drivers, test, lit_config)
        if test.opencl_needs is None:
            return super().execute(test, lit_config)
        test.requires.append("opencl")
        if refusal := refusal_by_opencl(test.opencl_needs, test.config.environment):
            return refusal
        substitutions = [(r"\bvkkc (?=[^|&]*-o )", "vkkc --target=opencl ")]
        return lit.TestRunner.executeShTest(
            test, lit_config, False, substitutions, ["export VKK_BACKEND=opencl"]
        )
