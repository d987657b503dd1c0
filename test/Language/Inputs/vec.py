import numpy as np
from harness import expect, ints, programs, zeros

given = np.float32([[1.5, -2.25, 3.125, 0.7], [2, 4, 0.5, 8], [np.nan, -np.inf, -0.0, 5]])
a, b, odd = given
exact = [
    a + b * 2 - 1 / b,
    -a,
    [a[3], b[2], sum(a * b), sum(a)],
    [a[2]] * 4,
    b - [0, 0, 3, 0],
    np.float16(a) * np.float16(b),
    np.clip(a, -1, b),
    np.minimum(odd, a),
    np.maximum(a, odd),
    [1, 6, 4, 0],
    [0, 1, 1.5, 2],
    np.float64(a) * b + a,
    np.floor(a) + abs(a),
]
close = [
    np.sqrt(b) + 1 / np.sqrt(b),
    b**a + np.exp(a) + np.arctan2(a, b),
    [np.sin(a[0]), np.log(b[1]), np.hypot(a[2], b[2]), 2.25],
]

n = ints([77, -19, 300])
mixed = np.fmod((n << 2 ^ ~n) | (n >> 1 & 12), 50) + abs(n) // 2
small = ints([*mixed, -128]).astype(np.int8).astype(int)
large = np.array([255, *n]) % 256
dots = [small @ small, small @ large, small @ large, 3 * 77]

for built in programs():
    words = built.run("floats", 1, **{"in": given}, lane=2, words=zeros(16, 4, dtype="f")).words
    expect(words[:13], np.float32(exact))
    np.testing.assert_allclose(words[13:], close, rtol=2e-6)
    out = built.run("integers", 3, 3, **{"in": n}, out=zeros(3, 8)).out
    expect(out, [[*mixed, 7 * (2 * mixed[0] % 256) + 144, *dots]] * 3)
