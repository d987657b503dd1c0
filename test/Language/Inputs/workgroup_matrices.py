import numpy as np
from harness import HostProgram, expect, programs, zeros

# Small integers multiply and add exactly.
a, b = np.random.default_rng(1).integers(-9, 10, (2, 64, 32)).astype(np.float16)
expected = 2 * (np.float32(a) @ np.float32(b).T) + 1
c = zeros(64, 64, dtype=np.float32)

for program in programs():
    expect(program.run("either", 128, 128, a=a, b=b, faulty=-1, c=c).c, expected)
    if isinstance(program, HostProgram):
        expect(program.run("always", 128, 128, a=a, b=b, c=c).c, expected)
    else:
        program.fault("faulty", "either", 128, 128, a=a, b=b, faulty=70, c=c)
