"""Counts the RDNA 3 instructions of each benchmark kernel and of its GLSL twin, without a GPU.

Run it through `./dev exec`, once `./dev test --all` has installed AMD's driver.
"""

import re
import statistics
import subprocess
from pathlib import Path

ON_DRIVER = Path(__file__).resolve().parent.parent / "test/Portability/Inputs/on-driver"
# GLSL's math is fast math, so the workloads with accurate math have no twin.
WORKLOADS = [
    "copy",
    "scale",
    "add",
    "triad",
    "plain-triad",
    "saxpy",
    "dot",
    "mandelbrot",
    "black-scholes-fast",
    "nbody-fast",
    "histogram",
    "prefix-sum",
    "softmax-fast",
    "transpose",
    "stencil",
    "spmv",
    "blur",
    "bilateral-fast",
    "f32",
    "f16",
]
TWINS = {"register_tiled_product": "sgemm_prefetch", "product_16x16": "hgemm_khr"}

Counts = dict[str, int]


def compile_all() -> tuple[dict[str, Counts], dict[str, Counts]]:
    """Gives vkkc's kernels and GLSL's. Nothing is computed, so the benchmark itself fails."""
    settings = ["env", "VKK_PIPELINE_STATS=1", "VKK_CACHE_DIR="]
    benchmark = ["vkkc-bench", "--small", "--no-tuning", "--no-cuda", *WORKLOADS]
    command = [str(ON_DRIVER), "rdna3", *settings, *benchmark]
    log = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    if "workloads with a wrong result" not in log:
        raise RuntimeError(f"the benchmark did not reach its end:\n{log}")
    ours, theirs = {}, {}
    for kernel, file, rest in re.findall(r"kernel '(\w+)', (\w+).*\]: (.*)", log):
        counts = {name: int(count) for name, count in re.findall(r"(\w[\w -]*) = (\d+)", rest)}
        if kernel == "main":
            theirs[file] = counts
        else:
            ours[kernel] = counts
    return ours, theirs


def main() -> None:
    ours, theirs = compile_all()
    ratios = []
    print("| Kernel | Instructions, vkkc / GLSL | VGPRs | Spilled VGPRs |\n|---|---|---|---|")
    for kernel, counts in ours.items():
        twin = theirs[TWINS.get(kernel, kernel)]
        ratios.append(counts["Instructions"] / twin["Instructions"])
        cells = (
            f"{counts[key]} / {twin[key]}" for key in ("Instructions", "VGPRs", "Spilled VGPRs")
        )
        print(f"| `{kernel}` | {' | '.join(cells)} |")
    print(f"\nThe median of {len(ratios)} ratios is {statistics.median(ratios):.2f}.")


if __name__ == "__main__":
    main()
