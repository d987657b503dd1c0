import zlib

import numpy as np
from array_harness import Kernels

LOW = 0xFFFFFFFF


def philox(counter, seed):
    """Gives four arrays of 32-bit words, held in 64 bits."""
    a, b, c, d = np.broadcast_arrays(*(np.asarray(word, np.uint64) for word in counter))
    for step in range(10):
        low, high = (seed + step * 0x9E3779B9) & LOW, ((seed >> 32) + step * 0xBB67AE85) & LOW
        first, second = a * 0xD2511F53, c * 0xCD9E8D57
        a, b, c, d = (second >> 32) ^ b ^ low, second & LOW, (first >> 32) ^ d ^ high, first & LOW
    return a, b, c, d


def words(seed, shape, stream, width):
    a, b, c, d = philox([np.arange(np.prod(shape)).reshape(shape), 0, stream, 0], seed)
    return (a, b) if width == 32 else (a << 32 | b, c << 32 | d)


def uniform(seed, shape, digits, width=32):
    return (words(seed, shape, 0, width)[0] >> (width - digits)) / 2.0**digits


def normal(seed, shape, width):
    first, second = words(seed, shape, 1, width)
    radius = np.sqrt(-2 * np.log((first | 1).astype(np.longdouble) / 2.0**width))
    return np.where(second & 1, -radius, radius) * np.sin((second | 1) / 2.0**width * np.pi / 2)


# The generator's known answer for a counter and a key of zeros.
assert [int(word[0]) for word in philox([[0]] * 4, 0)] == [
    *(0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8)
]

kernels = Kernels.from_command_line()
for name, dtype, digits, error, checksum in (
    ("floats", np.float32, 24, 2e-5, 4203416912),
    ("doubles", np.float64, 53, 2e-14, 2052545661),
):
    width = 8 * np.dtype(dtype).itemsize
    for seed, shape in (1, (0, 3)), (0, (1, 1)), (-5, (7, 13)), (2**40 + 3, (211, 1009)):
        got = kernels.run(name, seed=seed, u=np.zeros(shape, dtype), z=np.zeros(shape, dtype))
        np.testing.assert_array_equal(got.u, uniform(seed, shape, digits, width))
        np.testing.assert_allclose(got.z, normal(seed, shape, width), 0, error)
    moments = [np.mean(got.z.astype(float) ** power) for power in (1, 2, 3, 4)]
    np.testing.assert_allclose(moments, [0, 1, 0, 3], 0.02, 0.02)
    assert abs(np.corrcoef(got.u.ravel(), abs(got.z).ravel())[0, 1]) < 0.01
    # The values are right, as shown above. This pins their last bits, for every back end.
    assert zlib.crc32(got.z.tobytes()) == checksum

best = np.max([uniform(seed, (3, 37), 24)[2] for seed in range(21)], 0)
kernels.check("rounds", {"out": best.astype(np.float32)}, count=21)

halves = uniform(9, (31,), 11)[::-1].astype(np.float32)
halves[0] = uniform(9, (1,), 8)[0]
kernels.check("alone", {"out": halves}, seed=9)
