"""Launches on NumPy's arrays and on the device's."""

import array
from dataclasses import dataclass

import numpy as np
import pytest
import vkk
from numpy.testing import assert_array_equal

BOTH_SIDES = pytest.mark.parametrize("place", [np.array, vkk.asarray], ids=["host", "device"])


@BOTH_SIDES
def test_by_position_and_name(kernels, place):
    x, y = place(np.float32([1, 2, 3])), place(np.float32([10, 20, 30]))
    kernels.saxpy[3](2.0, x, y)
    kernels["saxpy"][2](np.int8(1), y=y, x=x)
    kernels.saxpy[np.int64(1)](y=y, a=np.float32(0.5), x=x)
    assert y.tolist() == [13.5, 26, 36]
    kernels.negate(x, y)
    assert y.tolist() == [-1, -2, -3]


@BOTH_SIDES
def test_wrong_calls_name_their_cause(kernels, place):
    x = place(np.float32([1, 2, 3]))
    for call, words in [
        (lambda: kernels.saxpy[3](2, x), "'y' of kernel 'saxpy' is missing"),
        (lambda: kernels.saxpy[3](2, x, x, x), "too many"),
        (lambda: kernels.saxpy[3](2, x, x=x), "'x' .* is given twice"),
        (lambda: kernels.saxpy[3](2, x, z=x), "no argument 'z'; it has a, x, y"),
        (lambda: kernels.saxpy[3](x, x, x), "'a' .* takes float32"),
        (lambda: kernels.saxpy[3]("2", x, x), "'a' .* takes float32, not str"),
        (lambda: kernels.saxpy[3](2, 1.0, x), "'x' .* takes an array, not float"),
        (lambda: kernels.saxpy[3](2, x, x[None]), "has rank 1, but the array has rank 2"),
        (lambda: kernels.saxpy[3](2, x, [0, 0, 0]), "'y' .* is written.* not a list"),
        (lambda: kernels.saxpy[3](2, x, np.broadcast_to(x[:1], 3)), "'y' .* is written"),
        (lambda: kernels.saxpy(2, x, x), r"needs a range, as in saxpy\[n\]"),
        (lambda: kernels.say[1](0.5), "takes int32, not a floating-point number"),
        (lambda: kernels.say[1](2**31), "does not fit int32"),
    ]:
        with pytest.raises(vkk.ArgumentError, match=words):
            call()
    assert x.tolist() == [1, 2, 3]
    with pytest.raises(AttributeError, match="no kernel 'absent'; there are saxpy, twice"):
        _ = kernels.absent


def test_only_written_arrays_come_back(kernels, counted):
    x, y = np.ones(1000, np.float32), np.zeros(10, np.float32)
    x.flags.writeable = False
    assert counted("downloaded_bytes", lambda: kernels.saxpy[10](3, x, y)) == y.nbytes
    assert y.tolist() == [3] * 10


@BOTH_SIDES
def test_any_order_and_strides(kernels, place):
    numbers = np.arange(120, dtype=np.int32).reshape(10, 12)
    forms = [
        lambda a: a[:5].reshape(15, 4)[:3],
        lambda a: a.reshape(40, 3)[:4].T,
        lambda a: a[7:1:-2, ::3],
        lambda a: a.T[2:5, 9:1:-2],
    ]
    for first, second, third in zip(forms, forms[1:] + forms, forms[2:] + forms, strict=False):
        whole, expected = place(numbers), numbers.copy()
        kernels.layouts[3, 4](first(place(numbers)), second(place(numbers)), third(whole))
        kernels.count_up[(3, 4), (2, 2)](first(whole))
        third(expected)[...] = 100 * first(numbers) + second(numbers)
        first(expected)[...] += np.int32(10 * np.arange(3)[:, None] + np.arange(4))
        assert_array_equal(whole, expected)

        # A pointer sees the elements in C order, however they lie.
        flat = place(np.zeros(12, np.int32))
        kernels.twice[12](first(place(numbers)), flat)
        assert_array_equal(flat, 2 * first(numbers).ravel())


