"""The programs of kernels.cpp, each written once for both NumPy and PyTorch.

A program takes the library as `xp`, then the kernel's inputs, and gives the kernel's outputs.
It calls its array code through `xp.compiled`, which is where torch.compile comes in. A loop stays
in Python and only its body is compiled, since torch.compile would unroll it. The bodies
say `a[i][j]` because `a[i, j]` would be compiled again for each value of a counter.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

Array = Any
Outputs = dict[str, Array]


class NumPy:
    """NumPy's functions, and those that PyTorch spells in another way."""

    def __getattr__(self, name: str) -> Any:
        return getattr(np, name)

    def compiled(self, function: Callable[..., Any], *, dynamic: bool = False) -> Any:
        """`dynamic` says that the function's slices differ from call to call."""
        return function

    def add_at(self, target: Array, indices: Array, terms: Array) -> None:
        np.add.at(target, indices, terms)

    def cast(self, x: Array, dtype: str) -> Array:
        return x.astype(dtype)

    def variance(self, x: Array, axis: int) -> Array:
        return x.var(axis, keepdims=True)

    def softmax(self, x: Array) -> Array:
        e = np.exp(x - x.max(-1, keepdims=True))
        return e / e.sum(-1, keepdims=True)

    def convolve(self, images: Array, filters: Array) -> Array:
        windows = np.lib.stride_tricks.sliding_window_view(images, filters.shape[:2], (1, 2))
        return np.einsum("nhwcij,ijck->nhwk", windows, filters)

    def pool(self, maps: Array) -> Array:
        windows = np.lib.stride_tricks.sliding_window_view(maps, (2, 2), (1, 2))
        return windows[:, ::2, ::2].max((4, 5))


# Solvers.


def conjugate_gradients(xp: Any, a: Array, b: Array, tolerance: float) -> Outputs:
    def improve(x: Array, r: Array, p: Array, rr: Array) -> tuple[Array, ...]:
        q = a @ p
        step = rr / (p @ q)
        x, r = x + step * p, r - step * q
        following = r @ r
        return x, r, r + following / rr * p, following

    x, r, p, rr = xp.zeros_like(b), xp.copy(b), xp.copy(b), b @ b
    body = xp.compiled(improve)
    while rr > tolerance:
        x, r, p, rr = body(x, r, p, rr)
    return {"x": x}


def triangular_solve(xp: Any, a: Array, b: Array) -> Outputs:
    def substitute(i: int) -> None:
        x[i] = (b[i] - a[i][:i] @ x[:i]) / a[i][i]

    x = xp.zeros_like(b)
    repeat(xp.compiled(substitute, dynamic=True), len(b))
    return {"x": x}


def lu_factors(xp: Any, a: Array) -> Outputs:
    # torch.compile gives a wrong result if this updates the matrix in place.
    def eliminate(rest: Array) -> tuple[Array, ...]:
        factors = rest[1:, 0] / rest[0, 0]
        return factors, rest[1:, 1:] - factors[:, None] * rest[0, 1:]

    lu, rest, body = xp.copy(a), a, xp.compiled(eliminate, dynamic=True)
    for k in range(len(a) - 1):
        lu[k + 1 :, k], rest = body(rest)
        lu[k + 1, k + 1 :] = rest[0]
    return {"lu": lu}


def gram_schmidt(xp: Any, a: Array) -> Outputs:
    def orthogonalize(k: int) -> None:
        v = a[k] - (q[:k] @ a[k]) @ q[:k]
        q[k] = v / xp.sqrt(v @ v)

    q = xp.zeros_like(a)
    repeat(xp.compiled(orthogonalize, dynamic=True), len(a))
    return {"q": q}


def repeat(body: Callable[[int], None], count: int) -> None:
    for counter in range(count):
        body(counter)


# Stencils in time loops.

INNER, BEFORE, AFTER = slice(1, -1), slice(-2), slice(2, None)


def heat(xp: Any, start: Array, steps: int) -> Outputs:
    def conduct(u: Array, following: Array) -> None:
        around = u[BEFORE, INNER, INNER] + u[AFTER, INNER, INNER] + u[INNER, BEFORE, INNER]
        around = around + u[INNER, AFTER, INNER] + u[INNER, INNER, BEFORE] + u[INNER, INNER, AFTER]
        following[INNER, INNER, INNER] = 0.4 * u[INNER, INNER, INNER] + 0.1 * around

    u, other, body = xp.copy(start), xp.copy(start), xp.compiled(conduct)
    for _ in range(steps):
        body(u, other)
        body(other, u)
    return {"u": u}


