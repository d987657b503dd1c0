import numpy as np
from harness import expect, programs, zeros


def check_ids(program):
    size, local = (5, 4, 3, 1), (2, 3, 2, 1)
    out = program.run("ids", size[:3], local[:3], out=zeros(3, 4, 5, 25)).out
    for z, y, x in np.ndindex(3, 4, 5):
        axes = zip((x, y, z, 0), size, local, strict=True)
        words = [word for i, n, w in axes for word in (i, n, i % w, w, i // w, -(-n // w))]
        expect(out[z, y, x], [*words, x % 2 + 2 * (y % 3) + 6 * (z % 2)])


def check_window(program):
    values = np.float32(np.arange(24) ** 2)
    for kernel, width, group, negate in (
        ("specialized_window", 3, 8, 0),
        ("specialized_window", 7, 12, 1),
        ("dynamic_window", 16, 6, 0),
    ):
        given = {"width": width, "group": group, "scale": 0.5, "negate": negate, "staged": group}
        got = program.run(kernel, 24, group, **given, values=values).values
        total = sum(np.roll(values.reshape(-1, group), -1 - k, axis=1) for k in range(width))
        expect(got, total.ravel() * (-0.5 if negate else 0.5))
    program.fault("", "dynamic_window", 24, 6, **(given | {"width": 17}), values=values)


for built in programs():
    check_ids(built)
    check_window(built)
    expect(
        built.run("locals", 1, at=2, out=zeros(4, 2, 3)).out.reshape(4, 6),
        [[0, 0, 0, 0, 0, 5], [7] * 6, [7, 7, 1, 7, 7, 7], [6, 8, 10, 0, 2, 4]],
    )
    expect(
        built.run("identity", 8, 4, out=zeros(8, 4)).out,
        np.add.outer([3, 2, 1, 0, 7, 6, 5, 4], [0, 100, 200, 300]),
    )
