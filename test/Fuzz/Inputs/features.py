"""The parts of the language that only some programs use."""

from collections.abc import Collection, Sequence
from random import Random

# With the share of programs that has each.
FEATURES = {
    "allocation": 0.15,
    "assertions": 0.2,
    "atomics": 0.35,
    "halves": 0.3,
    "indirect-calls": 0.3,
    "null-tests": 0.4,
    "real-halves": 0.15,
    "recursion": 0.2,
    "shared-calls": 0.4,  # Takes effect under --inline-limit=0.
    "subgroups": 0.6,
    "vectors": 0.3,
    "wide-cooperation": 0.5,  # Atomics and reductions of 64 bits.
    "workgroup-reductions": 0.3,
}


def features_of(seed: int, without: Collection[str]) -> frozenset[str]:
    """Has its own random numbers, so a program without features does not change as they grow."""
    chosen = {name for name, share in FEATURES.items() if Random(f"{name} {seed}").random() < share}
    return frozenset(chosen.difference(without))


def ruled_out_by(flags: Sequence[str]) -> set[str]:
    out = set()
    if any("shaderInt64" in flag for flag in flags):
        out.add("wide-cooperation")
    if "--target=opencl" in flags:
        # PoCL has no operations under a branch, and its subgroups' size varies with the kernel.
        out |= {"subgroups", "real-halves"}
    return out
