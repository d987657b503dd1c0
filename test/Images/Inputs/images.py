"""Images, textures, samplers and uniform buffers, against NumPy."""

import numpy as np
import pytest
import reference
import vkk
from numpy.testing import assert_allclose, assert_array_equal

EDGES = ["clamp", "repeat", "mirror", "border"]
# A texture unit places a sample to 1/256 of a texel, and of a level.
BLENDING = 0.012


def random(*shape):
    return np.random.default_rng(shape).random(shape, np.float32)


def kind_of(format):
    return {"uint": ("u", np.uint32), "sint": ("i", np.int32)}.get(format[-4:], ("f", np.float32))


@pytest.mark.parametrize("format", reference.FORMATS)
def test_reading_formats(kernels, format):
    image = vkk.Image((5, 3), format)
    assert not np.asarray(image).any()
    if image.dtype.kind == "f":
        stored = (random(*image.shape) * (1 if "depth" in format else -300)).astype(image.dtype)
    else:
        limits = np.iinfo(image.dtype)
        stored = np.random.default_rng(1).integers(limits.min, limits.max, image.shape, image.dtype)
        stored.flat[:2] = limits.min, limits.max
    image.write(stored)
    assert_array_equal(image, stored)
    letter, dtype = kind_of(format)
    found = np.zeros((3, 5, 4), dtype)
    kernels[f"read_{letter}"][5, 3](image, found)
    expected = reference.decoded(format, stored.reshape(3, 5, -1))
    assert_allclose(found, expected, atol={"srgb": 4e-3, "norm": 1e-6}.get(format[-4:], 0), rtol=0)


@pytest.mark.parametrize("format", reference.STORABLE)
def test_writing_formats(kernels, format):
    letter, dtype = kind_of(format)
    image = vkk.Image((5, 3), format)
    values = random(3, 5, 4) * 3 - 1.25
    if letter != "f":
        values = np.clip(np.sign(values) * 2.0 ** (17 * abs(values)), np.iinfo(dtype).min, None)
    values = values.astype(dtype)
    kernels[f"write_{letter}"][5, 3](values, image)
    stored = np.asarray(image).reshape(3, 5, -1)
    channels = {"rgb10a2_unorm": 4, "rg11b10_float": 3}.get(format, stored.shape[2])
    found, values = reference.decoded(format, stored)[..., :channels], values[..., :channels]
    if letter != "f":
        limits = np.iinfo(image.dtype)
        assert_array_equal(found, np.clip(values, limits.min, limits.max))
    elif "float" in format:
        rounding = {"u4": 2**-5, "f2": 2**-10, "f4": 0}[image.dtype.str[1:]]
        assert_allclose(found, np.maximum(values, 0) if channels == 3 else values, rtol=rounding)
    else:
        steps = np.array([1023] * 3 + [3]) if "a2" in format else np.iinfo(image.dtype).max
        assert (abs(found - np.clip(values, -("snorm" in format), 1)) * steps < 0.61).all()


def with_levels(shape, **axes):
    image = vkk.Image.from_array(random(*shape, 4), levels=3, **axes)
    levels = [random(*image.level(level).shape) for level in range(3)]
    for number, texels in enumerate(levels):
        image.level(number).write(texels)
    return image, levels


def random_places():
    places = random(150, 4) * 3.4 - 1.2
    places[:50, 3] = 0
    return places


@pytest.mark.parametrize("filter", ["nearest", "linear"])
@pytest.mark.parametrize("first_edge", range(4), ids=EDGES)
@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("1d", (7,)),
        ("2d", (4, 7)),
        ("3d", (5, 4, 6)),
        ("1d_array", (2, 7)),
        ("2d_array", (3, 5, 4)),
    ],
)
def test_sampling(kernels, name, shape, first_edge, filter):
    rank, layered = int(name[0]), "array" in name
    image, levels = with_levels(shape, rank=rank, layered=layered)
    edges = tuple(EDGES[(first_edge + axis) % 4] for axis in range(3))
    places, found = random_places(), np.zeros((150, 4), np.float32)
    kernels[f"sample_{name}"][150](image, vkk.Sampler(filter, edges), places, found)
    for place, texel in zip(places, found, strict=True):
        layer = np.clip(int(place[rank]), 0, shape[0] - 1) if layered else ...
        chain = [level[layer] for level in levels]
        expected = reference.sampled(chain, place[:rank], place[3], filter, edges)
        assert_allclose(texel, expected, atol=BLENDING, err_msg=str(place))


