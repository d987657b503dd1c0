"""Random calls through pointers, to handlers that choose each other as the next to run."""

from collections.abc import Callable

from expressions import Expressions
from tree import Node, fixed, sequence, statement

HANDLERS = 4

DECLARATIONS = """Machine machine{handler0, &state0};
Kind<0> kind0; Kind<1> kind1; Kind<2> kind2;
const Virtual* kinds[3] = {&kind0, &kind1, &kind2};
Chain chain{chain_link<0>};"""


def definitions(values: Expressions, body: Callable[[], tuple[Node, Expressions]]) -> Node:
    """`body` gives the statements of a function of `trace` and `x`, and their expressions."""
    random = values.random

    def handler() -> str:
        return f"handler{random.randrange(HANDLERS)}"

    parts = [fixed(f"inline Handler handler{k};\n") for k in range(HANDLERS)]
    parts.append(
        fixed(f"constexpr Handler* handlers[3] = {{{handler()}, {handler()}, {handler()}}};\n")
    )
    states = random.randint(1, 6)
    for k in reversed(range(states)):
        following = f"&state{k + 1}" if k + 1 < states else "nullptr"
        parts.append(fixed(f"constexpr State state{k}{{{handler()}, {following}}};\n"))
    for k in range(HANDLERS):
        statements, inner = body()
        choice = random.choice(
            [
                statement(f"machine.next = {handler()};"),
                statement(f"if ($) machine.next = {handler()};", inner.condition()),
                statement("machine.next = handlers[$];", inner.below(3)),
                statement(""),
            ]
        )
        text = f"inline u32 handler{k}(Machine& machine, u32& trace, u32 x) {{\n$$return $;\n}}\n"
        parts.append(fixed(text, statements, choice, inner.integer()))
    return sequence(parts)


def call(values: Expressions) -> Node:
    random = values.random
    text, *parts = random.choice(
        [
            ("result = machine.next(machine, trace, x);",),
            (
                "for (int k = $; k > 0; --k) result += machine.next(machine, trace, x);",
                values.below(4),
            ),
            ("result = handlers[$](machine, trace, x);", values.below(3)),
            (
                "result = machine.state->run(machine, trace, x);\n"
                "machine.state = machine.state->next ? machine.state->next : &state0;",
            ),
            ("for (auto* at = &state0; at; at = at->next) result += at->run(machine, trace, x);",),
            ("result = kinds[$]->first(x);", values.below(3)),
            ("exchange(kinds[0], kinds[$]); result = kinds[0]->second(x);", values.below(3)),
            (
                "result = (kinds[$]->*($ ? &Virtual::first : &Virtual::second))(x);",
                values.below(3),
                values.condition(),
            ),
            ("for (int k = $; k > 0; --k) chain = chain.next(x);\nresult = x;", values.below(4)),
        ]
    )
    return statement(
        f"{{ u32 x = $, result = 0;\n{text}\n$ = result; }}",
        values.integer(),
        *parts,
        values.lvalue()[0],
    )
