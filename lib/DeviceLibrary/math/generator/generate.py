"""Prints coefficients.h, the polynomials and constants of the device math library.

usage: python generate.py > ../coefficients.h
"""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal, getcontext, localcontext
from math import log2

import precise
from approximations import POLYNOMIALS, Polynomial
from minimax import fit, round_to_digits


@dataclass(frozen=True)
class Format:
    name: str
    suffix: str
    width: int
    digits: int
    max_exponent: int

    def literal(self, value: Decimal) -> str:
        return re.sub(r"\.?0*p", "p", float(value).hex()) + self.suffix


FLOAT = Format("float", "f", 32, 24, 127)
DOUBLE = Format("double", "", 64, 53, 1023)


def wrap(text: str, indent: str) -> str:
    return textwrap.fill(text, 100, subsequent_indent=indent, break_on_hyphens=False)


def constant(name: str, value: Decimal, parts: list[str], short: bool = False) -> Iterator[str]:
    """Splits a value into a sum. A short first part has an exact product with any exponent."""
    rest = {FLOAT: value, DOUBLE: value}
    for index, part in enumerate(parts):
        literals = []
        for kind in (FLOAT, DOUBLE):
            spare = kind.width - kind.digits + 1 if short and index == 0 else 0
            rounded = round_to_digits(rest[kind], kind.digits - spare)
            rest[kind] -= rounded
            literals.append(kind.literal(rounded))
        declaration = f"template <class T> constexpr T {name}{part}"
        yield wrap(f"{declaration} = by_type<T>({', '.join(literals)});", "    ")


def constants() -> Iterator[str]:
    ln2, ln10, pi = Decimal(2).ln(), Decimal(10).ln(), precise.pi()
    whole, two = [""], ["_high", "_low"]
    yield from constant("sqrt_half", Decimal("0.5").sqrt(), whole)
    yield from constant("two_over_pi", 2 / pi, whole)
    yield from constant("ln2", ln2, whole)
    yield from constant("ln10", ln10, two)
    yield from constant("log2_e", 1 / ln2, two)
    yield from constant("log10_e", 1 / ln10, two)
    yield from constant("two_thirds", Decimal(2) / 3, two)
    yield from constant("half_pi", pi / 2, [*two, "_lowest"])
    yield "// (log(2 pi) - 1) / 2"
    yield from constant("stirling", ((2 * pi).ln() - 1) / 2, two)
    yield "// These high parts are short, so that their product with any exponent is exact."
    yield from constant("ln2", ln2, two, short=True)
    yield from constant("log10_2", ln2 / ln10, two, short=True)


def reduction_constants(kind: Format) -> Iterator[str]:
    # Enough for three words from the largest exponent on, and for shifting them into line.
    words = (kind.max_exponent - kind.digits - 1 + kind.width) // kind.width + 4
    with localcontext(getcontext()) as context:
        context.prec = 500
        bits = int(2 / precise.pi(context.prec) * 2 ** (kind.width * (words - 1)))
    text = f"{bits:0{words * kind.width // 4}x}"
    entries = ", ".join(f"0x{word}" for word in textwrap.wrap(text, kind.width // 4))
    yield "/// 2 / pi in fixed point; the first word is its integer part."
    yield wrap(f"constexpr u{kind.width} two_over_pi_{kind.name}_words[] = {{{entries}}};", "    ")
    yield "/// pi / 2 in fixed point, with one bit before the point."
    fixed = round(precise.pi() * 2 ** (kind.width - 2))
    yield f"constexpr u{kind.width} half_pi_{kind.name}_word = {fixed:#x};"


def polynomial(entry: Polynomial) -> Iterator[str]:
    yield f"// {entry.definition}"
    for kind, plan in ((FLOAT, entry.for_float), (DOUBLE, entry.for_double)):
        if plan is None:
            continue
        low, high = Decimal(plan.low), Decimal(plan.high)
        coefficients, error = fit(plan.target, low, high, plan.terms, kind.digits)
        yield (
            f"inline {kind.name} {entry.name}({kind.name} argument) {{"
            f" // x in [{low}, {high}], error 2^{log2(error):.1f}"
        )
        literals = ", ".join(kind.literal(c) for c in coefficients)
        yield wrap(f"  return polynomial(argument, {literals});", "      ")
        yield "}"


def main() -> None:
    getcontext().prec = precise.DIGITS
    sections = [
        [
            "// Written by generator/generate.py; do not edit. A function is its comment's P.",
            "// clang-format off",
            "#pragma once",
        ],
        ['#include "arithmetic.h"'],
        ["namespace vkk::math {"],
        list(constants()),
        *(list(reduction_constants(kind)) for kind in (FLOAT, DOUBLE)),
        *(list(polynomial(entry)) for entry in POLYNOMIALS),
        ["} // namespace vkk::math"],
    ]
    print("\n\n".join("\n".join(section) for section in sections))


if __name__ == "__main__":
    main()
