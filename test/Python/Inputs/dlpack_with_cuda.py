"""DLPack with CUDA's memory, on lavapipe and the stand-in for NVIDIA's driver."""

import ctypes
import gc
import os

import numpy as np
import pytest
import vkk
from vkk import _runtime

driver = ctypes.CDLL("libcuda.so.1")


def counter(name):
    return ctypes.c_int.in_dll(driver, name).value


@pytest.fixture(scope="module", autouse=True)
def same_device():
    os.environ["STAND_IN_UUID"] = bytes(vkk.default_device().native.uuid).hex()


class Tensor:
    """Plays a tensor of floats in PyTorch. `values` is its memory, which is really the host's."""

    def __init__(self, values, owner=None):
        self.values, self.owner = values, owner

    @staticmethod
    def from_dlpack(array):
        assert array.__dlpack_device__() == (2, 0)
        address, type_code, shape, strides = _runtime.describe_cuda_tensor(array)
        assert type_code == (2, 32)
        first = np.ctypeslib.as_array((ctypes.c_float * 1).from_address(address))
        return Tensor(np.lib.stride_tricks.as_strided(first, shape, 4 * np.array(strides)), array)

    def __dlpack_device__(self):
        return 2, 0

    def __dlpack__(self, **options):
        strides = [stride // 4 for stride in self.values.strides]
        layout = self.values.ctypes.data, 0, (2, 32), self.values.shape, strides
        return _runtime.export_cuda_tensor(self, *layout).__dlpack__(**options)


@pytest.mark.parametrize("rows", [3, 2**22], ids=["in a block", "dedicated"])
def test_arrays_are_shared(kernels, rows):
    neighbour, d = vkk.ones(5, np.float32), vkk.zeros((rows, 4), np.float32)
    d[1] = [1, 2, 3, 4]
    earlier = d[1] + 1
    tensor = Tensor.from_dlpack(d[1:3, 1::2])
    assert tensor.values.tolist() == [[2, 4], [0, 0]]
    tensor.values[0] = [20, 40]
    later = d[1] + 1
    tensor.values[0, 0] = 10
    assert (earlier.tolist(), later.tolist()) == ([2, 3, 4, 5], [2, 21, 4, 41])

    before = counter("synchronizations")
    kernels.saxpy[4](2, d[1], d[2])
    assert counter("synchronizations") > before
    assert tensor.values[1].tolist() == [20, 80]

    again = vkk.from_dlpack(Tensor(tensor.values.T), copy=False)
    again[1, 0] = 7
    assert (tensor.values[0, 1], d[1, 3], neighbour.tolist()) == (7, 7, [1] * 5)


def test_a_tensor_keeps_the_memory():
    gc.collect()
    capsule = vkk.full(4, 3, np.float32).__dlpack__(max_version=(1, 0))
    vkk.full(4, 9, np.float32).download()
    assert counter("live_imports") == 1
    address = _runtime.describe_cuda_tensor(capsule)[0]
    del capsule
    assert address != 0 and counter("live_imports") == 0


def test_what_cuda_cannot_describe_is_copied():
    backwards = vkk.asarray(np.float32([1, 2, 3]))[::-1]
    with pytest.raises(BufferError, match="strides"):
        backwards.__dlpack__(copy=False)
    assert vkk.from_dlpack(Foreign(backwards)).tolist() == [3, 2, 1]
    with pytest.raises(BufferError, match="no type"):
        vkk.zeros(1, [("a", "i4")]).__dlpack__()


class Foreign:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


def test_tensors_of_cuda_are_copied(kernels):
    x, y = np.arange(12, dtype=np.float32).reshape(3, 4), np.ones(3, np.float32)
    assert vkk.from_dlpack(Tensor(x[::-1, 1::2].T)).tolist() == x[::-1, 1::2].T.tolist()
    with pytest.raises(BufferError, match="did not allocate"):
        vkk.from_dlpack(Tensor(x), copy=False)
    kernels.saxpy[3](2, Tensor(x[:, 1]), Tensor(y))
    assert y.tolist() == [3, 11, 19]
    with pytest.raises(vkk.ArgumentError, match="must be dense"):
        kernels.saxpy[3](2, y, Tensor(x[:, 1]))
