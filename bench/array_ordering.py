"""Times the kernels of array_ordering.cpp beside PyTorch on one GPU, after comparing results."""

import argparse
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import vkk
from beside_pytorch import Comparison, torch_seconds, vkkc_seconds

SIZE = 2**26
WARM_UP_SECONDS = 0.3


@dataclass
class Workload:
    """The names are the kernel's parameters, and its output is `y`."""

    inputs: dict[str, Any]
    reference: Callable[..., Any]


def workloads(torch: Any) -> dict[str, Workload]:
    torch.manual_seed(0)
    x = torch.randn(SIZE, device="cuda")
    # Sums of these are exact in any order, so the results must be equal.
    whole = torch.randint(-9, 10, (SIZE,), device="cuda").float()
    indices = torch.randint(0, 1000, (SIZE,), device="cuda", dtype=torch.int32)
    return {
        "running_sum": Workload({"x": whole}, lambda x: x.cumsum(0)),
        "running_row_sums": Workload({"x": whole.view(-1, 4096)}, lambda x: x.cumsum(1)),
        "running_column_sums": Workload({"x": whole.view(-1, 4096)}, lambda x: x.cumsum(0)),
        "sorted": Workload({"x": x}, lambda x: x.sort().values),
        "sorted_order": Workload({"x": x}, lambda x: x.argsort(stable=True)),
        "sorted_rows": Workload({"x": x.view(-1, 1024)}, lambda x: x.sort().values),
        "largest_in_rows": Workload({"x": x.view(-1, 65536)}, lambda x: x.topk(40).values),
        "histogram": Workload({"indices": indices}, lambda indices: indices.bincount()),
        "weighted_histogram": Workload(
            {"indices": indices, "x": whole}, lambda indices, x: indices.bincount(x)
        ),
        "positives": Workload({"x": x}, lambda x: x[x > 0]),
    }


def warm_up(run: Callable[[], object], wait: Callable[[], object]) -> None:
    """A GPU lowers its clocks while the host copies and compares arrays."""
    end = time.monotonic() + WARM_UP_SECONDS
    while time.monotonic() < end:
        for _ in range(10):
            run()
        wait()


def time_torch(torch: Any, work: Workload) -> float:
    warm_up(lambda: work.reference(**work.inputs), torch.cuda.synchronize)
    return torch_seconds(torch, lambda: work.reference(**work.inputs))


def time_vkkc(torch: Any, device: vkk.Device, kernel: vkk.Kernel, work: Workload) -> float:
    expected = work.reference(**work.inputs)
    arguments = {name: device.upload(value.cpu().numpy()) for name, value in work.inputs.items()}
    dtype = "float32" if expected.is_floating_point() else "int32"
    arguments["y"] = device.zeros(tuple(expected.shape), dtype)

    def run() -> None:
        kernel.launch(device, (), arguments)

    run()
    result = torch.from_numpy(arguments["y"].download()).cuda()
    torch.testing.assert_close(result, expected, rtol=0, atol=0, check_dtype=False)
    warm_up(run, device.wait)
    return vkkc_seconds(device, run)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    run = Comparison(parser, "Scans and sorts")
    torch = run.torch
    rows = []
    for name, work in run.chosen(workloads(torch), "ms, and vkkc's time over PyTorch's."):
        ours = time_vkkc(torch, run.device, run.bundle.kernel(name), work)
        theirs = time_torch(torch, work)
        line = f"{name:23} vkkc {ours * 1e3:7.3f}   pytorch {theirs * 1e3:7.3f}"
        print(f"{line} ({ours / theirs:.3f})", flush=True)
        rows.append({"name": name, "seconds": {"vkkc": ours, "pytorch": theirs}})
    run.save(rows)


if __name__ == "__main__":
    main()
