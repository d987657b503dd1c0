"""Runs each kernel of a source on random numbers, and checks that the device agrees with the host.

The kernels take the parameters of test/Library/Inputs/results.h. The host has another compiler
back end and another standard library, so its answers are independent.
"""

import numpy as np
from harness import expect, ints, programs, zeros

COUNT = 64
# A kernel that cooperates must declare this size, as host mode cannot read the attribute.
WORKGROUP = 16
inputs = ints(np.random.default_rng(7).integers(-1000, 1000, (COUNT, 64)))
arguments = {"inputs": inputs, "exact": zeros(COUNT, 256), "close": zeros(COUNT, 128, dtype="f")}

built = programs(needs_host=True)
host = next(built)
answers = {kernel: host.run(kernel, COUNT, WORKGROUP, **arguments) for kernel in host.kernels}
assert answers, "the source has no kernels"
for kernel, answer in answers.items():
    assert np.ptp(answer.exact, axis=0).any() or np.ptp(answer.close, axis=0).any(), kernel
    assert np.isfinite(answer.close).all(), kernel

for device in built:
    assert sorted(device.kernels) == sorted(answers)
    for kernel, answer in answers.items():
        got = device.run(kernel, COUNT, **arguments)
        expect(got.exact, answer.exact, kernel)
        # Division, square roots and transcendental functions may differ in their last bits.
        np.testing.assert_allclose(got.close, answer.close, rtol=2e-5, atol=2e-5, err_msg=kernel)
