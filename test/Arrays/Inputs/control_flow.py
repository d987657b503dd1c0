"""NumPy's answers for control-flow.cpp."""

import itertools

import numpy as np
from array_harness import Kernels

k = Kernels.from_command_line()
numbers = np.random.default_rng(16)


def integers(*shape, low=0, high=10):
    return numbers.integers(low, high, shape, np.int32)


def changed(function, **arguments):
    """Checks the kernel of the function's name against what the function does to its arrays."""
    copies = {name: np.copy(v) if np.ndim(v) else v for name, v in arguments.items()}
    function(**copies)
    expected = {name: value for name, value in copies.items() if np.ndim(value)}
    k.check(function.__name__, expected, **arguments, rtol=1e-6)


def time_steps(a, b, steps):
    for t in range(steps):
        b[1:-1] = (a[:-2] + a[2:] + t) % 1000
        a[1:-1] = b[1:-1]


def forward_substitution(l, b, x):  # noqa: E741
    x[:] = np.linalg.solve(l, b)


def cholesky(a):
    a[:] = np.linalg.cholesky(a) + np.triu(a, 1)


def halving(a, rounds):
    n = len(a)
    while n > 1:
        upper = a[(n + 1) // 2 : n].copy()
        a[: n // 2] += 2 * upper[::-1] - upper
        n = (n + 1) // 2
        rounds += 1


def branches(a, mode, limit):
    if mode == 0:
        return
    shift = a.sum() if mode == 2 else 1
    a *= -1 if mode == 1 else 2
    if limit > 0.5 and a.max() > 3:
        a += shift
    elif a[0] % 2 == 0:
        a[::2] = shift


def collatz(a, rounds):
    while (a != 1).any():
        a[:] = np.where(a == 1, 1, np.where(a % 2 == 0, a // 2, 3 * a + 1))
        rounds += 1


def nested_exits(a, history, limit, stop):
    for step in range(limit):
        if step % 3 == 1:
            continue
        for inner in range(1, 6):
            a += step + inner - 1
            if a[0] > stop:
                return
            if a.sum() % 4 == 0:
                break
        history[step] = inner
        if a.min() > 100:
            break
    a *= -1


def carried(a, steps):
    seed = 1
    for t in range(steps):
        a += 0.5 * 1.5**t + t + (seed >> 60)
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
    a += 0.5 * 1.5**steps


def swapped(a, out, steps):
    now, following = a, np.empty_like(a)
    for _ in range(steps):
        following[:] = now[::-1] + now.max() % 7
        now, following = following, now
    out[:] = now


def pivoted(m):
    for row in m:
        best = m[m[:, 0].argmax()]
        kept = best.copy()
        best -= row
        row += np.trunc(kept / 2).astype(m.dtype)


def scalar_loops(a, out):
    a += 1
    for i in range(1, len(a)):
        a[i] = (a[i] + a[i - 1]) % 50
    counts = np.bincount(a[1:] % 4, minlength=4)
    out[:] = a * np.append(a >= 40, True).argmax() + counts[1]
    out += counts[out.sum() % 4]


def layers(first, second, x):
    for w in first, second, first:
        x[:] = x * w + 1


def padded_tree(a, out):
    tree = np.pad(a, (0, 2 ** max(len(a) - 1, 0).bit_length() - len(a)))
    while len(tree) > 1:
        tree = 3 * tree[::2] - tree[1::2]
    out[:] = tree


def eliminate(m):
    for j in range(len(m) - 1):
        rest = slice(j + 1, None)
        m[rest, rest] = (m[rest, rest] + np.outer(m[rest, j], m[j, rest])) % 97
        m[:, j] += m[:, -1]
        m[1:, :2] = m[:-1, j // 2 : j // 2 + 2].copy()


def guarded(a, n):
    a += 1
    for i in range(n):
        a[i : i + 2] += a[:2].copy()


def zeros(n):
    return np.zeros(n, np.int32)


for n in 0, 1, 2, 13, 1031:
    for steps in 0, 1, 6:
        changed(time_steps, a=integers(n), b=integers(n), steps=steps)
        changed(carried, a=integers(n).astype(np.float32), steps=steps)
        if n:
            changed(swapped, a=integers(n), out=zeros(n), steps=steps)
    changed(padded_tree, a=integers(n), out=zeros(1))
    changed(halving, a=integers(n), rounds=zeros(1))
    changed(collatz, a=integers(n, low=1, high=30), rounds=zeros(1))
    changed(scalar_loops, a=integers(n), out=zeros(n))
    changed(layers, first=integers(n), second=integers(n), x=integers(n))
for n in 0, 1, 17:
    square = numbers.random((n, n)) + n * np.eye(n)
    changed(forward_substitution, l=np.tril(square), b=numbers.random(n), x=np.zeros(n))
    changed(cholesky, a=square @ square.T)
    changed(eliminate, m=integers(n, n))
    changed(pivoted, m=integers(n, 5, high=100))
for mode, limit, _ in itertools.product(range(4), [0.0, 1.0], range(3)):
    changed(branches, a=integers(7), mode=mode, limit=limit)
for limit, stop, _ in itertools.product([0, 4, 100_000], [30, 1000], range(3)):
    changed(nested_exits, a=integers(7), history=zeros(16), limit=limit, stop=stop)
k.refuses("nested_exits", "out of bounds", a=zeros(7), history=zeros(2), limit=9, stop=1000)

changed(guarded, a=integers(5), n=4)
# On the host a failed assertion is the C library's, and aborts.
if not k.is_host:
    k.refuses("guarded", r"sum\(a\) < 100", a=integers(200), n=1)
k.refuses("guarded", "do not broadcast", a=integers(5), n=7)
