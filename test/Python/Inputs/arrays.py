"""Device arrays behave as NumPy's do."""

import copy
import gc
import pickle

import numpy as np
import pytest
import vkk
from against_numpy import compare, numbers


def test_making_and_showing():
    values = np.asfortranarray(np.arange(6, dtype=">i2").reshape(2, 3))
    d = vkk.asarray(values)
    assert (len(d), d.shape, d.ndim, d.size, d.nbytes, d.order) == (2, (2, 3), 2, 6, 12, "F")
    assert vkk.asarray(d) is d and vkk.asarray(d, order="C").strides == (6, 2)
    assert repr(d) == "vkk.Array([[0, 1, 2],\n           [3, 4, 5]], dtype=int16)"
    assert str(d) == str(values) and f"{d[1, 2, ...]:03}" == "005"
    large = np.arange(10**6).reshape(1000, 1000)
    assert str(vkk.asarray(large)) == str(large)
    assert np.asarray(d).dtype == np.int16 and np.asarray(d, float).tolist() == values.tolist()
    assert [row.tolist() for row in d] == values.tolist() and list(d[0]) == [0, 1, 2]
    assert vkk.full((2, 1), 7).tolist() == [[7], [7]] and vkk.ones(2, bool).tolist() == [True] * 2
    assert vkk.zeros((0, 3)).shape == (0, 3) and float(vkk.asarray(2.5)) == 2.5
    for twin in d.copy(), copy.deepcopy(d), pickle.loads(pickle.dumps(d)):
        twin[0] = -1
        assert (twin.tolist()[1], d.tolist()) == ([3, 4, 5], values.tolist())
    for mistake, raised in [
        (lambda: bool(d), ValueError),
        (lambda: d[2], IndexError),
        (lambda: d[0, 0, 0], IndexError),
        (lambda: d[0.5], IndexError),
        (lambda: d[[0, 2]], IndexError),
        (lambda: d[np.array([True])], IndexError),
        (lambda: d.reshape(4), ValueError),
        (lambda: d + vkk.zeros(2), ValueError),
        (lambda: d + 2**20, OverflowError),
        (lambda: d @ d, ValueError),
        (lambda: d.sum(2), np.exceptions.AxisError),
        (lambda: d[:0].max(), ValueError),
        (lambda: d.__iadd__(0.5), TypeError),
        (lambda: d.__setitem__(0, [1, 2]), ValueError),
        (lambda: np.broadcast_to(d[0], (2, 3)).fill(1), ValueError),
        (lambda: np.asarray(d, copy=False), ValueError),
        (lambda: vkk.asarray(["text"]), TypeError),
    ]:
        with pytest.raises(raised):
            mistake()


def test_views_and_item_assignment():
    def edit(a):
        a[1, ::-2] = 7
        a[..., 0] = np.arange(4)
        a[2][1:3] = [[-1], [-2]]
        a[1:] = a[:-1]
        a.reshape(-1)[::7] = 0
        a.T[0, 1] = a[0, :3, 4]
        a[0, 0, 0], a[2, 3, 4] = a[2, 3, 4], a[0, 0, 0]
        np.flip(a, 1).swapaxes(0, 2)[1] = np.int32([5, 6, 7])
        joined = np.concatenate([a, np.zeros((1, 4, 5), np.int32)]), np.stack([a[0], a[1]], -1)
        return a[None, -1, :, 1::2], a.T.reshape(6, 10), a[3:], a.view(np.int16), *joined

    compare(edit, numbers("i4", 3, 4, 5))


def test_records():
    dtype = np.dtype([("tag", "u1"), ("value", "f4"), ("pair", "i2", 2)])
    records = np.array([(i, i / 2, (i, -i)) for i in range(5)], dtype)

    def edit(a):
        a["value"] *= 3
        a[0] = (9, 9, (9, 9))
        a["pair"][1:3, 1] = 4
        return a[[3, 0]]

    compare(edit, records)


def test_an_expression_is_one_kernel(counted):
    x = numbers("f4", 5, 7) ** 2
    d, results = vkk.asarray(x), []

    def expression(a, weight):
        return (np.sqrt(a) * weight + np.where(a > 1, a, -a) / 3).astype(np.float32)

    assert counted("dispatches", lambda: results.append(np.asarray(expression(d, 2)))) == 1
    assert counted("pipelines", lambda: results.append(np.asarray(expression(d, 5)))) == 0
    np.testing.assert_allclose(results, [expression(x, 2), expression(x, 5)], 1e-6)
    fused = counted("dispatches", lambda: np.asarray(expression(d, 2).sum(axis=0)))
    assert fused == counted("dispatches", lambda: np.asarray(d.sum(axis=0)))


def test_memory_is_free_as_soon_as_it_is_unused(counted):
    d = vkk.ones(2**16, np.float32)
    gc.disable()
    rounds = [counted("allocations", lambda: np.asarray(d.copy() + 1)) for _ in range(4)]
    gc.enable()
    assert rounds[1:] == [0, 0, 0]