@pytest.mark.parametrize("filter", ["nearest", "linear"])
def test_cubes(kernels, filter):
    image, levels = with_levels((6, 4, 4), cube=True)
    places, found = random_places(), np.zeros((150, 4), np.float32)
    places[:, :3] -= 0.5
    kernels.sample_cube[150](image, filter, places, found)
    by_arithmetic = vkk.default_device().info.backend == "opencl"
    expected = np.array(
        [reference.sampled_cube(levels, p[:3], p[3], filter, by_arithmetic) for p in places]
    )
    is_known = ~np.isnan(expected)
    assert is_known.mean() > 0.5
    assert_allclose(found[is_known], expected[is_known], atol=BLENDING)


@pytest.mark.parametrize("dtype", [np.float32, np.int32])
@pytest.mark.parametrize("channel", range(4), ids=EDGES)
def test_gathering(kernels, dtype, channel):
    texels, edges = (random(4, 8, 4) * 200 - 100).astype(dtype), [EDGES[channel]] * 2
    places = np.random.default_rng(0).integers(-30, 60, (60, 2)) / 32 + 1 / 128
    gathered, sampled = np.zeros((2, 60, 4), dtype)
    kernel = kernels.gather_f if dtype is np.float32 else kernels.gather_i
    sampler = vkk.Sampler("nearest", EDGES[channel])
    kernel[60](texels, sampler, channel, places.astype(np.float32), gathered, sampled)
    for place, four, nearest in zip(places, gathered, sampled, strict=True):
        first = np.floor(place * (8, 4) - 0.5).astype(int)
        corners = first + np.array([(0, 1), (1, 1), (1, 0), (0, 0)])
        assert four.tolist() == [reference.texel(texels, at, edges)[channel] for at in corners]
        assert_array_equal(nearest, reference.sampled([texels], place, 0, "nearest", edges))


def test_outside_an_image(kernels):
    source, target = random(4, 6), np.full((4, 6), -1, np.float32)
    kernels.shift[6, 4](source, 1, -1, target)
    expected = np.full((4, 6), -1, np.float32)
    expected[1:, :5] = np.pad(source, ((2, 0), (0, 1)))[1:4, 2:] + 1
    assert_array_equal(target, expected)


def test_each_level_is_made_from_the_one_before(kernels):
    texels = np.arange(16 * 8, dtype=np.float32).reshape(8, 16)
    pyramid = vkk.Image.from_array(texels, levels=4)
    graph = vkk.Graph()
    for level in range(1, 4):
        target = pyramid.level(level)
        graph.add(kernels.halve[target.size].bind(pyramid.level(level - 1), 0, target))
    for scale in (1, 2, 3):
        pyramid.write(texels * scale)
        graph.replay()
        assert_array_equal(pyramid.level(3), scale * texels.reshape(1, 8, 2, 8).sum((1, 3)))
    found = np.ones((2, 4), np.float32)
    kernels.halve[4, 2](pyramid, 1, found)
    assert_array_equal(found, pyramid.level(2))
    kernels.halve[4, 2](pyramid, 4, found)
    assert not found.any()


def test_volumes_and_layers(kernels):
    volume = np.arange(24, dtype=np.int16).reshape(2, 3, 4)
    layered, rows = vkk.Image((8, 6), "r16_uint", layers=4, levels=2), vkk.zeros((3, 4), "f2")
    kernels.number[4, 3, 2](volume, layered.layer(1, 2).level(1), rows)
    assert_array_equal(volume, np.arange(24).reshape(2, 3, 4) - 200 - np.arange(4))
    assert np.asarray(layered.level(1))[:, 2, 3].tolist() == [0, 200, 201, 0]
    assert not np.asarray(layered).any()
    assert rows.tolist() == [[1] * 4, [1.5] * 4, [2] * 4]


