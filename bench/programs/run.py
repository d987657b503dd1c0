"""Times the programs of kernels.cpp beside PyTorch on one GPU, after comparing results.

Each program has its own process. They all compile at once, and then take turns on the device.
"""

import argparse
import functools
import importlib
import importlib.util
import json
import math
import multiprocessing
import os
import statistics
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np
import references
import vkk
from inputs import RECIPES, Inputs, allowed_error
from references import Array, Outputs

BATCHES, BATCH_SECONDS, WARM_UP_SECONDS = 5, 0.02, 0.1
TURN_SECONDS = 30

Run = Callable[[], object]


class PyTorch:
    """What references.NumPy has, from PyTorch's library."""

    def __init__(self, torch: Any, place: str, *, compiles: bool) -> None:
        self.torch, self.place, self.compiles = torch, place, compiles
        self.sqrt, self.exp, self.tanh, self.floor = torch.sqrt, torch.exp, torch.tanh, torch.floor
        self.where, self.roll = torch.where, torch.roll
        self.zeros_like, self.bincount, self.copy = torch.zeros_like, torch.bincount, torch.clone
        self.bodies: dict[Any, Any] = {}

    def compiled(self, function: Any, *, dynamic: bool = False) -> Any:
        if not self.compiles:
            return function
        # Each run of a program makes new closures, and wrapping them again would be timed.
        if function.__code__ not in self.bodies:
            self.bodies[function.__code__] = self.torch.compile(call, dynamic=dynamic)
        return functools.partial(self.bodies[function.__code__], function)

    def add_at(self, target: Array, indices: Array, terms: Array) -> None:
        target.index_add_(0, indices, terms)

    def arange(self, count: int) -> Array:
        return self.torch.arange(count, device=self.place)

    def cast(self, x: Array, dtype: str) -> Array:
        return x.to(getattr(self.torch, dtype))

    def variance(self, x: Array, axis: int) -> Array:
        return x.var(axis, correction=0, keepdim=True)

    def softmax(self, x: Array) -> Array:
        return x.softmax(-1)

    def convolve(self, images: Array, filters: Array) -> Array:
        maps = self.torch.conv2d(images.permute(0, 3, 1, 2), filters.permute(3, 2, 0, 1))
        return maps.permute(0, 2, 3, 1)

    def pool(self, maps: Array) -> Array:
        return self.torch.nn.functional.max_pool2d(maps.permute(0, 3, 1, 2), 2).permute(0, 2, 3, 1)


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    return function(*arguments)


def require_close(results: Outputs, expected: Outputs) -> None:
    for name, wanted in expected.items():
        error = float(np.abs(results[name] - wanted).max())
        if not error <= allowed_error(wanted):
            raise ValueError(f"'{name}' is off by {error:.3g}, of {np.abs(wanted).max():.3g}")


def median_seconds(run: Run, wait: Run) -> float:
    """This is the host's clock, since launches and round trips are part of a program's cost."""

    def seconds_each(count: int) -> float:
        start = time.perf_counter()
        for _ in range(count):
            run()
        wait()
        return (time.perf_counter() - start) / count

    # A GPU lowers its clocks while it is idle.
    end = time.perf_counter() + WARM_UP_SECONDS
    once = seconds_each(1)
    while time.perf_counter() < end:
        once = seconds_each(1)
    count = math.ceil(BATCH_SECONDS / once)
    return statistics.median(seconds_each(count) for _ in range(BATCHES))


class Contest:
    """One program, with a way to run it and to wait for it from each library."""

    def __init__(self, name: str, options: argparse.Namespace) -> None:
        self.name, self.bundle = name, options.bundle
        self.torch: Any = importlib.import_module("torch")
        self.torch.backends.cuda.matmul.allow_tf32 = self.torch.backends.cudnn.allow_tf32 = False
        # Otherwise torch.compile would give up quietly, and run the body without compiling it.
        importlib.import_module("torch._dynamo").config.fail_on_recompile_limit_hit = True
        self.place = "cuda" if self.torch.cuda.is_available() else "cpu"
        self.inputs = RECIPES[name].inputs(small=options.small)
        self.tensors = self.placed(lambda values: self.torch.from_numpy(values).to(self.place))
        self.runs: dict[str, tuple[Run, Run]] = {}
        self.expected: Outputs = {}
        self.device_name = ""

    def placed(self, upload: Callable[[Any], Any]) -> Inputs:
        return {k: upload(v) if isinstance(v, np.ndarray) else v for k, v in self.inputs.items()}

    def enter_torch(self, who: str) -> None:
        library = PyTorch(self.torch, self.place, compiles=who == "torch.compile")
        run = functools.partial(getattr(references, self.name), library, **self.tensors)
        results = {name: each.cpu().numpy() for name, each in run().items()}
        self.expected = self.expected or results
        require_close(results, self.expected)
        self.runs[who] = run, getattr(self.torch, self.place).synchronize

    def enter_vkkc(self, who: str) -> None:
        gpu = self.torch.cuda.get_device_name() if self.place == "cuda" else None
        device = vkk.Device(gpu, "vulkan")
        self.device_name = device.name
        outputs = {name: device.zeros(x.shape, x.dtype) for name, x in self.expected.items()}
        kernel = vkk.Bundle(self.bundle).kernel(self.name)
        run = functools.partial(kernel.launch, device, (), self.placed(device.upload) | outputs)
        # The launches that are timed replay recorded commands, so check such a one too.
        for _ in range(3):
            run()
            require_close({name: x.download() for name, x in outputs.items()}, self.expected)
        self.runs[who] = run, device.wait


