"""Runs the kernels of aligned-arguments.cpp on arrays that start at each of several elements."""

import itertools
import sys

import numpy as np
import vkk

COUNT = 40
ids = np.arange(COUNT)


def pairs_in_a_loop(values):
    rows = [2 * i + 6 * np.arange(i % 4 + 1) for i in ids]
    return [(values[row + 1] * 3 - values[row]).sum() for row in rows]


def odd_steps(values):
    return [(values[0 : 3 * i : 3] * 3 - values[1 : 3 * i : 3]).sum() for i in ids]


CASES = {
    "members": ("f4", "f4", lambda x: x[: 4 * COUNT].reshape(-1, 4) @ [1, 2, 4, 8]),
    "reversed_bytes": ("u1", "u1", lambda x: x[: 16 * COUNT].reshape(-1, 16)[:, ::-1].ravel()),
    "pairs_in_a_loop": ("i4", "i4", pairs_in_a_loop),
    "copied_words": ("u1", "u4", lambda x: x[: 4 * COUNT].copy().view("u4")),
    "odd_steps": ("i4", "i4", odd_steps),
}

kernels = vkk.load(sys.argv[1])
for name, (read, written, answer) in CASES.items():
    values = np.random.default_rng(3).integers(0, 256, 1000).astype(read)
    for first_in, first_out in itertools.product((0, 1, 2, 4, 8, 16), repeat=2):
        out = vkk.zeros(1000, written)
        kernels[name][COUNT](vkk.asarray(values)[first_in:], out[first_out:])
        wanted = np.zeros(1000, written)
        results = answer(values[first_in:])
        wanted[first_out : first_out + len(results)] = results
        np.testing.assert_array_equal(np.asarray(out), wanted, f"{name} {first_in} {first_out}")
