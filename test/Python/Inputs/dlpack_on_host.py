"""DLPack with a library whose arrays are in the host's memory."""

import numpy as np
import pytest
import vkk


class Foreign:
    """Offers nothing but DLPack."""

    def __init__(self, values):
        self.__dlpack__ = values.__dlpack__
        self.__dlpack_device__ = values.__dlpack_device__


def test_both_ways():
    values = np.arange(6, dtype=np.int16).reshape(2, 3)[:, ::-2]
    d = vkk.from_dlpack(Foreign(values))
    assert d.tolist() == vkk.asarray(Foreign(values)).tolist() == values.tolist()
    back = np.from_dlpack(d.T, device="cpu")
    assert back.tolist() == values.T.tolist() and not back.flags.writeable
    assert np.from_dlpack(d, device="cpu", copy=True).flags.writeable
    for sharing in (
        lambda: vkk.from_dlpack(values, copy=False),
        lambda: np.from_dlpack(d, device="cpu", copy=False),
    ):
        with pytest.raises(BufferError):
            sharing()


def test_tensors_as_arguments(kernels):
    x, y = np.float32([1, 2]), np.ones(4, np.float32)
    kernels.saxpy[2](2, Foreign(x), Foreign(y[::2]))
    assert y.tolist() == [3, 1, 5, 1]
