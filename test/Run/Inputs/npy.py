import json
from pathlib import Path

import numpy as np
from harness import launch, refuses


def through(kernel, name, array, version=None, others=""):
    """Gives what the kernel makes of the array, and the warnings."""
    with open("in.npy", "wb") as file:
        np.lib.format.write_array(file, array, version)
    result = launch(f"{kernel} {name}=in.npy --save {name}=out.npy {others}")
    return np.load("out.npy"), result.stderr


def check(result, expected, warning=""):
    array, warnings = result
    np.testing.assert_array_equal(array, expected, strict=True)
    assert warning in warnings and bool(warning) == bool(warnings), warnings


numbers = np.array([-3, 0, 50])
kinds = {"i8": "i1", "i32": "i4", "i64": "i8", "f16": "f2", "f32": "f4", "f64": "f8", "c64": "c8"}
for kernel, code in kinds.items():
    values = (numbers * (1 + 2j) if code == "c8" else numbers).astype(code)
    check(through(kernel, "x", values.astype(">" + code)), 2 * values)
floats = numbers.astype("f4")
for version in (1, 2, 3):
    check(through("f32", "x", floats, (version, 0)), 2 * floats)
check(through("f32", "x", np.zeros(0, "f4")), np.zeros(0, "f4"))
check(through("f32", "x", numbers / 10), np.float32(numbers / 5), "converted float64 to float32")
check(through("i32", "x", numbers), np.int32(2 * numbers), "converted int64 to int32")
check(through("bf16", "x", floats), 2 * floats, "converted float32 to bfloat16")
pairs = np.arange(6, dtype="i4").reshape(3, 2)
check(through("vec2", "x", np.asfortranarray(pairs)), 2 * pairs)

grid = np.arange(12, dtype="f4").reshape(3, 4) ** 2
indexed = grid + np.float32(10 * np.arange(3)[:, None] + np.arange(4))
for kernel in ("rows", "columns", "any_layout"):
    for order in "CF":
        check(through(kernel, "m", np.asarray(grid, order=order)), indexed)
cube = np.asfortranarray(np.arange(24, dtype="i4").reshape(2, 3, 4))
np.save("cube.npy", cube)
launch("copy --global 3 'from=cube.npy[1,::-1,2]' to=zeros:3 --save to=out.npy")
check((np.load("out.npy"), ""), cube[1, ::-1, 2])

np.save("yes.npy", np.array(True))
check(
    through("invert", "flags", np.array([True, False]), others="really=yes.npy"),
    np.array([False, True]),
)

# Packed, big-endian, in another order, with a field too many.
point = [("y", ">f4"), ("x", ">f4")]
fields = [
    ("age", ">u4"),
    ("é", "u1"),
    ("visits", ">i4", 2),
    ("position", point),
    ("spin", "i4"),
    ("charge", "i1"),
]
particles = np.array([(7, 0, [1, 2], (20, 10), -3, 2), (8, 0, [5, 6], (40, 30), 1, -1)], fields)
np.save("shift.npy", np.array((0.5, 1), point))
moved, warnings = through("advance", "particles", particles, others="shift=shift.npy")
assert "ignored field 'é'" in warnings, warnings
assert moved["position"].tolist() == [(12, 21), (29, 39.5)], moved
assert moved["visits"].tolist() == [[1, 3], [5, 11]], moved
assert (moved["spin"].tolist(), moved["age"].tolist()) == ([3, -1], [8, 9]), moved
assert moved.dtype.fields["position"][1] == 4
again, warnings = through("advance", "particles", moved, others="shift=shift.npy")
assert again["age"].tolist() == [9, 10] and not warnings, (again, warnings)

# NumPy takes any byte but 0 for true.
odd_bools = np.uint8([2, 255]).view(bool)
np.save("true.npy", odd_bools[:1].reshape(()))
np.save("trues.npy", odd_bools[::-1])
check(through("i32", "x", odd_bools), np.int32([2, 2]), "converted bool to int32")
unused = ["U3", "S2", "V3", "M8[s]", ">m8[25ms]", np.longdouble, np.clongdouble, ("U2", (2,))]
names = [f"""it's "{i}"\\\t\x7f\u2028\U000e0001""" for i in range(len(unused))]
cell = [("grid", (">f4", (2,)), (1,)), ("flags", "?", 2), ("größe𠮷", "i4")]
cells = np.zeros(2, [*zip(names, unused, strict=True), *cell])
cells["grid"] = [[[1, 10]], [[2, 20]]]
cells["flags"].view("u1")[...] = [[2, 255], [0, 128]]
tallied, warnings = through("tally", "cells", cells, (3, 0), "extra=true.npy more=trues.npy")
assert tallied["größe𠮷"].tolist() == [14, 23], tallied
assert all(f"ignored field '{name}'" in warnings for name in names), warnings
escaped = json.dumps([{"flags": [True, False], "grid": [[0, 5]], "größe𠮷": 1}])
launch(f"tally extra=0 more=[1] 'cells={escaped}' --save cells=out.npy")
assert np.load("out.npy")["größe𠮷"].tolist() == [8]
np.save("bad.npy", np.zeros((), [("x", "U1"), ("y", "f4")]))
refuses("advance shift=bad.npy particles=[]", "cannot convert '<U1' in field 'x' to float32")


def refuses_array(kernel, array, text):
    np.save("bad.npy", array)
    refuses(f"{kernel} x=bad.npy", f"argument 'x': bad.npy: {text}")


refuses_array("i32", np.array([1, 2**31]), "2147483648 does not fit int32")
refuses_array("u64", np.array([-1]), "-1 does not fit uint64")
refuses_array("f32", np.array([1e300]), "1e+300 does not fit float32")
refuses_array("i32", np.array([1.0]), "cannot convert float64 to int32")
refuses_array("f32", np.array([1j]), "cannot convert complex128 to float32")
refuses_array("f32", np.array(["a"]), "the dtype '<U1' has no counterpart")
refuses_array("f32", np.array([None]), "the dtype '|O' has no counterpart")
refuses_array("vec2", np.zeros(4, "i4"), "elements of int32[2] need a last axis of 2")
np.save("bad.npy", particles[["age", "spin"]])
refuses("advance shift=shift.npy particles=bad.npy", "field 'charge' of Particle is missing")

np.save("good.npy", floats)
good = Path("good.npy").read_bytes()
np.savez("archive.npz", floats)
for contents, text in [
    (good[:-1], "its data has 11 of 12 bytes"),
    (good[:40], "its header has 30 of"),
    (
        good.replace(b"(3,), }" + b" " * 12, b"(3000000000000,), }"),
        "its data has 12 of 12000000000000",
    ),
    (good[:6] + b"\2\0\xff\xff\xff\x7f", "header is larger than"),
    (good[:6] + b"\4" + good[7:], "version 4"),
    (Path("archive.npz").read_bytes(), "an .npz archive"),
    (b"", "not a .npy file"),
]:
    Path("bad.npy").write_bytes(contents)
    refuses("f32 x=bad.npy", text)
refuses("f32 x=absent.npy", "cannot read absent.npy: No such file")
refuses("f32 x=good.npy --save x=absent/out.npy", "cannot write absent/out.npy: No such file")
launch("f32 x=good.npy --save x=good.npy")
check((np.load("good.npy"), ""), 2 * floats)
