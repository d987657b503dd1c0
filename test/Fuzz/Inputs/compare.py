"""Runs a batch on the device and on the host, and says how they differ."""

import os
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from batch import BUFFERS, COMPARED, Batch, initial_contents
from processes import Failure, Launcher, run
from program import LANES, cooperates

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[2] / "include"
PROBE = f"""#include <vkk/kernel.h>
[[vkk::kernel, vkk::workgroup_size({LANES})]] void probe(int* size) {{
  if (vkk::local_id() == 0) *size = vkk::subgroup::size();
}}"""


@dataclass(frozen=True)
class Host:
    work: Path
    compiler: str
    sanitize: bool

    def prepare(self) -> None:
        """Compiles once what every batch shares."""
        (self.work / "shared.h").write_text('#include "host.h"\n')
        self._compile(["-xc++-header", "shared.h", "-o", "shared.h.gch"], self.work)
        size = f"-DSUBGROUP_SIZE={self._subgroup_size_of_device()}"
        self._compile(["-include", "shared.h", size, "-c", str(HERE / "host.cpp")], self.work)

    def _subgroup_size_of_device(self) -> int:
        if os.environ.get("VKK_BACKEND") == "opencl":
            return 32  # No program depends on it there.
        (self.work / "probe.cpp").write_text(PROBE)
        run("vkkc", ["vkkc", "probe.cpp", "-o", "probe"], self.work)
        launch = ["vkkc-run", "probe", "probe", "--global", str(LANES), "size=zeros:1"]
        printed = run("device", [*launch, "--print", "size"], self.work)
        return int(re.findall(r"\d+", printed)[0])

    def run(self, folder: Path) -> None:
        self._compile(["-include", "../shared.h", "batch.cpp", "../host.o", "-o", "host"], folder)
        run("host", [folder / "host"], folder)

    def _compile(self, arguments: list[str], folder: Path) -> None:
        command = [self.compiler, "-std=c++20", "-w", "-ffp-contract=off", "-pipe"]
        if self.sanitize:
            command += ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
        run("host compiler", [*command, f"-I{INCLUDE}", f"-I{HERE}", *arguments], folder)


def failures_of(batch: Batch, host: Host, launcher: Launcher) -> dict[int, Failure]:
    """By seed. Raises the Failure of a stage that takes the whole file."""
    with tempfile.TemporaryDirectory(dir=host.work) as name:
        folder = Path(name)
        (folder / "batch.cpp").write_text(batch.source())
        run(
            "vkkc",
            ["vkkc", "batch.cpp", "-o", "batch.vkk", "-w", f"-I{HERE}", *batch.flags],
            folder,
        )
        for seed in batch.programs:
            (folder / str(seed)).mkdir()
            for buffer in BUFFERS:
                initial_contents(buffer, seed).tofile(folder / str(seed) / buffer)
        # The host goes first: it refuses a reduced program whose barriers no longer match.
        host.run(folder)

        failures = {}
        for seed in batch.programs:
            buffers = folder / str(seed)
            try:
                launcher.launch(folder / "batch.vkk", f"kernel{seed}", buffers, batch.aliased)
                _compare(buffers, cooperates(seed))
            except Failure as failure:
                failures[seed] = failure
        return failures


def _compare(folder: Path, cooperating: bool) -> None:
    expected = set(np.fromfile(folder / "faults.host", np.uint32).tolist())
    reported = set(np.fromfile(folder / "faults.device", np.uint32).tolist())
    if bool(expected) != bool(reported) or not reported <= expected:
        raise Failure("wrong fault", f"in invocations {reported}, and {expected} on the host")
    # Invocations that go on after a fault may hand anything to their workgroup.
    spoiled = sorted({row // LANES for row in expected}) if cooperating else []
    for name in COMPARED:
        if name == "totals" and spoiled:
            continue
        type, width = BUFFERS[name]
        host = np.fromfile(folder / f"{name}.host", type)
        device = np.fromfile(folder / f"{name}.device", type)
        counts = ~np.isin(np.arange(host.size) // (width * LANES), spoiled)
        if wrong := np.flatnonzero((host != device) & counts).tolist():
            at = wrong[0]
            details = f"{name}[{at}], of invocation {at // width}, is {device[at]:#x}"
            raise Failure("wrong result", f"{details}, and {host[at]:#x} on the host")
