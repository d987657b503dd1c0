"""Checks the depth of nesting and the size of the phis in the SPIR-V listing on standard input."""

import sys

open_merges = []
deepest = blocks = incoming = 0
for words in map(str.split, sys.stdin):
    if words[:1] in (["OpSelectionMerge"], ["OpLoopMerge"]):
        open_merges.append(words[1])
        deepest = max(deepest, len(open_merges))
    elif words[2:3] == ["OpLabel"]:
        blocks += 1
        if words[0] in open_merges:
            open_merges.remove(words[0])
    elif words[2:3] == ["OpPhi"]:
        incoming += len(words[4:]) // 2
print(f"{blocks} blocks, {deepest} deep, with {incoming} incoming values")
assert blocks > 1000
assert deepest < 64
assert incoming < 8 * blocks
