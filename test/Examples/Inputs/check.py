"""Runs an example on random inputs, and compares with NumPy: check.py NAME BUNDLE [KERNEL]."""

import math
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

random = np.random.default_rng(1)


def launch(bundle, kernel, size, **arguments):
    """Gives each array argument as the kernel left it."""
    arrays = {name: value for name, value in arguments.items() if isinstance(value, np.ndarray)}
    with tempfile.TemporaryDirectory() as folder:
        files = {name: Path(folder, f"{name}.npy") for name in arrays}
        command = ["vkkc-run", bundle, kernel]
        command += ["--global", ",".join(map(str, size))] if size else []
        command += [f"{name}={files.get(name, value)}" for name, value in arguments.items()]
        for name, file in files.items():
            np.save(file, arrays[name])
            command += ["--save", f"{name}={file}"]
        subprocess.run(command, check=True)
        return {name: np.load(file) for name, file in files.items()}


def floats(*shape):
    return random.uniform(-1, 1, shape).astype(np.float32)


def unwritten(*shape):
    return np.full(shape, np.nan, np.float32)


def vectors(matrix, lanes):
    return matrix.reshape(len(matrix), -1, lanes)


def round_up(count, step):
    return -(-count // step) * step


def saxpy(bundle):
    x, y = floats(1001), floats(1001)
    result = launch(bundle, "saxpy", [1001], a=0.3, x=x, y=y)
    assert_array_equal(result["y"], y + np.float32(0.3) * x)


def blur(bundle):
    image, weights = floats(37, 301), floats(7)
    blurred = image
    for kernel in ("blur_rows", "blur_columns"):
        arguments = {"image": blurred, "weights": weights, "blurred": unwritten(37, 301)}
        blurred = launch(bundle, kernel, [301, 37], **arguments)["blurred"]
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(image, 3, "edge"), (7, 7))
    expected = np.einsum("yxij,i,j->yx", windows, weights, weights, dtype=np.float64)
    assert_allclose(blurred, expected, atol=1e-5)


def matrix_product(bundle):
    a, b = floats(33, 50), floats(50, 19)
    result = launch(bundle, "tiled_product", [32, 48], a=a, b=b, c=unwritten(33, 19))
    assert_allclose(result["c"], a.astype(np.float64) @ b, atol=1e-5)

    a, b = floats(256, 48), floats(48, 384)
    arguments = {"a": vectors(a, 4), "b": vectors(b, 4), "c": unwritten(256, 96, 4)}
    result = launch(bundle, "register_tiled_product", [768, 2], **arguments)
    assert_allclose(result["c"], vectors(a.astype(np.float64) @ b, 4), atol=1e-5)


def histogram(bundle):
    values = random.normal(128, 60, 100_003).clip(0, 255).astype(np.uint8)
    result = launch(bundle, "histogram", [2048], bytes=values, counts=np.zeros(256, np.uint32))
    assert_array_equal(result["counts"], np.bincount(values, minlength=256))


def reduction(bundle):
    # Whole numbers add exactly in any order. 300 workgroups is more than one has invocations.
    for count, groups in ((3, 1), (200_003, 300)):
        values = random.integers(0, 50, count).astype(np.float32)
        arguments = {"values": values, "partial_sums": unwritten(groups), "total": unwritten(1)}
        result = launch(bundle, "sum", [256 * groups], finished=np.zeros(1, np.int32), **arguments)
        assert_array_equal(result["total"], [values.sum(dtype=np.float64)])
        assert_array_equal(result["finished"], [0])


