"""Puts several programs in one file, a kernel for each, and makes the buffers that they run on."""

import hashlib
import re
from dataclasses import dataclass

import numpy as np
from program import INPUT_WORDS, LANES, cooperates
from tree import Node

INVOCATIONS = 2 * LANES

# Each buffer's element type, and how many elements belong to one invocation. The odd counts put
# the narrow stores of neighbouring invocations in one word.
BUFFERS = {
    "input": (np.uint32, INPUT_WORDS),
    "results": (np.uint32, 1),
    "words": (np.uint32, 8),
    "other_words": (np.uint32, 8),
    "grid": (np.uint32, 8),
    "bytes": (np.uint8, 9),
    "shorts": (np.uint16, 9),
    "wides": (np.uint64, 8),
    "storage": (np.uint32, 32),
    "totals": (np.uint32, 1),
}
# `storage` holds structs, whose padding may be anything.
COMPARED = [name for name in BUFFERS if name not in ("input", "storage")]

KERNEL = """
[[vkk::kernel{attribute}]] void kernel{seed}(
    const u32* input, u32* results, u32* words, u32* other_words, vkk::view<u32, 2> grid, u8* bytes,
    u16* shorts, u64* wides, u32* storage, u32* totals) {{
  int row = vkk::global_id(), lane = row % lanes;
  run_invocation(p{seed}::run, {{input + 16 * row, results + row, words + 8 * row,
      other_words + 8 * row, grid, bytes + 9 * row, shorts + 9 * row, wides + 8 * row,
      storage + 32 * row, totals, input[16 * (row - lane) + 1], row, lane}});
}}
"""

# g++ first tries `u32(name[i])` as the declaration of an array, and can crash or give up there.
CAST_OF_ELEMENT = re.compile(r"\b([iu]\d+|float|double)\((?=\(*\w+\)*\[)")


def initial_contents(name: str, seed: int) -> np.ndarray:
    type, width = BUFFERS[name]
    size = INVOCATIONS * width * np.dtype(type).itemsize
    values = np.frombuffer(hashlib.shake_128(f"{name} {seed}".encode()).digest(size), type).copy()
    # Random bits almost never give small numbers, or small negative ones.
    small, negative = values % 7 == 0, values % 7 == 1
    values[small] %= 5
    values[negative] = ~(values[negative] % 5)
    if name == "totals":
        values[6:8] = 0  # These two are floats.
    return values


@dataclass(frozen=True)
class Batch:
    programs: dict[int, Node]  # By seed.
    flags: tuple[str, ...]  # For vkkc.
    aliased: bool  # Whether `other_words` is the same buffer as `words`.

    def source(self) -> str:
        lines = ['#include "feature_helpers.h"']
        for seed, program in self.programs.items():
            attribute = ", vkk::workgroup_size(lanes)" if cooperates(seed) else ""
            text = CAST_OF_ELEMENT.sub(r"static_cast<\1>(", program.render())
            lines.append(text + KERNEL.format(seed=seed, attribute=attribute))
        lines += ["#ifdef RUN_ON_HOST", "int main() {"]
        for seed in self.programs:
            choices = f"{self.aliased}, {cooperates(seed)}".lower()
            lines.append(f'  run_on_host(kernel{seed}, "{seed}", {choices});')
        return "\n".join([*lines, "}", "#endif", ""])

    def alone(self, seed: int) -> "Batch":
        return Batch({seed: self.programs[seed]}, self.flags, self.aliased)
