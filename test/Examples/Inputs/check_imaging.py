"""Compares the imaging example with NumPy: check_imaging.py BUNDLE BACKEND PICTURE."""

import itertools
import subprocess
import sys

import imaging
import numpy as np
import vkk
from png import read_png

folder, backend, picture = sys.argv[1:]
device, bundle = vkk.Device("cpu", backend), vkk.Bundle(folder)
vkk.set_default_device(device)
volume, field = imaging.phantom((19, 15, 9))
assert np.isfortran(volume)


def bilateral(width, value_sigma):
    centre = volume.astype(float)
    padded = np.pad(centre, width // 2, mode="edge")
    windows = np.lib.stride_tricks.sliding_window_view(padded, (width,) * 3)
    distances = ((np.indices((width,) * 3) - width // 2) ** 2).sum(0)
    differences = (windows - centre[..., None, None, None]) ** 2
    weights = np.exp(-distances / (2 * (width / 3) ** 2) - differences / (2 * value_sigma**2))
    return (weights * windows).sum((3, 4, 5)) / weights.sum((3, 4, 5))


def noise(bits, *words):
    for word in words:
        bits = (bits ^ word) * 0x9E3779B1 % 2**32
        bits = (bits ^ bits >> 15) * 0x85EBCA6B % 2**32
        bits ^= bits >> 13
    return (bits >> 8) / 2**24 - 0.5


def streamline(number, point, most, settings):
    """Gives the points, and why they end."""
    points, headings = [], []
    while len(points) < most:
        if (point < 0).any() or (point >= np.array(field.shape[:3]) - 1).any():
            return points, "outside"
        low = point.astype(int)
        heading = sum(
            np.prod(1 - abs(low + corner - point)) * field[tuple(low + corner)].astype(float)
            for corner in itertools.product((0, 1), repeat=3)
        )
        if np.linalg.norm(heading) <= settings.least_strength:
            return points, "faded"
        headings.append(heading / np.linalg.norm(heading))
        if len(headings) > 4 and headings[-1] @ headings[-5] < settings.least_cosine:
            return points, "turned"
        draws = [noise(settings.seed, number, 3 * len(points) + axis) for axis in range(3)]
        points.append(point)
        point = point + settings.step * (headings[-1] + settings.jitter * np.array(draws))
    return points, "full"


for width in (3, 7):
    smoothed = imaging.denoise(bundle, volume, width, 0.12)
    np.testing.assert_allclose(smoothed, bilateral(width, 0.12), atol=1e-5)

starts = (np.random.default_rng(2).uniform(0, 1, (71, 3)) * volume.shape).astype(np.float32)
settings = imaging.Tracking(seed=4_000_000_000, least_cosine=0.8)
endings = set()
for number, line in enumerate(imaging.track(bundle, field, starts, 21, settings)):
    expected, ending = streamline(number, starts[number].astype(float), 21, settings)
    np.testing.assert_allclose(line, np.reshape(expected, (-1, 3)), atol=1e-3)
    endings.add(ending)
assert endings == {"outside", "faded", "turned", "full"}, endings

options = ["--device=cpu", f"--backend={backend}", "--width=3", f"--picture={picture}"]
command = [sys.executable, imaging.__file__, *options, "--shape", "19", "15", "9"]
assert "100%" in subprocess.run(command, check=True, stderr=subprocess.PIPE, text=True).stderr
before, after, _ = np.split(read_png(picture)[..., 0].T / 255, 3)
np.testing.assert_allclose(before, volume[:, :, 4].clip(0, 1), atol=0.003)
np.testing.assert_allclose(after, bilateral(3, 0.12)[:, :, 4].clip(0, 1), atol=0.003)

# The same filter through `Kernel.launch`, which takes device arrays as they are.
kernel = bundle.kernel("bilateral")
smoothed = device.zeros(volume.shape, np.float32, "F")
arguments = {"width": 3, "space_sigma": 1, "value_sigma": 0.12, "smoothed": smoothed}
kernel.launch(device, volume.shape, {**arguments, "volume": device.upload(volume, "F")})
np.testing.assert_allclose(smoothed.download(), bilateral(3, 0.12), atol=1e-5)
for mistake, raised, words in [
    (lambda: bundle.kernel("absent"), vkk.Error, "absent"),
    (lambda: kernel.launch(device, 1, {"volume": volume}), TypeError, "upload"),
    (lambda: kernel.launch(device, 1, {"width": 2**64 + 3}), OverflowError, "width"),
    (lambda: kernel.launch(device, 2**64 + 1, {}), ValueError, "sizes"),
    (lambda: device.upload(volume.astype(">f4")), TypeError, ">f4"),
]:
    with np.testing.assert_raises_regex(raised, words):
        mistake()
