"""Times the kernels of array_kernels.cpp beside PyTorch on one GPU, after comparing results."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import vkk
from beside_pytorch import Comparison, torch_seconds, vkkc_seconds

RATE, VOLATILITY = 0.02, 0.3


@dataclass
class Workload:
    """The names are the kernel's parameters. `reference` takes the inputs and gives the outputs."""

    inputs: dict[str, Any]
    outputs: list[str]
    reference: Callable[..., list[Any]]


def workloads(torch: Any) -> dict[str, Workload]:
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
    market = {
        "spot": uniform(30, 70, 2**26),
        "strike": uniform(30, 70, 2**26),
        "years": uniform(0.5, 2.5, 2**26),
        "rate": RATE,
        "volatility": VOLATILITY,
    }
    return {
        "triad": Workload({"a": a, "b": b}, ["c"], lambda a, b: [torch.add(a, b, alpha=3)]),
        "total": Workload({"a": a}, ["out"], lambda a: [a.sum().reshape(1)]),
        "softmax": Workload({"x": m}, ["y"], lambda x: [torch.softmax(x, 1)]),
        "layer_norm": Workload(
            {"x": m, "gain": uniform(0, 1, 4096), "bias": uniform(0, 1, 4096)},
            ["y"],
            lambda x, gain, bias: [torch.layer_norm(x, [4096], gain, bias)],
        ),
        "column_sums": Workload({"m": m}, ["out"], lambda m: [m.sum(0)]),
        "row_sums": Workload({"m": m}, ["out"], lambda m: [m.sum(1)]),
        "jacobi": Workload({"grid": m}, ["next"], stencil),
        "transposed": Workload({"m": m}, ["out"], lambda m: [m.T.contiguous()]),
        "black_scholes": Workload(market, ["call", "put"], prices),
    }


def require_close(torch: Any, results: list[Any], expected: list[Any]) -> None:
    for result, wanted in zip(results, expected, strict=True):
        torch.testing.assert_close(result, wanted, rtol=0, atol=1e-5 * float(wanted.abs().max()))


def time_torch(torch: Any, function: Any, work: Workload, expected: list[Any]) -> float:
    require_close(torch, function(**work.inputs), expected)
    return torch_seconds(torch, lambda: function(**work.inputs))


def time_vkkc(
    torch: Any, device: vkk.Device, kernel: vkk.Kernel, work: Workload, expected: list[Any]
) -> float:
    arguments = {
        name: device.upload(value.cpu().numpy()) if torch.is_tensor(value) else value
        for name, value in work.inputs.items()
    }
    results = [device.zeros(tuple(each.shape), "float32") for each in expected]
    arguments |= zip(work.outputs, results, strict=True)
    kernel.launch(device, (), arguments)
    require_close(torch, [torch.from_numpy(each.download()).cuda() for each in results], expected)
    return vkkc_seconds(device, lambda: kernel.launch(device, (), arguments))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-compile", action="store_true", help="leave torch.compile out")
    run = Comparison(parser, "Array kernels")
    torch = run.torch
    rows = []
    for name, work in run.chosen(workloads(torch), "GB/s, and vkkc's time over the other's."):
        expected = work.reference(**work.inputs)
        size = sum(x.nbytes for x in [*work.inputs.values(), *expected] if torch.is_tensor(x))
        ours = time_vkkc(torch, run.device, run.bundle.kernel(name), work, expected)
        theirs = {"pytorch": time_torch(torch, work.reference, work, expected)}
        if not run.options.no_compile:
            compiled = torch.compile(work.reference)
            theirs["torch.compile"] = time_torch(torch, compiled, work, expected)
        line = f"{name:23} vkkc {size / ours / 1e9:5.0f}"
        for who, seconds in theirs.items():
            line += f"   {who} {size / seconds / 1e9:5.0f} ({ours / seconds:.3f})"
        print(line, flush=True)
        rows.append({"name": name, "bytes": size, "seconds": {"vkkc": ours, **theirs}})
    run.save(rows)


if __name__ == "__main__":
    main()
