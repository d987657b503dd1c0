"""Continues a text with GPT-2.

pip install ./python huggingface_hub safetensors 'tokenizers>=1'
vkkc examples/gpt2/gpt2.cpp -o gpt2.vkk
python examples/gpt2/complete.py gpt2.vkk "The capital of France is" --model distilbert/distilgpt2
"""

import argparse
import json
import sys
import time
from pathlib import Path

import vkk
from decoder import Model
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

FILES = ["config.json", "model.safetensors", "tokenizer.json"]
TOKENS_PER_LAUNCH = 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bundle", help="built from gpt2.cpp")
    parser.add_argument("prompt")
    parser.add_argument("--model", default="openai-community/gpt2", help="on the hub, or a folder")
    parser.add_argument("--tokens", type=int, default=64, help="the most to generate")
    parser.add_argument("--temperature", type=float, default=0.8, help="0 takes the likeliest")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--device", help='"gpu", "cpu", an index or part of a name')
    options = parser.parse_args()

    folder = Path(options.model)
    if not folder.is_dir():
        folder = Path(snapshot_download(options.model, allow_patterns=FILES))
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        sys.exit(f"{options.model} has no {' and no '.join(missing)}")
    config = json.loads((folder / "config.json").read_bytes())
    if config.get("model_type") != "gpt2":
        sys.exit(f"{options.model} is not a GPT-2 model")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    weights = load_file(folder / "model.safetensors")
    model = Model(vkk.Device(options.device), vkk.Bundle(options.bundle), weights, config["n_head"])

    last = config["eos_token_id"]
    prompt = list(tokenizer.encode(options.prompt).ids)
    model.start(prompt or [last], options.temperature, options.seed)
    print(options.prompt, end="", flush=True)
    # A character may be spread over several tokens.
    text = tokenizer.decode_stream(prompt)
    count, start = 0, time.perf_counter()
    while tokens := model.generate(min(TOKENS_PER_LAUNCH, options.tokens - count)):
        count += len(tokens)
        for token in tokens[: tokens.index(last)] if last in tokens else tokens:
            print(text.step(token) or "", end="", flush=True)
        if last in tokens:
            break
    print(flush=True)
    print(f"{count} tokens in {time.perf_counter() - start:.2f} s", file=sys.stderr)


if __name__ == "__main__":
    try:
        main()
    except (vkk.Error, ValueError, OSError) as problem:
        sys.exit(str(problem))
