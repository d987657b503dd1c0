import numpy as np
from harness import expect, ints, programs
from scans import three_ways

random = np.random.default_rng(5)


def common(values):
    sums = three_ways("sum", values)
    return [*sums, max(values), 5 in values, 5 not in values, values[2], *sums[1:]]


def others(values):
    return [
        *three_ways("product", np.float32(np.where(values % 5 == 0, -2, 1))),
        *three_ways("min", values.astype(np.int8)),
        *three_ways("max", np.float64(values)),
        *three_ways("bit_xor", np.int64(values) << 20),
        np.bitwise_and.reduce(values.astype(np.uint32) | 0x3FF0),
        sum(values),
    ]


def check(program, answer, shape, subgroup_size, dtype):
    size = int(np.prod(shape))
    values = ints(random.integers(-300, 300, (2, size)))
    expected = np.concatenate([np.stack(np.broadcast_arrays(*answer(row)), 1) for row in values])
    got = program.run(
        answer.__name__,
        (2 * shape[0], *shape[1:]),
        shape,
        subgroup_size,
        values=values.ravel(),
        out=np.zeros(expected.shape, dtype),
    )
    expect(got.out, expected, (shape, subgroup_size))


for built in programs():
    for lanes in (4, 8, 16) if built.heeds_subgroup_size() else (8,):
        # The last two have a lane for each subgroup, and one subgroup too many for that.
        for workgroup in (3,), (7, 5, 3), (1021,), (lanes, lanes), (lanes, lanes + 1):
            check(built, common, workgroup, lanes, np.int32)
        check(built, others, (150,), lanes, np.float64)
    check(built, others, (24,), 8, np.float64)
