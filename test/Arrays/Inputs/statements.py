"""Random array statements, each as C++ and as NumPy."""

import captures
import numpy as np

TYPES = {
    "float": np.float32,
    "int": np.int32,
    "double": np.float64,
    "long": np.int64,
    "short": np.int16,
    "signed char": np.int8,
    "unsigned char": np.uint8,
    "unsigned short": np.uint16,
    "unsigned": np.uint32,
    "bool": np.bool_,
    "half": np.float16,
    "_Float16": np.float16,
}
COMPUTED = ["float", "float", "float", "int", "int", "double", "long"]
# A result may be cut down or rounded to these, as NumPy and C++ do alike.
NARROWER = {"int": ["short", "signed char", "unsigned char"], "float": ["half", "_Float16"]}
LAYOUTS = ["row_major", "row_major", "row_major", "column_major", "strided"]

# C++, and then Python. Products are kept rare and small enough to stay exact.
UNARY = [("-{0}", "-{0}"), ("abs({0})", "abs({0})"), ("clamp({0}, -2, 3)", "np.clip({0}, -2, 3)")]
UNARY += [("{0} * 2", "{0} * 2"), ("k - {0}", "k - {0}")]
UNARY += [("cast<T>(cast<int>({0}) & 6)", "T({0}.astype(int) & 6)")]
UNARY += [("cast<T>(clamp({0}, -1.0F, 1e30F))", "np.maximum({0}, -1)")]
BINARY = [(text, text) for text in ["{0} + {1}", "{0} - {1}", "{0} * ({1} > 0)"]]
BINARY += [("maximum({0}, {1})", "np.maximum({0}, {1})")]
BINARY += [("where({0} < {1}, {0}, k)", "np.where({0} < {1}, {0}, k)")]
# Of two arrays of any types. NumPy gets them as 64-bit integers.
MIXED = [(f"{name}({{0}}, {{1}})", f"np.{name}({{0}}, {{1}})") for name in ["minimum", "maximum"]]
MIXED += [("where({0} > 1, {0}, {1})", "np.where({0} > 1, {0}, {1})")]
MIXED += [("clamp({0}, {1}, 3)", "np.clip({0}, {1}, 3)"), ("{0} < {1}", "{0} < {1}")]
MIXED += [("pow({0}, 2) - {1} * {1}", "{0} ** 2 - {1} * {1}")]
# C++ would make these unsigned beside an `unsigned`.
MIXED_SIGNED = [(text, text) for text in ["{0} + {1}", "{0} - {1}", "{0} * {1}"]]
LOGIC = [(text, text) for text in ["{0} & {1}", "{0} | {1}", "{0} ^ {1}", "{0} == {1}"]]
LOGIC += [("{0} && {1}", "{0} & {1}"), ("{0} || !{1}", "{0} | ~{1}"), ("{0} * {1}", "{0} * {1}")]
REDUCTIONS = [(f"{name}({{0}}", f"np.{name}({{0}}") for name in ["min", "max", "any", "all"]]
REDUCTIONS += [(f"{name}({{0}}", f"np.{name}({{0}}") for name in ["argmin", "argmax"]]
REDUCTIONS += [("sum({0}", "exact_sum({0}")] * 3
REDUCTIONS += [("prod(where({0} < 0, T(-1), T(1))", "np.prod(np.where({0} < 0, -1, 1)")]
REDUCTIONS += [("sum(~({0} > 0)", "np.sum({0} <= 0")]
# These keep an axis's extent, so that they can stand anywhere.
WHOLE_SLICES = [("slice()", ":"), ("slice(none, none, -1)", "::-1")]
SLICES = [*WHOLE_SLICES, ("slice(1, none)", "1:"), ("slice(-3, 100)", "-3:100")]
SLICES += [("slice(none, -1, 2)", ":-1:2"), ("slice(k, none, -2)", "k::-2")]
SLICES += [("slice(4, none)", "4:"), ("slice(1, -1)", "1:-1")]


class InexactError(Exception):
    """A float's result would depend on the order of summation, or on where it is rounded."""


def exact_sum(values, **along):
    if np.max(np.abs(values).sum(**along), initial=0) >= 2**20:
        raise InexactError
    return values.sum(**along)


def small(values):
    """As integers, if their squares are exact in every type that an array's elements may have."""
    if not np.all(np.abs(values.astype(float)) <= 16):
        raise InexactError
    return values.astype(np.int64)


