"""Gives the tests' Vulkan pipelines to AMD's and Intel's compilers, and to SPIRV-Cross.

It takes a folder that VKK_DUMP_PIPELINES filled. `./dev test --all` calls this.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ON_DRIVER = ROOT / "test/Portability/Inputs/on-driver"
SPIRV_CROSS = ROOT / ".env/vendors/usr/bin/spirv-cross"
BATCH = 50

DEVICE_NAMES = {"rdna3": "NAVI31", "tiger-lake": "TGL"}
# Passing over a pipeline for any other reason is a failure.
WIDE = {"shaderFloat64", "shaderBufferInt64Atomics", "shaderSharedInt64Atomics"}
NOT_IN_METAL = {*WIDE, "cooperativeMatrix", "shaderIntegerDotProduct"}
# What this release of SPIRV-Cross says of the rest.
METAL_REFUSALS = {
    "atomics-on-addresses": r"No backing variable for atomic operation",
    "such-scans": r"Metal doesn't support \w+clusiveScan",
}
MAY_LACK = {
    "rdna3": {"matrix-shapes"},
    "tiger-lake": {
        *WIDE,
        "matrix-shapes",
        "shaderBufferFloat32AtomicAdd",
        "shaderSharedFloat32AtomicAdd",
        "shaderStorageImageReadWithoutFormat",
    },
    "metal": {*NOT_IN_METAL, *METAL_REFUSALS},
}


@dataclass(frozen=True)
class Pipeline:
    file: Path
    kernel: str
    module: Path
    features: frozenset[str]


# "compiled", "lacks" and the features, or what went wrong.
Outcomes = list[tuple[Pipeline, str]]


def vulkan_pipelines(folder: Path) -> Iterator[Pipeline]:
    for file in sorted(folder.glob("*.txt")):
        keys = dict(line.partition(" ")[::2] for line in file.read_text().splitlines())
        if keys["target"] != "opencl":
            features = frozenset(keys["features"].split())
            yield Pipeline(file, keys["kernel"], folder / keys["module"], features)


def compile_on(gpu: str, replayer: Path, pipelines: list[Pipeline]) -> Outcomes:
    """The first failure ends the program, so the rest go to another run."""
    outcomes: Outcomes = []
    while rest := pipelines[len(outcomes) :]:
        command = [ON_DRIVER, gpu, "env", "VKK_VALIDATE=1", replayer, *(each.file for each in rest)]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
        lines = done.stdout.splitlines()
        if not lines or DEVICE_NAMES[gpu] not in lines[0]:
            raise RuntimeError(f"the driver of {gpu} did not start:\n{done.stdout}{done.stderr}")
        answers = lines[1:]
        if done.returncode != 0:
            answers[len(rest) - 1 :] = []
            answers.append(f"status {done.returncode}: {done.stderr}")
        outcomes += zip(rest, answers, strict=False)
    return outcomes


def translate_to_metal(pipeline: Pipeline) -> str:
    if lacking := pipeline.features & NOT_IN_METAL:
        return " ".join(["lacks", *sorted(lacking)])
    command = [str(SPIRV_CROSS), "--msl", "--msl-version", "30000", str(pipeline.module)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    for lack, message in METAL_REFUSALS.items():
        if re.search(message, done.stderr):
            return f"lacks {lack}"
    is_right = done.returncode == 0 and "kernel void" in done.stdout
    return "compiled" if is_right else f"status {done.returncode}: {done.stderr}"


def translate_all(pipelines: list[Pipeline]) -> Outcomes:
    return [(each, translate_to_metal(each)) for each in pipelines]


def check(name: str, work: Callable[[list[Pipeline]], Outcomes], pipelines: list[Pipeline]) -> bool:
    batches = [pipelines[first : first + BATCH] for first in range(0, len(pipelines), BATCH)]
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for pipeline, outcome in (each for batch in pool.map(work, batches) for each in batch):
            first, *lacking = outcome.split()
            if first == "compiled" or (first == "lacks" and MAY_LACK[name].issuperset(lacking)):
                counts[outcome] += 1
            else:
                counts["failed"] += 1
                print(f"error: {name}, kernel '{pipeline.kernel}', {pipeline.file}: {outcome}")
    print(f"{name}: {len(pipelines)} in all")
    for outcome, count in counts.most_common():
        print(f"  {count:6} {outcome}", flush=True)
    return "failed" not in counts


def replay(folder: Path, build: Path) -> bool:
    pipelines = list(vulkan_pipelines(folder))
    replayer = build / "bin/vkkc-replay-pipelines"
    results = [check(gpu, partial(compile_on, gpu, replayer), pipelines) for gpu in DEVICE_NAMES]
    one_of_each_module = list({each.module: each for each in pipelines}.values())
    return check("metal", translate_all, one_of_each_module) and all(results)


if __name__ == "__main__":
    sys.exit(0 if replay(Path(sys.argv[1]), Path(sys.argv[2])) else 1)
