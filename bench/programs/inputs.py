"""Seeded inputs for the programs of kernels.cpp: small odd ones to test, and large ones to time."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Inputs = dict[str, Any]


@dataclass
class Recipe:
    """`make` takes a generator of random numbers, and then one of the two lists of sizes."""

    make: Callable[..., Inputs]
    small: tuple[int, ...]
    large: tuple[int, ...]

    def inputs(self, *, small: bool) -> Inputs:
        return self.make(np.random.default_rng(0), *(self.small if small else self.large))


def positive_definite(random: Any, n: int) -> Any:
    noise = random.normal(size=(n, n))
    return (noise + noise.T) / np.sqrt(2 * n) + 2.5 * np.eye(n)


def floats(random: Any, *shape: int) -> Any:
    return random.standard_normal(shape, np.float32)


def weights(random: Any, terms: int, *shape: int) -> Any:
    """They keep the size of the values in a layer that adds up so many terms."""
    return floats(random, *shape) / terms**0.5


def matrix(random: Any, n: int) -> Inputs:
    return {"a": positive_definite(random, n)}


def equations(random: Any, n: int) -> Inputs:
    return matrix(random, n) | {"b": random.normal(size=n)}


def equations_and_tolerance(random: Any, n: int) -> Inputs:
    return equations(random, n) | {"tolerance": 1e-22}


def vectors(random: Any, count: int, length: int) -> Inputs:
    return {"a": random.normal(size=(count, length))}


def field(random: Any, steps: int, *shape: int) -> Inputs:
    return {"start": random.uniform(1, 1.1, shape), "steps": steps}


def driven_field(random: Any, steps: int, *shape: int) -> Inputs:
    return {"start": random.normal(size=shape), "source": np.sin(0.3 * np.arange(steps))}


def samples(random: Any, count: int, variables: int) -> Inputs:
    return {"samples": random.normal(3, 2, (count, variables))}


def valued_points(random: Any, count: int, bins: int) -> Inputs:
    return {"points": random.normal(size=(count, 2)), "values": random.random(count), "bins": bins}


def clustered_points(random: Any, steps: int, count: int, axes: int, clusters: int) -> Inputs:
    return {"points": random.normal(size=(count, axes)), "clusters": clusters, "steps": steps}


def labelled_points(random: Any, steps: int, count: int, axes: int) -> Inputs:
    x = random.normal(size=(count, axes))
    return {"x": x, "labels": 1.0 * (x[:, 0] > random.normal(size=count)), "steps": steps}


def stars(random: Any, steps: int, n: int) -> Inputs:
    return {"start": random.normal(size=(n, 3)), "mass": random.random(n) / n, "steps": steps}


def crystal(random: Any, side: int) -> Inputs:
    sites = 1.1 * np.indices((side, side, side)).reshape(3, -1).T
    return {"x": np.ascontiguousarray(random.normal(sites, 0.03)), "box": 1.1 * side}


def molecule(random: Any, atoms: int, side: int) -> Inputs:
    return {
        "atoms": random.uniform(0.1, 10, (atoms, 3)).astype(np.float32),
        "charges": floats(random, atoms),
        "ticks": np.linspace(0, 10, side, dtype=np.float32),
    }


def linked_bodies(random: Any, steps: int, bodies: int, links: int) -> Inputs:
    first = random.integers(bodies, size=links, dtype=np.int32)
    second = (first + random.integers(1, bodies, links, np.int32)) % bodies
    return {
        "start": 10 * floats(random, bodies, 3),
        "first": first,
        "second": second,
        "steps": steps,
    }


def dense_layers(random: Any, batch: int, width: int, hidden: int, classes: int) -> Inputs:
    return {
        "x": floats(random, batch, width),
        "w1": weights(random, width, width, hidden),
        "b1": floats(random, hidden),
        "w2": weights(random, hidden, hidden, hidden),
        "b2": floats(random, hidden),
        "w3": weights(random, hidden, hidden, classes),
    }


def convolution_layers(random: Any, batch: int, side: int, first: int, second: int) -> Inputs:
    features = (((side - 4) // 2 - 2) // 2) ** 2 * second
    return {
        "images": floats(random, batch, side, side, 3),
        "w1": weights(random, 75, 5, 5, 3, first),
        "w2": weights(random, 9 * first, 3, 3, first, second),
        "w3": weights(random, features, features, 10),
    }


def attention_layer(random: Any, tokens: int, heads: int, depth: int) -> Inputs:
    width = heads * depth
    inputs = {name: weights(random, width, heads, width, depth) for name in ("wq", "wk", "wv")}
    return inputs | {"x": floats(random, tokens, width), "wo": weights(random, width, width, width)}


def recurrent_layer(random: Any, steps: int, batch: int, width: int, hidden: int) -> Inputs:
    return {
        "inputs": floats(random, steps, batch, width),
        "wx": weights(random, width, width, 4 * hidden),
        "wh": weights(random, hidden, hidden, 4 * hidden),
    }


RECIPES = {
    "conjugate_gradients": Recipe(equations_and_tolerance, (67,), (6000,)),
    "triangular_solve": Recipe(equations, (37,), (2000,)),
    "lu_factors": Recipe(matrix, (23,), (2000,)),
    "gram_schmidt": Recipe(vectors, (13, 41), (500, 20000)),
    "heat": Recipe(field, (3, 7, 11, 13), (25, 256, 256, 256)),
    "maxwell": Recipe(driven_field, (5, 19, 37), (50, 4000, 4000)),
    "weather_diffusion": Recipe(field, (3, 3, 13, 17), (20, 80, 512, 512)),
    "shallow_water": Recipe(field, (5, 19, 37), (50, 4000, 4000)),
    "correlation": Recipe(samples, (101, 13), (10000, 1500)),
    "radial_histogram": Recipe(valued_points, (3001, 17), (20_000_000, 1000)),
    "k_means": Recipe(clustered_points, (3, 211, 3, 5), (10, 500_000, 16, 32)),
    "logistic_regression": Recipe(labelled_points, (5, 131, 7), (50, 100_000, 300)),
    "gravity": Recipe(stars, (3, 37), (10, 5000)),
    "lennard_jones": Recipe(crystal, (5,), (18,)),
    "coulomb_map": Recipe(molecule, (53, 11), (4000, 400)),
    "springs": Recipe(linked_bodies, (3, 31, 101), (10, 500_000, 3_000_000)),
    "perceptron": Recipe(dense_layers, (7, 19, 37, 5), (1024, 784, 4096, 1000)),
    "convolution_net": Recipe(convolution_layers, (3, 17, 5, 7), (256, 64, 32, 64)),
    "self_attention": Recipe(attention_layer, (19, 3, 7), (2048, 12, 64)),
    "lstm": Recipe(recurrent_layer, (5, 3, 7, 11), (100, 128, 512, 1024)),
}


def allowed_error(expected: Any) -> float:
    """Rounding errors add up over a program, so the bound is relative to its largest result."""
    return (1e-9 if expected.dtype == np.float64 else 1e-4) * float(np.abs(expected).max())
