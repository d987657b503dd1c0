"""Fills the folders `manifests` and `arrays` with valid inputs for the fuzzers to start from."""

import json
import sys
from pathlib import Path

import numpy as np

manifests, arrays = Path("manifests"), Path("arrays")
manifests.mkdir(exist_ok=True)
arrays.mkdir(exist_ok=True)

# Small inputs fuzz faster: one kernel each, with one variant.
manifest = json.loads(Path(sys.argv[1], "manifest.json").read_text())
for kernel in manifest["kernels"]:
    del kernel["steps"][0]["variants"][1:]
    (manifests / kernel["name"]).write_text(json.dumps(manifest | {"kernels": [kernel]}))
sharing = manifest["kernels"][0] | {"expressions": [["max_invocations"], ["min", ["shared", 0], 1]]}
sharing["steps"][0]["when"] = ["shared", 1]
(manifests / "sharing").write_text(json.dumps({"format_version": 2, "kernels": [sharing]}))
counter = {"number": 0, "first": 0, "next": ["add", ["variable", 0], 1]}
check = {"check": {"holds": ["shared", 1], "message": "checked", "details": [["variable", 0]]}}
loop = {"variables": [counter], "steps": [check, *sharing["steps"]], "again": 1, "running_at": 4}
looping = sharing | {"scratch": {"bytes": 8, "set": 1, "binding": 0}, "steps": [{"loop": loop}]}
(manifests / "looping").write_text(json.dumps({"format_version": 2, "kernels": [looping]}))

record = [("id", ">u2"), ("position", [("x", "f4"), ("y", "f4")]), ("visits", "i8", (2, 2))]
samples = [
    np.array(True),
    np.arange(3, dtype=">f8"),
    np.ones((2, 3), "f2", order="F"),
    np.zeros((0, 2), "c8"),
    np.ones(2, np.dtype(record, align=True)),
]
for number, sample in enumerate(samples):
    with open(arrays / str(number), "wb") as file:
        np.lib.format.write_array(file, sample, (number % 3 + 1, 0))
