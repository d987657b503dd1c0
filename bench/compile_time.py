"""Measures vkkc's own speed: against glslangValidator on saxpy, and as kernels and files grow."""

import argparse
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK_COUNTS = (1250, 2500, 5000)
HEADERS = "#include <algorithm>\n#include <array>\n#include <cmath>\n"

# It uses the headers, so that instantiating their templates is counted too.
SAXPY_WITH_HEADERS = """
[[vkk::kernel]] void saxpy(float a, vkk::view<const float> x, vkk::view<float> y) {
  int i = vkk::global_id();
  std::array<float, 2> terms{a * x[i], y[i]};
  y[i] = std::max(terms[0] + terms[1], std::floor(a));
}
"""

# `#` is the kernel's number.
SMALL_KERNEL = """
[[vkk::kernel]] void saxpy_#(float a, vkk::view<const float> x, vkk::view<float> y) {
  int i = vkk::global_id();
  y[i] += a * x[i] + #;
}
"""

# Each step stores on both sides of its branches, so the optimizer cannot turn them into selects.
# `#` is the step's number.
STEP = """
  if (x & 1u << # % 29) {
    for (unsigned k = 0; k < (y & 7); ++k) {
      if (in[x + k & 255] == #) break;
      x = x * 33 + k;
      out[x & 63] = y;
    }
  } else if (y % 5 == # % 5) {
    y += in[x & 255];
    if (y == #) return;
  } else {
    out[y & 63] += x;
  }
  x += in[y + # & 255];
"""

EXIT = """
  x = x * 33 + in[x + # & 255];
  if (x == # || in[x & 255] == y) {
    out[x & 63] = y ^ #;
    return;
  }
"""

# What comes before the steps, and one step.
SHAPES = {
    "branches and short loops": ("", STEP),
    "one loop of early exits": ("for (unsigned round = 0; round < y; ++round)", EXIT),
}


@dataclass
class Cost:
    seconds: float  # Of processor time, which other work on the machine changes least.
    megabytes: float


def measure(command: list[str | Path]) -> Cost:
    """A source called typo.cpp must fail, and any other must compile."""
    has_typo = Path(command[1]).name == "typo.cpp"
    errors = subprocess.DEVNULL if has_typo else None
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != has_typo:
        sys.exit(f"compile_time.py: {command[0]} ended with status {process.returncode}")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def medians(commands: list[list[str | Path]], rounds: int) -> list[float]:
    """They take turns, so that other work on the machine slows all alike. Round 0 warms caches."""
    times = [[measure(command).seconds for command in commands] for _ in range(rounds + 1)][1:]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def compare_on_saxpy(folder: Path, rounds: int) -> None:
    theirs: list[str | Path] = ["glslangValidator", "--quiet", "--target-env", "vulkan1.2"]
    theirs += [ROOT / "bench/glsl/saxpy.comp", "-o", folder / "saxpy.spv"]
    sources = {
        "saxpy": ROOT / "examples/saxpy.cpp",
        "with <algorithm>, <array> and <cmath>": folder / "headers.cpp",
    }
    (folder / "headers.cpp").write_text(f"{HEADERS}#include <vkk/kernel.h>\n{SAXPY_WITH_HEADERS}")
    ours: list[list[str | Path]] = [
        ["vkkc", source, "-o", folder / "saxpy.vkk"] for source in sources.values()
    ]
    glslang, *times = medians([theirs, *ours], rounds)
    for name, vkkc in zip(sources, times, strict=True):
        print(
            f"{name}: vkkc {vkkc * 1e3:.0f} ms, {vkkc / glslang:.2f} of glslangValidator's "
            f"{glslang * 1e3:.0f} ms (processor time, medians of {rounds})",
            flush=True,
        )


def compare_flags(folder: Path, rounds: int) -> None:
    """On the source that compare_on_saxpy wrote."""
    source, typo = folder / "headers.cpp", folder / "typo.cpp"
    typo.write_text(source.read_text().replace("terms[1]", "trems[1]"))
    flags = ("-DNDEBUG", "-std=c++23", "--check=bounds", "--addressing=physical")
    runs: list[list[str | Path]] = [[source, flag] for flag in flags]
    runs = [[source], *runs, [typo]]
    default, *times = medians([["vkkc", *run, "-o", folder / "saxpy.vkk"] for run in runs], rounds)
    for name, seconds in zip((*flags, "a typo"), times, strict=True):
        print(f"with {name}: {seconds / default:.2f} of the default's time", flush=True)


