"""Adds PyTorch's times to the JSON of vkkc-bench, for the rows that CUB and cuBLAS lack.

The inputs have the sizes and distributions of those in workloads/.
"""

import argparse
import importlib
import importlib.util
import itertools
import json
import statistics
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

WARM_UP, ROUNDS = 50, 33

Problem = tuple[Callable[[], Any], Any, float]
"""What to time, its result in double precision, and the tolerance."""


def uniform(torch: Any, *shape: int) -> Any:
    return torch.empty(shape, device="cuda").uniform_(-1, 1)


def softmax(torch: Any) -> Problem:
    x = 4 * uniform(torch, 16384, 4096)
    powers = x.double().exp()
    return lambda: torch.softmax(x, 1), powers / powers.sum(1, keepdim=True), 1e-8


def sparse_product(torch: Any) -> Problem:
    rows, mean, band = 1 << 22, 16, 4096
    starts = mean * torch.arange(rows + 1, device="cuda")
    starts[1:-1] += torch.randint(mean, (rows - 1,), device="cuda")
    entries = torch.arange(rows * mean, device="cuda")
    columns = (entries // mean + torch.randint_like(entries, band)) % rows
    weights, x = uniform(torch, rows * mean), uniform(torch, rows)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # That sparse tensors are in beta.
        matrix = torch.sparse_csr_tensor(starts.int(), columns.int(), weights, (rows, rows))
    running = torch.nn.functional.pad((weights.double() * x[columns]).cumsum(0), (1, 0))
    return lambda: torch.mv(matrix, x), running[starts].diff(), 1e-5


PROBLEMS = {"softmax": softmax, "spmv": sparse_product}


def checked_seconds(torch: Any, problem: Problem) -> float:
    run, expected, tolerance = problem
    torch.testing.assert_close(run().double(), expected, rtol=0, atol=tolerance)
    marks = [torch.cuda.Event(enable_timing=True) for _ in range(WARM_UP + ROUNDS + 1)]
    for mark in marks:
        run()
        mark.record()
    torch.cuda.synchronize()
    times = [start.elapsed_time(end) for start, end in itertools.pairwise(marks[WARM_UP:])]
    return float(statistics.median(times)) / 1e3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="from vkkc-bench --json")
    file = parser.parse_args().results
    results = json.loads(file.read_text())
    rows = [row for row in results["rows"] if row["name"] in PROBLEMS]
    if results["small"] or not rows:
        return
    torch = importlib.import_module("torch") if importlib.util.find_spec("torch") else None
    if not (
        torch and torch.cuda.is_available() and torch.cuda.get_device_name() == results["device"]
    ):
        print(f"PyTorch is left out: this Python has none that runs on {results['device']}.")
        return
    name = f"PyTorch {torch.__version__.partition('+')[0]}"
    for row in rows:
        seconds = checked_seconds(torch, PROBLEMS[row["name"]](torch))
        row["library"] = {"candidate": name, "seconds": seconds}
    file.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main()
