"""Mathematical functions on `Decimal`, good to 45 digits in a context of `DIGITS`."""

from collections.abc import Callable
from decimal import Decimal, getcontext, localcontext
from fractions import Fraction
from functools import cache
from math import comb

DIGITS = 76


def series(first: Decimal, ratio: Callable[[int], Decimal]) -> Decimal:
    """Sums a series in which term k, counted from 0, is term k - 1 times `ratio(k)`."""
    total, term, k = Decimal(0), first, 0
    while total + term != total:
        total += term
        k += 1
        term *= ratio(k)
    return total


def sin(x: Decimal) -> Decimal:
    return series(x, lambda k: -x * x / (2 * k * (2 * k + 1)))


def cos(x: Decimal) -> Decimal:
    return series(Decimal(1), lambda k: -x * x / (2 * k * (2 * k - 1)))


def sinh(x: Decimal) -> Decimal:
    return (x.exp() - (-x).exp()) / 2


def tanh(x: Decimal) -> Decimal:
    return 1 - 2 / ((2 * x).exp() + 1)


def atanh(x: Decimal) -> Decimal:
    return ((1 + x) / (1 - x)).ln() / 2


def atan(x: Decimal) -> Decimal:
    """Euler's series, which converges for every x."""
    shrink = x * x / (1 + x * x)
    return series(x / (1 + x * x), lambda k: shrink * (2 * k) / (2 * k + 1))


def asin(x: Decimal) -> Decimal:
    return atan(x / (1 - x * x).sqrt())


@cache
def pi(digits: int = DIGITS) -> Decimal:
    with localcontext(getcontext()) as context:
        context.prec = digits
        return 16 * atan(Decimal(1) / 5) - 4 * atan(Decimal(1) / 239)


def erf(x: Decimal) -> Decimal:
    return 2 / pi().sqrt() * (-x * x).exp() * series(x, lambda k: 2 * x * x / (2 * k + 1))


def erfc(x: Decimal) -> Decimal:
    if x < 7:
        return 1 - erf(x)
    fraction = x
    for k in range(200, 0, -1):
        fraction = x + k / (2 * fraction)
    return (-x * x).exp() / (pi().sqrt() * fraction)


@cache
def bernoulli(n: int) -> Fraction:
    if n == 0:
        return Fraction(1)
    return -sum((comb(n + 1, k) * bernoulli(k) for k in range(n)), Fraction(0)) / (n + 1)


def stirling_leading_terms(x: Decimal) -> Decimal:
    return (x - Decimal("0.5")) * x.ln() - x + (2 * pi()).ln() / 2


def lgamma(x: Decimal) -> Decimal:
    """For positive x: climbs to where Stirling's series is accurate."""
    product = Decimal(1)
    while x < 60:
        product *= x
        x += 1
    total = stirling_leading_terms(x) - product.ln()
    for n in range(2, 50, 2):
        term = bernoulli(n) / (n * (n - 1))
        total += term.numerator / (term.denominator * x ** (n - 1))
    return total
