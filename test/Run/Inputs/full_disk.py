import os
import sys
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

on_full_disk = {"LD_PRELOAD": sys.argv[3], "FULL_FOLDER": os.getcwd()}
for count in (1, 9000):
    result = run(f"BUNDLE f32 --global 1 x=zeros:{count} --save x=old.npy", 1, **on_full_disk)
    is_one_error(result, "cannot write old.npy: No space left on device")
    assert old.read_text() == "old" and os.listdir() == ["old.npy"]

result = run("BUNDLE f32 --global 1 x=[1] --print x", VKK_CACHE_DIR="cache", **on_full_disk)
assert result.stdout == "x = [2]\n" and os.listdir("cache") == []
assert (
    result.stderr == "vkk: warning: cannot write to the cache in cache: No space left on device\n"
)

launch("f32 x=[1] --save x=old.npy")
assert old.read_bytes().startswith(b"\x93NUMPY") and old.stat().st_mode & 0o777 == 0o600
