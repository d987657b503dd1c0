"""Fits near-minimax polynomials whose coefficients are floating-point numbers.

Lawson's iteration finds the weights under which least squares gives the minimax fit. Coefficients
are then rounded from the lowest up, and the others are refitted each time to absorb the rounding.
"""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import frexp

import precise

POINTS = 200
ITERATIONS = 25


@dataclass(frozen=True)
class Sample:
    x: Decimal
    value: Decimal
    # What turns an error in `value` into a relative error in the function that it serves.
    weight: Decimal


def round_to_digits(value: Decimal, digits: int) -> Decimal:
    """The nearest number with `digits` significant bits."""
    last_place = Fraction(2) ** (frexp(float(value))[1] - digits)
    return Decimal(float(round(Fraction(value) / last_place) * last_place))


@cache
def chebyshev_nodes() -> list[Decimal]:
    """In (0, 1), and never the middle, where many of the targets are 0 / 0."""
    return [(1 - precise.cos(precise.pi() * (2 * k + 1) / (2 * POINTS))) / 2 for k in range(POINTS)]


def solve(rows: list[list[Decimal]]) -> list[Decimal]:
    """Solves a positive definite system, given with its right side as the last column."""
    for k, pivot in enumerate(rows):
        for i, row in enumerate(rows):
            if i != k:
                factor = row[k] / pivot[k]
                rows[i] = [a - factor * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] / row[k] for k, row in enumerate(rows)]


class LeastSquares:
    def __init__(self, samples: list[Sample], emphasis: list[Decimal], terms: int) -> None:
        self.terms = terms
        self.moments = [Decimal(0)] * (2 * terms - 1)
        self.projections = [Decimal(0)] * terms
        for sample, share in zip(samples, emphasis, strict=True):
            power = share * sample.weight**2
            for k in range(2 * terms - 1):
                self.moments[k] += power
                if k < terms:
                    self.projections[k] += power * sample.value
                power *= sample.x

    def complete(self, fixed: list[Decimal]) -> list[Decimal]:
        """The best coefficients that begin with `fixed`."""
        free = range(len(fixed), self.terms)
        rows = [
            [self.moments[i + j] for j in free]
            + [self.projections[i] - sum(c * self.moments[i + j] for j, c in enumerate(fixed))]
            for i in free
        ]
        return fixed + solve(rows)


def error(coefficients: list[Decimal], sample: Sample) -> Decimal:
    total = Decimal(0)
    for coefficient in reversed(coefficients):
        total = total * sample.x + coefficient
    return abs((total - sample.value) * sample.weight)


def fit(
    target: Callable[[Decimal], Sample], low: Decimal, high: Decimal, terms: int, digits: int
) -> tuple[list[Decimal], Decimal]:
    """Returns the coefficients, lowest first, and their largest weighted error."""
    samples = [target(low + (high - low) * node) for node in chebyshev_nodes()]
    emphasis = [Decimal(1)] * POINTS
    for _ in range(ITERATIONS):
        coefficients = LeastSquares(samples, emphasis, terms).complete([])
        emphasis = [e * error(coefficients, s) for e, s in zip(emphasis, samples, strict=True)]

    system = LeastSquares(samples, emphasis, terms)
    rounded: list[Decimal] = []
    for k in range(terms):
        rounded.append(round_to_digits(system.complete(rounded)[k], digits))
    return rounded, max(error(rounded, sample) for sample in samples)
