"""Times what the Python module adds: a launch, the import, and the answer to Ctrl-C."""

import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

import numpy as np
import vkk

ROUNDS, LAUNCHES = 21, 200
SOURCE = """#include <vkk/kernel.h>
[[vkk::kernel]] void saxpy(float a, vkk::view<const float> x, vkk::view<float> y) {
  y[vkk::global_id()] += a * x[vkk::global_id()];
}
[[vkk::kernel]] void spin(int rounds, vkk::view<unsigned> state) {
  unsigned bits = state[0];
  for (int i = 0; i < rounds; ++i)
    bits = (bits ^ bits >> 7) * 0x9E3779B1u + 1;
  state[0] = bits;
}"""
TIME_IMPORT = """import time, numpy
start = time.perf_counter()
import vkk
print(time.perf_counter() - start)"""


def host_seconds(*launches: Callable[[], object]) -> list[float]:
    """They take turns, and the device catches up between rounds, so that no launch waits for it."""
    rounds: list[list[float]] = [[] for _ in launches]
    for _ in range(ROUNDS):
        for launch, times in zip(launches, rounds, strict=True):
            start = time.perf_counter()
            for _ in range(LAUNCHES):
                launch()
            times.append((time.perf_counter() - start) / LAUNCHES)
            vkk.default_device().wait()
    return [statistics.median(times) for times in rounds]


def import_seconds() -> float:
    """With its bytecode cached, as pip leaves it."""
    command = [sys.executable, "-c", TIME_IMPORT]
    with tempfile.TemporaryDirectory() as cache:
        environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        outputs = [subprocess.check_output(command, env=environment) for _ in range(ROUNDS)]
    return statistics.median(map(float, outputs))


def interruption_seconds(kernels: vkk.Bundle, delay: float) -> float:
    state = vkk.zeros(1, np.uint32)
    kernels.spin[1](1, state).wait()
    for _ in range(16):
        last = kernels.spin[1](2**24, state)
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signalled = time.perf_counter() + delay
    signal.setitimer(signal.ITIMER_REAL, delay)
    try:
        last.wait()
    except KeyboardInterrupt:
        seconds = time.perf_counter() - signalled
        last.wait()
        return seconds
    sys.exit("python_overhead: the kernels ended before the signal")


def main() -> None:
    kernels = vkk.compile(SOURCE)
    x, y = vkk.ones(64, np.float32), vkk.zeros(64, np.float32)
    by_position, by_name = host_seconds(
        lambda: kernels.saxpy[64](2.0, x, y), lambda: kernels.saxpy[64](a=2.0, x=x, y=y)
    )
    if y.tolist() != [4 * ROUNDS * LAUNCHES] * 64:
        sys.exit("python_overhead: the launches gave a wrong result")
    interruption = max(interruption_seconds(kernels, 0.01 * step) for step in range(1, 8))
    print(f"Python, on {vkk.default_device().name}")
    print(f"  a launch by position: {by_position * 1e6:.1f} us")
    print(f"  a launch by name:     {by_name * 1e6:.1f} us")
    print(f"  import after NumPy:   {import_seconds() * 1e3:.0f} ms")
    print(f"  Ctrl-C, at most:      {interruption * 1e3:.0f} ms")


if __name__ == "__main__":
    main()
