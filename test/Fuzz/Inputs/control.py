"""Random control flow.

Every program ends: a loop's counter is changed only by its own header, and a backward goto spends
fuel. Only a failed assertion stops either from moving. Barriers stand only under conditions that
the whole workgroup shares.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from effects import Effects
from expressions import Expressions, weighted
from scope import Flow, Labels
from tree import Node, fixed, integer, sequence, statement

MAX_DEPTH = 5
MAX_LOOP_NEST = 3


class Control:
    def __init__(self, values: Expressions, names: Iterator[int], budget: int) -> None:
        self.values = values
        self.effects = Effects(values)
        self.random = values.random
        self.scope = values.scope
        self.names = names
        self.budget = budget

    def body(self, uniform: bool, return_statement: str) -> Node:
        """The statements of a function, after the declarations of their counters."""
        flow = Flow(self._new_labels(), uniform, return_statement=return_statement)
        inherited = len(self.scope.counters)
        statements = []
        while self.budget > 0:
            statements.append(self._statement(flow))
        counters = [statement(f"u32 {name} = 0;") for name in self.scope.counters[inherited:]]
        fuel = statement("int fuel = 5, uniform_fuel = 3;")
        return sequence([fuel, *counters, *statements, self._remaining_labels(flow)])

    def _new_labels(self) -> Labels:
        count = self.random.choice([0, 0, 1, 2, 4])
        return Labels([f"label{next(self.names)}" for _ in range(count)])

    def _remaining_labels(self, flow: Flow) -> Node:
        return sequence([statement(f"{label}:;") for label in flow.labels.unplaced])

    def _block(self, flow: Flow) -> Node:
        inner = replace(flow, depth=flow.depth + 1)
        count = self.random.randint(1, 4) if self.budget > 0 else 1
        return sequence([self._statement(inner) for _ in range(count)])

    def _statement(self, flow: Flow) -> Node:
        self.budget -= 1
        nests = self.budget > 0 and flow.depth < MAX_DEPTH
        together = self.effects.cooperation
        makers: list[tuple[float, Callable[[Flow], Node]]] = [
            (10, lambda _: self.effects.any()),
            ((2.5 + flow.uniform) * nests, self._if),
            (2.5 * (nests and flow.loops < MAX_LOOP_NEST), self._loop),
            (1 * nests, self._switch),
            (1 + flow.depth, self._jump),
            (1.5 * flow.depth * bool(flow.labels.unplaced) + 0.3, self._label),
            (3 * (nests and flow.uniform), self._divergent_region),
            ((5 + 6 * flow.depth) * flow.uniform, self._synchronize),
            (8 * self._may_meet(flow, "subgroups"), lambda _: together.subgroup()),
            (2 * self._may_meet(flow, "workgroup-reductions"), lambda _: together.workgroup()),
        ]
        return weighted(self.random, makers)(flow)

    def _may_meet(self, flow: Flow, feature: str) -> bool:
        return flow.uniform and feature in self.scope.features

    def _asserts(self) -> bool:
        return "assertions" in self.scope.features and self.random.random() < 0.5

    def _step(self, flow: Flow) -> Node:
        """1, unless an assertion fails."""
        value = self.values.uniform() if flow.uniform else self.values.integer(1)
        return fixed(f"step_if(u32($) % {self.random.choice([5, 17, 61])} != 3)", value)

    def _condition(self, flow: Flow) -> Node:
        if flow.uniform:
            return integer(f"($ % {self.random.randint(2, 3)} == 0)", self.values.uniform())
        return self.values.condition(2)

    def _below(self, flow: Flow, limit: int) -> Node:
        value = self.values.uniform() if flow.uniform else self.values.integer(1)
        return fixed(f"u32($) % {limit}", value)

    def _if(self, flow: Flow) -> Node:
        if self.random.random() < 0.5:
            return statement("if ($) {\n$}", self._condition(flow), self._block(flow))
        parts = self._condition(flow), self._block(flow), self._block(flow)
        return statement("if ($) {\n$} else {\n$}", *parts)

    def _loop(self, flow: Flow) -> Node:
        trips = self.random.randint(2, 5)
        bound = fixed(str(trips)) if self.random.random() < 0.4 else self._below(flow, trips + 1)
        counter = f"i{next(self.names)}n"
        self.scope.counters.append(counter)
        body = self._block(replace(flow, loops=flow.loops + 1, can_break=True, can_continue=True))
        if self._asserts():
            text = self.random.choice(
                [
                    "for (# = 0; # < $; # += $) {\n$}",
                    "for (# = $ + 8; # != 3 && # != 7 && # != 6 && # < 16;) {\n# -= $;\n$}",
                    "for (# = $;;) {\n# += $;\nif (# % 2 == 0) { if (# > 4) break; }\n$}",
                ]
            )
            return statement(text.replace("#", counter), bound, self._step(flow), body)
        text = self.random.choice(
            [
                "for (# = 0; # < $; ++#) {\n$}",
                "for (# = $; i32(#) > 0; --#) {\n$}",
                "# = 0;\nwhile (#++ < $) {\n$}",
                "for (# = 0;;) {\nif (++# > $) break;\n$}",
                "# = 0;\ndo {\n$} while (++# < $);",
            ]
        )
        parts = (body, bound) if "do {" in text else (bound, body)
        return statement(text.replace("#", counter), *parts)

    def _switch(self, flow: Flow) -> Node:
        limit = self.random.randint(3, 7)
        selector = self._below(flow, limit)
        values = self.random.sample(range(limit), self.random.randint(2, min(limit, 4)))
        heads = [f"case {value}:;" for value in values]
        if self.random.random() < 0.6:
            heads.insert(self.random.randint(0, len(heads)), "default:;")
        cases = []
        for head in heads:
            ending = statement("break;" if self.random.random() < 0.55 else "")
            cases += [statement(head), self._block(replace(flow, can_break=True)), ending]
        # With single parentheses g++ can take the selector for a declaration.
        return statement("switch (($)) {\n$}", selector, sequence(cases))

    def _jump(self, flow: Flow) -> Node:
        fuel = "uniform_fuel" if flow.uniform else "fuel"
        jumps: list[tuple[float, str]] = [(3 * flow.can_break, "break;")]
        jumps += [(3 * flow.can_continue, "continue;")]
        jumps += [(1.5, f"goto {label};") for label in flow.labels.unplaced]
        jumps += [(2.5, f"if ({fuel}-- > 0) goto {label};") for label in flow.labels.placed]
        if flow.return_statement:
            jumps += [(0.3 * flow.depth, flow.return_statement)]
        text = weighted(self.random, [*jumps, (0.5, "")])
        if not text:
            return self.effects.any()
        if f"{fuel}--" in text and self._asserts():
            jump = statement(text.replace(f"{fuel}--", f"({fuel} -= $)"), self._step(flow))
        else:
            jump = statement(text, *(self.values.integer() for _ in range(text.count("$"))))
        # The trace records that the jump was taken, even if both paths compute the same.
        mark = statement(f"trace += {self.random.randrange(1, 1000)};")
        return statement("if ($) {\n$$}", self._condition(flow), mark, jump)

    def _label(self, flow: Flow) -> Node:
        if not flow.labels.unplaced:
            return self.effects.any()
        flow.labels.placed.append(flow.labels.unplaced.pop())
        return statement(f"{flow.labels.placed[-1]}:;")

    def _divergent_region(self, flow: Flow) -> Node:
        inner = Flow(self._new_labels(), uniform=False, depth=flow.depth, loops=flow.loops)
        region = self.random.choice([self._if, self._loop, self._switch])(inner)
        return sequence([region, self._remaining_labels(inner)])

    def _synchronize(self, _: Flow) -> Node:
        roll = self.random.random()
        helpers = [each for each in self.scope.functions if each.has_barriers]
        if roll < 0.3:
            return statement(f"uniform = mix(uniform, {self.random.randrange(100)});")
        if roll < 0.5 and helpers:
            return self.effects.call(self.random.choice(helpers))
        return self.effects.exchange() if self.scope.neighbours else statement("vkk::barrier();")
