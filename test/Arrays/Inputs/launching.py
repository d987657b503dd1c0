"""Launches an array kernel, for a script that takes BUNDLE [OPTION...]."""

import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import numpy as np


def launch(kernel, status=0, message="", **arguments):
    """Gives each array argument as the kernel left it."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["vkkc-run", sys.argv[1], kernel, *sys.argv[2:]]
        files = {}
        for name, value in arguments.items():
            if isinstance(value, np.ndarray):
                files[name] = Path(folder, f"{name}.npy")
                np.save(files[name], value)
                command += ["--save", f"{name}={files[name]}"]
            command.append(f"{name}={files.get(name, value)}")
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == status and message in done.stderr, (command, done.stderr)
        return SimpleNamespace(**{name: np.load(file) for name, file in files.items()})
