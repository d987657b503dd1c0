import re
from pathlib import Path

from harness import is_one_error, launch, refuses, run

for words, text in [
    ("", "expected a bundle"),
    ("BUNDLE", "expected a kernel's name"),
    ("BUNDLE f32 x", "expected NAME=VALUE, not 'x'"),
    ("BUNDLE f32 x=[1] x=[2]", "'x' is given twice"),
    ("BUNDLE f32 x=[1] --global 1,2,3,4", "--global takes X[,Y[,Z]]"),
    ("BUNDLE f32 x=[1] --global 1 --local two", "--local takes X[,Y[,Z]]"),
    ("BUNDLE f32 x=[1] --save x", "expected NAME=FILE.npy"),
    ("BUNDLE f32 x=[1] --backend metal", "metal"),
    ("BUNDLE f32 x=[1] --fast", "--fast"),
]:
    is_one_error(run(words, 2), text)
assert "Exit status" in run("--help").stdout

is_one_error(run("absent f32", 1), "cannot open the bundle absent: No such file")
is_one_error(run("BUNDLE f32 x=[1]", 1), "needs a range: give --global")
refuses("f33", "the bundle has no kernel 'f33'; it has ")
refuses("f32 y=[1]", "kernel 'f32' has no argument 'y'; it takes (x)")
refuses("copy from=[1]", "argument 'to' of kernel 'copy' is missing")
refuses("invert really=1 flags=[] --print really", "'really' is not an array argument")
refuses("f32 x=[1] --device abacus", "no device matches 'abacus'")
refuses("f32 x=[1] --backend opencl", "it needs a module built with --target=opencl")

words = "BUNDLE f32 x=[1] --global 1"
is_one_error(run(words, 1, VK_DRIVER_FILES="absent.json"), "no Vulkan driver is installed")
is_one_error(run(words, 1, VKK_VULKAN_LIBRARY="absent.so"), "the Vulkan loader cannot be opened")
is_one_error(
    run(words, 1, VK_LAYER_PATH="absent", VKK_VALIDATE="1"), "VK_LAYER_KHRONOS_validation is not"
)
without_loaders = {"VKK_VULKAN_LIBRARY": "absent.so", "VKK_OPENCL_LIBRARY": "absent.so"}
is_one_error(run("--list-devices", 1, **without_loaders), "the OpenCL loader cannot be opened")

devices = run("--list-devices").stdout
assert re.search(r"^0: .*\(vulkan, ", devices) and re.search(r"^\d: .*\(opencl, ", devices, re.M)
assert "shaderFloat64" in devices
gpus = run("--list-devices --device gpu", 0 if " gpu)" in devices else 1)
assert "cpu)" not in gpus.stdout

description = run("BUNDLE --describe", **without_loaders).stdout
assert re.search(
    r"^  m +view, rank 2, column_major +float32 +4 +read_write +set 0, binding 0$",
    description,
    re.M,
)
assert re.search(r"^  shift +value +Point +8 +- +push \d+$", description, re.M)
assert "shaderFloat64" in run("BUNDLE f64 --describe").stdout
assert "shaderFloat64" not in run("BUNDLE f32 --describe").stdout

result = launch("copy --print to from=[1] --print from to=[2] --time")
assert re.fullmatch(r"to = \[1\]\nfrom = \[1\]\ntime = [\d.e+-]+ ms\n", result.stdout), result

result = launch("positive --global 3 x=[1,0,3] --print x --save x=x.npy", 3)
is_one_error(result, "kernel 'positive' faulted in invocation (1, 0, 0)")
assert re.search(r"kernels\.cpp:\d+: ", result.stderr), result
assert result.stdout == "x = [2, 0, 4]\n" and not Path("x.npy").exists(), result
