"""Compares examples/gpt2 with NumPy on small random weights: BUNDLE SCRATCH_FOLDER."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import vkk
from decoder import Model
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

LAYERS, HEADS, WIDTH, WORDS, LONGEST = 3, 3, 21, 101, 13


def random_weights():
    numbers = np.random.default_rng(2)
    shapes = {"wte.weight": (WORDS, WIDTH), "wpe.weight": (LONGEST, WIDTH)}
    parts = {"ln_f": (WIDTH,)}
    for layer in range(LAYERS):
        parts[f"h.{layer}.ln_1"] = parts[f"h.{layer}.ln_2"] = (WIDTH,)
        parts[f"h.{layer}.attn.c_attn"] = (WIDTH, 3 * WIDTH)
        parts[f"h.{layer}.attn.c_proj"] = (WIDTH, WIDTH)
        parts[f"h.{layer}.mlp.c_fc"] = (WIDTH, 4 * WIDTH)
        parts[f"h.{layer}.mlp.c_proj"] = (4 * WIDTH, WIDTH)
    for part, shape in parts.items():
        shapes |= {f"{part}.weight": shape, f"{part}.bias": shape[-1:]}
    return {name: numbers.normal(0, 0.4, shape).astype("f") for name, shape in shapes.items()}


def logits_of(weights, tokens):
    """Of the last position, in doubles, from the whole sequence at once."""

    def norm(x, part):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + 1e-5)
        return x * weights[f"{part}.weight"] + weights[f"{part}.bias"]

    def linear(x, part):
        return x @ weights[f"{part}.weight"] + weights[f"{part}.bias"]

    n = len(tokens)
    x = weights["wte.weight"][tokens].astype(float) + weights["wpe.weight"][:n]
    for h in (f"h.{layer}" for layer in range(LAYERS)):
        mixed = linear(norm(x, f"{h}.ln_1"), f"{h}.attn.c_attn")
        q, k, v = mixed.reshape(n, 3, HEADS, -1).transpose(1, 2, 0, 3)
        e = np.tril(np.exp(q @ k.mT / np.sqrt(WIDTH // HEADS)))
        heads = e / e.sum(2, keepdims=True) @ v
        x = x + linear(np.hstack(heads), f"{h}.attn.c_proj")
        u = linear(norm(x, f"{h}.ln_2"), f"{h}.mlp.c_fc")
        u = 0.5 * u * (1 + np.tanh(np.sqrt(2 / np.pi) * (u + 0.044715 * u**3)))
        x = x + linear(u, f"{h}.mlp.c_proj")
    return weights["wte.weight"] @ norm(x, "ln_f")[-1]


def check_text(weights, folder):
    """Runs complete.py on a model in a folder, whose words are w0, w1 and so on."""
    folder.mkdir(exist_ok=True)
    tokenizer = Tokenizer(models.WordLevel({f"w{k}": k for k in range(WORDS)}, "w0"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.save(str(folder / "tokenizer.json"))
    save_file({f"transformer.{k}": v for k, v in weights.items()}, folder / "model.safetensors")
    config = {"model_type": "gpt2", "n_head": HEADS, "eos_token_id": WORDS}
    (folder / "config.json").write_text(json.dumps(config))

    tokens = [12, 34]
    for _ in range(5):
        tokens.append(logits_of(weights, tokens).argmax())
    command = [sys.executable, "-m", "complete", sys.argv[1], "w12 w34", "--model", folder]
    text = subprocess.check_output([*command, "--tokens=5", "--temperature=0"], text=True)
    assert text == " ".join(f"w{token}" for token in tokens) + "\n", text

    (folder / "config.json").unlink()
    failed = subprocess.run(command, capture_output=True, text=True, check=False)
    assert failed.returncode == 1 and failed.stderr == f"{folder} has no config.json\n", failed


def main():
    weights = random_weights()
    check_text(weights, Path(sys.argv[2]))
    device = vkk.Device(backend=os.environ.get("VKK_BACKEND", "vulkan"))
    model = Model(device, vkk.Bundle(sys.argv[1]), weights, HEADS)
    for prompt in [7], [100, 0, 55, 3]:
        model.start(prompt)
        tokens = list(prompt)
        for count in 1, 3, 1, 100:
            for token in model.generate(count):
                expected = logits_of(weights, tokens)
                assert token == expected.argmax(), (tokens, token)
                tokens.append(token)
            np.testing.assert_allclose(model.logits.download(), expected, atol=2e-4)
        assert len(tokens) == LONGEST + 1
        assert model.generate(1) == []

    chances = np.exp(logits_of(weights, [7]) / 0.5)
    counts = np.zeros(WORDS)
    for seed in range(400):
        model.start([7], 0.5, seed)
        counts[model.generate(1)] += 1
    np.testing.assert_allclose(counts / 400, chances / chances.sum(), atol=0.06)


if __name__ == "__main__":
    main()
