"""CUDA's texture and surface objects as a bundle's images, against NumPy."""

import numpy as np
import pytest
import reference
import vkk
from numpy.testing import assert_allclose, assert_array_equal

SHAPES = {"1d": (7,), "2d": (5, 7), "3d": (3, 5, 7), "1d_layers": (2, 7), "2d_layers": (2, 5, 7)}


def random(*shape):
    return np.random.default_rng(shape).random(shape, np.float32)


def run(kernel, image, sampler, places):
    found = np.zeros_like(places)
    dtype = kernel.parameters[1].dtype
    kernel[len(places), len(places)](image, places.view(dtype), found.view(dtype), sampler)
    return found


@pytest.mark.parametrize("filter", ["nearest", "linear"])
@pytest.mark.parametrize(
    ("normalized", "edge"), [(True, "mirror"), (False, "clamp"), (False, "border")]
)
@pytest.mark.parametrize("name", SHAPES)
def test_sampling(cuda, name, normalized, edge, filter):
    texels, rank, layered = random(*SHAPES[name], 4), int(name[0]), "layers" in name
    extents = np.array(SHAPES[name][::-1][:rank])
    rng = np.random.default_rng(0)
    places = np.zeros((60, 4), np.float32)
    # Counted in texels, a place may lie exactly on an edge between two.
    in_texels = rng.integers(-8, 4 * extents + 8, (60, rank)) / 4 + (1 / 8 if normalized else 0)
    places[:, :rank] = in_texels / extents if normalized else in_texels
    if layered:
        places[:, rank] = rng.integers(0, 2, 60)
    image = vkk.Image.from_array(texels, rank=rank, layered=layered)
    sampler = vkk.Sampler(filter, edge, normalized=normalized)
    found = run(cuda[f"sample_{name}"], image, sampler, places)
    for place, position, texel in zip(places, in_texels, found, strict=True):
        level = texels[int(place[rank])] if layered else texels
        expected = reference.blend(
            position, filter, lambda at, level=level: reference.texel(level, at, [edge] * 3)
        )
        assert_allclose(texel, expected, atol=0.012, err_msg=str(place))


def test_levels(cuda):
    image = vkk.Image.from_array(np.ones((2, 2, 4), np.float32), levels=2)
    image.level(1).write(np.full((1, 1, 4), 5, np.float32))
    places = np.float32([[0.3, 0.3, 0, level] for level in (0, 0.5, 1)])
    assert run(cuda.sample_2d, image, "linear", places)[:, 0].tolist() == [1, 3, 5]
    with pytest.raises(vkk.ArgumentError, match="must have one level"):
        run(cuda.sample_2d, image, vkk.Sampler(normalized=False), places)
    with pytest.raises(vkk.ArgumentError, match="cannot repeat or mirror"):
        run(
            cuda.sample_2d,
            image.level(0),
            vkk.Sampler("linear", "repeat", normalized=False),
            places,
        )


def test_cubes(cuda):
    faces = random(6, 1, 1, 4)
    places = np.float32(np.pad(reference.FACES[:, 0], ((0, 0), (0, 1))))
    assert_array_equal(run(cuda.sample_cube, faces, "nearest", places), faces[:, 0, 0])


def test_gathering(cuda):
    texels = random(3, 3, 4)
    found = run(cuda.gather, texels, vkk.Sampler(normalized=False), np.float32([[2, 1, 0, 0]]))
    assert_array_equal(found[0], texels[[1, 1, 0, 0], [1, 2, 2, 1], 1])


def test_choosing_among_integer_textures(cuda):
    found = np.zeros(4, np.int32)
    samplers = [vkk.Sampler("nearest", edge, normalized=False) for edge in ("clamp", "border")]
    cuda.choose[4, 4](np.int16([1, 2]), np.int16([-3, -4]), found, *samplers)
    assert found.tolist() == [-2999, 996, -2998, 1000]


def test_fetching_takes_no_sampler(cuda):
    found = np.ones(4, np.float32)
    cuda.fetch[4, 4](np.float32([5, 6]), found)
    assert found.tolist() == [0, 5, 6, 0]


def test_surfaces(cuda):
    source, target = np.arange(12, dtype=np.uint8).reshape(2, 3, 2), np.zeros((2, 2, 3, 2), "u1")
    cuda.shift[(3, 2), (3, 2)](source, target, 0)
    assert_array_equal(target, [0 * source, source[:, [1, 2, 2], ::-1]])
    with pytest.raises(vkk.Error, match="access outside a surface"):
        cuda.shift[(3, 2), (3, 2)](source, target, 1)
