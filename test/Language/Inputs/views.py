import itertools

import numpy as np
from harness import HostProgram, expect, ints, programs, zeros

random = np.random.default_rng(1)


def expect_dump(actual, *arrays):
    expected = [word for a in arrays for word in (*np.shape(a), *np.ravel(a))]
    expect(actual, expected + [0] * (len(actual) - len(expected)))


def check_slices(program):
    a = ints(range(10, 16))
    bounds = [99, -9, -7, -6, -2, -1, 0, 1, 4, 5, 6, 8]
    steps = [99, 1, 2, 5, 2**31 - 1, -1, -2, -7, -(2**31)]
    cases = list(itertools.product(bounds, bounds, steps))
    out = program.run(
        "every_slice", len(cases), a=a, cases=ints(cases), out=zeros(len(cases), 7)
    ).out
    for case, row in zip(cases, out, strict=True):
        expect_dump(row, a[slice(*(None if value == 99 else value for value in case))])
    program.fault("step is zero", "every_slice", 1, a=a, cases=ints([[0, 3, 0]]), out=zeros(1, 7))


def check_shapes(program):
    a = ints(random.integers(1, 999, (3, 4, 5)))
    for layout, given in ("row_major", a), ("column_major", np.asfortranarray(a)), ("strided", a):
        out = program.run(f"shapes_{layout}", 1, a=given, out=zeros(300)).out
        sliced = a[1:3, -1, None, ::-2], a[None, :2, 3:1], a[:, :, 4][::-1, 1:]
        expect_dump(
            out, a, a[1], a[1][2], a[2], *sliced, a.T, a.transpose(1, 2, 0), a[2, 1, 3], 60, 3
        )

    a = ints(random.integers(1, 999, (2, 3, 1, 2, 2, 3)))
    out = program.run("rank_six", 1, a=a, rows=8, out=zeros(140)).out
    expect_dump(out, a[1, :, 0, :, 1], a.reshape(8, -1), a[1].ravel(), a[1, 2, 0, 1, 1, 2])
    program.fault("reshape", "rank_six", 1, a=a, rows=7, out=zeros(140))


def check_uses(program):
    a = ints(random.integers(-99, 99, (40, 3)))
    got = program.run("algorithms", 1, a=a, out=zeros(3))
    a[:, 0].sort()
    a[::-1, 1].sort()
    expect(got.a, a)
    expect(got.out, [a[2].sum(), np.argmax(a[:, 0] > 0), a[1, 2]])

    a = ints([4, -8, 15, 16, 23, 42])
    parts = a, a[1:5], a[:1:-1], a[:2:-1], [2, 3, 5, 7], a[2:6]
    out = program.run("any_memory", 1, 1, a=a, step=1, out=zeros(6)).out
    expect(out, [np.dot(part, range(1, len(part) + 1)) for part in parts])
    program.fault("contiguous", "any_memory", 1, 1, a=a, step=2, out=zeros(6))

    got = program.run("records", 1, words=ints(range(9)).reshape(3, 3), out=zeros(4))
    expect(got.words, [[7, 1, 2], [7, 4, 5], [7, -1, -2]])
    expect(got.out, [3, 8, 5, 2])


def check_assignment(program):
    column = np.float32([[4.5], [-5.5]])
    a = program.run("assign", 1, a=zeros(6, 3), row=ints([1, 2, 3]), column=column).a
    expect(a, [[1, 2, 3], [1, 2, 3], [4] * 3, [-5] * 3, [9] * 3, [1, 2, 3]])
    program.fault("broadcast", "assign", 1, a=zeros(6, 3), row=ints([1, 2]), column=column)

    cases = [(8, 1, 9, 1), (9, 1, 8, 1), (8, 2, 9, 2), (12, -1, 7, 1)]
    if isinstance(program, HostProgram):
        cases += itertools.product([15], [-2, -1, 1, 3], range(10, 21, 2), [-2, -1, 0, 1, 2])
    for case in cases:
        arguments = dict(zip(("to", "to_step", "from", "from_step"), case, strict=True))
        target, source = (case[k] + case[k + 1] * np.arange(6) for k in (0, 2))
        a = ints(range(100, 140))
        if any(source[k] in target[:k] for k in range(6)):
            program.fault("already overwritten", "overlap", 1, a=a, count=3, **arguments)
        else:
            got = program.run("overlap", 1, a=a, count=3, **arguments).a
            a[target] = a[source]
            expect(got, a, case)


for built in programs():
    check_slices(built)
    check_shapes(built)
    check_uses(built)
    check_assignment(built)
