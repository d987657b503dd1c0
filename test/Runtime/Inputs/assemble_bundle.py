"""Builds a bundle from GLSL and a hand-written manifest, to test what vkkc may never emit.

usage: assemble_bundle.py SOURCE.comp MANIFEST.json BUNDLE

The manifest may leave out what has an obvious default, and name a type by its kind. A variant's
`module` is the list of macros to compile it with, and its `constants` a list of words.
"""

import functools
import json
import re
import struct
import subprocess
import sys
from pathlib import Path

source, template, bundle = map(Path, sys.argv[1:])


@functools.cache
def blob(path):
    line = subprocess.check_output(["xxhsum", "-H2", path], text=True)
    return {"file": path.name, "hash": "xxh128:" + line.split()[0]}


def complete_argument(argument):
    if isinstance(kind := argument["type"], str):
        size = int(re.sub(r"\D", "", kind) or 8) // 8
        argument["type"] = {"kind": kind, "size": size, "alignment": size}
    if argument["kind"] not in ("pointer", "view"):
        return argument
    return {"rank": 1, "layout": "row_major", "access": "read_write", "restrict": False} | argument


def complete_variant(variant):
    variant = {
        "target": "vulkan1.1",
        "entry_point": "main",
        "features": [],
        "workgroup_size": [1, 1, 1],
        "groups": [1, 1, 1],
        "shared_bytes": 0,
        "push_bytes": 128,
        "spill_bytes": 0,
        "hidden": [],
        "spec_constants": [],
    } | variant
    module = bundle / ("-".join([*variant["module"], variant["target"]]) + ".spv")
    macros = [f"-D{macro}" for macro in variant["module"]]
    command = ["glslangValidator", "--quiet", "--target-env", variant["target"], *macros]
    if not module.exists():
        subprocess.check_call([*command, source, "-o", module])
    variant["module"] = blob(module)
    # Hidden values without a place fill the push constants from the start.
    variant["hidden"] = [
        item
        if isinstance(item, dict)
        else {"value": item, "at": {"space": "push", "offset": 4 * i}}
        for i, item in enumerate(variant["hidden"])
    ]
    if words := variant.get("constants"):
        file = module.with_suffix(".bin")
        file.write_bytes(struct.pack(f"<{len(words)}I", *words))
        variant["constants"] = blob(file)
    return variant


def complete_steps(steps):
    for step in steps:
        if "loop" in step:
            complete_steps(step["loop"]["steps"])
        elif "variants" in step:
            step["variants"] = [complete_variant(variant) for variant in step["variants"]]


def complete_kernel(kernel):
    kernel["arguments"] = [complete_argument(argument) for argument in kernel["arguments"]]
    complete_steps(kernel["steps"])
    flags = {"kind": "invocation", "cooperates": False, "narrow_integers": False}
    return flags | {"preconditions": [], "faults": [], "prints": []} | kernel


bundle.mkdir(parents=True, exist_ok=True)
for stale in bundle.glob("*.spv"):
    stale.unlink()
kernels = [complete_kernel(kernel) for kernel in json.loads(template.read_text())]
version = 2 if any("loop" in step for kernel in kernels for step in kernel["steps"]) else 1
(bundle / "manifest.json").write_text(json.dumps({"format_version": version, "kernels": kernels}))
