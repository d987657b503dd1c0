"""Runs the tiles of scan-progress.cpp in several orders."""

import sys

import numpy as np
import vkk

device, kernel = vkk.Device(), vkk.Bundle(sys.argv[1]).kernel("one_tile")
random = np.random.default_rng(4)

for shape in [(1, 11003), (2, 5120), (3, 2003), (5, 331), (29, 53)]:
    x = random.random(shape, np.float32)
    tiles = np.arange(-(-x.size // 80))
    results = []
    for order in [tiles, tiles[::-1], random.permutation(tiles)]:
        arguments = {
            "x": device.upload(x),
            "out": device.zeros(x.size, np.float32),
            "published": device.zeros(64 * len(tiles), np.uint32),
        }
        for tile in order:
            kernel.launch(device, 16, arguments | {"tile": tile})
        results.append(arguments["out"].download().reshape(shape))
        np.testing.assert_array_equal(results[-1], results[0])
    np.testing.assert_allclose(results[0], np.cumsum(x, 1, np.float64), 1e-6)