def formatted(forms, *operands):
    return tuple(form.format(*(f"({o[i]})" for o in operands)) for i, form in enumerate(forms))


class Statement:
    """A tree is its C++ and its Python. An array's axes are letters, which each launch sizes."""

    def __init__(self, name, choose):
        self.name = name
        self.choose = choose
        self.element = choose.choice(COMPUTED)
        self.axes = "".join(choose.sample("pqr", choose.choice([1, 2, 2, 3])))
        stored = choose.choice([self.element] * 6 + NARROWER.get(self.element, []) + ["bool"])
        self.arrays = {"out": (self.axes, choose.choice(LAYOUTS), stored)}
        self.scopes = {self.axes}
        self.variables = 0
        self.declarations = []
        self.lines = []
        for _ in range(choose.choice([1, 1, 2])):
            cpp, python = self.assignment()
            self.lines.append(("\n  ".join([*self.declarations, cpp]), python))
            self.declarations = []

    def name_variable(self):
        self.variables += 1
        return f"v{self.variables}"

    def declare(self, value):
        name = self.name_variable()
        self.declarations.append(f"auto {name} = {value};")
        return name

    def assignment(self):
        depth = self.choose.choice([1, 2, 2, 3])
        if self.arrays["out"][2] == "bool":
            cpp, python = self.mask(self.axes, depth)
            operator = self.choose.choice(["=", "&=", "|=", "^="])
            return f"out {operator} !!({cpp});", f"out[...] {operator} {python}"
        cpp, python = self.tree(self.axes, depth)
        operator = self.choose.choice(["=", "=", "+="])
        # NumPy refuses to add signed elements to unsigned ones in place.
        before = "T(out[{0}]) + " * (operator == "+=")
        if self.choose.random() < 0.6:
            # With +, since a view cannot be assigned to a named one of its own type.
            return f"out {operator} +({cpp});", f"out[...] = {before.format('...')}T({python})"
        cut, python_cut = self.slices(self.axes, SLICES)
        # Slicing an axis that was broadcast would empty it, so the source takes the full shape.
        return (
            f"out({cut}) {operator} (({cpp}) + cast<T>(out != out))({cut});",
            f"out[{python_cut}] = {before.format(python_cut)}"
            f"T(({python}) + (out != out))[{python_cut}]",
        )

    def slices(self, axes, options):
        return (
            ", ".join(each)
            for each in zip(*(self.choose.choice(options) for _ in axes), strict=True)
        )

    def array(self, axes, layout=None, stored=None):
        same = [name for name, (own, _, _) in self.arrays.items() if own == axes]
        if same and not layout and not stored and self.choose.random() < 0.4:
            return self.choose.choice(same)
        name = f"a{len(self.arrays)}"
        _, usual_layout, usual_type = self.arrays["out"]
        self.arrays[name] = (
            axes,
            layout or self.choose.choice([usual_layout] * 5 + LAYOUTS),
            stored or self.choose.choice([usual_type] * 14 + list(TYPES)),
        )
        self.scopes.add(axes)
        return name

    def leaf(self, axes):
        name = self.array(axes)
        is_computed = self.arrays[name][2] == self.element
        return name if is_computed else f"cast<T>({name})", f"T({name})"

    def last_axes(self, axes):
        return axes[self.choose.randrange(len(axes)) :]

    def mixed_operands(self, axes):
        """Two arrays of any types, and whether one of them is `unsigned`."""
        types = self.choose.choices([*TYPES, "bfloat16"], k=2)
        operands = []
        for own, stored in zip([axes, self.last_axes(axes)], types, strict=True):
            # NumPy has no bfloat16 to upload.
            name = self.array(own, stored="half" if stored == "bfloat16" else stored)
            cpp = f"cast<bfloat16>({name})" if stored == "bfloat16" else name
            operands.append((cpp, f"small({name})"))
        return operands, "unsigned" in types

    def mask(self, axes, depth):
        kind = self.choose.choice("lcccnnbbb" if depth else "lc")
        if kind == "l":
            return (self.array(axes, stored="bool"),) * 2
        if kind == "c":
            relation = self.choose.choice(["<", "<=", "==", "!=", ">", ">="])
            form = f"{{0}} {relation} {self.choose.choice(['k', '0', '1.5F', '-0.5'])}"
            return formatted((form, form.rstrip("F")), self.tree(axes, max(depth - 1, 0)))
        first = self.mask(axes, depth - 1)
        if kind == "n":
            return formatted((self.choose.choice(["~{0}", "~{0}", "!{0}"]), "~{0}"), first)
        second = self.mask(self.last_axes(axes), depth - 1)
        return formatted(self.choose.choice(LOGIC), first, second)

    def tree(self, axes, depth):
        self.scopes.add(axes)
        kind = self.choose.choice("luubbbrrrdstfngggggmmmxxx") if depth else "l"
        if kind == "l":
            return self.leaf(axes)
        if kind in "rd" and len(axes) < 4:
            return self.reduction(axes, depth, kind == "d")
        if kind == "x":
            operands, has_unsigned = self.mixed_operands(axes)
            cpp, python = formatted(
                self.choose.choice(MIXED + MIXED_SIGNED * (not has_unsigned)), *operands
            )
            return f"cast<T>({cpp})", f"T({python})"
        if kind == "t":
            cpp, python = self.tree(axes[::-1], depth - 1)
            return f"transpose({cpp})", f"({python}).T"
        if kind == "n" and len(axes) > 1:
            cpp, python = self.tree(axes[:-1], depth - 1)
            return f"({cpp})({'slice(), ' * len(axes[:-1])}newaxis)", f"({python})[..., None]"
        cpp, python = first = self.tree(axes, depth - 1)
        if kind == "s":
            cut, python_cut = self.slices(axes, WHOLE_SLICES)
            return f"({cpp})({cut})", f"({python})[{python_cut}]"
        if kind == "f":
            whole, python_whole = self.leaf(self.choose.choice(["p", "qr", axes]))
            return f"({cpp}) + T(sum({whole}))", f"({python}) + T(exact_sum({python_whole}))"
        if kind == "g":
            function, value = self.choose.choice(captures.KINDS)(self)
            return f"map({function}, {cpp})", f"T((lambda x: {value})({python}))"
        if kind == "m":
            forms = [("where({1}, {0}, k)", "np.where({1}, {0}, k)"), ("{0} * {1}",) * 2]
            mask = self.mask(self.last_axes(axes), depth - 1)
            return formatted(self.choose.choice(forms), first, mask)
        if kind == "b":
            second = self.tree(self.last_axes(axes), depth - 1)
            return formatted(self.choose.choice(BINARY), first, second)
        return formatted(self.choose.choice(UNARY), first)

    def reduction(self, axes, depth, is_dot):
        keeps = self.choose.random() < 0.5
        axis = self.choose.choice([len(axes) - keeps, self.choose.randrange(len(axes) + 1 - keeps)])
        inner = axes if keeps else axes[:axis] + "s" + axes[axis:]
        self.scopes.add(inner)
        if is_dot:
            operands, _ = self.mixed_operands(inner)
            cpp, python = formatted(("dot({0}, {1}", "exact_sum({0} * {1}"), *operands)
        else:
            cpp, python = formatted(self.choose.choice(REDUCTIONS), self.tree(inner, depth - 1))
        return (
            f"cast<T>({cpp}, axis<{axis}>{', keepdims' * keeps}))",
            f"T({python}, axis={axis}, keepdims={keeps}))",
        )

    def parameter_types(self):
        return [
            f"view<{'const ' * (name != 'out')}{stored}, {len(axes)}, {layout}>"
            for name, (axes, layout, stored) in self.arrays.items()
        ]

    def source(self, runs_alone=True):
        views = zip(self.parameter_types(), self.arrays, strict=True)
        parameters = ", ".join(f"{view} {name}" for view, name in views)
        body = "".join(f"  {cpp}\n" for cpp, _ in self.lines)
        call = f"{self.name}_body({', '.join(self.arrays)}, k);"
        alone = f"[[vkk::kernel]] void {self.name}_alone({parameters}, int k) {{ {call} }}\n"
        return (
            f"static void {self.name}_body({parameters}, int k) {{\n"
            f"  using T = {self.element};\n{body}}}\n"
            f"[[vkk::array_kernel]] void {self.name}({parameters}, int k) {{ {call} }}\n"
        ) + alone * runs_alone

    def run_in_numpy(self, arrays, k):
        def convert(values):
            if not np.all(np.abs(np.array(values, float)) < 2**24):
                raise InexactError
            return np.array(values).astype(TYPES[self.element])

        helpers = {"np": np, "T": convert, "exact_sum": exact_sum, "small": small}
        with np.errstate(over="ignore"):
            for _, python in self.lines:
                exec(python, {**helpers, "k": k, **arrays})
