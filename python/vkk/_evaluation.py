"""Decides when expressions are computed, and runs their kernels."""

import functools
import os
from collections.abc import Sequence

import numpy as np

from . import _compiler, _runtime
from ._codegen import KERNEL_NAME, alignment_of, write_kernel
from ._nodes import Kind, Node, UserCode, lock, pending, reachable
from ._types import DType, element_of
from ._views import MAX_RANK, Memory, Shape, View, sizes_of, taking_turns

# A loop can build an expression without end, so what passes these is computed in pieces.
_MOST_NODES = 96
_MOST_LOADS = 12
_MOST_ARRAY_NODES = 4

HEADER_FLAGS = ("-idirafter", os.fspath(_compiler.PACKAGE), "-w")


@functools.lru_cache(maxsize=512)
def _launcher(text: str, user_code: UserCode | None, target: tuple[str, ...]) -> _runtime.Launcher:
    if user_code:
        bundle = _compiler.compile_sources([text], [*HEADER_FLAGS, *user_code.flags, *target])
    else:
        bundle = _compiler.compile_self_contained(text, [*HEADER_FLAGS, *target])
    return bundle.kernel(KERNEL_NAME).over((), ())


def _with_an_axis(view: View) -> _runtime.Storage:
    return (view if view.shape else view.reshaped(1)).storage


def run_statement(statement: str, operands: Sequence[Node], output: View) -> None:
    """See `write_kernel`. The caller has made way for the output with `before_writing`."""
    if not output.is_aligned(alignment_of(output.dtype)):
        aligned = output.copy()
        run_statement(statement, operands, aligned)
        output.copy_from(aligned)
        return
    with lock:
        # What is costly and has a name is likely to be used again.
        for node in reachable(operands):
            is_costly = node in pending and any(n.kind == "array" for n in reachable([node]))
            if is_costly and not (statement == _ASSIGNMENT and node is operands[0]):
                evaluate(node)
        program = write_kernel(statement, operands, output)
    arguments: list[_runtime.Storage | tuple[tuple[int, int], bytes]] = []
    for node in program.inputs:
        if node.value is not None:
            arguments.append((element_of(node.dtype), node.value.tobytes()))
        elif node.view:
            arguments.append(_with_an_axis(node.view))
    queue = output.queue.for_kernels()
    launcher = _launcher(program.text, program.user_code, queue.device.own_flags)
    with taking_turns(queue, [output, *(node.view for node in program.inputs if node.view)]):
        launcher.launch(queue.native, [*arguments, _with_an_axis(output)])


_ASSIGNMENT = "{out} = {0};"


def evaluate(node: Node) -> View:
    """Gives the node's elements, which it keeps in place of its expression."""
    if node.view:
        return node.view
    with lock:
        if node.view:
            return node.view
        view = View.empty(node.queue, node.shape, node.dtype)
        if node.value is not None:
            view.fill(node.value)
            return view
        if view.size:
            run_statement(_ASSIGNMENT, [node], view)
        node.become(view)
        pending.pop(node, None)
        return view


def evaluate_pending() -> None:
    for node in list(pending):
        evaluate(node)


def before_writing(memory: Memory) -> None:
    """Computes the pending expressions that read the memory."""
    with lock:
        for node in list(pending):
            if any(each.view and each.view.memory is memory for each in reachable([node])):
                evaluate(node)


def assign(destination: View, value: Node) -> None:
    """The value has the destination's type, and broadcasts to its shape."""
    if destination.repeats_elements():
        raise ValueError("a broadcast array cannot be written, since its elements repeat")
    if not destination.size or (value.view and value.view.place() == destination.place()):
        return
    before_writing(destination.memory)
    if value.value is not None:
        destination.fill(value.value)
    elif value.view:
        destination.copy_from(value.view.broadcast(destination.shape))
    else:
        run_statement(_ASSIGNMENT, [value], destination)


def _fits_one_kernel(node: Node) -> bool:
    nodes = reachable([node])
    kinds = [each.kind for each in nodes]
    return (
        len(nodes) <= _MOST_NODES
        and kinds.count("load") <= _MOST_LOADS
        and kinds.count("array") <= _MOST_ARRAY_NODES
        # Two users' sources may define the same names.
        and len({each.user_code for each in nodes} - {None}) <= 1
    )


def loadable(node: Node) -> Node:
    """A kernel cannot read a packed record's field in place."""
    if node.view and not node.view.is_aligned(alignment_of(node.dtype)):
        return Node.of(node.view.copy())
    return node


def expression(
    kind: Kind,
    code: str,
    operands: Sequence[Node],
    dtype: DType,
    shape: Shape | None = None,
    user_code: UserCode | None = None,
) -> Node:
    """Without a shape, it has that to which the operands broadcast."""
    if shape is None:
        shapes = {operand.shape for operand in operands}
        shape = shapes.pop() if len(shapes) == 1 else np.broadcast_shapes(*shapes)
    sizes_of(shape, MAX_RANK)
    element_of(dtype)
    operands = [loadable(operand) for operand in operands]
    node = Node(kind, operands[0].queue, dtype, shape, code, operands, user_code)
    with lock:
        while not _fits_one_kernel(node) and any(operand.operands for operand in operands):
            evaluate(max(operands, key=lambda operand: len(reachable([operand]))))
    return node


def may_change_unseen(node: Node) -> bool:
    """The host writes pinned memory, and CUDA shared memory, without a word to this package."""
    memories = (each.view.memory for each in reachable([node]) if each.view)
    return any(memory.is_pinned or memory.in_cuda for memory in memories)
