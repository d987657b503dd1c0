"""C++ text as a tree, so that a failing program can be cut down piece by piece."""

from collections.abc import Iterator
from dataclasses import dataclass

# What may stand in for a node of each kind. Whatever is replaced by this, or by a descendant of its
# own kind, the program stays free of undefined behaviour, or stops compiling.
SIMPLEST = {"integer": "1", "real": "1.5f", "statement": ""}


@dataclass(eq=False)
class Node:
    kind: str
    text: str  # Each `$` stands for the next child.
    children: list["Node"]

    def render(self) -> str:
        first, *rest = self.text.split("$")
        pairs = zip(self.children, rest, strict=True)
        return first + "".join(child.render() + after for child, after in pairs)

    def descendants(self) -> Iterator["Node"]:
        for child in self.children:
            yield child
            yield from child.descendants()


def integer(text: str, *children: Node) -> Node:
    """A value of any integer type, with no side effect. Its user converts it."""
    return Node("integer", text, list(children))


def real(text: str, *children: Node) -> Node:
    return Node("real", text, list(children))


def pointer(element: str, text: str, *children: Node) -> Node:
    return Node(f"{element}*", text, list(children))


def statement(text: str, *children: Node) -> Node:
    return Node("statement", text + "\n", list(children))


def sequence(statements: list[Node]) -> Node:
    return Node("statement", "$" * len(statements), statements)


def fixed(text: str, *children: Node) -> Node:
    """Text that must stay, though its children may change."""
    return Node("fixed", text, list(children))
