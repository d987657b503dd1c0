"""A lit format that runs a test a second time, on OpenCL, if it has a line `ALSO-ON-OPENCL:`.

There, each `vkkc ... -o` gets `--target=opencl`, and VKK_BACKEND is `opencl`. The rest of the line
lists the features that the device must have. A test that is unsupported has what it lacks in its
name. A line `ALSO-ON-OTHER-DRIVERS:` adds the runs of other_drivers.py.
"""

import re
import subprocess
from pathlib import Path

import lit.formats
import lit.Test
import lit.TestRunner
from other_drivers import OTHER_DRIVERS, execute_with_drivers


def opencl_features(environment):
    command = ["vkkc-run", "--list-devices", "--backend", "opencl"]
    listing = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    found = re.search(r"^  features: (.*)", listing.stdout, re.MULTILINE)
    return found[1].split() if found else []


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
    def __init__(self, suite, path, config, drivers):
        super().__init__(suite, path, config)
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
            for drivers in OTHER_DRIVERS if "ALSO-ON-OTHER-DRIVERS:" in text else ():
                yield OtherDriversTest(suite, path, config, drivers)

    def execute(self, test, lit_config):
        if isinstance(test, OtherDriversTest):
            return execute_with_drivers(test.drivers, test, lit_config)
        if test.opencl_needs is None:
            return super().execute(test, lit_config)
        test.requires.append("opencl")
        offered = opencl_features(test.config.environment) if test.opencl_needs else []
        if lacking := [name for name in test.opencl_needs if name not in offered]:
            return lit.Test.Result(lit.Test.UNSUPPORTED, f"the device lacks {', '.join(lacking)}")
        substitutions = [(r"\bvkkc (?=[^|&]*-o )", "vkkc --target=opencl ")]
        return lit.TestRunner.executeShTest(
            test, lit_config, False, substitutions, ["export VKK_BACKEND=opencl"]
        )
