"""Random compositions of the array functions, as pairs of C++ and NumPy."""

MOST_AXES = 4
LEAVES = [
    *[(name, name, 2) for name in ("a", "b", "dense")],
    ("c", "c", 3),
    ("v", "v", 1),
    ("(a - b)", "(a - b)", 2),
    ("arange(n)", "arange(n)", 1),
    ("eye<int>(n, 3, k)", "eye(n, 3, k, int)", 2),
]
SLICES = [
    ("slice(1, none)", "1:"),
    ("slice(n)", ":n"),
    ("slice(k, none, -2)", "k::-2"),
    ("slice(none, none, 3)", "::3"),
    ("slice(-1, none)", "-1:"),
]


def steps(random, rank):
    """Each is C++ and NumPy, with `@` for the operand and `$` for another, and the new rank."""
    i, j = random.permutation(max(rank, 2))[:2].tolist() if rank > 1 else (0, 0)
    order = ", ".join(map(str, random.permutation(rank)))
    cpp_slice, python_slice = SLICES[random.integers(len(SLICES))]
    mode = random.choice(["edge", "wrap", "reflect"])
    widths = f"[(n % 3, 1) if each == {i} else (0, 0) for each in range({rank})]"
    found = [
        (f"@({'slice(), ' * i}{cpp_slice})", f"@[{':, ' * i}{python_slice}]", rank),
        (f"@({'slice(), ' * i}newaxis)", f"@[{':, ' * i}None]", rank + 1),
        (f"transpose<{order}>(@)", f"transpose(@, [{order}])", rank),
        (f"flip(@, axis<{i}>)", f"flip(@, {i})", rank),
        (f"roll(@, k, axis<{i}>)", f"roll(@, k, {i})", rank),
        (f"pad(@, n % 3, 1, 5, axis<{i}>)", f"pad(@, {widths}, constant_values=5)", rank),
        (f"pad(@, n % 3, 1, pad_mode::{mode}, axis<{i}>)", f"pad(@, {widths}, '{mode}')", rank),
        (f"sliding_window(@, 1 + n % 2, axis<{i}>)", f"windows(@, 1 + n % 2, {i})", rank + 1),
        (f"concatenate(@, -@, axis<{i}>)", f"concatenate([@, -@], {i})", rank),
        (f"take(@, arange(-1, n % 2), axis<{i}>)", f"take(@, arange(-1, n % 2), {i})", rank),
        ("reshape(@, -1)", "@.reshape(-1)", 1),
        ("reshape(@, -1, 2 - n % 2)", "@.reshape(-1, 2 - n % 2)", 2),
        ("triu(@, k)", "triu(@, k)", max(rank, 2)),
        (f"(@ - sum(@, axis<{i}>, keepdims))", f"(@ - @.sum({i}, keepdims=True))", rank),
        ("(@ + $)", "(@ + $)", rank),
        ("eval(@)", "@", rank),
    ]
    if rank > 1:
        found += [
            (f"diagonal(@, k, axis<{i}, {j}>)", f"diagonal(@, k, {i}, {j})", rank - 1),
            (f"sum(@, axis<{i}>)", f"@.sum({i})", rank - 1),
            (f"max(@, axis<{i}, {j}>, keepdims)", f"@.max(({i}, {j}), keepdims=True)", rank),
        ]
    return [step for step in found if step[2] <= MOST_AXES]


def compose(random, length):
    cpp, python, rank = LEAVES[random.integers(len(LEAVES))]
    for _ in range(length):
        choices = steps(random, rank)
        outer_cpp, outer_python, rank = choices[random.integers(len(choices))]
        other_cpp, other_python, other_rank = LEAVES[random.integers(len(LEAVES))]
        rank = max(rank, other_rank) if "$" in outer_cpp else rank
        cpp = outer_cpp.replace("$", other_cpp).replace("@", cpp)
        python = outer_python.replace("$", other_python).replace("@", python)
    return cpp, python
