"""Checks that today's C header has every declaration of a released one, word for word.

Only a union may have more members at its end.
"""

import re
import sys
from pathlib import Path


def declarations(header):
    text = Path(header).read_text()
    text = re.sub(r'//.*|^#.*|^extern "C" \{$|^\}$|VKK_API', "", text, flags=re.MULTILINE)
    depth, words = 0, []
    for word in re.findall(r"\w+|\S", text):
        words.append(word)
        depth += (word == "{") - (word == "}")
        if word == ";" and depth == 0:
            yield " ".join(words)
            words = []


def pattern(declaration):
    escaped = re.escape(declaration)
    return re.sub(r"(\bunion\b[^}]*\\ )(?=\\})", r"\1[^}]*", escaped)


released, current = (list(declarations(header)) for header in sys.argv[1:])
assert len(released) > 100, released
changed = [old for old in released if not any(re.fullmatch(pattern(old), new) for new in current)]
assert not changed, "these released declarations have changed:\n" + "\n".join(changed)
