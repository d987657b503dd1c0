"""Every function that runs on the device, over NumPy's types and on their awkward values."""

import itertools

import numpy as np
import pytest
import vkk
from against_numpy import assert_same, compare, numbers
from vkk._elementwise import _FORMULAS

TYPES = ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4", "f8", "c8", "c16"]


def awkward(dtype):
    dtype = np.dtype(dtype)
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        chosen = [0, 1, 2, 7, 12, limits.bits - 1, limits.bits, limits.max, limits.min, -1, -7]
        return np.array([each for each in chosen if each >= limits.min], dtype)
    if dtype.kind == "f":
        return np.array([0, -0.0, 0.5, -0.3, 1, -1, 2.5, -7, 9.25, np.inf, -np.inf, np.nan], dtype)
    return np.array([True, False] if dtype.kind == "b" else [1 + 2j, -0.5j, 3, -2 + 0.1j], dtype)


def applications(a, b):
    """Gives each ufunc that takes these types on the device, with its result and NumPy's."""
    on_device = vkk.asarray(a), vkk.asarray(b)
    for ufunc in (getattr(np, name) for name in _FORMULAS):
        right, on_right = b, on_device[1]
        if ufunc is np.power and np.result_type(a, b).kind == "i":
            right, on_right = np.maximum(b, 0), np.maximum(on_right, 0)
        try:
            with np.errstate(all="ignore"):
                expected = ufunc(*(a, right)[: ufunc.nin])
        except TypeError:
            continue
        with np.errstate(all="ignore"):
            found = ufunc(*(on_device[0], on_right)[: ufunc.nin])
        if isinstance(found, vkk.Array):
            assert (found.shape, found.dtype) == (expected.shape, expected.dtype), ufunc
            yield ufunc, found, expected
        else:
            assert "c" in (a.dtype.kind, b.dtype.kind) or ufunc is np.reciprocal, ufunc


MIXED = [("i8", "u8"), ("u8", "i1"), ("i4", "u4"), ("u1", "f2"), ("i4", "f4"), ("f4", "c8")]


@pytest.mark.parametrize(("left", "right"), [*zip(TYPES, TYPES, strict=True), *MIXED])
def test_ufuncs(left, right):
    a, b = np.broadcast_arrays(awkward(left)[:, None], awkward(right))
    results = sorted(applications(a.copy(), b.copy()), key=lambda each: each[1].dtype.str)
    assert len(results) > 20
    for _, alike in itertools.groupby(results, lambda each: each[1].dtype):
        # Choosing among many results makes them a few kernels, and not one each.
        alike = list(alike)
        chosen, numbers = alike[0][1], vkk.asarray(np.arange(len(alike), dtype="i4")[:, None, None])
        for number, (_, found, _) in enumerate(alike):
            chosen = np.where(numbers == number, found, chosen)
        for found, (ufunc, _, expected) in zip(np.asarray(chosen), alike, strict=True):
            assert_same(found, expected, note=ufunc.__name__)
            if found.dtype.kind == "f" and ufunc not in (np.fmin, np.fmax, np.minimum, np.maximum):
                zeros = expected == 0
                assert_same(np.signbit(found[zeros]), np.signbit(expected[zeros]), note=str(ufunc))


def test_scalars_take_the_type_of_arrays():
    def mix(small, real):
        return (
            (small + 200) * np.int16(3) + (small < 300) + (small != -1) + small // 7,
            0.1 * real + real**2 + 2**real + abs(real) ** 0.5 + real**-1 + real**3 + small,
            np.clip(small, -5, 60) / 2 + np.float64(1) * real.clip(max=1).round(1),
        )

    compare(mix, numbers("u1", 9), numbers("f4", 9), tolerance=1e-5)


@pytest.mark.parametrize("source", ["?", "i1", "u8", "f2", "f8", "c8"])
@pytest.mark.filterwarnings("ignore::numpy.exceptions.ComplexWarning")
def test_astype(source):
    targets = ["?", "u1", "i8", "f2", "c16"]
    compare(lambda a: tuple(map(a.astype, targets)), abs(numbers(source, 9)).astype(source))


