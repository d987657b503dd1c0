import numpy as np
from harness import BACKEND, expect, programs

x, steps = np.float32([1, 2, 3]), np.arange(3)
terms = np.ones(30_000, np.float32)
terms[0] = 2**24
for level in "-O0", "-O2":
    for program in programs(level, needs_host=BACKEND == "vulkan" and level == "-O2"):
        out = program.run("temporaries", 1, x=x, out=np.zeros((5, 3), np.float32)).out
        chosen = np.where(x > 1, -(2 + steps), abs(steps - 9))
        expect(out, [(1 + steps) * x, chosen, (3 + steps) * x, [7, 7, 7], x + 3])

        # Only the rest of the first block is lost.
        out = program.run("long_sums", 1, x=terms, m=terms.reshape(-1, 3), out=x[:2]).out
        np.testing.assert_allclose(out, terms.sum(dtype=float), atol=4100, rtol=0)
