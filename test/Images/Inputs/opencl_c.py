"""OpenCL C's images and samplers, against NumPy."""

import numpy as np
import pytest
import reference
import vkk
from images import random, random_places
from numpy.testing import assert_allclose, assert_array_equal


def test_reading_and_writing(opencl):
    texels, found = random(3, 5, 4), np.ones((3, 5, 4), np.float32)
    opencl.differences[5, 3](texels, found)
    assert_array_equal(found, np.diff(texels, axis=1, append=texels[:, -1:]))


@pytest.mark.parametrize("normalized", [True, False])
def test_samplers(opencl, normalized):
    flat, deep, places = random(3, 5, 4), random(2, 3, 4, 4), random_places()
    found = np.zeros((150, 4, 4), np.float32)
    opencl.sample[150](
        flat, deep, deep, vkk.Sampler("linear", "mirror", None, normalized), places, found
    )

    def linear(texels, place, edge):
        return reference.sampled([texels], place, 0, "linear", [edge] * 3)

    for place, texels in zip(places, found, strict=True):
        expected = [
            linear(flat, place[:2] / (1 if normalized else (5, 3)), "mirror"),
            linear(flat, 3 * place[:2] / (5, 3), "border"),
            linear(deep, place[:3], "repeat"),
            linear(deep[np.clip(round(place[2]), 0, 1)], place[:2], "repeat"),
        ]
        assert_allclose(texels, expected, atol=1e-5)


def test_integers_and_questions(opencl):
    found, facts = np.zeros((2, 4), np.int8), np.zeros(5, np.int32)
    opencl.integers[4](np.uint16([[1, 0], [20, 0], [300, 0]]), found, facts)
    assert found.tolist() == [[0] * 4, [-1, -20, -128, -128]]
    assert facts.tolist() == [4, 2, 3, 1, 1]


def test_an_image_holds_one_kind_of_number():
    source = """kernel void f(image1d_t a, global float4* to) {
      *to = read_imagef(a, 0) + convert_float4(read_imagei(a, 1)); }"""
    with pytest.raises(vkk.CompileError, match="also used with another kind of number"):
        vkk.compile(source, language="opencl")
