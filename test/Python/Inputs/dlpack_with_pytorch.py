"""DLPack with PyTorch's tensors on the GPU that is also the default device."""

import numpy as np
import pytest
import torch
import vkk


@pytest.mark.parametrize("count", [6, 2**19 + 5], ids=["in a block", "dedicated"])
def test_pytorch_shares_an_array(kernels, count):
    values = np.arange(count, dtype="f4")
    array = vkk.asarray(values)
    tensor = torch.from_dlpack(array)
    assert tensor.is_cuda
    tensor *= 3
    assert array.tolist() == (3 * values).tolist()
    kernels.saxpy[count](2, np.ones(count, "f4"), array)
    assert tensor.tolist() == (3 * values + 2).tolist()


def test_a_view_of_a_shared_tensor_comes_back_shared():
    array = vkk.zeros((2, 3), "f4")
    column = vkk.from_dlpack(torch.from_dlpack(array)[:, 1], copy=False)
    column[...] = 7
    assert array.tolist() == [[0, 7, 0], [0, 7, 0]]


def test_kernels_take_tensors_of_pytorch(kernels):
    x, y = torch.arange(1000.0, device="cuda"), torch.ones(1000, device="cuda")
    kernels.saxpy[1000](2, x, y)
    assert torch.equal(y, 2 * x + 1)