def test_ranges_and_workgroups(kernels):
    out = np.zeros(8, np.int32)
    kernels.sizes[8, 4](out)
    assert out.tolist() == [408] * 8
    kernels.sizes.configure(2, 2, offset=5)(out)
    assert out.tolist() == [408] * 5 + [202] * 2 + [408]
    for launch in kernels.count_up[(2, 3),], kernels.count_up[[2, 3]], kernels.count_up[2, 3, 1]:
        launch(grid := np.zeros((2, 3), np.int32))
        assert grid.tolist() == [[0, 1, 2], [10, 11, 12]]
    with pytest.raises(ValueError, match="sizes"):
        kernels.sizes[-1]


def test_arrays_that_share_memory(kernels):
    values = np.int32([1, 2, 3, 4])
    kernels.both[4](values, values)
    kernels.both[2](values[::2], values[1::2])
    assert values.tolist() == [13, 23, 15, 25]
    kernels.twice[3](values[:-1], values[1:])
    assert values.tolist() == [13, 26, 46, 30]
    for whole in values, vkk.asarray(values):
        with pytest.raises(vkk.ArgumentError, match="overlaps 'first'"):
            kernels.both[2](whole[::2], whole[2:])
        assert whole.tolist() == [13, 26, 46, 30]


def test_other_containers(kernels):
    y = array.array("f", [1, 1])
    kernels.saxpy[2](2, [0.5, 3], y)
    assert y.tolist() == [2, 7]
    kernels.saxpy[0](2, [], np.zeros(0, np.float32))


def test_other_element_types_are_converted(kernels):
    y = np.array([0.5, 1.5, 0.1])
    with pytest.warns(vkk.ConversionWarning) as warned:
        kernels.saxpy[2](2, np.arange(3), y)
    assert y.tolist() == [0.5, 3.5, 0.1]
    assert {str(each.message) for each in warned} == {
        "argument 'x' of kernel 'saxpy': converted int64 to float32",
        "argument 'y' of kernel 'saxpy': converted float64 to float32",
    }
    assert warned[0].filename == __file__
    swapped = np.array([1, 2], ">f4")
    kernels.saxpy[2](2, swapped[::-1].copy(), swapped)
    assert swapped.tolist() == [5, 4]


@pytest.mark.filterwarnings("ignore::vkk.ConversionWarning")
def test_conversions_that_would_lose_are_refused(kernels):
    ints, floats, small = np.int32([100]), np.float32([1]), np.int8([1])
    for call, words in [
        (lambda: kernels.twice[1](floats, ints), "array of int32, not one of float32"),
        (lambda: kernels.twice[1](np.int64([2**40]), ints), "1099511627776 does not fit int32"),
        (lambda: kernels.saxpy[1](1, np.array([1e300]), floats), "1e.300 does not fit float32"),
        (lambda: kernels.saxpy[1](1, np.array([1j]), floats), "float32, not one of complex128"),
        (lambda: kernels.saxpy[1](1, np.array(["1"]), floats), "float32, not one of <U1"),
        (lambda: kernels.saxpy[1](1, floats, ints), "float32 cannot become int32"),
        (lambda: kernels.saxpy[1](1, vkk.asarray(ints), floats), "float32, not one of int32"),
        (lambda: kernels.twice[1](ints, small), "array is unchanged: 200 does not fit int8"),
    ]:
        with pytest.raises(vkk.ArgumentError, match=words):
            call()
    assert (ints[0], floats[0], small[0]) == (100, 1, 1)


@dataclass
class Push:
    position: tuple
    mass: float
    tag: int


def particles_of(dtype):
    particles = np.zeros(2, dtype)
    particles["tag"], particles["mass"], particles["position"] = [1, 2], [1, 4], [[1, 2, 3]]
    return particles


def check_pushed(particles):
    assert particles["tag"].tolist() == [4, 5]
    assert particles["mass"].tolist() == [1, 4]
    assert particles["position"].tolist() == [[9, 2, -5], [3, 2, 1]]


@BOTH_SIDES
def test_records(kernels, place):
    dtype = kernels.push.parameters[1].dtype
    assert dtype == np.dtype([("tag", "i1"), ("mass", "f4"), ("position", "f4", 3)], align=True)
    by_name = {"tag": 3, "mass": 8, "position": [1, 0, -1]}
    as_record = np.array((3, 8, [1, 0, -1]), dtype)
    for by in by_name, (3, 8, (1, 0, -1)), Push((1, 0, -1), 8, 3), as_record, as_record[()]:
        kernels.push[2](by, particles := place(particles_of(dtype)))
        check_pushed(particles)
    for by, words in [({"tag": 1}, "'mass' .* missing"), ({**by_name, "x": 1}, "no field 'x'")]:
        with pytest.raises(vkk.ArgumentError, match=words):
            kernels.push[2](by, particles)


