"""Compares vkkc with the host's compiler on seeded random programs free of undefined behaviour.

VKK_BACKEND and VKK_DEVICE choose the device, as they do for any program that uses the runtime.
"""

import argparse
import os
import shlex
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random

from batch import Batch
from compare import Host, failures_of
from features import FEATURES, ruled_out_by
from processes import Failure, Launcher
from program import USUAL_STATEMENTS, generate
from reduce import reduce

# Each file is compiled with one entry from every row.
OPTIONS = [
    ["-O0", "-O1", "-O2", "-O2", "-O2", "-O3"],
    ["--target=vulkan1.1", "--target=vulkan1.2", "--target=vulkan1.3"],
    [
        "--deny=shaderInt64",
        "--deny=shaderInt64",
        "--addressing=physical",
        "--addressing=physical",
        "",
        "",
    ],
    ["--deny=storageBuffer8BitAccess,storageBuffer16BitAccess", "", ""],
    ["--check=bounds", "", "", ""],
    ["-g", "", "", "", "", ""],
    ["--coarsen=2", "--coarsen=4", "", "", "", "", "", ""],
    ["--inline-limit=0", "", ""],
]


class Worker:
    def __init__(self, host: Host, options: argparse.Namespace, deadline: float) -> None:
        self.host = host
        self.deadline = deadline
        self.options = options
        self.launcher = Launcher()
        self.tried = 0
        self.failed = 0

    def work(self, files: SimpleQueue[list[int]]) -> None:
        try:
            while time.monotonic() < self.deadline:
                batch = self._batch(files.get_nowait())
                self._check(batch)
                self.tried += len(batch.programs)
        except Empty:
            pass
        finally:
            self.launcher.stop()

    def _batch(self, seeds: list[int]) -> Batch:
        random = Random(seeds[0])
        flags = [flag for row in OPTIONS if (flag := random.choice(row))]
        aliased = random.random() < 0.5
        if os.environ.get("VKK_BACKEND") == "opencl":
            for_vulkan = "--target", "--deny", "--addressing"
            kept = [flag for flag in flags if not flag.startswith(for_vulkan)]
            flags = [*kept, "--target=opencl"]
        if self.options.flags is not None:
            flags, aliased = shlex.split(self.options.flags), self.options.aliased
        without = ruled_out_by(flags) | self.options.without
        programs = {seed: generate(seed, self.options.statements, without) for seed in seeds}
        return Batch(programs, tuple(flags), aliased)

    def _check(self, batch: Batch) -> None:
        try:
            for seed, failure in failures_of(batch, self.host, self.launcher).items():
                self._report(batch.alone(seed), failure)
        except Failure as failure:
            known = self.failed
            if len(batch.programs) > 1:
                for seed in batch.programs:
                    self._check(batch.alone(seed))
            if self.failed == known:
                self._report(batch, failure)

    def _fails_like(self, batch: Batch, original: Failure) -> bool:
        if time.monotonic() > self.deadline:
            return False
        try:
            failures = list(failures_of(batch, self.host, self.launcher).values())
        except Failure as failure:
            failures = [failure]
        return any(failure.signature() == original.signature() for failure in failures)

    def _report(self, batch: Batch, failure: Failure) -> None:
        self.failed += 1
        if self.options.reduce:
            for program in batch.programs.values():
                reduce(program, lambda: self._fails_like(batch, failure))
        saved = self.options.failures / f"seed{min(batch.programs)}.cpp"
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(batch.source())
        again = f"--seeds {','.join(map(str, batch.programs))} --flags='{' '.join(batch.flags)}'"
        again += f" --statements {self.options.statements}" + " --aliased" * batch.aliased
        if self.options.without:
            again += f" --without {','.join(sorted(self.options.without))}"
        report = f"{saved}: {failure.stage}: {failure.details.rstrip()}\n  to repeat: {again}\n"
        print(report, end="", flush=True)


def parse_seeds(text: str) -> list[int]:
    seeds: list[int] = []
    for part in text.split(","):
        first, _, end = part.partition(":")
        seeds += range(int(first), int(end)) if end else [int(first)]
    if not seeds or min(seeds) < 0:
        raise argparse.ArgumentTypeError("it needs one or more seeds, none negative")
    return sorted(set(seeds))


def parse_features(text: str) -> set[str]:
    names = set(FEATURES if text == "all" else text.split(","))
    if not names <= FEATURES.keys():
        raise argparse.ArgumentTypeError(f"it takes 'all', or some of {', '.join(FEATURES)}")
    return names


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--seeds", type=parse_seeds, required=True, help="FIRST:END, or a list such as 3,6,20:30")
    add("-j", "--jobs", type=int, default=os.cpu_count())
    add("--statements", type=int, default=USUAL_STATEMENTS, help="the size of the largest program")
    add("--seconds", type=float, default=float("inf"), help="start no more work after this")
    add("--flags", help="for vkkc, in place of random ones")
    add("--aliased", action="store_true", help="with --flags: two arguments share a buffer")
    add("--without", type=parse_features, default=set(), help="features to leave out, or 'all'")
    add("--host-compiler", default="g++")
    add("--sanitize", action="store_true", help="check the generator under ASan and UBSan")
    add("--reduce", action="store_true", help="cut each failing program down")
    add("--failures", type=Path, default=Path("build/fuzz"), help="where failing programs go")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    start = time.monotonic()
    files: SimpleQueue[list[int]] = SimpleQueue()
    # Starting a compiler costs more than a program does, but each file has only one set of flags.
    per_file = min(max(len(options.seeds) // 8, 4), 16)
    for first in range(0, len(options.seeds), per_file):
        files.put(options.seeds[first : first + per_file])

    with tempfile.TemporaryDirectory() as work, ThreadPoolExecutor(options.jobs) as pool:
        host = Host(Path(work), options.host_compiler, options.sanitize)
        host.prepare()
        workers = [Worker(host, options, start + options.seconds) for _ in range(options.jobs)]
        list(pool.map(lambda worker: worker.work(files), workers))

    tried = sum(worker.tried for worker in workers)
    failed = sum(worker.failed for worker in workers)
    print(f"{tried} programs compared, {failed} failed, in {time.monotonic() - start:.0f} s")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
