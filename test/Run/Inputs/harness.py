"""Runs vkkc-run on the bundle in argv[1], in the scratch folder argv[2]."""

import os
import shlex
import shutil
import subprocess
import sys

BUNDLE = sys.argv[1]
shutil.rmtree(sys.argv[2], ignore_errors=True)
os.mkdir(sys.argv[2])
os.chdir(sys.argv[2])


def run(words, status=0, stdout=subprocess.PIPE, **environment):
    """`words` follows vkkc-run, with BUNDLE standing for the bundle."""
    command = ["vkkc-run", *(BUNDLE if word == "BUNDLE" else word for word in shlex.split(words))]
    result = subprocess.run(
        command, stdout=stdout, stderr=subprocess.PIPE, text=True, env=os.environ | environment
    )
    assert result.returncode == status, (words, result.returncode, result.stderr)
    return result


def launch(words, status=0):
    return run(f"BUNDLE {words}" + ("" if "--global" in words else " --global 1"), status)


def prints(words, expected):
    result = launch(f"{words} --print {expected.split()[0]}")
    assert (result.stdout, result.stderr) == (expected + "\n", ""), (words, result)


def is_one_error(result, text):
    lines = result.stderr.splitlines()
    assert len(lines) == 1 and lines[0].startswith("vkkc-run: error: "), result
    assert text in lines[0], result


def refuses(words, text):
    is_one_error(launch(words, 1), text)
