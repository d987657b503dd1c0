"""Random expressions. None has a side effect, and each is defined for any operand values."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

from scope import BITS, REGION, WINDOW, Place, Pointers, Scope
from tree import Node, fixed, integer, pointer, real

T = TypeVar("T")

COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
# Templates in prelude.h.
UNARY = ["magnitude", "ones", "leading_zeros", "trailing_zeros", "swap_bytes"]
BINARY = ["quotient", "modulo", "shift_left", "shift_right", "rotate", "smaller", "larger"]
RARE_BINARY = ["saturating_add", "saturating_sub", "checked_multiply", "high_product"]


def weighted(random: Random, choices: Sequence[tuple[float, T]]) -> T:
    """Picks from (weight, choice) pairs. A weight of 0 rules a choice out."""
    return random.choices([choice for _, choice in choices], [weight for weight, _ in choices])[0]


class Expressions:
    def __init__(self, random: Random, scope: Scope) -> None:
        self.random = random
        self.scope = scope

    def type(self) -> str:
        return self.random.choice(self.scope.integer_types)

    def family(self) -> Pointers:
        return self.random.choice(self.scope.pointers)

    def literal(self, type: str) -> Node:
        bits = BITS[type]
        power = 1 << self.random.randrange(bits)
        edges = [0, -1, 1 << bits - 1, (1 << bits - 1) - 1, power, power - 1, -power]
        options = [self.random.randrange(1, 10), self.random.getrandbits(bits)]
        value = self.random.choice([*options, self.random.choice(edges)]) % (1 << bits)
        return integer(f"{type}({value:#x}u)")

    def below(self, limit: int, depth: int = 1) -> Node:
        if self.random.random() < 0.3:
            return fixed(str(self.random.randrange(limit)))
        return fixed(f"(u32($) % {limit})", self.integer(depth))

    def at(self, place: Place, depth: int = 0) -> Node:
        return fixed(place.text, *(self.below(extent, depth) for extent in place.extents))

    def record(self, depth: int = 0) -> Node:
        names = [Place(f"(*{name})", "Record") for name in self.scope.record_pointers]
        return self.at(self.random.choice(self.scope.records + names), depth)

    def member(self, members: list[Place], depth: int) -> tuple[Node, str]:
        member = self.random.choice(members)
        return fixed("$.$", self.record(depth), self.at(member, depth)), member.type

    def lvalue(self, depth: int = 1) -> tuple[Node, str]:
        """An integer or bool that may be written, and its type."""
        roll = self.random.random()
        if roll < 0.3 and self.scope.pointers:
            family = self.family()
            element = fixed("$[$]", self.pointer(family, depth), self.below(WINDOW, depth))
            return element, family.element
        if roll < 0.5 and self.scope.records:
            members = [each for each in self.scope.members if each.type not in ("float", "double")]
            return self.member(members, depth)
        place = self.random.choice(self.scope.integers)
        return self.at(place, depth), place.type

    def real_lvalue(self) -> Node:
        members = [each for each in self.scope.members if each.type in ("float", "double")]
        if members and self.scope.records and self.random.random() < 0.4:
            return self.member(members, 0)[0]
        return self.at(self.random.choice(self.scope.reals))

    def pointer(self, family: Pointers, depth: int, constant: bool = False) -> Node:
        element = family.element
        if depth > 0 and self.random.random() < 0.3:
            sides = [self.pointer(family, depth - 1, constant) for _ in range(2)]
            qualified = f"const {element}" if constant else element
            text = self.random.choice(["same($ ? $ : $)", f"choose<{qualified}>($, $, $)"])
            return pointer(element, text, self.condition(depth - 1), *sides)
        regions = family.regions + (family.constant_regions if constant else [])
        variables = family.variables + (family.constant_variables if constant else [])
        variables += [Place(f"{cursor}.at", element) for cursor in family.cursors]
        if variables and (not regions or self.random.random() < 0.6):
            return pointer(element, "$", self.at(self.random.choice(variables), depth - 1))
        offset = self.below(REGION - WINDOW, depth - 1)
        return pointer(element, f"({self.random.choice(regions)} + $)", offset)

    def byte_span(self, constant: bool) -> tuple[Node, int]:
        """A byte pointer, and how many bytes follow it."""
        family = self.family()
        size = BITS[family.element] // 8
        if family.regions and self.random.random() < 0.4:
            return fixed(f"bytes_of({self.random.choice(family.regions)})"), REGION * size
        return fixed("bytes_of($)", self.pointer(family, 1, constant)), WINDOW * size

    def unaligned(self, constant: bool) -> tuple[Node, str]:
        """A byte pointer at any alignment, and a type that fits there."""
        span, size = self.byte_span(constant)
        type = self.random.choice([t for t in self.scope.integer_types if BITS[t] <= 8 * size])
        return fixed("$ + $", span, self.below(size - BITS[type] // 8 + 1, 0)), type

    def integer(self, depth: int = 2) -> Node:
        if depth <= 0:
            return self._leaf(depth)
        has_pointers = bool(self.scope.pointers)
        makers: list[tuple[float, Callable[[int], Node]]] = [
            (4, self._leaf),
            (8, self._arithmetic),
            (3, self._library_call),
            (1.5, self._conversion),
            (1, self._selection),
            (0.7, self.condition),
            (2 * has_pointers, self._read_through_pointer),
            (1 * bool(self.scope.reals), self._from_real),
        ]
        return weighted(self.random, makers)(depth - 1)

    def condition(self, depth: int = 1) -> Node:
        may_test = "null-tests" in self.scope.features and self.scope.pointers and depth > 0
        if may_test and self.random.random() < 0.2:
            return self._null_test(depth - 1)
        roll = self.random.random()
        compare = self.random.choice(COMPARISONS[:4])
        if roll < 0.2 and depth > 0:
            text = self.random.choice(["($ && $)", "($ || $)", "(!$ || $)", "(!$ != !$)"])
            return integer(text, self.condition(depth - 1), self.condition(depth - 1))
        if roll < 0.3 and depth > 0 and self.scope.pointers:
            return self._pointer_comparison(depth - 1)
        if roll < 0.35 and depth > 0 and self.scope.reals:
            return integer(f"($ {compare} $)", self.real(1), self.real(0))
        if roll < 0.65:
            type = self.type()
            text = f"({type}($) {compare} {type}($))"
            return integer(text, self.integer(depth), self.integer(depth))
        text = f"(u32($) % {self.random.randrange(2, 5)} {self.random.choice(['==', '!='])} 0)"
        return integer(text, self.integer(depth))

    def uniform(self) -> Node:
        """The same in every invocation of the workgroup."""
        return integer(f"(uniform >> {self.random.randrange(28)})")

    def real(self, depth: int) -> Node:
        """Only operations that IEEE 754 and Vulkan both round correctly, on values kept normal."""
        type = self.random.choice(self.scope.real_types)
        if depth <= 0:
            if self.random.random() < 0.3:
                return real(f"tame({type}({self.type()}($)))", self.integer(0))
            return real("tame($)", self.real_lvalue())
        text = self.random.choice(["$ + $", "$ - $", "$ * $", "$ * $ + $", "$ - $ * $", "-$"])
        operands = [self.real(depth - 1) for _ in range(text.count("$"))]
        return real(f"tame({text.replace('$', f'{type}($)')})", *operands)

    def _leaf(self, depth: int) -> Node:
        roll = self.random.random()
        if roll < 0.1:
            return self.literal(self.type())
        # An index is mostly a plain variable, or expressions would grow without end.
        if depth < 0 or roll < 0.15:
            plain = [place.text for place in self.scope.integers if place.text.isidentifier()]
            return integer(self.random.choice(["trace", *plain, *self.scope.counters]))
        if roll < 0.3:
            return integer(self.random.choice(["trace", *self.scope.counters]))
        if roll < 0.4 and self.scope.constants:
            return integer("$", self.at(self.random.choice(self.scope.constants), depth - 1))
        place, type = self.lvalue(depth - 1)
        return integer(f"{type}($)", place)

    def _arithmetic(self, depth: int) -> Node:
        type = self.type()
        operator = self.random.choice("++--**&|^^")
        left = self.integer(depth)
        right = self.literal(type) if self.random.random() < 0.25 else self.integer(depth)
        # Narrow operands cannot overflow the signed type, so the optimizer sees `nsw` too.
        if self.random.random() < 0.25:
            wide, narrow = ("i64", "i32") if BITS[type] == 64 else ("i32", "i16")
            return integer(f"({wide}({narrow}($)) {operator} {narrow}($))", left, right)
        wide = "u64" if BITS[type] == 64 else "u32"
        return integer(f"{type}({wide}($) {operator} {wide}($))", left, right)

    def _library_call(self, depth: int) -> Node:
        type = self.type()
        if self.random.random() < 0.2:
            return integer(f"{self.random.choice(UNARY)}<{type}>($)", self.integer(depth))
        name = self.random.choice(BINARY * 2 + RARE_BINARY)
        right = self.literal(type) if self.random.random() < 0.4 else self.integer(depth)
        return integer(f"{name}<{type}>($, $)", self.integer(depth), right)

    def _conversion(self, depth: int) -> Node:
        return integer(f"{self.type()}({self.random.choice(['', '', '~'])}$)", self.integer(depth))

    def _selection(self, depth: int) -> Node:
        type = self.type()
        operands = self.condition(depth), self.integer(depth), self.integer(depth)
        return integer(f"($ ? {type}($) : {type}($))", *operands)

    def _read_through_pointer(self, depth: int) -> Node:
        family = self.family()
        roll = self.random.random()
        if roll < 0.15 and family.cursors:
            cursor = self.random.choice(family.cursors)
            return integer(f"i32({cursor}.at - {cursor}.base)")
        if roll < 0.3 and family.nullable:
            name = self.random.choice(family.nullable)
            return integer(f"({name} ? {name}[$] : 7)", self.below(WINDOW, depth))
        if roll < 0.55:
            address, type = self.unaligned(constant=True)
            return integer(f"{self.random.choice(['load', 'load_packed'])}<{type}>($)", address)
        return integer("$[$]", self.pointer(family, depth + 1, True), self.below(WINDOW, depth))

    def _pointer_comparison(self, depth: int) -> Node:
        family = self.family()
        if family.cursors and self.random.random() < 0.4:
            cursor = self.random.choice(family.cursors)
            text = f"({cursor}.at {self.random.choice(COMPARISONS)} {cursor}.base + $)"
            return integer(text, self.below(WINDOW + 1, depth))
        sides = [self.pointer(family, depth, constant=True) for _ in range(2)]
        return integer(f"($ {self.random.choice(['==', '!='])} $)", *sides)

    def _null_test(self, depth: int) -> Node:
        family = self.family()
        tested = self.pointer(family, depth, constant=True)
        if self.random.random() < 0.4:
            text = f"choose<const {family.element}>($, $, nullptr)"
            tested = fixed(text, self.condition(depth), tested)
        texts = ["($ != nullptr)", "(!$)", "(reinterpret_cast<std::uintptr_t>($) == 0)"]
        return integer(self.random.choice(texts), tested)

    def _from_real(self, depth: int) -> Node:
        texts = ["i32($)", "std::bit_cast<u32>(float($))"]
        if "i64" in self.scope.integer_types:
            texts.append("i64($ * 0x1p30f)")
            if "double" in self.scope.real_types:
                texts.append("std::bit_cast<u64>(double($))")
        return integer(self.random.choice(texts), self.real(min(depth + 1, 2)))