def test_choosing_among_images_and_samplers(kernels):
    a = np.float32([[0, 0, 0], [1, 1, 1], [9, 9, 9]])
    even, odd = np.zeros((2, 4), np.float32)
    kernels.choose[8](a, a + 100, "nearest", "linear", even, odd)
    assert even.tolist() == odd.tolist() == [9, 109, 7, 107]


def test_barriers_order_images(kernels):
    values = np.arange(32, dtype=np.int32)
    kernels.reverse_groups[32](values)
    assert_array_equal(values, np.arange(32) ^ 6)


def test_a_picture_without_alpha(kernels):
    picture = (random(3, 5, 3) * 255).astype(np.uint8)
    found = np.zeros((3, 5, 4), np.float32)
    kernels.read_f[5, 3](np.asfortranarray(picture), found)
    assert_allclose(found, np.dstack([picture / 255, np.ones((3, 5))]), atol=1e-6)
    copy = np.zeros_like(picture)
    kernels.write_f[5, 3](found, copy)
    assert_array_equal(copy, picture)


@pytest.mark.parametrize("place", [np.array, vkk.asarray], ids=["host", "device"])
def test_uniform_buffers(kernels, place):
    frame = np.zeros((), kernels.read_frame.parameters[0].dtype)
    frame["scale"], frame["bytes"], frame["wide"] = 2, np.arange(7) + 249, -(5 << 31)
    frame["odd"]["second"], frame["odd"]["third"] = [-1, -2, -3], [10**6, 2 * 10**6, 3 * 10**6]
    frame["lights"] = np.arange(600).reshape(200, 3)
    found, i = np.zeros((21, 4), np.int32), np.arange(21)
    kernels.read_frame[21](place(frame), found)
    expected = [2 * (598 - 3 * i), 249 + i % 7, 999999 * (i % 3 + 1), -10 + 0 * i]
    assert_array_equal(found.T, expected)

    sums = vkk.zeros(4, np.int32)
    for first in (1, 50):
        kernels.change_copy[4](place(np.int32([first, 2, 3, 4])), sums)
    assert sums.tolist() == [69] * 4


def test_wrong_images_are_refused(kernels):
    flat, places = vkk.Image((4, 4), "rgba8_unorm"), np.zeros((1, 4), np.float32)

    def sample(name, image, sampler="linear"):
        return lambda: kernels[name][1](image, sampler, places, places)

    for call, words in [
        (sample("sample_3d", flat), r"is texture<float32\[4\], 3>, but the image has rank 2"),
        (sample("sample_cube", flat), "is not a cube"),
        (sample("sample_2d", vkk.Image((4, 4), "r8_unorm", layers=2)), "has 2 layers"),
        (
            sample("sample_2d", vkk.Image((4, 4), "r8_uint")),
            "r8_uint, which a kernel sees as uint32",
        ),
        (sample("sample_2d", flat, "cubic"), "takes a vkk.Sampler"),
        (sample("sample_2d", flat, vkk.Sampler(normalized=False)), "normalized coordinates"),
        (sample("sample_2d", np.zeros((4, 4, 5), "f4")), "one to four channels"),
        (sample("sample_2d", np.zeros(4, "f4")), "takes an array of 2 axes"),
        (lambda: vkk.Image((4, 0), "r8_unorm"), "extents from 1"),
        (lambda: vkk.Image((4, 4), "rgb8"), "no image format 'rgb8'"),
        (lambda: vkk.Image((4, 4), "r8_unorm", levels=4), "from 1 to 3 levels"),
        (lambda: vkk.Image((4, 2), "r8_unorm", cube=True), "six square layers"),
        (lambda: flat.level(1), "has no level 1"),
        (lambda: flat.write(np.zeros((4, 5, 4), "u1")), "does not suit"),
    ]:
        with pytest.raises(vkk.ArgumentError, match=words):
            call()
    with pytest.raises(TypeError, match="uint8, not float"):
        flat.write(np.zeros((4, 4, 4)))
    with pytest.raises(OverflowError, match="does not fit"):
        flat.write(np.full((4, 4, 4), 256))
