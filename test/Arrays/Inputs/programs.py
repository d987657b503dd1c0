"""Compares the programs of bench/programs with NumPy, at their small sizes."""

import sys
from pathlib import Path

from array_harness import Kernels

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "bench" / "programs"))
import references
from inputs import RECIPES, allowed_error

kernels = Kernels.from_command_line()
assert kernels.array_kernels == list(RECIPES)
for name, recipe in RECIPES.items():
    inputs = recipe.inputs(small=True)
    expected = getattr(references, name)(references.NumPy(), **inputs)
    error = min(allowed_error(each) for each in expected.values())
    assert error > 0, f"{name} gives NaN or only zeros"
    kernels.check(name, expected, atol=error, **inputs)
