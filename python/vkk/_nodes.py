"""The value of an array: its elements in memory, or an expression that will give them.

An expression is computed when something needs its elements, so that it becomes one kernel with
the operations that follow it. It must still give what NumPy would have given at once. So the
expressions that a program holds are `pending`, and are computed before their inputs are written.
"""

import math
import threading
import weakref
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from numpy.typing import NDArray

from ._types import DType
from ._views import Shape, View

if TYPE_CHECKING:
    from ._devices import Queue


class UserCode(NamedTuple):
    """What a kernel needs to call a function of `vectorize`."""

    text: str
    flags: tuple[str, ...]


Kind = Literal["load", "constant", "element", "array"]


class Node:
    """`code` is C++, with `{0}` and so on for the operands.

    An "element" node's code takes one element of each operand, and an "array" node's takes them
    whole. An operand with no axes is a plain number in both.
    """

    __slots__ = (
        *("__weakref__", "code", "dtype", "is_scalar", "kind", "operands", "queue", "shape"),
        *("storage", "user_code", "value", "view"),
    )

    def __init__(
        self,
        kind: Kind,
        queue: "Queue",
        dtype: DType,
        shape: Shape,
        code: str = "",
        operands: Sequence["Node"] = (),
        user_code: UserCode | None = None,
    ) -> None:
        self.kind = kind
        self.queue = queue
        self.dtype = dtype
        self.shape = shape
        self.code = code
        self.operands = tuple(operands)
        self.user_code = user_code
        self.is_scalar = bool(operands) and not shape
        """NumPy would have given a number, which `+=` replaces and does not change."""
        self.value: NDArray[Any] | None = None
        self.view: View | None = None
        self.storage: object = None
        """The view's, where a launch finds it at once."""

    @staticmethod
    def of(view: View) -> "Node":
        node = Node("load", view.queue, view.dtype, view.shape)
        node.become(view)
        return node

    @staticmethod
    def constant(queue: "Queue", value: NDArray[Any]) -> "Node":
        """It is an argument of the kernel, so another value needs no other kernel."""
        node = Node("constant", queue, value.dtype, ())
        node.value = value.copy()
        return node

    def become(self, view: View) -> None:
        self.view, self.storage = view, view.storage
        self.kind, self.operands, self.user_code = "load", (), None

    @property
    def ndim(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)


def _visit(node: Node, found: dict[Node, None], enters: Callable[[Node], bool]) -> None:
    if node not in found:
        for operand in node.operands if enters(node) else ():
            _visit(operand, found, enters)
        found[node] = None


def reachable(roots: Iterable[Node], enters: Callable[[Node], bool] = lambda _: True) -> list[Node]:
    """Each node once, after its operands."""
    found: dict[Node, None] = {}
    for root in roots:
        _visit(root, found, enters)
    return list(found)


pending: dict[Node, "weakref.ref[Any]"] = {}
"""The expressions that the program holds, each with its array."""
lock = threading.RLock()
"""Held while expressions are read or replaced by their results."""


def hold(node: Node, array: object) -> None:
    pending[node] = weakref.ref(array, lambda _: pending.pop(node, None))
