import numpy as np
from harness import expect, ints, programs, zeros

COUNT = 200
random = np.random.default_rng(8)


def stably(row, keys):
    return row[np.argsort(keys, kind="stable")]


rows = zeros(COUNT, 10, COUNT)
for n in range(COUNT):
    keys = random.integers(0, [2, 7, 1000][n % 3], (10, n))
    rows[n, :, :n] = keys << 8 | random.integers(0, 256, (10, n))
    for k, middle in (6, n // 3), (7, n - n // 5):
        for run in rows[n, k, :middle], rows[n, k, middle:n]:
            run[:] = stably(run, run >> 8)
floats = np.float32(random.normal(size=(20, 25)))

for built in programs():
    got = built.run("rearrange", COUNT, rows=ints(rows), counts=zeros(COUNT, 3))
    for n in range(COUNT):
        given, out = rows[n, :, :n], got.rows[n, :, :n]
        keys = given >> 8
        orders = (
            given[0],
            -given[1],
            keys[2],
            -keys[3],
            keys[4] >= 3,
            keys[5] >= 3,
            keys[6],
            keys[7],
        )
        for k, order in enumerate(orders):
            expect(out[k], stably(given[k], order), (n, k))
        expect(got.counts[n], [sum(keys[4] < 3), sum(keys[5] >= 3), 2 * n])
        half = n // 2
        expect(
            [*np.sort(out[8, :half]), *out[8, half : half + 1], *np.sort(out[8, half + 1 :])],
            np.sort(given[8]),
        )
        expect([*out[9, :half], *np.sort(out[9, half:])], np.sort(given[9]))
        expect(got.rows[n, :, n:], 0)
    expect(built.run("private_floats", 20, rows=floats).rows, np.sort(floats))
