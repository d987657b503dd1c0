"""The array functions, each as C++ and as NumPy. compare_functions.py describes the operands.

An expression is assigned to `out`. A case with a semicolon is a list of statements, in which `out`
starts as a matrix of `a`'s shape. `Q` marks the cases of the quick test.
"""

Q = "quick"

LAZY = [
    # Generators.
    ("arange(k)", "arange(k)"),
    ("arange(k, n, 3)", "arange(k, n, 3)"),
    ("arange(n, k, k - 2)(slice(none, none, -2))", "arange(n, k, k - 2)[::-2]", Q),
    ("arange(unsigned(n), 0, -1)", "arange(n, 0, -1)"),
    ("arange(-2000000000, 2000000000, 1500000000)", "arange(-2e9, 2e9, 1.5e9).astype(int)"),
    ("arange(0.0, 1.0, 0.1)", "arange(0, 1, 0.1)"),
    ("arange<float>(n) / 4", "arange(n, dtype=float32) / 4"),
    ("a * arange(a.extent(0))(slice(), newaxis)", "a * arange(len(a))[:, None]"),
    ("a + arange(n)", "a + arange(n)"),
    ("linspace(-1, 3, k)", "linspace(-1, 3, k)"),
    ("linspace(0.5f, float(k), n, false)", "linspace(0.5, k, n, False, dtype=float32)"),
    ("eye<int>(n) + eye<float>(n, n, k)", "eye(n) + eye(n, n, k)"),
    ("transpose(eye<bool>(n, a.extent(1), k))", "eye(n, a.shape[1], k, bool).T"),
    (
        "generate([=](int i, int j) { return a(i, j) * k + i - 2 * j; }, a.extent(0), a.extent(1))",
        "a * k + fromfunction(lambda i, j: i - 2 * j, a.shape, dtype=int)",
    ),
    (
        "sum(generate([](int i, int j, int l) { return i * j + l; }, n, 3, 5), axis<0, 2>)",
        "fromfunction(lambda i, j, l: i * j + l, (n, 3, 5), dtype=int).sum((0, 2))",
    ),
    ("a - sum(eye<int>(n, 4) * arange(4), axis<0, 1>, keepdims)", "a - arange(4)[:n].sum()"),
    (
        "b - max(a * eye<int>(a.extent(0), 1), axis<1>, keepdims)",
        "b - (a * eye(len(a), 1, dtype=int)).max(1, keepdims=True)",
    ),
    # Triangles, and changes of strides.
    ("triu(a, k) - tril(flip(b, axis<1>))", "triu(a, k) - tril(flip(b, 1))", Q),
    ("tril(c + 1, k)(slice(), slice(1, none))", "tril(c + 1, k)[:, 1:]"),
    (
        "(a + 1)(slice(-9, none)) + b(slice(n)) + flip(a * 2)(slice(k))",
        "(a + 1)[-9:] + b[:n] + flip(a * 2)[:k]",
    ),
    ("(a + 1)(slice(), slice(6)) + v", "(a + 1)[:, :6] + v"),
    ("triu(a + b) + arange(abs(k))", "triu(a + b) + arange(abs(k))"),
    ("roll(a + b, 1, axis<1>) * arange(abs(k))", "roll(a + b, 1, 1) * arange(abs(k))"),
    ("(a + 1)(slice(1, none, k), slice(n, none, -2))", "(a + 1)[1::k, n::-2]"),
    ("triu(v, k)", "triu(v, k)"),
    ("sum(tril(a), axis<0>)", "tril(a).sum(0)"),
    ("diagonal(a, k)", "diagonal(a, k)"),
    ("diagonal(c * 2, k, axis<-1, 0>)", "diagonal(c * 2, k, -1, 0)", Q),
    ("diagonal(triu(a), k) + v(slice(), newaxis)", "diagonal(triu(a), k) + v[:, None]"),
    ("flip(c)", "flip(c)"),
    ("flip(c - arange(c.extent(2)), axis<0, 2>)", "flip(c - arange(c.shape[2]), (0, 2))"),
    ("broadcast_to(a, 2, n, a.extent(1))", "broadcast_to(a, (2, n, a.shape[1]))"),
    ("sum(broadcast_to(v + 1, 3, n), axis<1>)", "broadcast_to(v + 1, (3, n)).sum(1)"),
    ("sum(broadcast_to(k, n, 2), axis<0>)", "broadcast_to(k, (n, 2)).sum(0)"),
    ("sliding_window(v, k)", "windows(v, k)"),
    ("sliding_window(a + b, n, axis<0>)", "windows(a + b, n, 0)"),
    ("sliding_window(v, 1) + arange(3)", "windows(v, 1) + arange(3)"),
    (
        "sliding_window(v, v.size()) + arange(3)(slice(), newaxis)",
        "windows(v, len(v)) + arange(3)[:, None]",
    ),
    (
        "max(sliding_window(pad(a, 1, 1, -99), 3, axis<0, -1>), axis<2, 3>)",
        "windows(pad(a, 1, constant_values=-99), (3, 3)).max((2, 3))",
        Q,
    ),
    (
        "sliding_window(sum(c, axis<2>) + a, 2, axis<0, 1>)(slice(k, none))",
        "windows(c.sum(2) + a, (2, 2))[k:]",
    ),
    (
        "sum(sliding_window(pad(max(c, axis<2>), 1), n, axis<1>), axis<2>)",
        "windows(pad(c.max(2), 1), n, 1).sum(2)",
    ),
    ("sliding_window(sum(a, axis<1>), 1)(n / 2, 0) + arange(1)", "a.sum(1)[n // 2]"),
    # Complex numbers beside other types.
    ("imag(std::complex<double>(1, -2) * arange(n) / 4)", "((1 - 2j) * arange(n) / 4).imag"),
    ("imag((x * std::complex<double>(1, 2) + a) * 2)", "4 * x"),
    ("real(cast<std::complex<float>>(x) - cast<double>(a))", "x - a.astype(float64)"),
    # Reshapes.
    ("reshape(a, -1)", "a.reshape(-1)"),
    ("reshape(a, n, -1)(slice(none, none, -1))", "a.reshape(n, -1)[::-1]", Q),
    ("reshape(transpose(dense), -1, dense.extent(1))", "dense.T.reshape(-1, dense.shape[1])"),
    ("reshape(dense, dense.extent(1), dense.extent(0))", "dense.reshape(dense.shape[::-1])"),
    (
        "reshape(transpose<1, 0, 2>(c) + 1, c.extent(1), -1)",
        "(c.transpose(1, 0, 2) + 1).reshape(c.shape[1], -1)",
    ),
    ("transpose(reshape(v, -1, n))", "v.reshape(-1, n).T"),
    ("reshape(arange(6 * n), 2, n, 3)", "arange(6 * n).reshape(2, n, 3)"),
    ("reshape(sum(c, axis<1>), -1, 1) * v", "c.sum(1).reshape(-1, 1) * v"),
    ("sum(reshape(c, -1, n), axis<0>)", "c.reshape(-1, n).sum(0)"),
    # Pads, rolls and joins.
    ("pad(a, n, k)", "pad(a, (n, k))"),
    ("pad(x, 2, 0.5f, axis<1>)", "pad(x, ((0, 0), (2, 2)), constant_values=0.5)"),
    (
        "pad(c, 1, n, axis<0, 2>)(slice(), slice(), slice(1, none, 2))",
        "pad(c, ((1, n), (0, 0), (1, n)))[..., 1::2]",
    ),
    ("pad(a, n, 2, pad_mode::edge)", "pad(a, (n, 2), 'edge')"),
    ("pad(a - b, n, pad_mode::wrap, axis<0>)", "pad(a - b, ((n, n), (0, 0)), 'wrap')"),
    ("pad(v, n, 9, pad_mode::reflect)", "pad(v, (n, 9), 'reflect')", Q),
    ("pad(sum(c, axis<1>), 1)", "pad(c.sum(1), 1)"),
    (
        "pad(pad(v, 1, 1, 7), 0, 2, pad_mode::wrap)",
        "pad(pad(v, 1, constant_values=7), (0, 2), 'wrap')",
    ),
    ("roll(a, k, axis<1>) - roll(b, -n, axis<0>)", "roll(a, k, 1) - roll(b, -n, 0)", Q),
    ("roll(c, 100000000000L + k, axis<0, 2>)", "roll(c, 100000000000 + k, (0, 2))"),
    ("roll(a, k) + roll(dense, unsigned(n))", "roll(a, k) + roll(dense, n)"),
    ("roll(a - sum(a, axis<1>, keepdims), 1, axis<1>)", "roll(a - a.sum(1, keepdims=True), 1, 1)"),
    ("concatenate(a, b(slice(n)) * 2, a)", "concatenate([a, b[:n] * 2, a])"),
    ("concatenate(a, x, axis<-1>)", "concatenate([a, x], -1)", Q),
    ("concatenate(a, transpose(b))", "concatenate([a, b.T])"),
    ("concatenate(v + 16777217, cast<float>(v))", "concatenate([v + 16777217, v.astype(float32)])"),
    ("concatenate(v, cast<unsigned>(v))", "concatenate([v, v.astype(uint32)])"),
    (
        "concatenate(a(slice(), slice(n)), b(slice(), slice(n))) + v",
        "concatenate([a[:, :n], b[:, :n]]) + v",
    ),
    (
        "sum(concatenate(c, -c(slice(), slice(1)), axis<1>), axis<1>)",
        "concatenate([c, -c[:, :1]], 1).sum(1)",
    ),
    (
        "concatenate(sum(a, axis<0>), sum(a, axis<1>), arange(n))",
        "concatenate([a.sum(0), a.sum(1), arange(n)])",
    ),
    # Gathers.
    ("a[rows]", "a[rows]", Q),
    ("a[slice(1, none)]", "a[1:]"),
    ("(a + b)[cast<long>(rows)](slice(), slice(none, none, -1))", "(a + b)[rows][:, ::-1]"),
    ("dot(v[arange(k, n)], arange(k, n))", "dot(v[arange(k, n)], arange(k, n))"),
    ("sum(v[cast<unsigned char>(arange(n))])", "v[arange(n)].sum()"),
    ("take(c, columns, axis<1>)", "take(c, columns, 1)"),
    ("take(a, columns)", "take(a, columns)"),
    ("sum(take(a, columns, axis<-1>), axis<0, 2>)", "take(a, columns, -1).sum((0, 2))"),
    ("sum(a, axis<1>)[rows]", "a.sum(1)[rows]"),
    ("a[rows[arange(rows.size() - 1, -1, -1)]]", "a[rows[::-1]]"),
    ("take_along_axis(a, columns, axis<1>)", "take_along_axis(a, columns, 1)"),
    ("take_along_axis(a(slice(1)), columns)", "take_along_axis(a[:1], columns, -1)"),
    (
        "a - take_along_axis(b, argmax(a, axis<0>, keepdims), axis<0>)",
        "a - take_along_axis(b, a.argmax(0, keepdims=True), 0)",
        Q,
    ),
    (
        "take_along_axis(a, argmin(a, axis<1>, keepdims)) + roll(b, sum(v))",
        "a.min(1, keepdims=True) + roll(b, v.sum())",
    ),
    # Reductions.
    ("sum(c, axis<0, 2>)", "c.sum((0, 2))"),
    ("c - min(c, axis<-1, 0>, keepdims)", "c - c.min((0, 2), keepdims=True)", Q),
    ("sum(c, axis<0, 1, 2>) + sum(c, keepdims)", "2 * c.sum(keepdims=True)"),
    ("prod(c % 2 + 2, axis<1, 2>)", "(fmod(c, 2) + 2).prod((1, 2))"),
    ("mean(c, axis<0, 1>, keepdims)", "c.mean((0, 1), keepdims=True)"),
    ("max(c, axis<1, 2>)", "c.max((1, 2))"),
    (
        "any(c > 90, axis<0, 2>) != all(c > -90, axis<0, 2>)",
        "(c > 90).any((0, 2)) != (c > -90).all((0, 2))",
    ),
    ("argmax(c, axis<2, 1>) - argmin(c, axis<1, 2>)", "merged(c).argmax(1) - merged(c).argmin(1)"),
    ("dot(c, c, axis<0, 2>)", "(c * c).sum((0, 2))"),
    ("var(x + 1000)", "(x + 1000).var(dtype=float64)"),
    ("var(x, axis<0>, ddof(k))", "x.var(0, ddof=k)"),
    ("stddev(c, ddof(1), axis<0, 2>, keepdims)", "c.std((0, 2), ddof=1, keepdims=True)", Q),
    (
        "x - mean(x, axis<1>, keepdims) - stddev(x, axis<1>, keepdims)",
        "x - x.mean(1, keepdims=True) - x.std(1, keepdims=True)",
    ),
    ("var(cast<half>(a), axis<1>)(slice(none, none, -1))", "a.astype(float32).var(1)[::-1]"),
    (
        "var(cast<std::complex<float>>(x) * std::complex<float>(1, 2), axis<0>)",
        "(x * (1 + 2j)).var(0)",
    ),
    (
        "reduce([](int p, int q) { return p ^ q; }, c, k, axis<0, 2>)",
        "bitwise_xor.reduce(c, (0, 2), initial=k)",
    ),
    ("reduce([](auto p, auto q) { return p + q; }, x, 0.0)", "x.sum(dtype=float64)"),
    (
        "reduce([=](int p, int q) { return (p + q) % (n + 7); }, abs(a) % 7, 0, axis<1>, keepdims)",
        "(abs(a) % 7).sum(1, keepdims=True) % (n + 7)",
        Q,
    ),
]

