"""Random statements that change memory and do not jump."""

from collections.abc import Callable

import indirect
from cooperation import Cooperation
from expressions import Expressions, weighted
from scope import BITS, WINDOW, Function
from small_types import SmallTypes
from tree import Node, fixed, statement


class Effects:
    def __init__(self, values: Expressions) -> None:
        self.values = values
        self.random = values.random
        self.scope = values.scope
        self.cooperation = Cooperation(values)
        self.small_types = SmallTypes(values)

    def any(self) -> Node:
        has_pointers = bool(self.scope.pointers)
        callable_here = [each for each in self.scope.functions if not each.has_barriers]
        makers: list[tuple[float, Callable[[], Node]]] = [
            (8, self._assign),
            (4, self._observe),
            (2, self._update),
            (1.5 * bool(self.scope.reals), self._assign_real),
            (1.5 * bool(self.scope.records), self._move_record),
            (3 * has_pointers, self._move_pointer),
            (1 * has_pointers, self._walk),
            (2 * has_pointers, self._copy_bytes),
            (2 * bool(callable_here), lambda: self.call(self.random.choice(callable_here))),
            (4 * bool(self.scope.atomic_regions), self.cooperation.atomic),
            (5 * bool(self.scope.vectors), self.small_types.vector),
            (4 * bool(self.scope.halves), self.small_types.half),
            (2 * ("real-halves" in self.scope.features), self.small_types.real_half),
            (3 * self.scope.has_machine, lambda: indirect.call(self.values)),
        ]
        return weighted(self.random, makers)()

    def call(self, function: Function) -> Node:
        arguments = [self._argument(type) for type in function.parameters]
        call = f"{function.name}({', '.join('$' * len(arguments))})"
        # The result gets a name, so that the order of the call and the indexing is not in question.
        return statement(
            f"{{ auto result = {call}; $ = result; }}", *arguments, self.values.lvalue()[0]
        )

    def exchange(self) -> Node:
        """Reads what another invocation wrote, while nobody writes."""
        theirs = self.values.at(self.random.choice(self.scope.neighbours), 1)
        text = "vkk::barrier();\ntrace = mix(trace, $);\nvkk::barrier();"
        return statement(text, theirs)

    def _argument(self, type: str) -> Node:
        if type in ("u32& trace", "u32 uniform"):
            return fixed(type.split()[1])
        if "Record" in type:
            return self.values.record(1)
        for family in self.scope.pointers:
            if type in (f"{family.element}*", f"const {family.element}*"):
                return self.values.pointer(family, 1, constant=type.startswith("const"))
        return self.values.integer()

    def _assign(self) -> Node:
        return statement("$ = $;", self.values.lvalue()[0], self.values.integer(3))

    def _observe(self) -> Node:
        return statement("trace = mix(trace, $);", self.values.integer())

    def _update(self) -> Node:
        place, type = self.values.lvalue()
        # Unsigned arithmetic wraps, and the conversion back is modular.
        wide = "u64" if BITS.get(type) == 64 else "u32"
        operator = self.random.choice("+-*^|")
        return statement(f"$ {operator}= {wide}($);", place, self.values.integer())

    def _assign_real(self) -> Node:
        return statement("$ = $;", self.values.real_lvalue(), self.values.real(2))

    def _move_record(self) -> Node:
        first, second = self.values.record(1), self.values.record(1)
        if self.scope.record_pointers and self.random.random() < 0.4:
            text = f"{self.random.choice(self.scope.record_pointers)} = $ ? &$ : &$;"
            return statement(text, self.values.condition(), first, second)
        text = self.random.choice(
            ["$ = $;", "exchange($, $);", "std::memmove(&$, &$, sizeof(Record));"]
        )
        return statement(text, first, second)

    def _move_pointer(self) -> Node:
        family = self.values.family()
        values = self.values
        roll = self.random.random()
        if roll < 0.3 and family.cursors:
            cursor, other = (self.random.choice(family.cursors) for _ in range(2))
            return self.random.choice(
                [
                    statement(f"{cursor}.step($);", values.integer(1)),
                    statement(f"if (++{cursor}.at - {cursor}.base == {WINDOW}) {cursor}.at -= 3;"),
                    statement(f"exchange({cursor}, {other});"),
                    statement(f"{cursor}.restart({self.random.choice(family.regions)});"),
                ]
            )
        if roll < 0.45 and family.nullable:
            name = self.random.choice(family.nullable)
            if self.random.random() < 0.5:
                return statement(f"if ({name}) *{name} = $;", values.integer())
            text = f"{name} = $ ? $ : nullptr;"
            return statement(text, values.condition(), values.pointer(family, 1))
        if roll < 0.6 and family.constant_variables:
            variable = values.at(self.random.choice(family.constant_variables))
            return statement("$ = $;", variable, values.pointer(family, 2, constant=True))
        if not family.variables:
            return self._walk()
        variable = values.at(self.random.choice(family.variables), 1)
        if roll < 0.7:
            return statement("exchange($, $);", variable, values.at(family.variables[0]))
        return statement("$ = $;", variable, values.pointer(family, 2))

    def _walk(self) -> Node:
        family = self.values.family()
        loop = self.random.choice(
            [
                "for (auto* at = first; at != first + count; ++at) *at ^= *source++;",
                "for (auto* at = first + count; at > first;) *--at = *source++;",
                "for (auto* at = first; at < first + count; ++at) *at = source[at - first] >> 1;",
                "while (count-- > 0 && *source % 3 != 0) *first++ = ~*source++;",
            ]
        )
        return statement(
            f"{{ auto* first = $; auto* source = $; int count = $;\n{loop} }}",
            self.values.pointer(family, 1),
            self.values.pointer(family, 1, constant=True),
            self.values.below(WINDOW + 1),
        )

    def _copy_bytes(self) -> Node:
        values = self.values
        if self.random.random() < 0.3:
            address, type = values.unaligned(constant=False)
            name = self.random.choice(["store", "store_packed"])
            return statement(f"{name}<{type}>($, $);", address, values.integer())

        (target, target_size), (source, source_size) = map(values.byte_span, (False, True))
        longest = self.random.randint(1, min(target_size, source_size))
        length = values.below(longest + 1) if self.random.random() < 0.5 else fixed(str(longest))
        target = fixed("$ + $", target, values.below(target_size - longest + 1, 0))
        source = fixed("$ + $", source, values.below(source_size - longest + 1, 0))
        return self.random.choice(
            [
                statement("std::memset($, $, $);", target, values.integer(1), length),
                statement("std::memmove($, $, $);", target, source, length),
                statement(f"copy_by_way_of<{longest}>($, $, $);", target, source, length),
            ]
        )
