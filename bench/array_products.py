"""Times the kernels of array_products.cpp beside PyTorch on one GPU, after comparing results."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import vkk
from beside_pytorch import Comparison, torch_seconds, vkkc_seconds

LAYERS = 50


@dataclass
class Workload:
    """`shapes` has the kernel's inputs, which `reference` takes in order. Its output is `y`."""

    kernel: str
    shapes: dict[str, tuple[int, ...]]
    operations: int
    reference: Callable[..., Any]
    dtype: str = "float32"


def workloads(torch: Any) -> dict[str, Workload]:
    functional = torch.nn.functional

    def product(m: int, k: int, n: int, bits: int = 32) -> Workload:
        shapes: dict[str, tuple[int, ...]] = {"a": (m, k), "b": (k, n)}
        return Workload(f"product_f{bits}", shapes, 2 * m * k * n, torch.matmul, f"float{bits}")

    def matrix_vector(m: int, k: int) -> Workload:
        return Workload("matrix_vector", {"a": (m, k), "b": (k,)}, 2 * m * k, torch.matmul)

    def batched(count: int, n: int) -> Workload:
        shape = (count, n, n)
        return Workload("batched", {"a": shape, "b": shape}, 2 * count * n**3, torch.matmul)

    def layers(k: int, n: int, is_transposed: bool) -> Workload:
        def reference(x: Any, w: Any, bias: Any) -> Any:
            y = torch.zeros_like(bias)
            for each in w:
                h = functional.gelu(x, approximate="tanh")
                y += torch.addmv(bias, each if is_transposed else each.T, h)
            return y

        shapes = {"x": (k,), "w": (LAYERS, n, k) if is_transposed else (LAYERS, k, n), "bias": (n,)}
        return Workload(
            "transposed_" * is_transposed + "layers", shapes, 2 * LAYERS * k * n, reference
        )

    def attention(q: Any, k: Any, v: Any) -> Any:
        return functional.scaled_dot_product_attention(q[None], k[None], v[None])[0]

    def convolution(x: Any, w: Any) -> Any:
        y = functional.conv2d(x.permute(0, 3, 1, 2), w.permute(3, 2, 0, 1), padding=1)
        return y.permute(0, 2, 3, 1)

    heads = (12, 1024, 64)
    return {
        "f32_4096": product(4096, 4096, 4096),
        "f32_1024": product(1024, 1024, 1024),
        "f32_odd": product(1499, 1511, 1493),
        "f32_few_rows": product(4, 4096, 4096),
        "f32_deep": product(64, 2**18, 64),
        "f16_8192": product(8192, 8192, 8192, 16),
        "f64_2048": product(2048, 2048, 2048, 64),
        "matrix_vector": matrix_vector(8192, 8192),
        "matrix_vector_tall": matrix_vector(50257, 768),
        "vector_matrix": Workload(
            "vector_matrix", {"a": (8192,), "b": (8192, 8192)}, 2 * 8192**2, torch.matmul
        ),
        "layers_768_3072": layers(768, 3072, False),
        "layers_3072_768": layers(3072, 768, False),
        "layers_transposed": layers(3072, 768, True),
        "batched_4": batched(2**20, 4),
        "batched_64": batched(4096, 64),
        "attention": Workload(
            "attention", {"q": heads, "k": heads, "v": heads}, 4 * 12 * 1024**2 * 64, attention
        ),
        "convolution": Workload(
            "convolution",
            {"x": (8, 56, 56, 64), "w": (3, 3, 64, 64)},
            2 * 8 * 56**2 * 9 * 64**2,
            convolution,
        ),
    }


def compare(torch: Any, device: vkk.Device, kernel: vkk.Kernel, work: Workload) -> dict[str, float]:
    dtype = getattr(torch, work.dtype)
    inputs = [torch.randn(shape, device="cuda", dtype=dtype) for shape in work.shapes.values()]
    expected = work.reference(*(each.double() for each in inputs))
    arguments: dict[str, Any] = {
        name: device.upload(each.cpu().numpy())
        for name, each in zip(work.shapes, inputs, strict=True)
    }
    is_double = work.dtype == "float64"
    arguments["y"] = device.zeros(tuple(expected.shape), "float64" if is_double else "float32")
    kernel.launch(device, (), arguments)
    result = torch.from_numpy(arguments["y"].download()).cuda().double()
    error = (1e-13 if is_double else 3e-5) * float(expected.abs().max())
    torch.testing.assert_close(result, expected, rtol=0, atol=error)
    return {
        "vkkc": vkkc_seconds(device, lambda: kernel.launch(device, (), arguments)),
        "pytorch": torch_seconds(torch, lambda: work.reference(*inputs)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    run = Comparison(parser, "Products")
    torch = run.torch
    rows = []
    for name, work in run.chosen(workloads(torch), "In brackets, vkkc's time over PyTorch's."):
        seconds = compare(torch, run.device, run.bundle.kernel(work.kernel), work)
        line = f"{name:19}"
        for who, each in seconds.items():
            line += f"   {who} {each * 1e6:7.1f} us {work.operations / each / 1e12:5.1f} TFLOP/s"
        print(f"{line} ({seconds['vkkc'] / seconds['pytorch']:.2f})", flush=True)
        rows.append({"name": name, "operations": work.operations, "seconds": seconds})
    run.save(rows)


if __name__ == "__main__":
    main()
