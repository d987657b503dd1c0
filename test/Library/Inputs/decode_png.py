"""Makes PNG files of known pixels, and checks that stb-image.test's kernel gets those back."""

import struct
import zlib

import numpy as np
from harness import expect, programs, zeros

HEIGHT, WIDTH = 15, 13


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def filtered(pixels):
    """Each row takes the next of PNG's five filters."""
    padded = np.pad(pixels.astype(int), ((1, 0), (1, 0), (0, 0)))
    left, above, corner = padded[1:, :-1], padded[:-1, 1:], padded[:-1, :-1]
    neighbours = np.stack([left, above, corner])
    paeth = np.choose(abs(neighbours - (left + above - corner)).argmin(axis=0), neighbours)
    guesses = [0 * left, left, above, (left + above) // 2, paeth]
    rows = ((pixels[y] - guesses[y % 5][y]).astype(np.uint8) for y in range(HEIGHT))
    return b"".join(bytes([y % 5]) + row.tobytes() for y, row in enumerate(rows))


def png(pixels, colour_type, level, *more_chunks):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", WIDTH, HEIGHT, 8, colour_type, 0, 0, 0))
    data = chunk(b"IDAT", zlib.compress(filtered(pixels), level))
    return b"".join([b"\x89PNG\r\n\x1a\n", header, *more_chunks, data, chunk(b"IEND", b"")])


def check(device, file, shape, rgba):
    arrays = {"shape": zeros(3), "rgba": zeros(rgba.size, dtype=np.uint8)}
    got = device.run("decode", 1, file=np.frombuffer(file, np.uint8), **arrays)
    expect(got.shape, shape)
    expect(got.rgba, rgba.ravel())


random = np.random.default_rng(3)
# A smooth image, so that zlib gives it codes of its own and matches.
smooth = random.integers(0, 3, (HEIGHT, WIDTH, 4)).cumsum(axis=1).astype(np.uint8)
palette = random.integers(0, 256, (16, 3), np.uint8)
indices = random.integers(0, 16, (HEIGHT, WIDTH, 1), np.uint8)
opaque = np.concatenate([palette[indices[..., 0]], np.full_like(indices, 255)], axis=2)

for built in programs():
    check(built, png(smooth, 6, 9), [WIDTH, HEIGHT, 4], smooth)
    check(built, png(indices, 3, 0, chunk(b"PLTE", palette.tobytes())), [WIDTH, HEIGHT, 3], opaque)
    check(built, png(smooth, 6, 9)[:80], [0, 0, 0], 0 * smooth)
