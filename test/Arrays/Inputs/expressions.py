import numpy as np
from harness import expect, ints, programs, zeros


def floats(values):
    return np.array(values, np.float32)


def blank(*shape):
    return zeros(*shape, dtype=np.float32)


m = floats([[1, -3, 2, 5], [4, 0, -1, 7], [-6, 2, 2, 1]])
for program in programs():
    for v in floats([1, 2, 3, 4]), floats([3]):
        expected = np.where((m > 0) & (v != 1), m * 0.5 + v, -m.clip(-2, 2))
        expected[:, 0] += m.sum(-1)
        expected[0] *= 2
        expect(program.run("broadcast", 1, m=m, v=v, out=blank(3, 4)).out, expected)
    program.fault("expression do not broadcast", "broadcast", 1, m=m, v=blank(3), out=blank(3, 4))
    program.fault("assignment do not broadcast", "broadcast", 1, m=m, v=blank(4), out=blank(2, 4))

    a = ints([0, 1, 7, 100])
    expect(program.run("bits", 1, a=a, out=zeros(4)).out, ((~a << 2 | a & 5) ^ a % 3) >> 1)

    x = floats([-2.5, 0.25, 1.5, 9])
    expected = [np.sqrt(abs(x)) + x**2 + np.arctan2(x, 1), x * x + 1 + 8 * x + np.rint(x) + (x < 0)]
    expected += [np.floor(x) * 3, np.trunc(x)]
    np.testing.assert_allclose(
        program.run("functions", 1, x=x, out=blank(4, 4)).out, expected, 1e-6
    )

    x = floats([-2.5, 0.25, 1, 7])
    result = program.run("parts", 1, x=x, out=blank(9, 4), whole=zeros(2, 4))
    quotient = np.rint(x / 2)
    expected = [np.frexp(x)[0], *np.modf(x), x - 2 * quotient, 8 * x, np.nextafter(x, 100)]
    expect(result.out[:8], [*expected, x + (2 - x) / 4, 1 + 2 * x])
    np.testing.assert_allclose(result.out[8], 7 * abs(x), 1e-6)
    expect(result.whole, [np.frexp(x)[1], quotient])
    x = floats([np.nan, -np.inf, -0.0, 1e-40, 1])
    expect(program.run("classes", 1, x=x, out=zeros(5)).out, [1] * 5)

    packed = np.dtype([("tag", "i1"), ("level", "f4"), ("counts", "i2", 2)])
    samples = np.array([(2, 1.5, (1, 2)), (3, 7, (3, 4)), (-1, 4, (5, 6))], packed)
    result = program.run("packed", 1, samples=samples, out=blank(3))
    expect(result.samples, np.array([(2, 3.5, (1, 2)), (3, -4, (3, 9)), (-1, -4, (5, 6))], packed))
    expect(result.out, [5.25, 1.5, 1.5])
    fields = {"names": ["id", "tag", "level"], "formats": ["i4", "i1", "f4"], "itemsize": 12}
    samples = np.array([(1, 2, 3.5), (4, 5, 6.5)], np.dtype(fields))
    expect(program.run("partly_packed", 1, samples=samples, out=blank(2), heeds=1).out, [3.5, 6.5])
    program.fault("use unaligned_field", "partly_packed", 1, samples=samples, out=blank(2), heeds=0)

    e = m * 2 + m[0]
    expected = [e[1, 2], e[:, 1].sum(), e[:, -1].sum(), e[-1, -1], e.T[2, 1], m[0] @ m[1]]
    expect(program.run("access", 1, m=m, out=blank(7)).out, [*expected, (m[1, :3] + 1).prod()])

    odd = floats([[2, 5, 5, 2], [1, np.nan, 9, np.nan], [-np.inf] * 4, [np.inf] * 4])
    result = program.run("extremes", 1, m=odd, values=blank(3, 4), places=zeros(3, 4))
    expect(result.values, [odd.min(1), odd.max(1), odd.mean(1)])
    expect(result.places, [odd.argmin(1), odd.argmax(1), [odd.argmax()] * 4])
    program.fault(
        "empty array", "extremes", 1, m=blank(2, 0), values=blank(3, 2), places=zeros(3, 2)
    )

    for data, words in (
        (np.full(300, 255, np.uint8), ints([2**31 - 1] * 3)),
        (np.uint8([]), ints([])),
    ):
        expected = [data.sum(), words.sum(), words[:2].prod(), (words > 0).sum()]
        expected = [int(each) for each in [*expected, (words < 0).any(), (words < 0).all()]]
        out = zeros(6, dtype=np.int64)
        expect(program.run("totals", 1, bytes=data, words=words, out=out).out, expected)

    z, by = np.complex64([1 + 2j, 2 - 1j]), np.float16([2, 0.5])
    result = program.run("rotate", 1, z=z, by=by, length=blank(2))
    z = z.conj() * by + 1
    expect(result.z, z)
    np.testing.assert_allclose(result.length, abs(z) + z.sum().real, 1e-6)

    long_rows = floats(np.arange(60_000).reshape(2, -1) % 7 + 3)
    expected = (long_rows - 3) / (long_rows - 3).sum(1, keepdims=True)
    np.testing.assert_allclose(
        program.run("shares", 1, m=long_rows, out=0 * long_rows).out, expected, 1e-6
    )

    a = ints(range(6))
    for to, start in (0, 0), (0, 1), (3, 0):
        expected = a.copy()
        expected[to : to + 3] = a[start : start + 3] + 10
        expect(program.run("shift", 1, a=a, to=to, **{"from": start}).a, expected)
    program.fault("already overwritten", "shift", 1, a=a, to=1, **{"from": 0})
    program.fault("already overwritten", "centre", 1, m=m)
