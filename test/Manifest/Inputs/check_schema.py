"""Checks the manifests of the bundles in argv[2:] against the JSON Schema in argv[1]."""

import copy
import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator

schema = json.loads(Path(sys.argv[1]).read_text())
Draft202012Validator.check_schema(schema)


def closed(part):
    """Readers ignore keys that they do not know, but vkkc must write none that the schema lacks."""
    if isinstance(part, list):
        return [closed(item) for item in part]
    if not isinstance(part, dict):
        return part
    result = {key: closed(value) for key, value in part.items()}
    return result | {"additionalProperties": False} if part.get("type") == "object" else result


validator = Draft202012Validator(closed(schema))
for bundle in sys.argv[2:]:
    manifest = json.loads(Path(bundle, "manifest.json").read_text())
    validator.validate(manifest)

for key, value in [("groups", [["extent", "x"], 1, 1]), ("target", "metal"), ("push_bytes", 132)]:
    wrong = copy.deepcopy(manifest)
    wrong["kernels"][0]["steps"][0]["variants"][0][key] = value
    assert not validator.is_valid(wrong), key
