"""Devices, queues, graphs, tuning, jobs, faults and printing."""

import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
import vkk


def test_listing(kernels):
    device = vkk.default_device()
    listed = [each for each in vkk.devices() if each.name == device.name]
    assert listed[0].backend == device.info.backend
    assert listed[0].limits.max_invocations >= 128
    with pytest.raises(vkk.Error, match="no device matches 'no such thing'"):
        vkk.devices("no such thing")
    assert [kernel.name for kernel in kernels][:2] == ["saxpy", "twice"]
    assert "saxpy" in kernels and "saxpy" in dir(kernels)
    signature = "saxpy(float32 a, view<const float32> x, view<float32> y)"
    assert repr(kernels.saxpy) == f"<vkk.Kernel {signature}>"
    assert (kernels.negate.is_array_kernel, kernels.saxpy.missing_on(device)) == (True, "")


def test_other_devices(kernels):
    first, second = vkk.default_device(), vkk.Device()
    x = vkk.asarray(np.float32([1, 2]), device=second)
    kernels.saxpy[2](2, np.float32([1, 1]), x)
    assert (x.device, x.tolist()) == (second, [3, 4])
    moved = vkk.asarray(x, device=first)
    assert (moved.device, moved.tolist()) == (first, [3, 4])
    with pytest.raises(vkk.ArgumentError, match="another device"):
        kernels.saxpy[2](2, x, moved)
    with pytest.raises(vkk.ArgumentError, match="two devices"):
        x + moved
    vkk.set_default_device(second)
    assert vkk.zeros(1).device is second
    vkk.set_default_device(first)


def test_queues_and_events(kernels):
    device = vkk.default_device()
    x = vkk.empty(2, np.float32, device=device.copy_queue())
    y = vkk.zeros(2, np.float32, device=device.queue(1))
    uploaded = x.upload(np.float32([1, 2]))
    before = device.queue(2).mark()
    first = kernels.saxpy.configure(2, queue=device.queue(2), after=[uploaded], timed=True)(3, x, y)
    device.queue(3).wait_for(first)
    second = kernels.saxpy[2](1, x.on(device.queue(3)), y)
    second.wait()
    assert first.ready() and second.ready()
    assert first.seconds() >= 0 and first.seconds_since(before) >= 0
    assert y.tolist() == [4, 8]
    with pytest.raises(vkk.ArgumentError, match="timed"):
        second.seconds()


def test_pinned_arrays(kernels):
    y = vkk.zeros(4, np.float32, pinned=True)
    y.host()[:] = [1, 2, 3, 4]
    kernels.saxpy[2](10, np.float32([1, 1]), y[2:])
    assert y[::-1].host().tolist() == [14, 13, 2, 1]
    assert np.shares_memory(np.asarray(y, copy=False), np.from_dlpack(y))
    kept = y.host()
    del y
    vkk.default_device().wait()
    vkk.full(4, 7, np.float32, pinned=True).host()
    assert kept.tolist() == [1, 2, 13, 14]
    with pytest.raises(vkk.ArgumentError, match="only a pinned array"):
        vkk.zeros(1).host()


def test_graphs(kernels, counted):
    x, y = vkk.ones(2, np.float32), vkk.zeros(2, np.float32)
    graph = vkk.Graph()
    step = graph.add(kernels.saxpy[2].bind(1, x, y))
    graph.add(kernels.saxpy[1].bind(a=1, x=y[1:], y=y))
    assert counted("replays", lambda: [graph.replay() for _ in range(3)]) == 2
    assert y.tolist() == [9, 3]
    graph.set(step, a=0.5, x=vkk.full(2, 4, np.float32))
    graph.replay().wait()
    assert y.tolist() == [16, 5]
    with pytest.raises(vkk.ArgumentError, match=r"'x' .* would be copied"):
        graph.set(step, x=np.ones(2, np.float32))


def test_autotune(kernels):
    y = vkk.zeros(4096, np.float32)
    calls = [kernels.add_often[4096, size].bind(2, y) for size in (2**20, 64, 2**21)]
    assert vkk.autotune(calls) == (1, False)
    assert vkk.autotune(calls) == (1, True)
    assert vkk.autotune(calls, problem="other") == (1, False)
    y.fill(2)
    calls[1]()
    assert (np.asarray(y) == 2).all()


