"""Random atomic, subgroup and workgroup operations, whose results do not depend on timing."""

from expressions import Expressions
from scope import REGION
from tree import Node, fixed, sequence, statement

ORDERS = ["relaxed", "relaxed", "acq_rel", "seq_cst"]
UPDATES = ["fetch_add", "fetch_sub", "fetch_and", "fetch_or", "fetch_xor", "fetch_min", "fetch_max"]
REDUCTIONS = ["sum", "product", "min", "max", "bit_and", "bit_or", "bit_xor"]
# How many ways `add_to_total` of feature_helpers.h has.
TOTALS = 8


class Cooperation:
    def __init__(self, values: Expressions) -> None:
        self.values = values
        self.random = values.random
        self.scope = values.scope

    def atomic(self) -> Node:
        values, random = self.values, self.random
        if random.random() < 0.3:
            text = f"add_to_total<{random.randrange(TOTALS)}>(memory.totals, $);"
            return statement(text, values.integer())
        # Only this invocation uses these, so the old value is known.
        element = random.choice(sorted(self.scope.atomic_regions))
        first, second = (random.choice(self.scope.atomic_regions[element]) for _ in range(2))
        type = random.choice([element, element.replace("u", "i")])
        region = fixed(f"choose($, {first}, {second})", values.condition(0))
        place = fixed(f"reinterpret_cast<{type}*>($)[$]", region, values.below(REGION))
        order = f"std::memory_order_{random.choice(ORDERS)}"
        operation = random.choice(
            [
                f"trace = mix(trace, cell.{random.choice(UPDATES)}(value, {order}));",
                f"cell.{random.choice(UPDATES)}(value, {order});",
                f"trace = mix(trace, cell.exchange(value, {order}));",
                "trace = mix(trace, cell.load()); cell.store(value);",
                f"{type} seen = cell.load() ^ (trace & 1);\n"
                f"trace += cell.compare_exchange_strong(seen, value, {order});\n"
                "trace = mix(trace, seen);",
            ]
        )
        text = f"{{ vkk::atomic_ref cell($); {type} value = $;\n{operation} }}"
        return statement(text, place, values.integer())

    def workgroup(self) -> Node:
        if self.random.random() < 0.2:
            value = f"vkk::workgroup::broadcast({self.values.type()}($), uniform % lanes)"
            return statement(f"trace = mix(trace, {value});", self.values.integer())
        return self._reduction("workgroup")

    def subgroup(self) -> Node:
        """From uniform code. The barrier keeps host mode's lanes of different rounds apart."""
        roll = self.random.random()
        if roll < 0.15:
            return self._shuffle()
        if roll < 0.4:
            return self._among_active_lanes()
        text, head = self.random.choice(
            [
                ("if ($) {\n$}", self.values.condition(2)),
                ("if ($) {\n$} else {\n$}", self.values.condition(2)),
                ("for (int left = $; left > 0; --left) {\n$}", self.values.below(4)),
                ("switch (($)) {\ncase 0: $ break;\ncase 2: $ break;\n}", self.values.below(3)),
            ]
        )
        arms = [self._among_active_lanes() for _ in range(text.count("$") - 1)]
        return statement(text + "\nvkk::subgroup::barrier();", head, *arms)

    def _among_active_lanes(self) -> Node:
        return sequence([self._vote_or_reduction() for _ in range(self.random.randint(1, 2))])

    def _vote_or_reduction(self) -> Node:
        if self.random.random() < 0.6:
            return self._reduction("subgroup")
        text = self.random.choice(
            [
                "any($)",
                "all($)",
                "elect() + $",
                "ballot($).words[0]",
                "ballot($).count(vkk::subgroup::lane())",
                "broadcast_first(trace + $)",
            ]
        )
        return statement(f"trace = mix(trace, vkk::subgroup::{text});", self.values.condition())

    def _shuffle(self) -> Node:
        distance = self.random.randint(1, 5)
        name, operand, source = self.random.choice(
            [
                ("shuffle", "trace % active", "0"),
                ("shuffle_xor", distance, f"lane ^ {distance}"),
                ("shuffle_up", distance, f"lane - {distance}"),
                ("shuffle_down", distance, f"lane + {distance}"),
            ]
        )
        return statement(
            "{ u32 lane = vkk::subgroup::lane(), active = vkk::subgroup::sum(1u);\n"
            f"auto got = vkk::subgroup::{name}({self.values.type()}($), {operand});\n"
            f"if (({source}) < active) trace = mix(trace, got); }}",
            self.values.integer(),
        )

    def _reduction(self, group: str) -> Node:
        name = self.random.choice(REDUCTIONS)
        widths = [32, 64] if "wide-cooperation" in self.scope.features else [32]
        sign = "u" if name in ("sum", "product") else self.random.choice("iu")
        kind = self.random.choice(["", "", "inclusive_", "exclusive_"])
        value = f"{sign}{self.random.choice(widths)}($)"
        if name in ("sum", "min", "max") and self.random.random() < 0.2:
            # Sums of small whole numbers are exact in any order.
            value = "float(u8($))"
        text = f"trace = mix(trace, vkk::{group}::{kind}{name}({value}));"
        return statement(text, self.values.integer())
