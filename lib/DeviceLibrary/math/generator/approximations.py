"""What each of the library's polynomials approximates, where, and with how many terms."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal

import precise
from minimax import Sample

Function = Callable[[Decimal], Decimal]


@dataclass(frozen=True)
class Fit:
    target: Callable[[Decimal], Sample]
    low: str
    high: str
    terms: int


@dataclass(frozen=True)
class Polynomial:
    name: str
    definition: str
    for_float: Fit | None
    for_double: Fit | None


def both(
    name: str,
    definition: str,
    target: Callable[[Decimal], Sample],
    interval: tuple[str, str],
    terms: tuple[int, int],
) -> Polynomial:
    return Polynomial(name, definition, *(Fit(target, *interval, count) for count in terms))


def odd_tail(function: Function) -> Callable[[Decimal], Sample]:
    """P in function(x) = x + x^3 P(x^2)."""

    def target(x: Decimal) -> Sample:
        value = function(x)
        return Sample(x * x, (value - x) / x**3, x**3 / value)

    return target


def exp_tail(x: Decimal) -> Sample:
    expm1 = x.exp() - 1
    return Sample(x, (expm1 - x) / x**2, x**2 / expm1)


def log1p_tail(x: Decimal) -> Sample:
    value = (1 + x).ln()
    return Sample(x, (value - x) / x**2, x**2 / value)


def log_ratio_tail(x: Decimal) -> Sample:
    value = 2 * precise.atanh(x)
    return Sample(x * x, (value - 2 * x) / x**3, x**3 / value)


def log_ratio_far_tail(x: Decimal) -> Sample:
    value = 2 * precise.atanh(x)
    return Sample(x * x, (value - 2 * x - 2 * x**3 / 3) / x**5, x**5 / value)


def cos_tail(x: Decimal) -> Sample:
    value = precise.cos(x)
    return Sample(x * x, (value - 1) / x**2, x**2 / value)


def sinc_tail(x: Decimal) -> Sample:
    value = precise.sin(precise.pi() * x) / (precise.pi() * x)
    return Sample(x * x, (value - 1) / x**2, x**2 / value)


def erf_tail(x: Decimal) -> Sample:
    value = precise.erf(x)
    return Sample(x * x, value / x - 1, x / value)


def log2_erfc(x: Decimal) -> Sample:
    value, ln2 = precise.erfc(x), Decimal(2).ln()
    return Sample(x - 1, value.ln() / ln2, ln2 * value / (1 - value))


def scaled_erfc_tail(q: Decimal) -> Sample:
    x = 3 * (1 + q) / (1 - q)
    value = (1 + 2 * x) * (x * x).exp() * precise.erfc(x)
    return Sample(q, value - 1, 1 / value)


def reciprocal_gamma_tail(x: Decimal) -> Sample:
    value = ((-precise.lgamma(1 + x)).exp() - 1) / x
    return Sample(x, value, 1 / value)


def lgamma_near_two(x: Decimal) -> Sample:
    value = precise.lgamma(2 + x) / x
    return Sample(x, value, 1 / value)


def stirling_tail(x: Decimal) -> Sample:
    return Sample(x * x, (precise.lgamma(1 / x) - precise.stirling_leading_terms(1 / x)) / x, x)


def tan(x: Decimal) -> Decimal:
    return precise.sin(x) / precise.cos(x)


# Intervals are a little wider than in theory, since the reductions that lead to them round.
OCTANT = ("0", "0.795")
LOG_RATIO = ("0", "0.1716")
HALVES = ("-0.5", "0.5")

POLYNOMIALS = [
    both("exp_tail", "e^x = 1 + x + x^2 P(x)", exp_tail, ("-0.347", "0.347"), (5, 11)),
    Polynomial(
        "log1p_tail", "log(1 + x) = x + x^2 P(x)", Fit(log1p_tail, "-0.293", "0.4143", 9), None
    ),
    Polynomial(
        "log_ratio_tail",
        "log((1 + x) / (1 - x)) = 2x + x^3 P(x^2)",
        None,
        Fit(log_ratio_tail, *LOG_RATIO, 7),
    ),
    both(
        "log_ratio_far_tail",
        "log((1 + x) / (1 - x)) = 2x + 2x^3 / 3 + x^5 P(x^2)",
        log_ratio_far_tail,
        LOG_RATIO,
        (3, 7),
    ),
    both("sin_tail", "sin(x) = x + x^3 P(x^2)", odd_tail(precise.sin), OCTANT, (3, 6)),
    both("cos_tail", "cos(x) = 1 + x^2 P(x^2)", cos_tail, OCTANT, (4, 7)),
    both("tan_tail", "tan(x) = x + x^3 P(x^2)", odd_tail(tan), OCTANT, (6, 14)),
    both("asin_tail", "asin(x) = x + x^3 P(x^2)", odd_tail(precise.asin), ("0", "0.6"), (6, 14)),
    both("atan_tail", "atan(x) = x + x^3 P(x^2)", odd_tail(precise.atan), ("0", "1"), (8, 20)),
    both("sinh_tail", "sinh(x) = x + x^3 P(x^2)", odd_tail(precise.sinh), ("0", "1"), (4, 7)),
    Polynomial(
        "tanh_tail",
        "tanh(x) = x + x^3 P(x^2)",
        Fit(odd_tail(precise.tanh), "0", "1.1", 7),
        Fit(odd_tail(precise.tanh), "0", "0.625", 11),
    ),
    both("erf_tail", "erf(x) = x + x P(x^2)", erf_tail, ("0", "1"), (7, 12)),
    Polynomial(
        "log2_erfc",
        "erf(x) = 1 - 2^P(x - 1)",
        Fit(log2_erfc, "1", "4", 7),
        Fit(log2_erfc, "1", "6", 18),
    ),
    Polynomial(
        "scaled_erfc_tail",
        "(1 + 2a) e^(a^2) erfc(a) = 1 + P(x), where x = (a - 3) / (a + 3)",
        Fit(scaled_erfc_tail, "-1", "0.556", 10),
        Fit(scaled_erfc_tail, "-1", "0.807", 23),
    ),
    both("sinc_tail", "sin(pi x) / (pi x) = 1 + x^2 P(x^2)", sinc_tail, ("0", "0.5"), (4, 8)),
    both(
        "reciprocal_gamma_tail",
        "1 / gamma(1 + x) = 1 + x P(x)",
        reciprocal_gamma_tail,
        HALVES,
        (9, 16),
    ),
    both("lgamma_near_two", "lgamma(2 + x) = x P(x)", lgamma_near_two, HALVES, (9, 19)),
    both(
        "stirling_tail",
        "lgamma(a) = (a - 1/2) log(a) - a + log(2 pi) / 2 + x P(x^2), where x = 1 / a",
        stirling_tail,
        ("0", "0.125"),
        (2, 6),
    ),
]
