"""A lit format that makes one test of each file for each way of compiling it."""

import lit.formats
import lit.Test
import lit.TestRunner
from other_drivers import OTHER_DRIVERS, execute_with_drivers

DENIED = "shaderInt64,storageBuffer8BitAccess,storageBuffer16BitAccess"

# The flags for vkkc and for vkkc-run. A test sees the name as a feature, for `UNSUPPORTED:`.
CONFIGURATIONS = {
    "O0": ("-O0", ""),
    "O2": ("-O2", ""),
    "emulated": (f"--target=vulkan1.1 --deny={DENIED}", ""),
    "checked": ("--target=vulkan1.3 -g --check=bounds", ""),
    "physical": ("--addressing=physical", ""),
    "on-opencl": ("--target=opencl", "--backend opencl"),
}


class ConfiguredTest(lit.Test.Test):
    def __init__(self, suite, path, config, configuration):
        super().__init__(suite, path, config)
        self.configuration = configuration

    def getFullName(self):
        return f"{super().getFullName()} [{self.configuration}]"

    def getExecPath(self):
        return f"{super().getExecPath()}.{self.configuration}"


class EachConfiguration(lit.formats.ShTest):
    def getTestsForPath(self, suite, path, _lit_config, config):
        if path[-1].endswith(".cpp"):
            for name in [*CONFIGURATIONS, *OTHER_DRIVERS]:
                yield ConfiguredTest(suite, path, config, name)

    def execute(self, test, lit_config):
        test.config.available_features = (
            test.config.available_features - {*CONFIGURATIONS, *OTHER_DRIVERS}
        ) | {test.configuration}
        if test.configuration in OTHER_DRIVERS:
            return execute_with_drivers(test.configuration, test, lit_config)
        compile_flags, run_flags = CONFIGURATIONS[test.configuration]
        if test.configuration == "on-opencl":
            test.requires.append("opencl")
        substitutions = [
            (r"\bvkkc ", f"vkkc {compile_flags} "),
            (r"\bvkkc-run ", f"vkkc-run {run_flags} "),
        ]
        return lit.TestRunner.executeShTest(test, lit_config, False, substitutions)
