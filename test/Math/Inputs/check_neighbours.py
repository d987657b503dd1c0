"""Runs two builds of neighbouring-calls.cpp, and compares them with each other and with NumPy."""

import itertools
import subprocess
import sys

import numpy as np

shared, alone, scratch = sys.argv[1:]


def run(bundle, rows):
    np.save(f"{scratch}-in.npy", rows)
    command = ["vkkc-run", bundle, rows.dtype.name, "--global", str(len(rows))]
    command += [f"in={scratch}-in.npy", f"out=zeros:{len(rows)}x8"]
    subprocess.run([*command, "--save", f"out={scratch}-out.npy"], check=True)
    return np.load(f"{scratch}-out.npy")


np.seterr(all="ignore")
for kind in (np.float32, np.float64):
    limits = np.finfo(kind)
    rare = [0, -0.0, limits.tiny / 3, limits.tiny * 3, limits.max / 3, np.inf, np.nan]
    ordinary = np.random.default_rng(1).uniform(0.1, 9, (200, 3))
    rows = np.vstack([ordinary, list(itertools.product([*rare, -2.5, 0.7, 3], repeat=3))])
    rows = rows.astype(kind)
    results = run(shared, rows)
    np.testing.assert_array_equal(results, run(alone, rows))

    a, b, c = rows.T
    np.testing.assert_allclose(results[:, 0], np.log(a), rtol=4 * limits.eps)
    np.testing.assert_array_equal(results[:, 3:6].T, [np.sqrt(a), b / c, b / c / np.sqrt(a)])
    for i in range(len(ordinary)):
        terms = b[i] / np.sqrt(rows[: i % 11, i % 3] + a[i])
        assert results[i, 7] == np.cumsum([kind(0), *terms])[-1], i
