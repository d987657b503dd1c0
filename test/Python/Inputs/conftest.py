import os
from pathlib import Path

import pytest
import vkk


@pytest.fixture(scope="session", autouse=True)
def cache(tmp_path_factory):
    os.environ["VKK_CACHE_DIR"] = str(folder := tmp_path_factory.mktemp("cache"))
    return folder


@pytest.fixture(scope="session")
def kernels():
    return vkk.compile(Path(__file__).with_name("kernels.cpp"))


@pytest.fixture
def counted():
    """Gives how much one of the default device's statistics grows during a call."""

    def growth(name, action):
        device = vkk.default_device()
        before = getattr(device.statistics(), name)
        action()
        return getattr(device.statistics(), name) - before

    return growth
