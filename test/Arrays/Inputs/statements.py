"""Random array statements, each as C++ and as NumPy."""

import numpy as np

TYPES = {
    "float": np.float32,
    "int": np.int32,
    "double": np.float64,
    "long": np.int64,
    "short": np.int16,
    "signed char": np.int8,
    "half": np.float16,
}
COMPUTED = ["float", "float", "float", "int", "int", "double", "long"]
LAYOUTS = ["row_major", "row_major", "row_major", "column_major", "strided"]

# C++, and then Python. Products are kept rare and small enough to stay exact.
UNARY = [("-{0}", "-{0}"), ("abs({0})", "abs({0})"), ("clamp({0}, -2, 3)", "np.clip({0}, -2, 3)")]
UNARY += [("{0} * 2", "{0} * 2"), ("k - {0}", "k - {0}")]
UNARY += [("map([=](T x) {{ return x + k; }}, {0})", "{0} + k")]
UNARY += [("cast<T>(cast<int>({0}) & 6)", "T({0}.astype(int) & 6)")]
BINARY = [(text, text) for text in ["{0} + {1}", "{0} - {1}", "{0} * ({1} > 0)"]]
BINARY += [("maximum({0}, {1})", "np.maximum({0}, {1})")]
BINARY += [("where({0} < {1}, {0}, k)", "np.where({0} < {1}, {0}, k)")]
BINARY += [("cast<T>({0} > 1 || !{1})", "T(({0} > 1) | ({1} == 0))")]
REDUCTIONS = [(f"{name}({{0}}", f"np.{name}({{0}}") for name in ["min", "max", "any", "all"]]
REDUCTIONS += [(f"{name}({{0}}", f"np.{name}({{0}}") for name in ["argmin", "argmax"]]
REDUCTIONS += [("sum({0}", "exact_sum({0}")] * 3
REDUCTIONS += [("prod(where({0} < 0, T(-1), T(1))", "np.prod(np.where({0} < 0, -1, 1)")]
# These keep an axis's extent, so that they can stand anywhere.
WHOLE_SLICES = [("slice()", ":"), ("slice(none, none, -1)", "::-1")]
SLICES = [*WHOLE_SLICES, ("slice(1, none)", "1:"), ("slice(-3, 100)", "-3:100")]
SLICES += [("slice(none, -1, 2)", ":-1:2"), ("slice(k, none, -2)", "k::-2")]
SLICES += [("slice(4, none)", "4:"), ("slice(1, -1)", "1:-1")]


class InexactError(Exception):
    """A float's result would depend on the order of summation."""


def exact_sum(values, **along):
    if np.max(np.abs(values).sum(**along), initial=0) >= 2**20:
        raise InexactError
    return values.sum(**along)