def test_generated_kernels_are_cached_on_disk(cache, monkeypatch):
    d = vkk.asarray(np.int8([1, 2]))
    before = set(cache.glob("bundles/*"))
    assert (-d).tolist() == [-1, -2]
    (entry,) = set(cache.glob("bundles/*")) - before
    with monkeypatch.context() as patches:
        patches.setattr("subprocess.run", None)
        vkk._evaluation._launcher.cache_clear()
        assert (-d).tolist() == [-1, -2]
    (entry / "manifest.json").write_text("{")
    vkk._evaluation._launcher.cache_clear()
    assert (-d).tolist() == [-1, -2]


def test_results_do_not_see_later_writes(kernels):
    def edit(a):
        first = a + 1
        a[0] = 100
        second = a + 1
        chained = second + 1
        second[1] = 200
        third = a + 1
        a += 1
        alias = fourth = a + 1
        fourth += 1
        total = kept = a.sum()
        total += 1
        return first, second, chained, third, alias, total, kept

    compare(edit, numbers("f4", 4))
    d, pinned = vkk.ones(2, np.float32), vkk.ones(2, np.float32, pinned=True)
    host = pinned.host()
    before, from_pinned = d + 1, pinned + 1
    kernels.saxpy[2](5, d + 1, d)
    vkk.default_device().wait()
    host[:] = 50
    assert (before.tolist(), from_pinned.tolist(), d.tolist()) == ([2, 2], [2, 2], [11, 11])


def test_long_loops_run_in_pieces():
    def iterate(x):
        for step in range(500):
            x = x * 3 + step
        return x

    compare(iterate, numbers("u4", 3))


def test_softmax_layer():
    def layer(x, w, bias):
        z = x @ w + bias
        e = np.exp(z - z.max(axis=1, keepdims=True))
        return e / e.sum(1, keepdims=True)

    compare(layer, numbers("f4", 3, 5), numbers("f4", 5, 4), numbers("f4", 4), tolerance=1e-5)


def test_indexing_by_arrays():
    def edit(a, order):
        a[a < 0] = 0
        a[order, 1:] = a[0, :-1]
        return a[order]

    compare(edit, numbers("i4", 4, 3), np.int32([3, 1]))
    with pytest.raises(IndexError, match="index 3 is out of bounds"):
        vkk.zeros(3, "i4")[vkk.asarray(np.int32([3, 1]))]


def test_numpy_does_the_rest_on_the_host():
    values = np.array([3.0, 1, 2])
    d = vkk.asarray(values)
    assert np.median(d) == 2 and np.allclose(d, values) and np.nextafter(d, 4)[0] > 3
    assert np.add(d, 1, out=d, where=np.array([True, False, True])) is d
    np.add.at(d, [1, 1], 10)
    np.put(d, [2], 0)
    assert d.tolist() == [4, 21, 0]
    with pytest.raises(ValueError, match="read-only"):
        np.nan_to_num(d, copy=False)


def test_vectorize(counted):
    blend = vkk.vectorize(
        """// float unused() { }
        static float squared(float x) { return x * x; }
        float blend(float a, const int &b) noexcept { return squared(a) + STEP * b; }""",
        defines={"STEP": 2},
    )
    a, b = numbers("f4", 3, 1), numbers("i4", 4)
    expected = np.float32(a * a + 2 * b)
    on_host = blend(a, b)
    assert type(on_host) is np.ndarray and on_host.dtype == np.float32
    np.testing.assert_allclose(on_host, expected, 1e-6)
    out, on_device = vkk.zeros((3, 4), np.float32), vkk.asarray(a)
    assert blend(on_device, b, out=out) is out and blend(a, b, out=on_host) is on_host
    np.testing.assert_allclose([out, on_host], [expected] * 2, 1e-6)
    assert counted("dispatches", lambda: np.asarray(blend(-on_device, 1) + 1)) == 1
    with pytest.raises(TypeError, match="blend takes int32, not float32"):
        blend(a, a)
    with pytest.raises(TypeError, match="takes 2 operands, not 1"):
        blend(a)
    with pytest.raises(vkk.CompileError, match=r"<source>:1:.*undeclared identifier 'y'"):
        vkk.vectorize("int f(int x) { return y; }")


def test_vectorized_reductions(tmp_path):
    digits = np.int32([[1, 2, 3], [4, 5, 6]])
    append = vkk.vectorize("int f(int number, int digit) { return 10 * number + digit; }")
    assert append.reduce(digits).tolist() == [14, 25, 36]
    assert append.reduce(vkk.asarray(digits), 1, keepdims=True).tolist() == [[123], [456]]
    assert append.reduce(digits, None) == 123456
    with pytest.raises(ValueError, match="no identity"):
        append.reduce(digits[:0])
    (file := tmp_path / 'a "file".cpp').write_text(
        "template <class T> T f(T a, T b) { return a | b; }"
    )
    either = vkk.vectorize(file, identity=0)
    assert either.reduce(digits, axis=1).tolist() == [3, 7]
    both = either(append(vkk.asarray(digits[0]), 0), np.int64(2**40))
    assert both.tolist() == [2**40 + 10, 2**40 + 20, 2**40 + 30]
