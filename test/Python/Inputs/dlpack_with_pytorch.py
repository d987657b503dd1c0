"""DLPack with PyTorch's tensors on the GPU that is also the default device."""

import numpy as np
import torch
import vkk


def test_pytorch_shares_an_array(kernels):
    array = vkk.asarray(np.arange(6, dtype="f4"))
    tensor = torch.from_dlpack(array)
    assert tensor.is_cuda
    tensor *= 3
    assert array.tolist() == [0, 3, 6, 9, 12, 15]
    kernels.saxpy[6](2, np.ones(6, "f4"), array)
    assert tensor.tolist() == [2, 5, 8, 11, 14, 17]


def test_a_view_of_a_shared_tensor_comes_back_shared():
    array = vkk.zeros((2, 3), "f4")
    column = vkk.from_dlpack(torch.from_dlpack(array)[:, 1], copy=False)
    column[...] = 7
    assert array.tolist() == [[0, 7, 0], [0, 7, 0]]


def test_kernels_take_tensors_of_pytorch(kernels):
    x, y = torch.arange(1000.0, device="cuda"), torch.ones(1000, device="cuda")
    kernels.saxpy[1000](2, x, y)
    assert torch.equal(y, 2 * x + 1)
