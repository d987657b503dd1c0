"""Compares the device's picture with the host's, which come from the same random numbers."""

import sys

from png import read_png

device, host = map(read_png, sys.argv[1:])
assert device.shape == host.shape == (37, 74, 3)
# A last-bit difference in a sine may send a rare path another way.
assert (abs(device - host) <= 1).mean() > 0.99

red, green, blue = device[20, 37]
assert red > 2 * green and red > 2 * blue, "the ball in the middle is red"
red, green, blue = device[0, 0]
assert blue > green > red > 150, "the sky is light blue"
