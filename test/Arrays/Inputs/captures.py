"""Callables for `map`, which between them capture every kind of thing in every way.

Each takes a `Statement` and gives the callable, as C++ of `T x`, and its value, as NumPy of `x`.
"""

PRELUDE = """
struct Padded { char small; double wide; bool flag; short narrow; };
template <class Table> struct Lookup {
  Table table;
  char step;
  template <class T> T operator()(T x) const {
    return T(table[abs(int(x)) % table.extent(0)]) + T(step);
  }
};
template <class T> static T doubled(T x) { return x + x; }
"""
SCALARS = ["bool", "signed char", "short", "int", "long", "float", "double", "half", "bfloat16"]


def mode(statement):
    return statement.choose.choice("=&")


def table(statement, rank, layout=None):
    """A view with no empty axis, by its names in C++ and in Python."""
    name = python = statement.array("tuv"[:rank], layout)
    form = "whole" if layout else statement.choose.choice(["whole", "whole", "turned", "reversed"])
    if form == "turned":
        return statement.declare(f"transpose({name})"), f"{python}.T"
    if form == "reversed":
        return statement.declare(f"{name}(slice(none, none, -1))"), f"{python}[::-1]"
    return name, python


def element(name, python, rank):
    """An element of the table that `x` picks."""
    axes = range(rank)
    cpp = ", ".join(f"(abs(int(x)) + {axis}) % {name}.extent({axis})" for axis in axes)
    at = ", ".join(f"(abs(x).astype(int) + {axis}) % {python}.shape[{axis}]" for axis in axes)
    return f"T({name}({cpp}))", f"T({python}[{at}])"


def of_view(statement):
    rank = statement.choose.choice([1, 2, 2, 3])
    cpp, python = element(*table(statement, rank), rank)
    return f"[{mode(statement)}](T x) {{ return {cpp}; }}", python


def of_two_views(statement):
    (first, in_first), (second, in_second) = table(statement, 2), table(statement, 1)
    (a, python_a), (b, python_b) = element("a", in_first, 2), element("b", in_second, 1)
    return f"[a = {first}, &b = {second}](T x) {{ return {a} - {b}; }}", f"{python_a} - {python_b}"


def of_scalars(statement):
    types = statement.choose.choices(SCALARS, k=statement.choose.randint(1, 4))
    names = [statement.declare(f"({each})(k + {n})") for n, each in enumerate(types)]
    terms = [f"int(k + {n} != 0)" if each == "bool" else f"k + {n}" for n, each in enumerate(types)]
    total = " + ".join(f"T({name})" for name in names)
    return f"[{mode(statement)}](T x) {{ return x + {total}; }}", f"x + {' + '.join(terms)}"


def of_extents(statement):
    name, python = table(statement, 2)
    wide = statement.choose.choice(["int", "long"])
    captures = f"w = {wide}(k), m = int({name}.extent(0)), n = int({name}.extent(1))"
    return (
        f"[{captures}](T x) {{ return x + T(w + m - 2 * n); }}",
        f"x + k + {python}.shape[0] - 2 * {python}.shape[1]",
    )


def of_struct(statement):
    name = statement.declare("Padded{char(k + 2), double(k), k > 0, short(-k)}")
    members = f"T({name}.small) + T({name}.flag ? {name}.wide : 3 * {name}.narrow)"
    return (
        f"[{mode(statement)}](T x) {{ return x + {members}; }}",
        "x + k + 2 + (k if k > 0 else -3 * k)",
    )


def of_pointer(statement):
    name, _ = table(statement, 1, "row_major")
    at = "abs(int(x)) % n"
    start, index = statement.choose.choice([("", at), (f" + {name}.size()", f"{at} - n")])
    return (
        f"[p = {name}.data(){start}, n = {name}.size()](T x) {{ return T(p[{index}]); }}",
        f"T({name}[abs(x).astype(int) % {name}.size])",
    )


def of_local_array(statement):
    name = statement.name_variable()
    stored = statement.choose.choice(["int", "short", "double"])
    array = statement.choose.choice([f"{stored} {name}[3]", f"auto {name} = local<{stored}, 3>()"])
    statement.declarations += [f"{array};", f"for (int i = 0; i < 3; ++i) {name}[i] = k * i;"]
    return (
        f"[{mode(statement)}](T x) {{ return T({name}[abs(int(x)) % 3]); }}",
        "T(k * (abs(x).astype(int) % 3))",
    )


def of_expression(statement):
    name, python = table(statement, 2)
    lazy = statement.declare(f"cast<T>({name}) + k")
    cpp, python = element(lazy, f"(T({python}) + k)", 2)
    return f"[{mode(statement)}](T x) {{ return {cpp}; }}", python


def of_total(statement):
    name, python = table(statement, 1)
    total = statement.declare(f"sum(cast<T>({name}))")
    # It is computed where it is declared, before the statement.
    return f"[{mode(statement)}](T x) {{ return x + T({total}); }}", f"x + T({python}).sum()"


def reducing(statement):
    name, python = table(statement, 2)
    row = f"{name}[abs(int(x)) % {name}.extent(0)]"
    return (
        f"[{mode(statement)}](T x) {{ return T(sum(cast<T>({row}))); }}",
        f"T(T({python}).sum(1)[abs(x).astype(int) % len({python})])",
    )


def functor(statement):
    name, python = table(statement, 1)
    return (
        f"Lookup<decltype({name})>{{{name}, char(k + 2)}}",
        f"T({python}[abs(x).astype(int) % {python}.size]) + k + 2",
    )


def function_pointer(_):
    return "doubled<T>", "x + x"


def nested(statement):
    inner, python = statement.choose.choice(KINDS)(statement)
    name = statement.declare(inner)
    return f"[{mode(statement)}](T x) {{ return T({name}(x)) - T(k); }}", f"({python}) - k"


KINDS = [of_view] * 4 + [of_two_views, of_scalars, of_extents, of_struct, of_pointer]
KINDS += [of_local_array, of_expression, of_total, reducing, functor, function_pointer, nested]
