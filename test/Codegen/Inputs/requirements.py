"""Prints, for each variant of each kernel in a bundle, its capabilities and its features."""

import json
import re
import subprocess
import sys
from pathlib import Path

bundle = Path(sys.argv[1])
for kernel in json.loads((bundle / "manifest.json").read_text())["kernels"]:
    for variant in kernel["steps"][0]["variants"]:
        features = variant.get("features", [])
        if "--float-controls" not in sys.argv and any("Preserve" in name for name in features):
            continue
        if "when" in variant:
            continue
        module = bundle / variant["module"]["file"]
        text = subprocess.check_output(["spirv-dis", module], text=True)
        capabilities = sorted(set(re.findall(r"OpCapability (\w+)", text)) - {"Shader"})
        service = " service" if "service_buffer" in kernel else ""
        print(f"{kernel['name']}: [{' '.join(capabilities)}] [{' '.join(features)}]{service}")
