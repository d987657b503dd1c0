"""usage: check_fast.py BUNDLE KERNEL SCRATCH [VKKC-RUN OPTIONS]

Runs a kernel of fast-math.cpp, prints its largest errors, and fails if one is more than Vulkan's
bounds for the instructions behind it add up to.
"""

import subprocess
import sys

import numpy as np

bundle, kernel, scratch, *runner_options = sys.argv[1:]
COUNT = 100_000
random = np.random.default_rng(1)
inputs = np.array(
    [
        random.uniform(-np.pi, np.pi, COUNT),
        np.exp2(random.uniform(-10, 10, COUNT)),
        random.uniform(-10, 10, COUNT),
    ],
    dtype=np.float32,
)
inputs[:, 0] = 0, 1, 0
angle, positive, y = inputs.astype(np.float64)

# An error is divided by the true magnitude, or by the floor if that is larger.
RELATIVE, ABSOLUTE = 1e-30, 1
table = [
    ("exp", np.exp(y), RELATIVE, 2**-17),
    ("exp2", np.exp2(y), RELATIVE, 2**-18),
    ("exp10", 10**y, RELATIVE, 2**-16),
    ("log", np.log(positive), ABSOLUTE, 2**-20),
    ("log2", np.log2(positive), ABSOLUTE, 2**-20),
    ("log10", np.log10(positive), ABSOLUTE, 2**-20),
    ("sin", np.sin(angle), ABSOLUTE, 2**-11),
    ("cos", np.cos(angle), ABSOLUTE, 2**-11),
    ("sincos_sine", np.sin(angle), ABSOLUTE, 2**-11),
    ("sincos_cosine", np.cos(angle), ABSOLUTE, 2**-11),
    ("tan", np.tan(angle / 4), ABSOLUTE, 2**-9),
    ("tanh", np.tanh(y), ABSOLUTE, 2**-19),
    ("tanh_saturated", np.tanh(100 * y), ABSOLUTE, 2**-19),
    ("pow", positive**angle, RELATIVE, 2**-15),
    ("pow_negative_base", y ** np.trunc(angle), RELATIVE, 2**-14),
    ("sqrt", np.sqrt(positive), RELATIVE, 2**-20),
    ("divide", y / positive, RELATIVE, 2**-21),
    ("fma", y * y + positive, RELATIVE, 2**-22),
]

np.save(f"{scratch}-in.npy", inputs)
command = ["vkkc-run", bundle, kernel, "--global", str(COUNT), *runner_options]
command += [f"in={scratch}-in.npy", f"out=zeros:{len(table)}x{COUNT}"]
subprocess.run([*command, "--save", f"out={scratch}-out.npy"], check=True)

failures = []
for (name, truth, floor, bound), results in zip(table, np.load(f"{scratch}-out.npy"), strict=True):
    error = np.max(np.abs(results - truth) / np.maximum(np.abs(truth), floor))
    print(f"| `{name}` | {bound:.1e} | {error:.1e} |")
    if not error <= bound:
        failures.append(name)
if failures:
    sys.exit(f"past their bounds: {', '.join(failures)}")
