"""Makes the calls that `sample` wrote on a device, and saves the results for `check`."""

import argparse
import subprocess

import numpy as np

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("bundle")
parser.add_argument("calls")
parser.add_argument("results")
parser.add_argument("--type", choices=["float", "double"], help="only this one")
options, runner_options = parser.parse_known_args()

for name in [options.type] if options.type else ["float", "double"]:
    calls = f"{options.calls}-{name}.npy"
    count = len(np.load(calls, mmap_mode="r"))
    command = ["vkkc-run", options.bundle, f"run_{name}", "--global", str(count), *runner_options]
    command += [f"calls={calls}", f"results=zeros:{count}"]
    command += ["--save", f"results={options.results}-{name}.npy"]
    subprocess.run(command, check=True)