def test_jobs(kernels):
    x, y = np.float32([1, 2]), np.zeros(2, np.float32)
    job = vkk.Job(kernels.saxpy).value("a", 2).input("x", x)
    with pytest.raises(vkk.ArgumentError, match=r"'y' .* is missing"):
        job.run(2)
    job.output("y", y).run(2)
    x[:] = 100
    job.run(2)
    assert y.tolist() == [4, 8]
    job.input("x", x).value("a", 1).run(2)
    assert y.tolist() == [104, 108]
    job.input("x", np.ones(3, "f4")).output("y", longer := np.zeros(3, "f4")).run(3)
    assert (y.tolist(), longer.tolist()) == ([104, 108], [1, 1, 1])


def test_printing(kernels, capsys):
    print("before")
    kernels.say[1](7)
    print("after")
    assert capsys.readouterr().out == "before\ncafé 7\nafter\n"


def test_faults(kernels):
    with pytest.raises(vkk.Fault, match="number != global_id") as raised:
        kernels.insist[5](3)
    assert (raised.value.kernel, raised.value.invocation) == ("insist", (3, 0, 0))
    assert not isinstance(raised.value, IndexError | ZeroDivisionError)
    checked = vkk.compile(
        """#include <vkk/kernel.h>
        [[vkk::kernel]] void divide(vkk::view<int> a, int at) { a[0] /= a[at]; }
        [[vkk::array_kernel]] void clear(vkk::view<int> a, int at) { a[at] = 0; }""",
        flags=["--check=bounds,divide"],
    )
    values = np.int32([6, 0])
    with pytest.raises(IndexError, match="<source>:2") as raised:
        checked.divide[1](values, 5)
    assert isinstance(raised.value, vkk.Error)
    assert raised.value.details == {"index": 5, "extent": 2}
    with pytest.raises(ZeroDivisionError) as raised:
        checked.divide[1](values, 1)
    assert isinstance(raised.value, vkk.Error)
    with pytest.raises(IndexError) as raised:
        checked.clear(values, 2)
    assert isinstance(raised.value, vkk.Error)
    assert values.tolist() == [6, 0]


def test_other_threads_run_during_a_wait(kernels):
    """With so long an interval, only a call that lets go of the GIL gives the other its turn."""
    state = vkk.zeros(1, np.uint32)
    kernels.spin[1](1, state).wait()
    event, go, seen = kernels.spin[1](2**24, state), threading.Event(), []
    other = threading.Thread(target=lambda: (go.wait(), seen.append("other")))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    go.set()
    event.wait()
    seen.append("waiter")
    sys.setswitchinterval(interval)
    other.join()
    assert seen == ["other", "waiter"]


def test_a_signal_ends_a_wait(kernels):
    def interrupt(*_):
        raise KeyboardInterrupt

    state, expected = vkk.zeros(1, np.uint32), vkk.zeros(1, np.uint32)
    for _ in range(4):
        kernels.spin[1](2**24, expected).wait()
    last = [kernels.spin[1](2**24, state) for _ in range(4)][-1]
    previous = signal.signal(signal.SIGALRM, interrupt)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        state.download()
    signal.signal(signal.SIGALRM, previous)
    assert not last.ready()
    assert state.tolist() == expected.tolist()


def test_ctrl_c_ends_a_program_whose_kernel_goes_on(kernels):
    script = f"""import vkk
kernels = vkk.compile({str(Path(__file__).with_name("kernels.cpp"))!r})
state = vkk.zeros(1, "u4")
kernels.spin[1](1, state).wait()
last = kernels.spin[2**20](2**31 - 1, state)
print("launched", flush=True)
last.wait()"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as program:
        try:
            assert program.stdout.readline() == b"launched\n"
            program.send_signal(signal.SIGINT)
            assert program.wait(120) == -signal.SIGINT
        finally:
            program.kill()
        assert b"KeyboardInterrupt" in program.stderr.read()
