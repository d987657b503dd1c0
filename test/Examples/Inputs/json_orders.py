"""Compares the totals of examples/json_orders.cpp with those of the orders that were written."""

import json
import subprocess
import sys

import numpy as np

bundle = sys.argv[1]
random = np.random.default_rng(1)
lines, expected = [], []
for number in range(300):
    items = [
        {"name": 'café "{n}"', "count": int(count), "price": int(eighths) / 8}
        for count, eighths in random.integers(0, 500, (number % 7, 2))
    ]
    lines.append(json.dumps({"id": number, "items": items, "paid": None}).encode() + b"\n")
    expected.append(sum(item["count"] * item["price"] for item in items))
lines[5], expected[5] = lines[5].replace(b"]", b"}"), np.nan

np.save(f"{bundle}.text.npy", np.frombuffer(b"".join(lines), np.int8))
np.save(f"{bundle}.starts.npy", np.cumsum([0, *map(len, lines[:-1])], dtype=np.int32))
arguments = [f"{name}={bundle}.{name}.npy" for name in ("text", "starts")]
arguments += [f"totals=zeros:{len(lines)}", "--save", f"totals={bundle}.totals.npy"]
subprocess.run(
    ["vkkc-run", bundle, "total_orders", "--global", str(len(lines)), *arguments], check=True
)
np.testing.assert_array_equal(np.load(f"{bundle}.totals.npy"), expected)
