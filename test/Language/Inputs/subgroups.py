import os

import numpy as np
from harness import expect, ints, programs, zeros
from scans import three_ways

random = np.random.default_rng(4)
COUNT = 43


def subgroups(program, places, asked_size):
    """The invocations of each subgroup, in the order of their lanes."""
    ids, lanes, sizes, counts = places.T
    if program.heeds_subgroup_size():
        expect(sizes, asked_size)
    expect(counts, len(set(ids)))
    for number in range(counts[0]):
        members = np.flatnonzero(ids == number)
        expect(np.sort(lanes[members]), range(len(members)))
        yield members[np.argsort(lanes[members])]


def all_scans(values, factors):
    names = ["sum", "product", "min", "max"]
    names += ["bit_and", "bit_or", "bit_xor"] if values.dtype.kind != "f" else []
    return [way for n in names for way in three_ways(n, factors if n == "product" else values)]


def check_scans(program, size):
    values, factors = random.integers(-(2**62), 2**62, COUNT), random.choice([-1, 1, 2], COUNT)
    given = np.stack([values, factors, np.fmod(values, 1000), np.fmod(values, 10**12)], 1)
    integers, reals = zeros(COUNT, 126, dtype=np.int64), zeros(COUNT, 36, dtype=np.float64)
    got = program.run(
        "scans",
        COUNT,
        COUNT,
        size,
        given=given,
        places=zeros(COUNT, 4),
        integers=integers,
        reals=reals,
    )
    for members in subgroups(program, got.places, size):
        values, factors, small, large = given[members].T
        columns = []
        for kind in np.int8, np.uint16, np.int32, np.uint32, np.int64, np.uint64:
            own = factors & 3 if kind is np.uint16 else factors
            columns += [
                c.astype(np.int64) for c in all_scans(values.astype(kind), own.astype(kind))
            ]
        expect(got.integers[members].T, columns)
        columns = []
        for kind, terms in (np.float16, small), (np.float32, small), (np.float64, large):
            columns += all_scans(terms.astype(kind), factors.astype(kind))
        expect(got.reals[members].T, columns)


def check_shuffles(program, size):
    given = ints(random.integers(-999, 999, 64))
    got = program.run("shuffles", 64, 64, size, values=given, places=zeros(64, 4), out=zeros(64, 4))
    for members in subgroups(program, got.places, size):
        values, lanes = given[members], np.arange(len(members))
        odd = values % 2
        expected = values[::-1], values[lanes ^ 3], values[0 * lanes], np.cumsum(odd) - odd
        expect(got.out[members].T, expected)


def check_exchanges(program, size):
    given = ints(random.integers(-999, 999, COUNT))
    got = program.run(
        "exchanges", COUNT, COUNT, size, values=given, places=zeros(COUNT, 4), out=zeros(COUNT, 18)
    )
    for members in subgroups(program, got.places, size):
        values = given[members]
        odd, thirds, rounds = values % 2, values % 3 == 0, values & 3
        for lane, row in enumerate(got.out[members]):
            sources = (lane * 3 + 1) % got.places[0, 2], lane ^ 3, lane - 1, lane + 2, 1
            for column, source in enumerate(sources):
                if 0 <= source < len(values):
                    expect(row[column], values[source] % 256 if column == 3 else values[source])
            sevenths = np.fmod(values, 7)
            expect(row[5:9], [any(sevenths == 0), all(sevenths != 1), sum(values), sum(values > 0)])
            expect(
                row[9:13],
                [sum(odd), sum(odd[:lane]), np.argmax(odd) if any(odd) else -1, odd[lane]],
            )
            if thirds[lane]:
                expect(row[13:15], [sum((values * thirds)[: lane + 1]), lane == np.argmax(thirds)])
            else:
                expect(row[13], values[~thirds][0])
            expect(row[15:], [max(values), sum(np.minimum(rounds, rounds[lane])), len(values)])


for built in programs():
    for lanes_asked in (4, 8, 16) if built.heeds_subgroup_size() else (8,):
        for name in os.environ.get("KERNELS", "scans shuffles exchanges").split():
            globals()[f"check_{name}"](built, lanes_asked)