class Statement:
    """A tree is its C++ and its Python. An array's axes are letters, which each launch sizes."""

    def __init__(self, name, choose):
        self.name = name
        self.choose = choose
        self.element = choose.choice(COMPUTED)
        self.axes = "".join(choose.sample("pqr", choose.choice([1, 2, 2, 3])))
        # An integer result may be cut down, as NumPy and C++ do alike.
        narrow = ["short", "signed char"] if self.element == "int" else []
        stored = choose.choice([self.element] * 3 + narrow)
        self.arrays = {"out": (self.axes, choose.choice(LAYOUTS), stored)}
        self.scopes = {self.axes}
        self.lines = [self.assignment() for _ in range(choose.choice([1, 1, 2]))]

    def assignment(self):
        cpp, python = self.tree(self.axes, self.choose.choice([1, 2, 3, 3]))
        operator = self.choose.choice(["=", "=", "+="])
        if self.choose.random() < 0.6:
            # With +, since a view cannot be assigned to a named one of its own type.
            return f"out {operator} +({cpp});", f"out[...] {operator} T({python})"
        cut, python_cut = self.slices(self.axes, SLICES)
        # Slicing an axis that was broadcast would empty it, so the source takes the full shape.
        return (
            f"out({cut}) {operator} (({cpp}) + cast<T>(out != out))({cut});",
            f"out[{python_cut}] {operator} T(({python}) + (out != out))[{python_cut}]",
        )

    def slices(self, axes, options):
        return (
            ", ".join(each)
            for each in zip(*(self.choose.choice(options) for _ in axes), strict=True)
        )

    def array(self, axes):
        same = [name for name, (own, _, _) in self.arrays.items() if own == axes]
        if same and self.choose.random() < 0.4:
            return self.choose.choice(same)
        name = f"a{len(self.arrays)}"
        _, layout, stored = self.arrays["out"]
        self.arrays[name] = (
            axes,
            self.choose.choice([layout] * 5 + LAYOUTS),
            self.choose.choice([stored] * 14 + list(TYPES)),
        )
        self.scopes.add(axes)
        return name

    def leaf(self, axes):
        name = self.array(axes)
        is_computed = self.arrays[name][2] == self.element
        return name if is_computed else f"cast<T>({name})", f"T({name})"

    def tree(self, axes, depth):
        self.scopes.add(axes)
        kind = self.choose.choice("lubbbbrrrstfng") if depth else "l"
        if kind == "l":
            return self.leaf(axes)
        if kind == "r" and len(axes) < 4:
            return self.reduction(axes, depth)
        if kind == "t":
            cpp, python = self.tree(axes[::-1], depth - 1)
            return f"transpose({cpp})", f"({python}).T"
        if kind == "n" and len(axes) > 1:
            cpp, python = self.tree(axes[:-1], depth - 1)
            return f"({cpp})({'slice(), ' * len(axes[:-1])}newaxis)", f"({python})[..., None]"
        cpp, python = self.tree(axes, depth - 1)
        if kind == "s":
            cut, python_cut = self.slices(axes, WHOLE_SLICES)
            return f"({cpp})({cut})", f"({python})[{python_cut}]"
        if kind == "f":
            whole, python_whole = self.leaf(self.choose.choice(["p", "qr", axes]))
            return f"({cpp}) + T(sum({whole}))", f"({python}) + T(exact_sum({python_whole}))"
        if kind == "g":
            table = self.array("t")
            return (
                f"map([&](T x) {{ return T({table}[abs(int(x)) % {table}.size()]); }}, {cpp})",
                f"T({table}[abs({python}).astype(int) % {table}.size])",
            )
        operands = [(cpp, python)]
        if kind == "b":
            operands.append(self.tree(axes[self.choose.randrange(len(axes)) :], depth - 1))
        forms = self.choose.choice(BINARY if kind == "b" else UNARY)
        return tuple(form.format(*(f"({o[i]})" for o in operands)) for i, form in enumerate(forms))

    def reduction(self, axes, depth):
        start, python_start = self.choose.choice(REDUCTIONS)
        keeps = self.choose.random() < 0.5
        axis = self.choose.choice([len(axes) - keeps, self.choose.randrange(len(axes) + 1 - keeps)])
        inner = axes if keeps else axes[:axis] + "s" + axes[axis:]
        cpp, python = self.tree(inner, depth - 1)
        return (
            f"cast<T>({start.format(f'({cpp})')}, axis<{axis}>{', keepdims' * keeps}))",
            f"T({python_start.format(f'({python})')}, axis={axis}, keepdims={keeps}))",
        )

    def source(self):
        parameters = ", ".join(
            f"view<{'const ' * (name != 'out')}{stored}, {len(axes)}, {layout}> {name}"
            for name, (axes, layout, stored) in self.arrays.items()
        )
        body = "".join(f"  {cpp}\n" for cpp, _ in self.lines)
        call = f"{self.name}_body({', '.join(self.arrays)}, k);"
        return (
            f"static void {self.name}_body({parameters}, int k) {{\n"
            f"  using T = {self.element};\n{body}}}\n"
            f"[[vkk::array_kernel]] void {self.name}({parameters}, int k) {{ {call} }}\n"
            f"[[vkk::kernel]] void {self.name}_alone({parameters}, int k) {{ {call} }}\n"
        )

    def run_in_numpy(self, arrays, k):
        def convert(values):
            return np.array(values).astype(TYPES[self.element])

        for _, python in self.lines:
            exec(python, {"np": np, "T": convert, "exact_sum": exact_sum, "k": k, **arrays})