def test_bfloat16():
    narrow = vkk.asarray(np.float32([1, 257, 259])).astype(vkk.bfloat16)
    assert np.asarray(narrow)["bfloat16"].tolist() == [0x3F80, 0x4380, 0x4382]
    assert narrow.astype(np.float32).tolist() == [1, 256, 260]


@pytest.mark.parametrize("dtype", ["?", "i1", "u4", "f2", "f4", "c8"])
def test_reductions(dtype):
    def reductions(a):
        every = a.sum(), a.prod(-1), a.mean((0, 2), keepdims=True), a.std(1, ddof=1), a.any(0)
        ordered = () if dtype == "c8" else (a.max(), a.min(1), a.argmax(), np.argmin(a, axis=2))
        return *every, *ordered

    compare(reductions, numbers(dtype, 2, 3, 4), tolerance=1e-2 if dtype == "f2" else 1e-5)


def test_more_reductions():
    def reductions(a, x):
        return (
            *(a.sum(dtype="i1"), a[:0].sum(0), a.sum(()), (a > 0).all(), np.count_nonzero(a, 1)),
            *(np.bitwise_xor.reduce(a, 1), np.subtract.reduce(a), np.fmax.reduce(x, None)),
            *(a - a.mean(), a.sum(keepdims=True), a.var(), x.max(0), x.argmax(1), a.sum().sum()),
            *(
                a.cumsum(),
                np.cumprod(a, 0),
                np.maximum.accumulate(x, 1),
                np.sort(x),
                a.argsort(0, "stable"),
            ),
            np.sum(a, 0, None, np.zeros_like(a[0])),
        )

    x = numbers("f4", 3, 4)
    x[1, 2] = np.nan
    compare(reductions, numbers("i4", 3, 4), x, tolerance=1e-6)


@pytest.mark.parametrize("dtype", ["?", "i1", "i8", "f2", "f8", "c8"])
def test_products(dtype):
    def products(a, b, v):
        return a @ b, v @ v, v @ b

    operands = numbers(dtype, 2, 3, 4), numbers(dtype, 4, 5), numbers(dtype, 4)
    compare(products, *operands, tolerance=1e-2 if dtype == "f2" else 1e-5)


def test_more_products():
    def products(a, v):
        a[:3] @= np.eye(3, dtype="f4")[::-1]
        return a.T @ a, np.dot(a, v), np.outer(v, a), np.subtract.outer(v, v), a[:, :0] @ a[:0]

    compare(products, numbers("f4", 20, 3), numbers("f4", 3), tolerance=1e-5)


ROWS, COLUMNS, MASK = np.array([[2], [-3]]), np.array([0, 3, -2]), numbers("?", 3, 4)
KEYS = [
    *((ROWS,), (ROWS, COLUMNS), (slice(1), COLUMNS), (ROWS, ..., COLUMNS), (1, slice(3), COLUMNS)),
    *(
        (None, MASK),
        (MASK, 2),
        (..., numbers("?", 5)),
        (numbers("?", 3, 4, 5),),
        (..., COLUMNS[:0]),
    ),
    (slice(None, None, -1), ROWS, None, COLUMNS),
]


@pytest.mark.parametrize("key", KEYS, ids=range(len(KEYS)))
@pytest.mark.parametrize("keys_on_device", [False, True])
def test_indexing(key, keys_on_device):
    def edit(a):
        own = key
        if keys_on_device and isinstance(a, vkk.Array):
            own = tuple(vkk.asarray(k) if isinstance(k, np.ndarray) else k for k in key)
        taken = a[own]
        a[own] = np.arange(taken.size).reshape(taken.shape)
        return taken

    compare(edit, numbers("i4", 3, 4, 5))


def test_out():
    def update(a, b):
        np.add(a[0], 1, out=b)
        a[1:] += a[:-1]
        a.T[::2] *= b.max()
        a.sort()
        host = np.ones(4, "f4")
        host += a[0]
        return np.hypot(a.real, a.imag + host)

    compare(update, numbers("f4", 3, 4), numbers("f8", 2, 4), tolerance=1e-6)
