"""Keeps a GPT-2 model on a device, and launches gpt2.cpp's kernel on it."""

from collections.abc import Mapping, Sequence

import numpy as np
import vkk
from numpy.typing import NDArray

Weights = Mapping[str, NDArray[np.float32]]

# The kernel's names for the parts of a layer, and those of the published models.
LAYER_PARTS = {
    "norm1": "ln_1",
    "attention": "attn.c_attn",
    "projection": "attn.c_proj",
    "norm2": "ln_2",
    "widen": "mlp.c_fc",
    "narrow": "mlp.c_proj",
}


def arranged(published: Weights) -> Weights:
    """Puts each bias under its weights, and stacks the layers."""
    named = {name.removeprefix("transformer."): values for name, values in published.items()}
    layers = sum(name.endswith(".ln_1.weight") for name in named)

    def with_bias(part: str) -> NDArray[np.float32]:
        return np.vstack([named[f"{part}.weight"], named[f"{part}.bias"]])

    stacks = {
        ours: np.stack([with_bias(f"h.{layer}.{theirs}") for layer in range(layers)])
        for ours, theirs in LAYER_PARTS.items()
    }
    embeddings = {"words": named["wte.weight"], "places": named["wpe.weight"]}
    return stacks | embeddings | {"final_norm": with_bias("ln_f")}


class Model:
    def __init__(self, device: vkk.Device, bundle: vkk.Bundle, published: Weights, heads: int):
        weights = arranged(published)
        self.longest, width = weights["places"].shape
        self.vocabulary = len(weights["words"])
        self.logits = device.zeros(self.vocabulary, np.float32)
        cache = (len(weights["norm1"]), self.longest, 3, heads, width // heads)
        self._device, self._kernel = device, bundle.kernel("decode")
        self._arguments: dict[str, vkk.Value] = {
            name: device.upload(values.astype(np.float32), "C") for name, values in weights.items()
        }
        self._arguments |= {"cache": device.zeros(cache, np.float32), "logits": self.logits}

    def start(self, prompt: Sequence[int], temperature: float = 0, seed: int = 0) -> None:
        """A temperature of 0 always takes the likeliest token."""
        if not 0 < len(prompt) <= self.longest:
            raise ValueError(f"a prompt has from 1 to {self.longest} tokens, not {len(prompt)}")
        if not all(0 <= token < self.vocabulary for token in prompt):
            raise ValueError(f"the model knows only the tokens below {self.vocabulary}")
        tokens = np.zeros(self.longest + 1, np.int32)
        tokens[: len(prompt)] = prompt
        self._tokens, self._read, self._known = self._device.upload(tokens), 0, len(prompt)
        self._arguments |= {"tokens": self._tokens, "given": len(prompt)}
        self._arguments |= {"temperature": temperature, "seed": seed}

    def generate(self, count: int) -> list[int]:
        """The next tokens, from one launch. There are fewer if the model's context ends."""
        known, end = self._known, min(self._known + count - 1, self.longest)
        if end < known:
            return []
        self._kernel.launch(self._device, (), self._arguments | {"first": self._read, "end": end})
        self._read, self._known = end, end + 1
        return [int(token) for token in self._tokens.download()[known : end + 1]]