def maxwell(xp: Any, start: Array, source: Array) -> Outputs:
    def advance(ez: Array, hx: Array, hy: Array, edge: Array) -> None:
        hx -= 0.5 * (ez[:, 1:] - ez[:, :-1])
        hy += 0.5 * (ez[1:] - ez[:-1])
        ez[INNER, INNER] += 0.5 * (hy[1:, INNER] - hy[:-1, INNER] - hx[INNER, 1:] + hx[INNER, :-1])
        ez[0] = edge

    ez, hx, hy = xp.copy(start), xp.zeros_like(start[:, 1:]), xp.zeros_like(start[1:])
    body = xp.compiled(advance)
    for edge in source:
        body(ez, hx, hy, edge)
    return {"ez": ez}


def weather_diffusion(xp: Any, start: Array, steps: int) -> Outputs:
    def limited(flux: Array, slope: Array) -> Array:
        return xp.where(flux * slope > 0, 0, flux)

    def diffuse(u: Array) -> None:
        middle = u[:, INNER, INNER]
        curve = 4 * middle - u[:, BEFORE, INNER] - u[:, AFTER, INNER]
        curve = curve - u[:, INNER, BEFORE] - u[:, INNER, AFTER]
        north = limited(
            curve[:, 1:, INNER] - curve[:, :-1, INNER], middle[:, 1:, INNER] - middle[:, :-1, INNER]
        )
        east = limited(
            curve[:, INNER, 1:] - curve[:, INNER, :-1], middle[:, INNER, 1:] - middle[:, INNER, :-1]
        )
        u[:, 2:-2, 2:-2] += 0.02 * (north[:, 1:] - north[:, :-1] + east[:, :, 1:] - east[:, :, :-1])

    u, body = xp.copy(start), xp.compiled(diffuse)
    for _ in range(steps):
        body(u)
    return {"u": u}


def shallow_water(xp: Any, start: Array, steps: int) -> Outputs:
    def slope(f: Array, along: int) -> Array:
        return 0.5 * (xp.roll(f, -1, along) - xp.roll(f, 1, along))

    def advance(h: Array, u: Array, v: Array) -> tuple[Array, ...]:
        u, v = u - 0.1 * slope(h, 0), v - 0.1 * slope(h, 1)
        return h - 0.1 * (slope(h * u, 0) + slope(h * v, 1)), u, v

    h, u, v, body = start, xp.zeros_like(start), xp.zeros_like(start), xp.compiled(advance)
    for _ in range(steps):
        h, u, v = body(h, u, v)
    return {"h": h}


# Statistics.


def correlation(xp: Any, samples: Array) -> Outputs:
    def correlate() -> Array:
        scores = (samples - samples.mean(0)) / xp.sqrt(xp.variance(samples, 0))
        return scores.T @ scores / len(samples)

    return {"r": xp.compiled(correlate)()}


def radial_histogram(xp: Any, points: Array, values: Array, bins: int) -> Outputs:
    def average() -> Array:
        radius = xp.sqrt((points * points).sum(1))
        which = xp.cast(radius / radius.max() * (bins - 0.5), "int32")
        return xp.bincount(which, values, bins) / xp.bincount(which, None, bins).clip(1)

    return {"means": xp.compiled(average)()}


def k_means(xp: Any, points: Array, clusters: int, steps: int) -> Outputs:
    def move(centers: Array) -> Array:
        offsets = points[:, None] - centers
        nearest = (offsets * offsets).sum(2).argmin(1)
        members = xp.cast(xp.arange(clusters)[:, None] == nearest, "float64")
        return members @ points / members.sum(1)[:, None].clip(1)

    centers, body = xp.copy(points[:clusters]), xp.compiled(move)
    for _ in range(steps):
        centers = body(centers)
    return {"centers": centers}


def sigmoid(xp: Any, x: Array) -> Array:
    return 1 / (1 + xp.exp(-x))


def logistic_regression(xp: Any, x: Array, labels: Array, steps: int) -> Outputs:
    def descend(weights: Array) -> Array:
        return weights - (sigmoid(xp, x @ weights) - labels) @ x / len(labels)

    weights, body = xp.zeros_like(x[0]), xp.compiled(descend)
    for _ in range(steps):
        weights = body(weights)
    return {"weights": weights}


