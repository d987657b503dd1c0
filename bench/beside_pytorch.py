"""What the benchmarks of single array statements share: the clocks and the command line."""

import argparse
import importlib
import importlib.util
import itertools
import json
import statistics
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import vkk

ROUNDS, BATCH = 31, 10

Work = TypeVar("Work")


def _median_seconds(
    run: Callable[[], object], mark: Callable[[], Any], between: Callable[[Any, Any], float]
) -> float:
    marks = []
    # The first batch warms up, and lets the host get ahead of the device.
    for _ in range(ROUNDS + 1):
        for _ in range(BATCH):
            run()
        marks.append(mark())
    return statistics.median(between(a, b) for a, b in itertools.pairwise(marks)) / BATCH


def vkkc_seconds(device: vkk.Device, run: Callable[[], object]) -> float:
    return _median_seconds(run, device.mark, lambda earlier, later: later.seconds_since(earlier))


def torch_seconds(torch: Any, run: Callable[[], object]) -> float:
    def mark() -> Any:
        event = torch.cuda.Event(enable_timing=True)
        event.record()
        return event

    def between(earlier: Any, later: Any) -> float:
        later.synchronize()
        return float(earlier.elapsed_time(later)) / 1e3

    return _median_seconds(run, mark, between)


class Comparison:
    """One run of a benchmark. It ends the program, saying why, if there is no PyTorch with CUDA."""

    def __init__(self, parser: argparse.ArgumentParser, subject: str) -> None:
        parser.add_argument("bundle", type=Path, help="built from the benchmark's C++ file")
        parser.add_argument("--only", nargs="+", metavar="NAME", help="time just these")
        parser.add_argument("--json", type=Path, help="also write the figures here")
        self._parser = parser
        self.options = parser.parse_args()
        torch = importlib.import_module("torch") if importlib.util.find_spec("torch") else None
        if torch is None or not torch.cuda.is_available():
            print(f"{subject} are not timed: that needs PyTorch with CUDA in this Python.")
            sys.exit()
        torch.manual_seed(0)
        torch.backends.cuda.matmul.allow_tf32 = torch.backends.cudnn.allow_tf32 = False
        self.torch: Any = torch
        self.device = vkk.Device(torch.cuda.get_device_name(), "vulkan")
        self.bundle = vkk.Bundle(self.options.bundle)

    def chosen(self, known: dict[str, Work], heading: str) -> Iterator[tuple[str, Work]]:
        if unknown := ", ".join(sorted(set(self.options.only or []) - set(known))):
            self._parser.error(f"there is no {unknown}; choose from {', '.join(known)}")
        print(f"{self.device.name}, PyTorch {self.torch.__version__}. {heading}")
        return ((name, known[name]) for name in self.options.only or known)

    def save(self, rows: list[dict[str, Any]]) -> None:
        if self.options.json:
            machine = {"device": self.device.name, "pytorch": self.torch.__version__}
            self.options.json.write_text(json.dumps(machine | {"workloads": rows}, indent=2) + "\n")