def prefix_sum(bundle):
    # More than 256 blocks, so that find_starts carries a sum from one round to the next.
    values = random.integers(-1000, 1000, 70_001, np.int32)
    size = [round_up(len(values), 256)]
    blocks = np.zeros(size[0] // 256, np.int32)
    blocks = launch(bundle, "sum_blocks", size, values=values, block_sums=blocks)["block_sums"]
    starts = launch(bundle, "find_starts", [256], block_sums=blocks)["block_sums"]
    arguments = {"values": values, "block_starts": starts, "sums": np.zeros_like(values)}
    assert_array_equal(launch(bundle, "scan_blocks", size, **arguments)["sums"], values.cumsum())


def tensor_core_product(bundle):
    listing = ["vkkc-run", "--list-devices", "--backend", "vulkan"]
    offers_16 = "16x16x16 float16" in subprocess.check_output(listing, text=True)
    size = [384, 2] if offers_16 else [192, 4]
    a, b = floats(256, 352).astype(np.float16), floats(384, 352).astype(np.float16)
    arguments = {"a": vectors(a, 8), "b": vectors(b, 8), "c": unwritten(256, 384)}
    for kernel in ["product_16x16", "product_any_scope"] if offers_16 else ["product_8x8"]:
        result = launch(bundle, kernel, size, **arguments)
        assert_allclose(result["c"], a.astype(np.float64) @ b.T, atol=2e-4)


def softmax(bundle):
    # The longest rows do not fit on chip.
    for shape in (37, 301), (3, 4096), (2, 20_011):
        x = 50 * floats(*shape)
        e = np.exp(x - x.max(1, keepdims=True), dtype=np.float64)
        result = launch(bundle, "softmax", None, x=x, y=unwritten(*shape))
        assert_allclose(result["y"], e / e.sum(1, keepdims=True), rtol=1e-5, atol=1e-30)


def conjugate_gradients(bundle):
    for n in 1, 67, 300:
        factor, b = floats(n, n), floats(n)
        a = factor @ factor.T / n + np.eye(n, dtype=np.float32)
        x = launch(bundle, "solve", None, a=a, b=b, x=floats(n), tolerance=1e-11)["x"]
        assert_allclose(x, np.linalg.solve(a, b), atol=1e-5)
    # A start that is close enough stays as it is.
    assert_array_equal(launch(bundle, "solve", None, a=a, b=b, x=x, tolerance=1e-3)["x"], x)


def layer_norm(bundle):
    for rows, columns in (37, 301), (2, 20_011):
        x, gain, bias = floats(rows, columns) + 3, floats(columns), floats(columns)
        y = launch(bundle, "layer_norm", None, x=x, gain=gain, bias=bias, y=0 * x)["y"]
        centred = x - x.mean(1, np.float64, keepdims=True)
        expected = centred / np.sqrt(centred.var(1, keepdims=True) + 1e-5) * gain + bias
        assert_allclose(y, expected, atol=1e-5)


def jacobi(bundle):
    grid = floats(37, 301)
    expected = grid.copy()
    expected[1:-1, 1:-1] = (grid[:-2, 1:-1] + grid[2:, 1:-1] + grid[1:-1, :-2] + grid[1:-1, 2:]) / 4
    assert_array_equal(launch(bundle, "jacobi", None, grid=grid, next=grid)["next"], expected)
    assert_array_equal(launch(bundle, "jacobi", None, grid=grid, next="@grid")["grid"], expected)


def black_scholes(bundle):
    spot, strike, years = 50 + 20 * floats(3001), 50 + 20 * floats(3001), 1.5 + floats(3001)
    market = {"spot": spot, "strike": strike, "years": years, "rate": 0.02, "volatility": 0.3}
    result = launch(bundle, "black_scholes", None, **market, call=0 * spot, put=0 * spot)
    cdf = np.vectorize(lambda x: math.erfc(-x / math.sqrt(2)) / 2)
    d1 = (np.log(spot / strike) + (0.02 + 0.3**2 / 2) * years) / (0.3 * np.sqrt(years))
    d2, discounted = d1 - 0.3 * np.sqrt(years), strike * np.exp(-0.02 * years)
    assert_allclose(result["call"], spot * cdf(d1) - discounted * cdf(d2), atol=1e-4)
    assert_allclose(result["put"], discounted * cdf(-d2) - spot * cdf(-d1), atol=1e-4)


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
