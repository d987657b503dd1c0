import numpy as np
from array_harness import Kernels

kernels = Kernels.from_command_line()
a, steps = np.int32([3, 5, 8, 13, 21]), np.arange(4)
rows = [2 * steps[::-1], a[-steps], 3 * steps[::-1], [10, 15, 0, 7], a[:4] + 3]
kernels.check("locals", {"out": np.int32(rows)}, a=a)

m = np.arange(6, dtype=np.int32).reshape(2, 3)
kernels.check("reshaped", {"m": 2 * (m + 1)}, m=m, width=3)
kernels.refuses("reshaped", "a contiguous one is needed", m=m, width=2)

kernels.check("rotate", {"a": a}, a=a, shift=5)
kernels.refuses("rotate", "already overwritten", a=a, shift=1)
if kernels.is_host:
    kernels.check("spread", {"a": a[[0, 0, 1, 1, 2]]}, a=a)
else:
    kernels.refuses("spread", "already overwritten", a=a)
