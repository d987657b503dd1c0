"""Runs the kernels of ranges.cpp from each bundle given, and compares with NumPy."""

import json
import sys
from pathlib import Path

import numpy as np
import vkk

# Rows, columns, workgroup size, first column. The first two are large enough for vkkc to merge
# invocations by its own choice, and the second has more workgroups than one dispatch may on
# lavapipe.
LAUNCHES = [
    (1025, 4099, (32, 8), 0),
    (1, 1_200_007, (2, 1), 3),
    (5, 1000, (7, 3), 11),
    (3, 1024, (64, 1), 0),
    (1, 3, (128, 1), 0),
]


def expected_results(values, local, first):
    y, x = np.indices(values.shape)
    width = local[0]
    groups = -(-(values.shape[1] - first) // width)
    ids = x + 3 * y + 5 * ((x - first) % width) + 7 * ((x - first) // width)
    yield "ids", {}, ids + 11 * groups + 13 * width

    edges = np.roll(values, 1, 1) - np.roll(values, -1, 1)
    edges[:, [0, -1]] = 1
    yield "edges", {}, edges

    total, value = np.zeros_like(values), values.copy()
    for trip in range(3):
        total += trip * ((value + trip) % 3 == 0)
        value += values[0, trip]
    yield "branches_in_loop", {"trips": 3}, np.where(value % 7, 2 * total, total)


device = vkk.Device()
for folder in sys.argv[1:]:
    for kernel in json.loads((Path(folder) / "manifest.json").read_text())["kernels"]:
        groups = kernel["steps"][0]["variants"][0]["groups"][0]
        assert groups[1][0] == "ceil_div", f"{kernel['name']} is not coarsened: {groups}"

bundles = {folder: vkk.Bundle(folder) for folder in sys.argv[1:]}
for rows, columns, local, first in LAUNCHES:
    values = np.random.default_rng(rows).integers(0, 1000, (rows, columns), dtype=np.int32)
    source = device.upload(values)
    for name, scalars, expected in expected_results(values, local, first):
        expected[:, :first] = 0
        for folder, bundle in bundles.items():
            out = device.upload(np.zeros_like(values))
            arguments = {"out": out, **scalars} | ({} if name == "ids" else {"in": source})
            bundle.kernel(name).launch(
                device, (columns - first, rows), arguments, local=local, offset=(first, 0)
            )
            where = f"{name} of {folder} on {rows} x {columns}"
            np.testing.assert_array_equal(out.download(), expected, err_msg=where)
