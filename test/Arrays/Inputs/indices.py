"""Launches the kernels of indices.cpp: indices.py BUNDLE"""

import numpy as np
from launching import launch
from numpy.testing import assert_array_equal as expect

x, m = np.int32([1, 2]), np.int32([[3, 4, 5], [6, 7, 8]])
expect(launch("column", at=-3, x=x, m=m).m, [[1, 4, 5], [2, 7, 8]])
for at in 3, -4:
    launch("column", 1, "out of bounds at indices.cpp:11", at=at, x=x, m=m)

expect(launch("rows", to=0, x=x, m=m, **{"from": 1}).m, [(m[1] + 1) * 2, m[1]])
for to, start, length in (2, 0, 2), (-1, 0, 2), (0, 2, 2), (0, 0, 1):
    launch(
        "rows", 1, "out of bounds at indices.cpp:14", to=to, x=x[:length], m=m, **{"from": start}
    )

expect(launch("clipped", reach=2**32, x=x).x, [9, 9])

expect(launch("guarded", at=5, m=m).m, [[7, 7, 7], m[1]])
launch("guarded", 1, "out of bounds at indices.cpp:22", at=-1, m=m)
