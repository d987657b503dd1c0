"""Runs one function on NumPy's arrays and on the device's, and compares the results."""

import numpy as np
import vkk


def assert_same(found, expected, tolerance=None, note=""):
    expected = np.asarray(expected)
    assert (found.shape, found.dtype) == (expected.shape, expected.dtype), note
    if expected.dtype.kind not in "fc":
        np.testing.assert_array_equal(np.asarray(found), expected, note)
        return
    tolerance = 8 * np.finfo(expected.dtype).eps if tolerance is None else tolerance
    np.testing.assert_allclose(np.asarray(found), expected, tolerance, tolerance, err_msg=note)


def compare(function, *operands, tolerance=None):
    """The results must be on the device, and the operands must end up alike too."""
    on_host = [operand.copy("K") for operand in operands]
    on_device = [vkk.asarray(operand) for operand in operands]
    with np.errstate(all="ignore"):
        expected = function(*on_host)
    found = function(*on_device)
    if expected is not None:
        found, expected = (each if type(each) is tuple else (each,) for each in (found, expected))
        for number, (one, other) in enumerate(zip(found, expected, strict=True)):
            assert isinstance(one, vkk.Array), f"result {number} was computed on the host"
            assert_same(one, other, tolerance, f"result {number}")
    for one, other in zip(on_device, on_host, strict=True):
        assert_same(one, other, tolerance, "an operand")


def numbers(dtype, *shape):
    random = np.random.default_rng(len(shape) + sum(shape))
    if np.dtype(dtype).kind in "biu":
        return (
            random.integers(-50, 100, shape).astype(dtype)
            if dtype != "?"
            else random.random(shape) < 0.5
        )
    values = random.uniform(-2, 2, shape)
    return (values + 1j * np.roll(values, 1) if np.dtype(dtype).kind == "c" else values).astype(
        dtype
    )
