"""Launches the kernels of kernels.cpp: kernels.py BUNDLE [OPTION...]"""

import numpy as np
from launching import launch
from numpy.testing import assert_array_equal as expect

random = np.random.default_rng(1)


def ints(*shape, high=100):
    return random.integers(0, high, shape, np.int32)


a = ints(5003)
for by in 1, 3000:
    expect(launch("shift", a=a, by=by).a, np.concatenate([a[:by], a[:-by] + 1]))

result = launch("chain", a=a, b=0 * a, c=0 * a)
expect([result.b, result.c], [a + 1, 3 * a + 2])
expect(launch("chain", a=a, b="@a", c=0 * a).c, 3 * a + 3)
expect(launch("chain", a=a, b=0 * a, c="@a").a, 3 * a + 2)
expect(launch("chain", a=a[:1], b=a[:1], c=0 * a).c, np.full_like(a, 3 * a[0] + 2))
launch("chain", 1, "do not broadcast at kernels.cpp:13", a=a, b=a[:2], c=a)

x = (ints(20011, high=9) + 1).astype(np.float32)
result = launch("normalize", a=x, out=np.zeros(3, np.float32))
expect(result.a, x * x[0])
expect(result.out, [x.sum(), x.max() * x[0], x.sum() * x[0]])

first, second = a.copy(), ints(5003)
result = launch("iterate", a=first, b=second)
for source, target in (first, second), (second, first), (first, second):
    target[1:-1] = source[2:] + source[:-2]
expect([result.a, result.b], [first, second])

at = ints(5003, high=50000)
expect(launch("gather", table=a, at=at, out=0 * a).out, a[at % 5003])
expect(launch("gather", table=a, at=at, out="@table").table, a[at % 5003])

m = ints(1031, 37, high=10**6)
result = launch("centre", m=m, top=m[0], out=m)
expect(result.top, m.max(0))
expect(result.out, m - m.max(0))
changed = np.vstack([m.max(0), m[1:] * 1])
expect(launch("centre", m=m, top="@m[0]", out=m).out, changed - changed.max(0))

odd = ints(5, 9001, high=3).astype(np.float32)
odd[1, [8000, 8500]] = np.nan
odd[2], odd[3] = -np.inf, np.inf
result = launch("extremes", m=odd, low=odd[:, 0].copy(), place=ints(5))
expect(result.low, odd.min(1))
expect(result.place, odd.argmax(1))
launch("extremes", 1, "empty array", m="zeros:2x0", low="zeros:2", place="zeros:2")

for rows in 0, 3001:
    data = (ints(rows, 3, high=200) - 100).astype(np.int8)
    expect(launch("totals", bytes=data, out=np.ones(4, np.int64)).out, [data.sum(), *data.sum(0)])

p = np.array([(1, 4), (2, 5), (3, 6)], np.dtype([("mass", "f4"), ("kind", "i2")], align=True))
z, h = np.complex64([1j, 2, 3 - 1j]), np.float16([0.5, 1, 2])
result = launch("mixed", p=p, z=z, h=h)
expect(result.p["mass"], [1, 4, 9])
expect(result.p["kind"], p["kind"])
expect(result.z, z * [1, 4, 9] + z.sum())
expect(result.h, h + p["kind"])

samples = np.zeros(1001, [("tag", "i1"), ("level", "f4")])
samples["tag"], samples["level"] = ints(1001), ints(1001)
result = launch("packed", samples=samples, exponents=ints(1001))
fraction, exponent = np.frexp(samples["level"])
expect(result.exponents, exponent)
expect(result.samples["level"], fraction * samples["tag"])
expect(result.samples["tag"], samples["tag"])

# These sums round, so their bits show the order of the additions.
m = random.random((37, 3000), np.float32)
first, second = (launch("shares", m=m, out=0 * m, total=m[0, :1]) for _ in range(2))
np.testing.assert_allclose(first.out, m / m.sum(1, np.float64, keepdims=True), 1e-6)
np.testing.assert_allclose(first.total, m.sum(dtype=np.float64), 1e-6)
expect(first.out, second.out)
expect(first.total, second.total)

# The second margin keeps the rows aligned for wide accesses, though not to cache lines.
m = ints(35, 1040)
for margin in 1, 12:
    expected = m.copy()
    expected[1:, margin:-margin] = (m[1:] - m[:-1])[:, margin:-margin]
    expect(launch("inner", m=m, out=m, margin=margin).out, expected)

for rows, columns in (45, 301), (1031, 37):
    m = ints(rows, columns, high=10**6)
    result = launch("banded", m=m, steps=ints(rows - 1, columns - 1), turned=ints(columns, rows))
    expect(result.steps, m[1:, 1:] - m[:-1, :-1])
    expect(result.turned, m.T)
    result = launch("margins", m=m, down=m[0], across=ints(rows))
    expect(result.down, m[0] + m.max(0))
    expect(result.across, m.min(1) - 1)
expect(launch("margins", m=m, down="@m[0]", across=ints(rows)).m[0], m[0] + m.max(0))

expect(launch("checked", a=np.zeros(6, np.int32), rows=3).a, [7, 7, 0, 0, 0, 0])
launch("checked", 1, "reshape", a="zeros:6", rows=4)
launch("checked", 3, "assertion failed", a="zeros:60", rows=2)
