"""Checks that an unpacked package uses only its own files and the system's libraries."""

import re
import subprocess
import sys
from pathlib import Path

package = Path(sys.argv[1]).resolve()
depfile = Path(sys.argv[2]).read_text()
left_behind = sys.argv[3:]

inputs = [line.strip(" \\").replace("\\ ", " ") for line in depfile.splitlines()[1:]]
headers = [name for name in inputs if not name.endswith(".cpp")]
assert len(headers) > 1, headers
for header in headers:
    assert Path(header).resolve().is_relative_to(package), header

for program in ("bin/vkkc", "bin/vkkc-run", "lib/libvkk.so", "lib/vkkc/loader/libvulkan.so.1"):
    listing = subprocess.check_output(
        ["ldd", package / program], env={}, text=True, stderr=subprocess.STDOUT
    )
    assert "not found" not in listing, listing
    for library in re.findall(r"=> (.*) \(0x", listing):
        in_system = library.startswith(("/lib", "/usr/lib"))
        assert in_system or Path(library).resolve().is_relative_to(package), (program, library)

for file in package.rglob("*"):
    assert file.resolve().is_relative_to(package), file
    if file.suffix in (".cmake", ".pc"):
        assert not any(folder in file.read_text() for folder in left_behind), file
