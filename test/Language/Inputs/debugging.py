from harness import DeviceProgram, expect, ints, programs, zeros

for built in programs("--check=bounds"):
    arrays = {"a": zeros(5), "grid": zeros(3, 4)}
    for kind, extent in enumerate([5, 4, 3, 6, 7, 2]):
        got = built.run("stray", 2, 2, kind=kind, index=extent - 1, **arrays)
        expect(got.a.sum() + got.grid.sum(), 1)
        index = -1 if kind == 2 else extent
        built.fault(
            rf"index {index}\b.* {extent}\b", "stray", 2, 2, kind=kind, index=index, **arrays
        )

    expect(built.run("report", 3, values=ints([1, 42, 3])).printed, "value 1 is  5.25, 0x2a\n")
    # On the host, assert is the C library's.
    if isinstance(built, DeviceProgram):
        message = r"(?s)(?=.*debugging\.cpp:\d+)(?=.*assertion failed: value >= 0)"
        built.fault(message, "report", 3, values=ints([1, 2, -3]))