# Bodies and forces.


def gravity(xp: Any, start: Array, mass: Array, steps: int) -> Outputs:
    def advance(x: Array, v: Array) -> tuple[Array, ...]:
        offsets = x - x[:, None]
        squares = (offsets * offsets).sum(2) + 0.01
        pull = mass / (squares * xp.sqrt(squares))
        v = v + 0.01 * (pull[:, :, None] * offsets).sum(1)
        return x + 0.01 * v, v

    x, v, body = start, xp.zeros_like(start), xp.compiled(advance)
    for _ in range(steps):
        x, v = body(x, v)
    return {"x": x}


def lennard_jones(xp: Any, x: Array, box: float) -> Outputs:
    def interact() -> Outputs:
        direct = x[:, None] - x
        offsets = direct - box * xp.floor(direct / box + 0.5)
        squares = (offsets * offsets).sum(2)
        inverse = xp.where((squares > 0) & (squares < 6.25), 1 / squares.clip(1e-12), 0)
        sixth = inverse * inverse * inverse
        push = 24 * inverse * sixth * (2 * sixth - 1)
        energy = 2 * (sixth * (sixth - 1)).sum()
        return {"forces": (push[:, :, None] * offsets).sum(1), "energy": energy.reshape(1)}

    return dict(xp.compiled(interact)())


def coulomb_map(xp: Any, atoms: Array, charges: Array, ticks: Array) -> Outputs:
    def add_up() -> Array:
        dx, dy, dz = ticks[:, None, None] - atoms[:, 0], ticks[:, None] - atoms[:, 1], atoms[:, 2]
        return (charges / xp.sqrt(dx * dx + dy * dy + dz * dz)).sum(2)

    return {"potential": xp.compiled(add_up)()}


def springs(xp: Any, start: Array, first: Array, second: Array, steps: int) -> Outputs:
    def advance(x: Array, v: Array) -> None:
        offsets = x[second] - x[first]
        lengths = xp.sqrt((offsets * offsets).sum(1))[:, None]
        pull = 0.05 * (1 - 1 / lengths) * offsets
        xp.add_at(v, first, pull)
        xp.add_at(v, second, -pull)
        x += 0.05 * v

    x, v, body = xp.copy(start), xp.zeros_like(start), xp.compiled(advance)
    for _ in range(steps):
        body(x, v)
    return {"x": x}


# Networks.


def perceptron(xp: Any, x: Array, w1: Array, b1: Array, w2: Array, b2: Array, w3: Array) -> Outputs:
    def classify() -> Array:
        first = (x @ w1 + b1).clip(0)
        second = (first @ w2 + b2).clip(0)
        return xp.softmax(second @ w3)

    return {"y": xp.compiled(classify)()}


def convolution_net(xp: Any, images: Array, w1: Array, w2: Array, w3: Array) -> Outputs:
    def classify() -> Array:
        features = images
        for filters in w1, w2:
            features = xp.pool(xp.convolve(features, filters).clip(0))
        return features.reshape(len(images), -1) @ w3

    return {"y": xp.compiled(classify)()}


def self_attention(xp: Any, x: Array, wq: Array, wk: Array, wv: Array, wo: Array) -> Outputs:
    def attend() -> Array:
        normed = (x - x.mean(1)[:, None]) / xp.sqrt(xp.variance(x, 1) + 1e-5)
        q, k, v = normed @ wq, normed @ wk, normed @ wv
        heads = xp.softmax(q @ k.swapaxes(1, 2) / wq.shape[2] ** 0.5) @ v
        return x + heads.swapaxes(0, 1).reshape(len(x), -1) @ wo

    return {"y": xp.compiled(attend)()}


def lstm(xp: Any, inputs: Array, wx: Array, wh: Array) -> Outputs:
    def advance(x: Array, h: Array, cell: Array) -> tuple[Array, ...]:
        gates, n = x @ wx + h @ wh, len(wh)
        keep, admit, fresh, show = (gates[:, k * n : (k + 1) * n] for k in range(4))
        cell = sigmoid(xp, keep) * cell + sigmoid(xp, admit) * xp.tanh(fresh)
        return sigmoid(xp, show) * xp.tanh(cell), cell

    h = xp.zeros_like(inputs[0, :, :1] * wh[:, 0])
    cell, body = xp.zeros_like(h), xp.compiled(advance)
    for x in inputs:
        h, cell = body(x, h, cell)
    return {"h": h}
