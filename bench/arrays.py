"""Times the kernels of array_kernels.cpp beside PyTorch on one GPU, after comparing results."""

import argparse
import importlib
import importlib.util
import itertools
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROUNDS, BATCH = 31, 10
RATE, VOLATILITY = 0.02, 0.3


def torch_seconds(torch: Any, run: Callable[[], object]) -> float:
    marks = [torch.cuda.Event(enable_timing=True) for _ in range(ROUNDS + 1)]
    marks[0].record()
    for mark in marks[1:]:
        for _ in range(BATCH):
            run()
        mark.record()
    torch.cuda.synchronize()
    times = [a.elapsed_time(b) for a, b in itertools.pairwise(marks)]
    return float(statistics.median(times)) / BATCH / 1e3


def workloads(torch: Any) -> dict[str, tuple[list[Any], Callable[..., list[Any]]]]:
    """For each kernel, its inputs and the PyTorch that gives its outputs."""

    def uniform(low: float, high: float, *shape: int) -> Any:
        return torch.empty(shape, device="cuda").uniform_(low, high)

    def prices(spot: Any, strike: Any, years: Any, rate: float, volatility: float) -> list[Any]:
        def cdf(x: Any) -> Any:
            return 0.5 + 0.5 * torch.erf(x * 0.70710678)

        spread = volatility * years.sqrt()
        d1 = ((spot / strike).log() + (rate + 0.5 * volatility * volatility) * years) / spread
        discounted = strike * (-rate * years).exp()
        call = spot * cdf(d1) - discounted * cdf(d1 - spread)
        return [call, call - spot + discounted]

    def stencil(grid: Any) -> list[Any]:
        sums = grid[:-2, 1:-1] + grid[2:, 1:-1] + grid[1:-1, :-2] + grid[1:-1, 2:]
        return [torch.nn.functional.pad(sums * 0.25, (1, 1, 1, 1))]

    a, b, m = uniform(0, 1, 2**28), uniform(0, 1, 2**28), uniform(-4, 8, 16384, 4096)
    market = [uniform(30, 70, 2**26), uniform(30, 70, 2**26), uniform(0.5, 2.5, 2**26)]
    return {
        "triad": ([a, b], lambda a, b: [torch.add(a, b, alpha=3)]),
        "total": ([a], lambda a: [a.sum().reshape(1)]),
        "softmax": ([m], lambda m: [torch.softmax(m, 1)]),
        "layer_norm": (
            [m, a[:4096], b[:4096]],
            lambda m, gain, bias: [torch.layer_norm(m, [4096], gain, bias)],
        ),
        "column_sums": ([m], lambda m: [m.sum(0)]),
        "row_sums": ([m], lambda m: [m.sum(1)]),
        "jacobi": ([m], torch.compile(stencil)),
        "black_scholes": ([*market, RATE, VOLATILITY], torch.compile(prices)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="libvkk.so")
    parser.add_argument("bundles", type=Path, nargs="+", help="built from array_kernels.cpp")
    options = parser.parse_args()
    torch = importlib.import_module("torch") if importlib.util.find_spec("torch") else None
    if torch is None or not torch.cuda.is_available():
        print("Array kernels are not timed: that needs PyTorch with CUDA in this Python.")
        return
    binding = importlib.import_module("vkk_binding")
    device = torch.cuda.get_device_name()
    sessions = [binding.Session(options.library, bundle, device) for bundle in options.bundles]
    print(f"{device}, PyTorch {torch.__version__}; above 1, vkkc is faster")

    for name, (inputs, reference) in workloads(torch).items():
        outputs = reference(*inputs)
        size = sum(each.nbytes for each in inputs + outputs if torch.is_tensor(each)) / 1e9
        theirs = torch_seconds(torch, lambda: reference(*inputs))  # noqa: B023
        for session, bundle in zip(sessions, options.bundles, strict=True):
            given = [session.upload(x.cpu().numpy()) if torch.is_tensor(x) else x for x in inputs]
            results = [session.upload(torch.zeros_like(x).cpu().numpy()) for x in outputs]
            launch = session.launcher(name, given + results)
            launch()
            for result, expected in zip(results, outputs, strict=True):
                actual = torch.from_numpy(session.download(result, expected.shape)).cuda()
                tolerance = 1e-5 * float(expected.abs().max())
                torch.testing.assert_close(actual, expected, rtol=0, atol=tolerance)
            ours = session.median_seconds(launch, ROUNDS, BATCH)
            print(
                f"{name:14} vkkc {ours * 1e3:6.3f} ms {size / ours:5.0f} GB/s   PyTorch "
                f"{theirs * 1e3:6.3f} ms {size / theirs:5.0f} GB/s   ratio {theirs / ours:.3f}  "
                f"({bundle.stem})",
                flush=True,
            )


if __name__ == "__main__":
    main()
