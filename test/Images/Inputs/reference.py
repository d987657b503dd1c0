"""What Vulkan's specification says of formats and sampling, in NumPy."""

import itertools
import re

import numpy as np

NUMBERS = {8: ["unorm", "snorm", "uint", "sint"], 16: ["unorm", "snorm", "uint", "sint", "float"]}
NUMBERS[32] = ["uint", "sint", "float"]
PLAIN = [f"{c}{bits}_{n}" for c in ("r", "rg", "rgba") for bits in NUMBERS for n in NUMBERS[bits]]
STORABLE = [*PLAIN, "bgra8_unorm", "rgb10a2_unorm", "rg11b10_float"]
FORMATS = [*STORABLE, "rgba8_srgb", "bgra8_srgb", "depth16_unorm", "depth32_float"]


def decoded(format, stored):
    """Gives red, green, blue and alpha for an array of (height, width, channels)."""
    if format == "rgb10a2_unorm":
        return (stored >> np.uint32([0, 10, 20, 30]) & 1023) / [1023, 1023, 1023, 3]
    if format == "rg11b10_float":
        halves = (stored >> np.uint32([0, 11, 22]) & 2047) << np.uint32([4, 4, 5])
        values = halves.astype("u2").view("f2").astype(float)
    elif re.search("norm|srgb", format):
        values = np.maximum(stored / np.iinfo(stored.dtype).max, -1)
    else:
        values = stored.astype(float)
    if "srgb" in format:
        colours = values[..., :3]
        colours[...] = np.where(
            colours <= 0.04045, colours / 12.92, ((colours + 0.055) / 1.055) ** 2.4
        )
    whole = np.zeros((*values.shape[:2], 4)) + np.array([0, 0, 0, 1])
    whole[..., : values.shape[2]] = values
    return whole[..., [2, 1, 0, 3]] if format.startswith("bgra") else whole


def texel(level, indices, edges):
    """`level` has x as its last axis before the channels."""
    inside = []
    for index, extent, edge in zip(indices, level.shape[-2::-1], edges, strict=False):
        if edge == "border" and not 0 <= index < extent:
            return np.zeros(4)
        folded = min(index % (2 * extent), 2 * extent - 1 - index % (2 * extent))
        inside.append(
            {"repeat": index % extent, "mirror": folded}.get(edge, np.clip(index, 0, extent - 1))
        )
    return level[tuple(inside[::-1])]


def blend(position, filter, read):
    if filter == "nearest":
        return read(np.floor(position).astype(int))
    first = np.floor(position - 0.5)
    fraction = position - 0.5 - first
    corners = itertools.product((0, 1), repeat=len(position))
    return sum(
        np.where(c, fraction, 1 - fraction).prod() * read(first.astype(int) + c) for c in corners
    )


def across_levels(levels, level, filter, sample):
    level = np.clip(level, 0, len(levels) - 1)
    if filter == "nearest":
        return sample(levels[int(np.ceil(level + 0.5)) - 1])
    low, high = (sample(levels[int(rounded(level))]) for rounded in (np.floor, np.ceil))
    return low + (high - low) * (level % 1)


def sampled(levels, place, level, filter, edges):
    def at_level(texels):
        return blend(place * texels.shape[-2::-1], filter, lambda at: texel(texels, at, edges))

    return across_levels(levels, level, filter, at_level)


# For each face: its normal, and the directions of its x and its y.
FACES = np.array(
    [
        [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
        [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
        [[0, 1, 0], [1, 0, 0], [0, 0, 1]],
        [[0, -1, 0], [1, 0, 0], [0, 0, -1]],
        [[0, 0, 1], [1, 0, 0], [0, -1, 0]],
        [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
    ]
)


def sampled_cube(levels, direction, level, filter, knows_corners):
    """A device may blend the three texels at a corner as it likes, so that can give NaN."""
    face = np.argmax(FACES[:, 0] @ direction)
    major, *along = FACES[face] @ direction

    def at_level(texels):
        side = texels.shape[1]
        steps = (np.arange(side) * 2 + 1) / side - 1
        grid = np.stack([np.ones((side, side)), *np.meshgrid(steps, steps)], -1)
        centres = np.einsum("yxk,fkd->fyxd", grid, FACES)

        def read(at):
            # Folded over the edge, a texel lies nearest to its neighbour, or to three at a corner.
            flat = (at * 2 + 1) / side - 1
            depth = 1 - (abs(flat) > 1).any() / side
            point = np.array([depth, *np.clip(flat, -1, 1)]) @ FACES[face]
            if (abs(flat) > 1).all():
                if not knows_corners:
                    return np.full(4, np.nan)
                point = np.array([1, *np.sign(flat)]) @ FACES[face]
            distances = np.linalg.norm(centres - point, axis=-1)
            return texels[distances < distances.min() + 1e-9].mean(0)

        return blend((np.array(along) / major + 1) / 2 * side, filter, read)

    return across_levels(levels, level, filter, at_level)
