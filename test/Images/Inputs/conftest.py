import os
import shlex
from pathlib import Path

import pytest
import vkk


def compiled(name):
    flags = shlex.split(os.environ.get("TEST_FLAGS", ""))
    return vkk.compile(Path(__file__).with_name(name), flags=flags)


@pytest.fixture(scope="session")
def kernels():
    return compiled("kernels.cpp")


@pytest.fixture(scope="session")
def opencl():
    return compiled("kernels.cl")


@pytest.fixture(scope="session")
def ranges():
    return compiled("ranges.cpp")


@pytest.fixture(scope="session")
def cuda():
    return compiled("kernels.cu")
