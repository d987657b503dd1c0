"""Cuts a failing program down while it goes on failing in the same way."""

from collections.abc import Callable

from tree import SIMPLEST, Node


def reduce(program: Node, still_fails: Callable[[], bool]) -> None:
    """Changes `program` in place. Large pieces are tried first, and statements before values."""
    for _ in range(2):
        for node in reversed(program.children):
            _drop_statements(node, still_fails)
    _simplify(program, still_fails)
    for node in reversed(program.children):
        _drop_statements(node, still_fails)


def _attempt(changes: dict[Node, Node], still_fails: Callable[[], bool]) -> bool:
    before = {node: (node.text, node.children) for node in changes}
    for node, replacement in changes.items():
        node.text, node.children = replacement.text, replacement.children
    if still_fails():
        return True
    for node, (text, children) in before.items():
        node.text, node.children = text, children
    return False


def _drop_statements(parent: Node, still_fails: Callable[[], bool]) -> None:
    def drop(run: list[Node]) -> None:
        if not run or _attempt({node: Node("statement", "", []) for node in run}, still_fails):
            return
        if len(run) == 1:
            _drop_statements(run[0], still_fails)
            return
        # The later half goes first, since it uses what the earlier half declares.
        drop(run[len(run) // 2 :])
        drop(run[: len(run) // 2])

    statements = [node for node in parent.children if node.kind == "statement" and node.render()]
    # A node's only statement was already tried with the node itself.
    if parent.kind == "statement" and len(statements) == 1 and not parent.text.strip("$"):
        _drop_statements(statements[0], still_fails)
    else:
        drop(statements)


def _simplify(node: Node, still_fails: Callable[[], bool]) -> None:
    candidates = [child for child in node.children if child.kind == node.kind]
    if node.kind == "statement":
        # Only a branch or a loop is worth replacing by its body.
        candidates = candidates if node.text.startswith(("if", "for", "i")) else []
    elif node.kind in SIMPLEST and node.children:
        candidates.insert(0, Node(node.kind, SIMPLEST[node.kind], []))
    if any(_attempt({node: candidate}, still_fails) for candidate in candidates):
        _simplify(node, still_fails)
        return
    for child in node.children:
        _simplify(child, still_fails)
