"""Denoises a volume and tracks streamlines, then saves a picture: before, after, and the lines.

pip install .
python examples/imaging/imaging.py --device gpu --width 7
"""

import argparse
import struct
import sys
import zlib
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import vkk
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def tiles(label: str, total: int, size: int) -> Iterator[tuple[int, int]]:
    """Gives the start and length of each tile, and draws a progress bar."""
    for start in range(0, total, size):
        end = min(start + size, total)
        yield start, end - start
        bar = "#" * (30 * end // total)
        print(f"\r{label:<10}[{bar:<30}] {100 * end // total:3}%", end="", file=sys.stderr)
    print(file=sys.stderr)


def denoise(kernels: vkk.Bundle, volume: Floats, width: int, value_sigma: float) -> Floats:
    # These stay on the device from one launch to the next.
    noisy = vkk.asarray(volume, order="F")
    smoothed = vkk.empty(volume.shape, np.float32, "F")
    # Short launches keep a desktop responsive, and stay under a driver's time limit.
    for first, slices in tiles("denoising", volume.shape[2], 4):
        tile = kernels.bilateral.configure((*volume.shape[:2], slices), offset=(0, 0, first))
        tile(width, width / 3, value_sigma, noisy, smoothed).wait()
    return np.asarray(smoothed)


@dataclass
class Tracking:
    seed: int = 1
    step: float = 0.5
    jitter: float = 0.3
    least_strength: float = 0.1
    least_cosine: float = 0.7


def track(
    kernels: vkk.Bundle, field: Floats, starts: Floats, most_points: int, settings: Tracking
) -> list[Floats]:
    points = np.zeros((len(starts), most_points, 3), np.float32)
    lengths = np.zeros(len(starts), np.int32)
    # NumPy's arrays are copied in, and the two that the kernel writes come back.
    kernels.track[len(starts)](field, starts, points=points, lengths=lengths, **asdict(settings))
    return [line[:length] for line, length in zip(points, lengths, strict=True)]


def phantom(shape: tuple[int, ...]) -> tuple[Floats, Floats]:
    """A noisy ball with a denser core, and a field that swirls inside it."""
    x, y, z = np.meshgrid(*(np.linspace(-1, 1, extent) for extent in shape), indexing="ij")
    ball = x**2 + y**2 + z**2 < 0.8
    core = (x - 0.2) ** 2 + 2 * y**2 + z**2 < 0.15
    volume = 0.15 + 0.35 * ball + 0.35 * core + np.random.default_rng(0).normal(0, 0.06, shape)
    field = np.stack([0.15 * x - y, x + 0.15 * y, 0.1 * z], axis=-1) * ball[..., np.newaxis]
    return np.asfortranarray(volume, np.float32), np.asfortranarray(field, np.float32)


def save_png(path: Path, grey: Floats) -> None:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return (
            struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
        )

    height, width = grey.shape
    # Each row starts with its filter, 0.
    rows = np.pad(np.rint(255 * grey.clip(0, 1)).astype(np.uint8), ((0, 0), (1, 0)))
    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(rows.tobytes()))
        + chunk(b"IEND", b"")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--device", help="cpu, gpu, an index or part of a name")
    parser.add_argument("--backend", choices=["vulkan", "opencl"])
    parser.add_argument("--width", type=int, default=5, choices=range(1, 16, 2))
    parser.add_argument("--shape", type=int, nargs=3, default=[161, 129, 33])
    parser.add_argument("--picture", type=Path, default=Path("imaging.png"))
    options = parser.parse_args()
    if min(options.shape) < 2:
        parser.error("--shape needs at least 2 voxels on each axis")

    volume, field = phantom(options.shape)
    middle = volume.shape[2] // 2
    starts = np.random.default_rng(1).uniform(0.3, 0.7, (40, 3)) * volume.shape
    try:
        vkk.set_default_device(vkk.Device(options.device, options.backend))
        kernels = vkk.compile(Path(__file__).with_name("kernels.cpp"))
        smoothed = denoise(kernels, volume, options.width, value_sigma=0.12)
        lines = track(kernels, field, starts.astype(np.float32), 400, Tracking())
    except vkk.Error as error:
        sys.exit(f"imaging: {error}")

    drawn = smoothed[:, :, middle] / 2
    for line in lines:
        drawn[line[:, 0].astype(int), line[:, 1].astype(int)] = 1
    save_png(options.picture, np.vstack([volume[:, :, middle], smoothed[:, :, middle], drawn]).T)
    print(f"wrote {options.picture}, computed on {vkk.default_device().name}")


if __name__ == "__main__":
    main()
