"""Reads patches and shared expressions as docs/manifest.md says to.

Takes one source's bundle as it is by default, with --whole-variants and with --share-expressions.
"""

import json
import sys
from pathlib import Path

import numpy as np

plain, whole, shared = map(Path, sys.argv[1:])


def manifest(bundle):
    return json.loads((bundle / "manifest.json").read_text())


def variants(bundle):
    (kernel,) = manifest(bundle)["kernels"]
    return [variant for step in kernel["steps"] for variant in step["variants"]]


def words(bundle, variant):
    return np.fromfile(bundle / variant["module"]["file"], "<u4").tolist()


def written_out(part, table):
    if isinstance(part, dict):
        return {key: written_out(value, table) for key, value in part.items()}
    if not isinstance(part, list):
        return part
    if part[:1] == ["shared"]:
        return written_out(table[part[1]], table)
    return [written_out(item, table) for item in part]


assert sum(file.stat().st_size for file in plain.iterdir()) <= 400_000
assert [manifest(each)["format_version"] for each in (plain, whole, shared)] == [1, 1, 2]

modules_of_whole = [words(whole, each) for each in variants(whole)]
for variant in variants(plain):
    patched = words(plain, variant)
    assert patched in modules_of_whole
    for at, removed, inserted in reversed(variant.get("patch", {"edits": []})["edits"]):
        patched[at : at + removed] = inserted
    assert patched in modules_of_whole
assert any("patch" in each for each in variants(plain))
assert len(variants(plain)) < len(variants(whole)) / 2

# A host that edits no module keeps special values on a capable device, and runs on any.
for step in manifest(plain)["kernels"][0]["steps"]:
    best, last = step["variants"][0], step["variants"][-1]
    computes_floats = "optional_features" in best
    assert ("shaderSignedZeroInfNanPreserveFloat32" in best["features"]) == computes_floats
    assert last["features"] == []
assert not any("patch" in each for each in variants(whole))

(kernel,) = manifest(shared)["kernels"]
assert [written_out(kernel, kernel.pop("expressions"))] == manifest(plain)["kernels"]
sizes = [(each / "manifest.json").stat().st_size for each in (plain, shared)]
assert sizes[1] < sizes[0] / 2, sizes
