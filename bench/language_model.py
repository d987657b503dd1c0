"""Times examples/gpt2 beside eager PyTorch, on random weights of GPT-2 small's shape."""

import argparse
import importlib
import importlib.util
import json
import statistics
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "examples/gpt2"))
import vkk
from decoder import Model, Weights

LAYERS, HEADS, WIDTH, WORDS, LONGEST = 12, 12, 768, 50257, 1024
TOKENS, ROUNDS = 256, 3


def random_weights() -> Weights:
    numbers = np.random.default_rng(0)
    shapes: dict[str, tuple[int, ...]] = {"ln_f": (WIDTH,)}
    for layer in range(LAYERS):
        shapes[f"h.{layer}.ln_1"] = shapes[f"h.{layer}.ln_2"] = (WIDTH,)
        shapes[f"h.{layer}.attn.c_attn"] = (WIDTH, 3 * WIDTH)
        shapes[f"h.{layer}.attn.c_proj"] = (WIDTH, WIDTH)
        shapes[f"h.{layer}.mlp.c_fc"] = (WIDTH, 4 * WIDTH)
        shapes[f"h.{layer}.mlp.c_proj"] = (4 * WIDTH, WIDTH)
    named = {f"{part}.weight": shape for part, shape in shapes.items()}
    named |= {f"{part}.bias": shape[-1:] for part, shape in shapes.items()}
    named |= {"wte.weight": (WORDS, WIDTH), "wpe.weight": (LONGEST, WIDTH)}
    return {
        name: numbers.standard_normal(shape, np.float32) * np.float32(1 if "ln_" in name else 0.03)
        for name, shape in named.items()
    }


def torch_logits(torch: Any, weights: dict[str, Any], count: int, given: list[int]) -> Any:
    """Decodes with a cache, and without waiting for the device. `given` overrides its choices."""
    functional = torch.nn.functional
    cache = torch.empty((LAYERS, 3, HEADS, count, WIDTH // HEADS), device="cuda")
    tokens = torch.tensor(given + [0] * (count + 1 - len(given)), device="cuda")

    def norm(x: Any, part: str) -> Any:
        return functional.layer_norm(x, [WIDTH], weights[f"{part}.weight"], weights[f"{part}.bias"])

    def linear(x: Any, part: str) -> Any:
        return torch.addmm(weights[f"{part}.bias"], x, weights[f"{part}.weight"])

    for at in range(count):
        x = weights["wte.weight"][tokens[at : at + 1]] + weights["wpe.weight"][at]
        for layer, seen in enumerate(cache[..., : at + 1, :]):
            h = f"h.{layer}"
            seen[:, :, at] = linear(norm(x, f"{h}.ln_1"), f"{h}.attn.c_attn").view(3, HEADS, -1)
            heads = functional.scaled_dot_product_attention(seen[:1, :, at:], seen[1:2], seen[2:])
            x = x + linear(heads.reshape(1, WIDTH), f"{h}.attn.c_proj")
            wide = linear(norm(x, f"{h}.ln_2"), f"{h}.mlp.c_fc")
            x = x + linear(functional.gelu(wide, approximate="tanh"), f"{h}.mlp.c_proj")
        logits = weights["wte.weight"] @ norm(x, "ln_f")[0]
        if at + 1 >= len(given):
            tokens[at + 1] = logits.argmax()
    return logits.cpu().numpy()


def tokens_per_second(model: Model, per_launch: int) -> tuple[float, list[int]]:
    rates = []
    for _ in range(ROUNDS + 1):
        model.start([1])
        start = time.perf_counter()
        tokens = [each for _ in range(TOKENS // per_launch) for each in model.generate(per_launch)]
        rates.append(TOKENS / (time.perf_counter() - start))
    return statistics.median(rates[1:]), tokens


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bundle", type=Path, help="built from examples/gpt2/gpt2.cpp")
    parser.add_argument("--json", type=Path, help="also write the figures here")
    options = parser.parse_args()
    torch = importlib.import_module("torch") if importlib.util.find_spec("torch") else None
    if torch is None or not torch.cuda.is_available():
        print("GPT-2 is not timed: that needs PyTorch with CUDA in this Python.")
        return
    torch.backends.cuda.matmul.allow_tf32 = False
    device = vkk.Device(torch.cuda.get_device_name(), "vulkan")
    weights = random_weights()
    model = Model(device, vkk.Bundle(options.bundle), weights, HEADS)
    rates = {}
    for per_launch in 1, 16:
        rates[f"vkkc, {per_launch} in a launch"], tokens = tokens_per_second(model, per_launch)

    theirs = {name: torch.from_numpy(values).cuda() for name, values in weights.items()}
    with torch.inference_mode():
        expected = torch_logits(torch, theirs, TOKENS, [1, *tokens[:-1]])
        np.testing.assert_allclose(model.logits.download(), expected, atol=1e-3)
        start = time.perf_counter()
        torch_logits(torch, theirs, TOKENS, [1])
        rates["PyTorch"] = TOKENS / (time.perf_counter() - start)
    print(f"{device.name}, PyTorch {torch.__version__}. GPT-2 small, tokens a second:")
    for name, rate in rates.items():
        print(f"{name:23} {rate:5.0f}")
    if options.json:
        options.json.write_text(json.dumps({"device": device.name} | rates, indent=1) + "\n")


if __name__ == "__main__":
    main()
