import sys

import numpy as np
import vkk

outer = np.dtype([("number", "u1"), ("inner", [("flags", "?", 2)])])
raw = np.uint8([[10, 2, 255], [20, 0, 128]])
many = raw.view(outer)[:, 0]
flags = np.uint8([255, 2]).view(bool)
expected = many["number"] + many["inner"]["flags"].sum(1) + flags
expected += many[0]["number"] + many[0]["inner"]["flags"]

device = vkk.Device()
out = device.zeros(2, np.int32)
arguments = {"one": many[0], "many": device.upload(many), "flags": device.upload(flags), "out": out}
vkk.Bundle(sys.argv[1]).kernel("count").launch(device, 2, arguments)
assert out.download().tolist() == expected.tolist() == [24, 33], out.download()
assert raw.tolist() == [[10, 2, 255], [20, 0, 128]]
