"""NumPy's answers for reductions and scans."""

import numpy as np


def three_ways(name, values):
    """The reduction, the inclusive scan and the exclusive scan, for each of the values."""
    kind = values.dtype
    if name in ("sum", "product") and kind.itemsize < 4:
        kind = np.dtype(np.float32 if kind.kind == "f" else np.int32)
    if kind.kind == "f":
        lowest, highest = -np.inf, np.inf
    else:
        lowest, highest = np.iinfo(kind).min, np.iinfo(kind).max
    combine, neutral = {
        "sum": (np.add, 0),
        "product": (np.multiply, 1),
        "min": (np.minimum, highest),
        "max": (np.maximum, lowest),
        "bit_and": (np.bitwise_and, -1 if lowest else highest),
        "bit_or": (np.bitwise_or, 0),
        "bit_xor": (np.bitwise_xor, 0),
    }[name]
    scan = combine.accumulate(np.concatenate([np.array([neutral], kind), values]), dtype=kind)
    return [np.full(len(values), scan[-1]), scan[1:], scan[:-1]]