def test_fields_match_by_name_and_not_by_size(kernels):
    by = (3, 8, (1, 0, -1))
    reordered = np.dtype([("tag", "i1"), ("position", "f4", 3), ("mass", "f4")], align=True)
    assert reordered.itemsize == kernels.push.parameters[1].dtype.itemsize
    kernels.push[2](by, particles := particles_of(reordered))
    check_pushed(particles)

    wider = particles_of([("name", "U3"), ("mass", "f8"), ("tag", "i1"), ("position", "f4", 3)])
    wider["name"] = ["ann", "bob"]
    with pytest.warns(vkk.ConversionWarning, match="ignored the field 'name'|converted float64"):
        kernels.push[2](by, wider)
    check_pushed(wider)
    assert wider["name"].tolist() == ["ann", "bob"]

    with pytest.raises(vkk.ArgumentError, match="field 'position' of Particle is missing"):
        kernels.push[2](by, np.zeros(2, [("tag", "i1"), ("mass", "f4"), ("place", "f4", 3)]))
    on_device = vkk.asarray(particles_of(reordered))
    with pytest.raises(vkk.ArgumentError, match=r"array of Particle, .*, not one of .*position"):
        kernels.push[2](by, on_device)
    with pytest.raises(vkk.ArgumentError, match="takes Particle, which is"):
        arguments = {"by": np.zeros((), reordered)[()], "particles": on_device}
        kernels.push.launch(vkk.default_device(), 2, arguments)


@BOTH_SIDES
def test_last_axes_serve_vectors(kernels, place):
    numbers = np.arange(24, dtype=np.float32).reshape(4, 6)
    for form in lambda a: a.reshape(8, 3), lambda a: a[:, ::2], lambda a: a[:3].T:
        whole, expected = place(numbers), numbers.copy()
        kernels.rotate[len(form(numbers))]([1, 2, 3], form(whole))
        form(expected)[...] = np.roll(form(numbers), -1, 1) * [1, 2, 3]
        assert_array_equal(whole, expected)
    with pytest.raises(vkk.ArgumentError, match=r"float32\[3\], whose last axes are \(3,\)"):
        kernels.rotate[4]([1, 2, 3], place(numbers))
    with pytest.raises(vkk.ArgumentError, match=r"2 values cannot become float32\[3\]"):
        kernels.rotate[1]([1, 2], place(numbers[:, :3]))


def test_bit_fields_and_unions(kernels):
    dtype = [("low", "u1"), ("high", "i2"), ("real", "f4")]
    kernels.unpack[2](packed := np.array([(7, 200, 1.5), (1, -100, -2)], dtype))
    assert packed.tolist() == [(7, -207, -1.5), (1, 99, 2)]
    with pytest.raises(vkk.ArgumentError, match="8 does not fit the bit-field 'low'"):
        kernels.unpack[1](np.array([(8, 0, 0)], dtype))


def test_narrow_floats(kernels):
    # The third is just above a tie, which a first rounding to float32 would make exact.
    values = np.array([1, 257, 257 + 2**-30])
    with pytest.warns(vkk.ConversionWarning, match="float64 to bfloat16"):
        kernels.narrow[3](np.float16(0.5), np.True_, values)
    assert values.tolist() == [2.5, 512, 516]


def test_launch_takes_memory_as_it_lies(kernels):
    device = vkk.default_device()
    flat, numbers = device.zeros(4, np.int32), np.asfortranarray(np.int32([[1, 2], [3, 4]]))
    kernels.twice.launch(device, 4, {"from": device.upload(numbers), "to": flat})
    assert flat.download().tolist() == [2, 6, 4, 8]
    xyz = np.dtype([("x", "f4"), ("y", "f4"), ("z", "f4")])
    points = device.upload(np.array([(1, 2, 3)], xyz))
    kernels.rotate.launch(device, 1, {"scale": np.ones((), xyz)[()], "points": points})
    assert points.download().tolist() == [(2, 3, 1)]
