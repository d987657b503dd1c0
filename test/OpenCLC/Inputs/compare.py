"""compare.py SOURCE BUNDLE [FLAG]...: runs the kernels of record.cl's form with vkkc and PoCL."""

import multiprocessing
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import vkk
from native import Program

SIZE, LOCAL, OFFSET = (16, 6), (8, 3), (5, 2)
ITEMS, WORDS, RECORDS, SCRATCH = 96, 64, 1024, 256
RECORD = np.dtype([("line", np.int32), ("tolerance", np.float32), ("bits", np.int64)])

source, folder, *flags = sys.argv[1:]
include = f"-I{Path(source).parent}"
subprocess.run(["vkkc", source, *flags, "-o", folder], check=True)
text = Path(source).read_text()
options = " ".join([include, *(flag for flag in flags if flag.startswith("-cl-"))])

random = np.random.default_rng(1)
words = random.integers(0, 2**32, (ITEMS, WORDS), np.uint32)
edges = np.array([0, 1, 0xFFFFFFFF, 0x7FFFFFFF, 0x80000000, 0x80007F80], np.uint32)
words[: ITEMS // 2] = random.choice(edges, (ITEMS // 2, WORDS))
empty = np.zeros((ITEMS, RECORDS), RECORD)


def run_natively(names):
    program = Program(text, options)
    return [
        program.run(name, [words, empty, 4 * SCRATCH], SIZE, LOCAL, OFFSET)[1] for name in names
    ]


names = re.findall(r"^TEST\((\w+)\)", text, re.MULTILINE)
assert names
# The two CPU drivers have different versions of LLVM, which clash in one process.
with multiprocessing.get_context("fork").Pool(1) as pool:
    answers = pool.apply(run_natively, [names])

wrong = {}
device, bundle = vkk.Device(), vkk.Bundle(folder)
for name, expected in zip(names, answers, strict=True):
    records = device.upload(empty)
    arguments = {"words": device.upload(words), "records": records, "scratch": SCRATCH}
    bundle.kernel(name).launch(device, SIZE, arguments, local=LOCAL, offset=OFFSET)
    found = records.download()
    assert expected["line"].any() and not expected["line"][:, -1].any(), name
    assert (found["line"] == expected["line"]).all(), name

    ours, theirs = (each["bits"].copy().view(np.float64) for each in (found, expected))
    with np.errstate(all="ignore"):
        near = np.abs(ours - theirs) <= expected["tolerance"] * np.maximum(np.abs(theirs), 1)
    near |= np.isnan(ours) & np.isnan(theirs)
    agrees = (found["bits"] == expected["bits"]) | ((expected["tolerance"] != 0) & near)
    for place in map(tuple, np.argwhere(~agrees)):
        pair = (ours, theirs) if expected["tolerance"][place] else (found["bits"], expected["bits"])
        message = f"record {place[1]} of item {place[0]} is {pair[0][place]}, not {pair[1][place]}"
        wrong.setdefault(int(expected["line"][place]), message)

for line, message in sorted(wrong.items()):
    print(f"{source}:{line}: {message}: {text.splitlines()[line - 1].strip()}")
sys.exit(1 if wrong else 0)
