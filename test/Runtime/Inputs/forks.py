"""Forks with a device open, then exits with a launch pending. The bundle is argv[1]."""

import multiprocessing
import os
import signal
import sys

import numpy as np
import vkk


def step(device, y):
    vkk.Bundle(sys.argv[1]).kernel("step").launch(device, 1, {"digit": 1, "y": y})
    return int(y.download()[0])


def on_own_device():
    device = vkk.Device()
    return step(device, device.zeros(1, np.uint32))


def outcome(action, *arguments):
    try:
        return action(*arguments)
    except vkk.Error as error:
        return str(error)


def in_pool(method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply_async(outcome, [on_own_device]).get(120)


if __name__ == "__main__":
    assert in_pool("fork") == 1
    device = vkk.Device()
    y = device.zeros(1, np.uint32)
    assert step(device, y) == 1
    assert "cannot be used after a fork" in in_pool("fork")
    assert in_pool("spawn") == 1

    if (child := os.fork()) == 0:
        signal.alarm(60)
        assert "cannot be used after a fork" in outcome(step, device, y)
        sys.exit(0)
    assert os.waitpid(child, 0)[1] == 0
    assert step(device, y) == 4
    vkk.Bundle(sys.argv[1]).kernel("say").launch(device, 1, {"number": 7})
