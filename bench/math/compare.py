"""Times <cmath> functions in a vkkc kernel and in CUDA, on an NVIDIA GPU, and prints a table.

usage: vkkc bench/math/kernels.cpp -o math.vkk && python bench/math/compare.py math.vkk
"""

import argparse
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

INVOCATIONS = 1 << 22
STEPS = 512


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def run_vkkc(bundle: Path, kind: str, function: int, scratch: Path) -> tuple[float, float]:
    """Returns the milliseconds and the first sum."""
    sums = scratch / "sums.npy"
    text = output_of(
        *("vkkc-run", bundle, f"run_{kind}", "--device", "gpu", "--global", str(INVOCATIONS)),
        *(f"function={function}", f"sums=zeros:{INVOCATIONS}", "--time", "--save", f"sums={sums}"),
    )
    return float(re.findall(r"time = (\S+) ms", text)[0]), float(np.load(sums, mmap_mode="r")[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", type=Path)
    bundle = parser.parse_args().bundle
    rows: dict[str, str] = {}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        source = Path(__file__).with_name("baseline.cu")
        output_of("nvcc", "-std=c++17", "-O3", "-arch=native", source, "-o", scratch / "baseline")
        for line in output_of(scratch / "baseline", str(INVOCATIONS)).splitlines():
            kind, name, cuda_time, cuda_sum = line.split()
            rows.setdefault(name, f"| `{name}` |")
            time, total = run_vkkc(bundle, kind, list(rows).index(name), scratch)
            if not math.isclose(total, float(cuda_sum), rel_tol=1e-5 if kind == "float" else 1e-13):
                sys.exit(f"{kind} {name}: vkkc's sum is {total} and CUDA's {cuda_sum}")
            rate = INVOCATIONS * STEPS / time / 1e6
            rows[name] += f" {rate:.0f} | {float(cuda_time) / time:.2f} |"
    print("| Function | float, 10^9 calls/s | of CUDA's | double, 10^9 calls/s | of CUDA's |")
    print("|---|---|---|---|---|")
    print("\n".join(rows.values()))


if __name__ == "__main__":
    main()
