import numpy as np
from harness import expect, programs, zeros

random = np.random.default_rng(2)
patterns = np.arange(65536, dtype=np.uint32)
with np.errstate(invalid="ignore"):
    WIDENED = np.stack(
        [np.uint16(patterns).view("e").astype("f"), (patterns << 16).view("f")], axis=1
    )
# Each format's finite values in the order of their bits, and the power of two that overflows.
LADDERS = [
    np.append(np.float64(WIDENED[:0x7C00, 0]), 2.0**16),
    np.append(np.float64(WIDENED[:0x7F80, 1]), 2.0**128),
]
TIES = [(ladder[:-1] + ladder[1:]) / 2 for ladder in LADDERS]


def nearest_even(values, ties):
    """Counts the midpoints below each value. A long double holds every value exactly."""
    magnitudes, ties = abs(np.longdouble(values)), np.longdouble(ties)
    low, high = (np.searchsorted(ties, magnitudes, side) for side in ("left", "right"))
    return np.where(low % 2 == 0, low, high) | np.signbit(np.float64(values)) << 15


def samples(dtype):
    ties = np.concatenate(TIES)
    if np.issubdtype(dtype, np.integer):
        limits = np.iinfo(dtype)
        ties = ties[(ties >= 1) & (ties < limits.max)].astype(dtype)
        values = [ties - 1, ties, ties + 1, np.array([limits.min, limits.max, 0], dtype)]
    else:
        ties = ties.astype(dtype)
        limits = np.finfo(dtype)
        special = np.array([0, np.inf, np.nan, limits.max, limits.smallest_subnormal], dtype)
        values = [np.nextafter(ties, dtype(0)), ties, np.nextafter(ties, dtype(np.inf)), special]
    values = np.concatenate(values)
    return np.concatenate([values, -values, np.frombuffer(random.bytes(80000), dtype)])


for built in programs():
    widened = built.run("widen", 65536, out=zeros(65536, 2, dtype=np.uint32)).out
    is_number = ~np.isnan(WIDENED)
    expect(widened[is_number], WIDENED.view(np.uint32)[is_number])
    expect(np.isnan(widened.view("f")), ~is_number)

    for kind in np.float32, np.float64, np.int32, np.uint32, np.int64:
        given = samples(kind)
        out = zeros(len(given), 2, dtype=np.uint16)
        out = built.run(f"from_{kind.__name__}", len(given), values=given, out=out).out
        is_nan = np.isnan(given)
        for column in 0, 1:
            expect(out[~is_nan, column], nearest_even(given[~is_nan], TIES[column]), kind)
            assert np.isnan(WIDENED[out[is_nan, column], column]).all()

    # 2048 + 1 is a tie, which rounds back down each time.
    total = built.run(
        "accumulate", 1, steps=np.float16([1, 257, 1]), total=np.float16([2048, 3, 0])
    )
    expect(total.total, [2304, 3, 256])
