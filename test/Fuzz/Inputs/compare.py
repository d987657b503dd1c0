"""Runs a batch on the device and on the host, and says how they differ."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from batch import BUFFERS, COMPARED, Batch, initial_contents
from processes import Failure, Launcher, run

HERE = Path(__file__).resolve().parent
INCLUDE = HERE.parents[2] / "include"


@dataclass(frozen=True)
class Host:
    work: Path
    compiler: str
    sanitize: bool

    def prepare(self) -> None:
        """Compiles once what every batch shares."""
        (self.work / "shared.h").write_text('#include "host.h"\n')
        self._compile(["-xc++-header", "shared.h", "-o", "shared.h.gch"], self.work)
        self._compile(["-include", "shared.h", "-c", str(HERE / "host.cpp")], self.work)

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
                _compare(buffers)
            except Failure as failure:
                failures[seed] = failure
        return failures


def _compare(folder: Path) -> None:
    for name in COMPARED:
        type, width = BUFFERS[name]
        host = np.fromfile(folder / f"{name}.host", type)
        device = np.fromfile(folder / f"{name}.device", type)
        if wrong := np.flatnonzero(host != device).tolist():
            at = wrong[0]
            details = f"{name}[{at}], of invocation {at // width}, is {device[at]:#x}"
            raise Failure("wrong result", f"{details}, and {host[at]:#x} on the host")