PROGRAMS = [
    # Views that can be assigned.
    (
        "diagonal(out, k) = n; flip(out, axis<0>) += a;",
        "out[eye(*out.shape, k, bool)] = n; out[::-1] += a",
        Q,
    ),
    ("out = flip(out) + 0;", "out[:] = flip(out)"),
    (
        "out = roll(out, k, axis<1>) + pad(out, 1, 0)(slice(-1), slice(-1));",
        "out[:] = roll(out, k, 1) + pad(out, (1, 0))[:-1, :-1]",
    ),
    ("out = out[arange(out.extent(0) - 1, -1, -1)];", "out[:] = out[::-1]"),
    ("reshape(out, -1)[n] += 1;", "out.flat[n] += 1"),
    (
        "auto t = eval(a); auto r = reshape(t(slice(1, none)), -1); r += 1;"
        " r(slice(n, none, 2)) = k; add_one(reshape(t(slice(n)), 1, -1));"
        " transpose(reshape(t(slice()), 1, -1))(slice(2)) = 7; out = t;",
        "out[:] = a; r = out[1:].reshape(-1); r += 1; r[n::2] = k; out[:n] += 1; out.flat[:2] = 7",
    ),
    (
        "auto w = sliding_window(out - sum(out, axis<0>), 1, axis<1>); out += a;"
        " out = sum(w, axis<2>);",
        "out += a; out[:] = windows(out - out.sum(0), 1, 1).sum(2)",
    ),
    # Masks.
    ("out[out < 0] = k; out[a > b] *= 2;", "out[out < 0] = k; out[a > b] *= 2", Q),
    ("out[sum(a, axis<1>) > 0] = arange(a.extent(1));", "out[a.sum(1) > 0] = arange(a.shape[1])"),
    ("out[arange(n + (n == 0)) > 1] -= 2.5;", "m = arange(n or 1) > 1; out[m] = out[m] - 2.5"),
    ("out(slice(1, none))[out(slice(-1)) > 0] |= 64;", "out[1:][out[:-1] > 0] |= 64"),
    # Scatters.
    ("out[rows] = a[rows] + 1;", "out[rows] = a[rows] + 1"),
    ("out[rows] += k;", "out[rows] += k", Q),
    ("out[rows] = out[flip(rows)];", "out[rows] = out[flip(rows)]"),
    # With products, sorts and scans.
    (
        "out = sum(matmul(a[rows], transpose(triu(b)))) + cumsum(flip(a), axis<0>);",
        "out[:] = (a[rows] @ triu(b).T).sum() + flip(a).cumsum(0)",
    ),
    ("out = take_along_axis(a, argsort(a));", "out[:] = sort(a)"),
    # In a loop, with shapes that follow the counter.
    (
        "for (int i = 0; i < n; ++i) { out += pad(a(slice(i, none)), 0, minimum(i, a.extent(0)),"
        " axis<0>) + sum(diagonal(b, i)) + sum(concatenate(v, arange(i))); }"
        " out -= 1;",
        "for i in range(n): out += pad(a[i:], ((0, minimum(i, len(a))), (0, 0)))"
        " + trace(b, i) + v.sum() + arange(i).sum()\nout -= 1",
    ),
    # Temporaries.
    (
        "auto t = eval(a), u = empty_like(a);"
        " for (int i = 0; i < n; ++i) { u = roll(t, 1, axis<0>) + t; std::swap(t, u); } out = t;",
        "out[:] = a\nfor i in range(n): out += roll(out, 1, 0)",
    ),
    (
        "auto t = zeros<int>(n, a.extent(1)); t(slice(none, none, 2)) += 3; out = sum(t, axis<0>);",
        "out[:] = 3 * ((n + 1) // 2)",
    ),
    ("out = ones<float>(k, 1) + full(2, 1, a.extent(1));", "out[:] = ones((k, 1)) + 2"),
    ("out = full<long>(v, 1, v.size());", "out[:] = full((1, len(v)), v)"),
    (
        "out = zeros_like(a) + ones_like<float>(a + b) / 2 * 4 + full_like(x, k);",
        "out[:] = 2 + k",
    ),
    (
        "auto t = empty_like(a); t = a; auto u = eval(t * 2); t = u; u = 0; out = t;",
        "out[:] = 2 * a",
    ),
    (
        "auto t = eval(a); t = doubled(t); t += t; add_one(t); out = t + negated(t) * 3;",
        "out[:] = -2 * (4 * a + 1)",
        Q,
    ),
    (
        "auto t = eval(a), u = eval(b); std::swap(t, u); out = t - 2 * u; swap(t, u); out += t;",
        "out[:] = b - a",
    ),
    (
        "auto e = eval(a)(slice(none, none, -1)) + 1; view<int, 2> w = eval(b);"
        "for (int i = 0; i < 3 * n; ++i) w += eval(w * 0 + i); out = e + w;",
        "out[:] = a[::-1] + 1 + b + arange(3 * n).sum()",
        Q,
    ),
    (
        "auto t = eval(out); for (int i = 0; i < n; ++i)"
        " t = doubled(roll(t, i, axis<0>)); out = t;",
        "out[:] = roll(out, arange(n).sum(), 0) * 2**n",
    ),
]

HELPERS = """
auto doubled(const auto& array) { return eval(2 * array); }
void add_one(view<int, 2> array) { array += 1; }
view<int, 2> negated(view<const int, 2, strided> array) { return eval(-array); }
"""
