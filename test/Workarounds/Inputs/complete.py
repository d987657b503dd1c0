"""Checks that each workaround has a test here and a row in the docs. Takes that folder and page."""

import re
import subprocess
import sys
from pathlib import Path

folder, page = map(Path, sys.argv[1:])
listing = subprocess.check_output(["vkkc", "--list-workarounds"], text=True)
drivers = dict(line.split() for line in listing.splitlines())
tested = {test.stem for test in folder.glob("*.cpp") if "%{needs-workaround}" in test.read_text()}
assert drivers and tested == drivers.keys(), tested ^ drivers.keys()

documented = {}
for driver, text in re.findall(r"^### (\w+)[^\n]*(.*?)(?=^#|\Z)", page.read_text(), re.M | re.S):
    for name, test in re.findall(r"^\| \[`(.*?)`\]\((.*?)\)", text, re.M):
        assert (page.parent / test).samefile(folder / f"{name}.cpp"), name
        documented[name] = driver
assert documented == drivers, documented.items() ^ drivers.items()
