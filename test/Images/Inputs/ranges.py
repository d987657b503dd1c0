"""Launches whose range is read from an array."""

import numpy as np
import pytest
import vkk
from numpy.testing import assert_array_equal

IS_VULKAN = vkk.default_device().info.backend == "vulkan"


def on_device(*numbers):
    return vkk.asarray(np.int32(numbers))


@pytest.mark.parametrize("count", [0, 1, 255, 257, 1000])
def test_the_range_is_exact(ranges, count):
    values = vkk.zeros(1100, np.int32)
    ranges.increment[on_device(count)](values)
    ranges.increment.configure(on_device(count), 7, offset=3)(values)
    i = np.arange(1100)
    assert_array_equal(values, 1 * (i < count) + ((i >= 3) & (i < count + 3)))


@pytest.mark.parametrize("size", [(33,), (3, 9), (35, 1, 2), (2, 0, 2)])
def test_several_axes(ranges, size):
    marks, expected = vkk.zeros((3, 10, 36), np.int32), np.zeros((3, 10, 36))
    ranges.mark[vkk.asarray(np.repeat(np.uint32(size[::-1]), 70))[::-70]](marks)
    x, y, z = (*size, 1, 1)[:3]
    expected[:z, :y, :x] = 10000 * z + 100 * y + x
    assert_array_equal(marks, expected)


def test_values_that_follow_from_the_range(ranges):
    values = np.uint32([2**32 - 1, 100, 6, 7, 8, 10**9, 13, 5])
    quotients, spilled = np.zeros(8, np.uint32), np.zeros(4, np.int32)
    ranges.divide[on_device(7)](values, quotients)
    assert quotients.tolist() == [*values[:7] // 7, 0]
    ranges.spill[on_device(3)]({"words": np.arange(30)}, spilled)
    assert spilled.tolist() == [32, 32, 32, 0]


def test_a_graph_follows_the_count_that_it_makes(ranges):
    values = vkk.asarray(np.arange(500, dtype=np.int32))
    count, kept = on_device(0), vkk.zeros(500, np.int32)
    totals = vkk.zeros(500, np.int32)
    graph = vkk.Graph()
    graph.add(ranges.count_above[500].bind(399, values, count, kept))
    graph.add(ranges.increment[count].bind(totals))
    before = vkk.default_device().statistics()
    for _ in range(4):
        graph.replay()
    after = vkk.default_device().statistics()
    assert_array_equal(totals, np.repeat([4, 3, 2, 1, 0], 100))
    if IS_VULKAN:
        assert (after.replays - before.replays, after.downloaded_bytes) == (
            3,
            before.downloaded_bytes,
        )


def test_impossible_ranges(ranges):
    values, sums = vkk.asarray(np.arange(8, dtype=np.int32)), vkk.zeros(3, np.int32)
    ranges.sum_groups[on_device(8)](values, sums)
    error = vkk.Fault if IS_VULKAN else vkk.ArgumentError
    with pytest.raises(error, match=r"multiple of .* workgroup size 4,1,1"):
        ranges.sum_groups[on_device(6)](values, sums).wait()
    with pytest.raises(error, match=r"-1,1,1, must be from 0|negative"):
        ranges.increment[on_device(-1)](sums).wait()
    if IS_VULKAN:
        with pytest.raises(vkk.Fault, match="more workgroups than"):
            ranges.increment[on_device(1, 1, 1 << 30)](sums).wait()
    with pytest.raises(vkk.ArgumentError, match="one to three int32"):
        ranges.increment[on_device(1, 1, 1, 1)](sums)
    assert sums.tolist() == [2006, 2022, 0]
