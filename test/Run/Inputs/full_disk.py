import os
import resource
from pathlib import Path

from harness import is_one_error, launch, refuses, run

with open("/dev/full", "w") as full:
    for words in [
        "--help",
        "--version",
        "--list-devices",
        "BUNDLE --describe",
        "BUNDLE f32 --global 1 x=zeros:9000 --print x",
        "BUNDLE f32 --global 1 x=[1] --time",
        "BUNDLE say --global 1",
    ]:
        is_one_error(run(words, 1, stdout=full), "to stdout: No space left on device")

# The first of two files is not replaced if the second cannot be written.
old = Path("old.npy")
old.write_text("old")
old.chmod(0o600)
refuses("f32 x=[1] --save x=old.npy --save x=/dev/full", "cannot write /dev/full: No space left")
assert old.read_text() == "old" and os.listdir() == ["old.npy"]

# The drivers have files of their own, so the limit is far above those.
resource.setrlimit(resource.RLIMIT_FSIZE, (80 << 20, resource.RLIM_INFINITY))
words = "copy from=[1] to=zeros:21000000 --save to=old.npy"
refuses(words, "cannot write old.npy: File too large")
assert old.read_text() == "old" and os.listdir() == ["old.npy"]

launch("f32 x=[1] --save x=old.npy")
assert old.read_bytes().startswith(b"\x93NUMPY") and old.stat().st_mode & 0o777 == 0o600
