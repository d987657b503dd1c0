"""Follows a page of the manual in the current folder: run_page.py PAGE.

- A block whose first line is a comment with a file name is written to that file.
- Any other C++ block that includes <vkk/kernel.h> is compiled.
- In a `console` block each `$ ` line is run, and must print the lines under it.
- In a `sh` block each `./dev exec` line is run, and must print the `# ` lines under it.
"""

import re
import subprocess
import sys
from pathlib import Path

page = Path(sys.argv[1]).read_text()
commands = []
for language, block in re.findall(r"^```(\w*)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL):
    if language == "console":
        commands += re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE)
    elif language == "sh":
        for command, comments in re.findall(r"^\./dev exec (.*)\n((?:# .*\n)*)", block, re.M):
            commands.append((command, re.sub(r"(?m)^# ", "", comments)))
    elif named := re.match(r"(?://|#) (\w+\.\w+)\n", block):
        Path(named[1]).write_text(block)
    elif "#include <vkk/kernel.h>" in block:
        Path("block.cpp").write_text(block)
        subprocess.run(["vkkc", "block.cpp", "-o", "block.vkk", "-Wall", "-Werror"], check=True)

assert commands, "the page has no command to run"
for command, expected in commands:
    printed = subprocess.check_output(["bash", "-c", command], text=True)
    assert printed == expected, f"{command} printed {printed!r}, not {expected!r}"
