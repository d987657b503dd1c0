import numpy as np
from harness import DeviceProgram, expect, ints, programs

a = ints([5, 6, 7, 8])
ahead, behind = ints([3, 1, 3, 3]), ints([1, 2, 3, 2])
for program in programs():
    is_device = isinstance(program, DeviceProgram)
    for kernel in "by_reference", "by_operand", "in_local":
        expect(program.run(kernel, 1, a=a, at=ahead).a, a[ahead] + 100, kernel)
        if is_device:
            program.fault("already overwritten", kernel, 1, a=a, at=behind)
        else:
            expect(program.run(kernel, 1, a=a, at=behind).a, a[behind] + 100, kernel)

    m = ints(np.arange(12).reshape(3, 4))
    expect(program.run("other_rows", 1, m=m, at=behind).m, [m[0], (m[0] + m[2])[behind], m[2]])

    expect(program.run("two_arguments", 1, table=a, at=behind, out=0 * a).out, a[behind])
    if is_device:
        expect(program.run("two_arguments", 1, table=a, at=ahead, out="@table").table, a[ahead])
        program.fault("already overwritten", "two_arguments", 1, table=a, at=behind, out="@table")
