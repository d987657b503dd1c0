import numpy as np
from harness import expect, ints, programs, zeros

random = np.random.default_rng(3)


def check_cells(before, after, values, taken):
    kind = values.dtype
    total = values.sum(dtype=kind, keepdims=True)
    expected = before.copy()
    expected[0:1] += total
    expected[1:2] -= total
    expected[2] = min(before[2], values.min())
    expected[3] = max(before[3], values.max())
    expected[4:5] += 2 * total
    if kind.kind != "f":
        for cell, combine in (5, np.bitwise_and), (6, np.bitwise_or), (7, np.bitwise_xor):
            expected[cell] = combine.reduce(values, initial=before[cell])
    expected[8] = len(values)
    expect(after[:9], expected[:9], kind)
    expect(np.sort(taken[:, 0]), range(len(values)), kind)
    expect(np.sort([*taken[:, 1], after[9]]), np.sort([*values, before[9]]), kind)


def check_operations(program, kind):
    # Whole numbers add exactly in any order. The mask leaves bits for `and` and `or` to show.
    bits = {"float32": 12, "float64": 40}.get(kind.__name__, 8 * kind().itemsize - 10)
    values = (random.integers(-(2**bits), 2**bits, 128) & ~0x12 | 0x24).astype(kind)
    cells = np.tile(np.array([5, 5, 5, 5, 5, -1, 0, 9, 0, 3]).astype(kind), (5, 1))
    taken = zeros(128, 4, dtype=kind)
    got = program.run(f"on_{kind.__name__}", 128, 32, values=values, cells=cells, taken=taken)
    check_cells(cells[0], got.cells[0], values, got.taken[:, :2])
    for group in range(4):
        own = slice(32 * group, 32 * group + 32)
        check_cells(cells[0], got.cells[1 + group], values[own], got.taken[own, 2:])


for built in programs():
    for element in np.int32, np.uint32, np.int64, np.uint64, np.float32, np.float64:
        check_operations(built, element)

    special = np.float32([np.nan, 1, np.nan, 0, np.nan])
    result = built.run("special_values", 1, cells=special, swapped=zeros(3))
    expect(result.cells, [5.5, 1, -4, 0, 5.5])
    expect(result.swapped, [0, 0, 1])

    many = ints(random.integers(-1000, 1000, 64 * 500))
    result = built.run(
        "last_finishes",
        len(many),
        64,
        values=many,
        parts=zeros(500),
        tickets=zeros(1),
        total=zeros(1),
    )
    expect(result.total, [many.sum()])
