"""Damages and resaves copies of the bundle in argv[1], in the folder argv[2]."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

original, bundle = map(Path, sys.argv[1:])
text = (original / "manifest.json").read_text()
first_variant = "kernels 0 steps 0 variants 0"


def run_with(name, contents):
    shutil.rmtree(bundle, ignore_errors=True)
    shutil.copytree(original, bundle)
    if contents is None:
        (bundle / name).unlink()
    else:
        (bundle / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    words = ["saxpy", "--global", "2", "a=2", "x=[1,2]", "y=[5,5]", "--print", "y"]
    return subprocess.run(["vkkc-run", bundle, *words], capture_output=True, text=True)


def loads(contents):
    result = run_with("manifest.json", contents)
    assert result.stdout == "y = [7, 9]\n", result


def refused(contents, message, name="manifest.json"):
    result = run_with(name, contents)
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1, result
    assert name in result.stderr and message in result.stderr, result


def edited(path, value):
    """The manifest with one value replaced, or removed if it is None."""
    manifest = part = json.loads(text)
    *parents, last = [int(key) if key.isdigit() else key for key in path.split()]
    for key in parents:
        part = part[key]
    if value is None:
        del part[last]
    else:
        part[last] = value
    return json.dumps(manifest)


loads("\ufeff" + text.replace("\n", "\r\n"))
loads(json.dumps(json.loads(text), indent="\t", sort_keys=True))
loads(json.dumps(json.loads(text, parse_int=float), separators=(",", ":")))
loads(edited("kernels 0 comment", "a key that this version does not know"))

refused(None, "No such file")
refused("", "not valid JSON")
refused(text[: len(text) // 2], "not valid JSON")
refused(text.encode("utf-16"), "save it as UTF-8")
refused("[" * 100000, "nested more than 256 deep")
refused("[" + "0," * 65536, "a list has more than 65536 items")
refused(text + " " * (64 << 20), "File too large")
refused('{"format_version": 3, "programs": []}', "format_version 3 is newer than 2")
refused(edited("kernels 0 name", None), "kernels[0]: 'name' is missing")
refused(edited("kernels 1 name", "saxpy"), "two kernels are called 'saxpy'")
refused(edited("kernels 0 arguments 1 binding", -1), "kernels[0].arguments[1].binding: expected an")
refused(edited("kernels 0 arguments 1 binding", 1), "set 0, binding 1 is used twice")
refused(edited("kernels 0 arguments 1 access", "write"), "'write' is not one of read_write, read")
refused(edited("kernels 0 arguments 0 type size", 400), "type.size: expected 4")
refused(edited("kernels 0 arguments 0 at offset", 128), "'a' lies past push_bytes")
refused(
    edited(f"{first_variant} hidden 0 at", json.loads(text)["kernels"][0]["arguments"][0]["at"]),
    "overlaps",
)
refused(edited(f"{first_variant} groups 0", ["extent", "z", 0]), "there is no argument 'z'")
refused(edited(f"{first_variant} groups 0", ["extent", "x", 1]), "an axis that does not exist")
refused(edited(f"{first_variant} groups 0", ["value", "a"]), "'a' has no integer value")
refused(edited(f"{first_variant} groups 0", ["group_base", 0]), "is not known here")
refused(edited(f"{first_variant} groups 0", ["add", 1]), "'add' takes 2 items")
refused(edited(f"{first_variant} spill_bytes", 16), "has no service_buffer")
refused(edited(f"{first_variant} module file", "../module.spv"), "in the bundle's own folder")


def sharing(table, groups, version=2):
    manifest = json.loads(edited(f"{first_variant} groups 0", groups))
    manifest["kernels"][0]["expressions"] = table
    return json.dumps(manifest | {"format_version": version})


loads(sharing([1, ["max", ["shared", 0], 0]], ["shared", 1]))
refused(sharing([1], ["shared", 0], version=1), "unknown operator 'shared'")
refused(sharing([1], ["shared", 1]), 'groups[0]: ["shared",1] names no earlier item')
refused(sharing([["shared", 0]], 1), "names no earlier item")
refused(sharing(5, 1), "kernels[0].expressions: expected a list")
chain = [["add", ["add", ["shared", n], 1], -1] for n in range(60000)]
loads(sharing([1, *chain], ["shared", 60000]))
doubling = [["max", ["shared", n], ["shared", n]] for n in range(99)]
loads(sharing([["global_size", 0], *doubling], ["shared", 99]))
refused(sharing([["group_base", 0], *doubling], ["shared", 99]), '["group_base",0] is not known')
overflow = ["mul", 1 << 62, 2]
loads(sharing([overflow], ["select", 1, 1, ["shared", 0]]))
refused(sharing([["value", "n" * 10**6], *[["shared", 0]] * 99], 1), "more than 64 MiB")


def with_steps(*steps, version=2):
    manifest = json.loads(text)
    manifest["kernels"][0]["steps"] += steps
    return json.dumps(manifest | {"format_version": version})


def loop(steps=(), **keys):
    return {"loop": {"variables": [], "steps": steps, "again": 0} | keys}


counter = {"number": 7, "first": 0, "next": ["variable", 7]}
check = {"check": {"holds": 1, "message": "m", "details": [["variable", 7]]}}
dispatch = json.loads(text)["kernels"][0]["steps"][0]
loads(with_steps(loop([check], variables=[counter])))
refused(with_steps(loop(), version=1), "steps[1].loop: takes format_version 2")
refused(with_steps(check), 'steps[1]: no loop has ["variable",7]')
refused(with_steps(loop([loop(variables=[counter])], variables=[counter])), "have the number 7")
refused(with_steps(loop(again=1)), "steps[1].loop: it never ends")
refused(with_steps(loop(again=["group_base", 0])), "is not known here")
refused(with_steps(loop(running_at=0)), "the kernel has no scratch")
refused(with_steps(dispatch | {"scratch_bytes": 4}), "the kernel has no scratch")
refused(with_steps(dispatch | loop()), "only one of a dispatch, a loop and a check")
refused(with_steps(loop([dispatch | {"writes": ["z"]}])), "loop.steps[0]: there is no argument 'z'")
nested = loop()
for _ in range(48):
    nested = loop([nested])
refused(with_steps(nested), "loops are nested more than 48 deep")


def patching(edits, when=1):
    return edited(f"{first_variant} patch", {"when": when, "edits": edits, "hash": "xxh128:0"})


refused(patching([[1 << 30, 0, []]]), "is out of order or outside the module")
refused(patching([[9, 2, []], [10, 0, []]]), "the edit at word 10 is out of order")
refused(patching([[9, 1, [7]]]), "does not give a module with its hash")
refused(patching([], ["extent", "z", 0]), "there is no argument 'z'")

# These leave a manifest that is valid by itself.
refused(edited(f"{first_variant} entry_point", "main"), "has no entry point 'main'")
refused(edited("kernels 0 arguments 1 binding", 9), "which uses set 0, binding 0;")
manifest = json.loads(edited(f"{first_variant} hidden", []))
manifest["kernels"][0]["steps"][0]["variants"][0]["push_bytes"] = 4
refused(json.dumps(manifest), "has more than 4 bytes of push constants")
last = len(manifest["kernels"][0]["steps"][0]["variants"]) - 1
refused(edited(f"kernels 0 steps 0 variants {last} push_bytes", 128), "opencl.spv, which takes")

module = json.loads(text)["kernels"][0]["steps"][0]["variants"][0]["module"]["file"]
refused((original / module).read_bytes()[:-4], "does not match its hash", module)
refused(None, "No such file", module)
