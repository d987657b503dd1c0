"""Prints, for each variant of each kernel in a bundle, its capabilities and its features."""

import json
import re
import subprocess
import sys
from pathlib import Path

bundle = Path(sys.argv[1])


def listed(names):
    shown = [name for name in names if "--float-controls" in sys.argv or "Preserve" not in name]
    return f"[{' '.join(shown)}]"


for kernel in json.loads((bundle / "manifest.json").read_text())["kernels"]:
    lines = []
    for variant in kernel["steps"][0]["variants"]:
        if "when" in variant:
            continue
        module = bundle / variant["module"]["file"]
        text = subprocess.check_output(["spirv-dis", module], text=True)
        capabilities = sorted(set(re.findall(r"OpCapability (\w+)", text)) - {"Shader"})
        service = " service" if "service_buffer" in kernel else ""
        lines.append(
            f"{kernel['name']}: {listed(capabilities)} {listed(variant['features'])}{service}"
        )
    for line in dict.fromkeys(lines):
        print(line)