def measure_small_loops(folder: Path, rounds: int) -> None:
    source = ROOT / "bench/many_small_loops.cpp"
    counts = (40, 80, 160)
    commands: list[list[str | Path]] = [
        ["vkkc", source, f"-DCOPIES={count}", "-o", folder / "loops.vkk"] for count in counts
    ]
    for count, seconds in zip(counts, medians(commands, rounds), strict=True):
        print(f"{count} copies of some small loops: {seconds:.2f} s", flush=True)


def measure_added_kernels(folder: Path, rounds: int) -> None:
    """The cost of one more is the mean over all but the first, which brings the fixed costs."""
    counts = (1, 20, 200)
    commands: list[list[str | Path]] = []
    for count in counts:
        source = folder / f"kernels{count}.cpp"
        kernels = (SMALL_KERNEL.replace("#", str(number + 1)) for number in range(count))
        source.write_text("#include <vkk/kernel.h>\n" + "".join(kernels))
        commands.append(["vkkc", source, "-o", source.with_suffix(".vkk")])
    first, *times = medians(commands, rounds)
    few, many = ((t - first) / (count - 1) for count, t in zip(counts[1:], times, strict=True))
    print(
        f"each added kernel: {few * 1e3:.1f} ms of {counts[1]}, {many * 1e3:.1f} ms of "
        f"{counts[2]}, ratio {many / few:.2f} (processor time, medians of {rounds})",
        flush=True,
    )


def measure_array_programs(folder: Path, rounds: int) -> None:
    reductions = folder / "reductions.cpp"
    kinds = ("sum", "max", "mean")
    body = "".join(f"  out[{k}] = vkk::{kinds[k % 3]}(a * {k + 1}.0f);\n" for k in range(50))
    reductions.write_text(
        "#include <vkk/kernel.h>\n[[vkk::array_kernel]] void "
        f"many(vkk::view<const float, 2> a, vkk::view<float> out) {{\n{body}}}\n"
    )
    sources = {
        "fifty reductions": reductions,
        "a stencil nested three deep": ROOT / "test/Arrays/Inputs/nested-stencil.cpp",
        "GPT-2": ROOT / "examples/gpt2/gpt2.cpp",
    }
    for name, source in sources.items():
        (seconds,) = medians([["vkkc", source, "-o", folder / "arrays.vkk"]], rounds)
        kilobytes = (folder / "arrays.vkk/manifest.json").stat().st_size / 1e3
        print(f"{name}: {seconds:.2f} s, a manifest of {kilobytes:.0f} KB", flush=True)


def write_kernel(source: Path, shape: str, steps: int) -> None:
    around, step = SHAPES[shape]
    body = around + "{" + "".join(step.replace("#", str(number)) for number in range(steps)) + "}"
    source.write_text(
        "#include <vkk/kernel.h>\n"
        "[[vkk::kernel]] void branches(const unsigned* in, unsigned* out) {\n"
        f"  unsigned x = vkk::global_id(), y = in[x];\n{body}  out[0] = x + y;\n}}\n"
    )


def count_blocks(source: Path) -> int:
    """Counts after optimization: these are the blocks that the later stages have to handle."""
    command: list[str | Path] = ["vkkc", "-w", source, "--emit=llvm"]
    return len(re.findall(r"^[\w.]+:", subprocess.check_output(command, text=True), re.MULTILINE))


def measure_growth(folder: Path, shape: str, rounds: int) -> None:
    source = folder / "branches.cpp"
    steps = 50
    for wanted in BLOCK_COUNTS:
        write_kernel(source, shape, steps)
        while (blocks := count_blocks(source)) < wanted:
            steps = math.ceil(steps * wanted / blocks)
            write_kernel(source, shape, steps)
        command: list[str | Path] = ["vkkc", "-w", source, "-o", folder / "branches.vkk"]
        costs = [measure(command) for _ in range(rounds)]
        seconds = statistics.median(cost.seconds for cost in costs)
        megabytes = max(cost.megabytes for cost in costs)
        print(f"{shape}, {blocks} blocks: {seconds:.2f} s, {megabytes:.0f} MB", flush=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for program in ("vkkc", "glslangValidator"):
        if not shutil.which(program):
            sys.exit(f"compile_time.py: {program} is not on PATH; run this with `./dev exec`")
    with tempfile.TemporaryDirectory() as folder:
        compare_on_saxpy(Path(folder), rounds=21)
        compare_flags(Path(folder), rounds=21)
        measure_small_loops(Path(folder), rounds=3)
        measure_added_kernels(Path(folder), rounds=7)
        measure_array_programs(Path(folder), rounds=3)
        for shape in SHAPES:
            measure_growth(Path(folder), shape, rounds=3)


if __name__ == "__main__":
    main()
