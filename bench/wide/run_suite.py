"""Builds the wide suite with vkkc and with nvcc, compares the results, and prints a table of times.

Without nvcc, the results are compared at small sizes with those of the host's compiler.
"""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
SOURCES = sorted(HERE.glob("*.cu"))
# Of the sum of a run's magnitudes. The compilers fuse different products, and have their own sines.
TOLERANCES = {32: 1e-4, 64: 1e-11}

Command = list[str | Path]
Results = dict[str, dict[str, Any]]


def vkkc_commands(folder: Path, runtime: Path) -> list[Command]:
    kernels = [source for source in SOURCES if source.stem != "suite"]
    return [
        ["vkkcc", "-O1", *SOURCES, "-o", folder / "cuda"],
        ["vkkc", *kernels, "--addressing=descriptor", "-o", folder / "kernels.vkk"],
        [
            *host_command(folder / "descriptors"),
            *('-DWIDE_BUNDLE="kernels.vkk"', f"-I{HERE.parent.parent / 'include'}"),
            *("-x", "none", shutil.copy(runtime, folder), "-Wl,-rpath,$ORIGIN"),
        ],
    ]


def host_command(program: Path) -> Command:
    return ["g++", "-std=c++20", "-O1", "-pthread", "-o", program, "-x", "c++", *SOURCES]


def build(commands: list[Command]) -> None:
    with ThreadPoolExecutor(2) as workers:
        if any(workers.map(subprocess.call, commands)):
            sys.exit("run_suite.py: the suite does not build")


def results_of(program: Path, arguments: list[str]) -> Results:
    finished = subprocess.run([program, *arguments], stdout=subprocess.PIPE, text=True)
    if finished.returncode != 0:
        sys.exit(f"run_suite.py: {program} failed")
    return {case["name"]: case for case in map(json.loads, finished.stdout.splitlines())}


def agrees(output: dict[str, Any], wanted: dict[str, Any]) -> bool:
    """An output that is all zeros proves nothing, and so agrees with none."""
    if "hash" in wanted:
        return bool(output["hash"] == wanted["hash"] != 0)
    runs = [
        (float.fromhex(got), float.fromhex(total), float.fromhex(magnitude))
        for (got, _), (total, magnitude) in zip(output["sums"], wanted["sums"], strict=True)
    ]
    usual = statistics.fmean(magnitude for _, _, magnitude in runs)
    return usual > 0 and all(
        abs(got - total) <= TOLERANCES[wanted["bits"]] * max(magnitude, usual)
        for got, total, magnitude in runs
    )


def print_times(reference: Results, forms: dict[str, Results]) -> None:
    ratios = {
        form: {name: results[name]["ms"] / case["ms"] for name, case in reference.items()}
        for form, results in forms.items()
    }
    print(f"| Kernel | nvcc, ms | {' | '.join(forms)} |\n|---|---|{'---|' * len(forms)}")
    for name, case in reference.items():
        cells = " | ".join(f"{ratios[form][name]:.2f}" for form in forms)
        print(f"| `{name}` | {case['ms']:.3f} | {cells} |")
    means = " | ".join(f"{statistics.geometric_mean(ratios[form].values()):.3f}" for form in forms)
    print(f"| Geometric mean | | {means} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the programs go")
    parser.add_argument("cases", nargs="*", help="default: all")
    parser.add_argument("--runtime", type=Path, help="libvkk.so; without it, vkkc's side is reused")
    parser.add_argument("--on-host", action="store_true", help="do without nvcc, if there is one")
    options = parser.parse_args()
    folder = options.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)

    has_gpu = shutil.which("nvidia-smi") and subprocess.call(["nvidia-smi", "-L"]) == 0
    is_timed = bool(has_gpu and shutil.which("nvcc")) and not options.on_host
    baseline = folder / "reference"
    nvcc: Command = ["nvcc", "-std=c++17", "-O3", "-arch=native", *SOURCES, "-o", baseline]
    own = vkkc_commands(folder, options.runtime) if options.runtime else []
    build([*own, nvcc if is_timed else host_command(baseline)])

    arguments = options.cases if is_timed else ["--small", *options.cases]
    # An idle GPU keeps its clocks up only while some process has CUDA open.
    with subprocess.Popen([baseline, "--hold"], stdin=subprocess.PIPE):
        reference = results_of(baseline, arguments)
        forms = {form: results_of(folder / form, arguments) for form in ("cuda", "descriptors")}
    wrong = [
        f"{name} ({form})"
        for form, results in forms.items()
        for name, case in reference.items()
        if not all(map(agrees, results[name]["outputs"], case["outputs"]))
    ]
    if wrong:
        sys.exit(f"run_suite.py: wrong results: {', '.join(wrong)}")
    print(f"All {len(reference)} results agree with {'nvcc' if is_timed else 'the host'}'s.")
    if is_timed:
        print_times(reference, forms)
    else:
        print("Nothing is timed, since that takes nvcc and an NVIDIA GPU.")


if __name__ == "__main__":
    main()