def work(name: str, options: argparse.Namespace, parent: Connection) -> None:
    """Reports when it is ready, and then times the program on the parent's word."""
    contest, errors = Contest(name, options), {}
    contest.enter_torch("pytorch")
    entries = {"vkkc": contest.enter_vkkc}
    if not options.no_compile:
        entries["torch.compile"] = contest.enter_torch
    for who, enter in entries.items():
        try:
            enter(who)
        except Exception as error:
            errors[who] = f"{type(error).__name__}: {error}"
    parent.send({"device": contest.device_name})
    parent.recv()
    seconds = {who: median_seconds(*each) for who, each in contest.runs.items()}
    parent.send({"seconds": seconds, "errors": errors})
    # Freeing the device's memory now would disturb the next program.
    parent.recv()


class Worker:
    def __init__(self, name: str, options: argparse.Namespace) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, other_end = context.Pipe()
        self.process = context.Process(target=work, args=(name, options, other_end))
        self.process.start()
        other_end.close()
        self.row: dict[str, Any] = {"name": name, "seconds": {}, "errors": {}}

    def listen(self, seconds: float) -> None:
        try:
            if self.pipe.poll(max(seconds, 0)):
                self.row |= self.pipe.recv()
                return
            self.row["errors"] = {"process": "it took too long"}
        except EOFError:
            self.row["errors"] = {"process": "it ended early"}
        self.process.kill()

    def take_turn(self) -> None:
        if not self.row["errors"]:
            self.pipe.send(None)
            self.listen(TURN_SECONDS)


def describe(row: dict[str, Any]) -> str:
    seconds = row["seconds"]
    line = f"{row['name']:20}"
    for who in sorted(seconds, key=lambda who: who != "vkkc"):
        line += f"   {who} {seconds[who] * 1e3:8.3f}"
        if who != "vkkc" and "vkkc" in seconds:
            line += f" ({seconds['vkkc'] / seconds[who]:5.2f})"
    return line + "".join(f"\n  {who} failed: {why}" for who, why in row["errors"].items())


def summarize(rows: list[dict[str, Any]], rivals: list[str]) -> None:
    ratios = {
        row["name"]: row["seconds"]["vkkc"] / min(row["seconds"][who] for who in rivals)
        for row in rows
        if {"vkkc", *rivals} <= row["seconds"].keys()
    }
    if ratios:
        title = "the faster of " * (len(rivals) > 1) + " and ".join(rivals)
        mean = statistics.geometric_mean(ratios.values())
        slow = ", ".join(name for name, ratio in ratios.items() if ratio > 2) or "none"
        print(f"Against {title}: geometric mean {mean:.2f} of {len(ratios)}; above 2: {slow}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", type=Path, help="built from kernels.cpp")
    parser.add_argument(
        "--only", nargs="+", metavar="KERNEL", choices=RECIPES, help="time just these"
    )
    parser.add_argument("--no-compile", action="store_true", help="leave torch.compile out")
    parser.add_argument("--small", action="store_true", help="use the test's sizes; needs no GPU")
    parser.add_argument(
        "--patience", type=float, default=600, help="seconds to allow for compiling"
    )
    parser.add_argument("--json", type=Path, help="also write the figures here")
    options = parser.parse_args()
    torch = importlib.import_module("torch") if importlib.util.find_spec("torch") else None
    if torch is None or not (options.small or torch.cuda.is_available()):
        print("Whole programs are not timed: that needs PyTorch with CUDA in this Python.")
        return

    # The processes already fill the cores, so each does without a pool of compilers.
    os.environ.setdefault("TORCHINDUCTOR_COMPILE_THREADS", "1")
    start = time.monotonic()
    workers = [Worker(name, options) for name in options.only or RECIPES]
    try:
        for worker in workers:
            worker.listen(start + options.patience - time.monotonic())
        device = max(worker.row.get("device", "") for worker in workers)
        print(f"{device}, PyTorch {torch.__version__}, ready in {time.monotonic() - start:.0f} s.")
        print("Milliseconds, and vkkc's time over the other's.")
        rows = [worker.row for worker in workers]
        for worker in workers:
            worker.take_turn()
            print(describe(worker.row), flush=True)
            if options.json:
                report = {"device": device, "pytorch": torch.__version__, "workloads": rows}
                options.json.write_text(json.dumps(report, indent=2) + "\n")
    finally:
        for worker in workers:
            worker.process.kill()
    for rivals in ["pytorch"], ["torch.compile"], ["pytorch", "torch.compile"]:
        summarize(rows, rivals)
    if any(row["errors"] for row in rows):
        sys.exit(1)


if __name__ == "__main__":
    main()
