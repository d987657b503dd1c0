"""`vkk.compile` and `vkk.load`."""

import os
import subprocess
import sys

import numpy as np
import pytest
import vkk

STORE = """#include <vkk/kernel.h>
[[vkk::kernel]] void store(int* out) { *out = VALUE; }
"""


def stored(bundle):
    bundle.store[1, 1](out := np.zeros(1, np.int32))
    return out[0]


@pytest.mark.parametrize(
    ("language", "suffix", "text"),
    [
        ("c++", ".cpp", STORE),
        ("cuda", ".cu", "__global__ void store(int* out) { *out = VALUE + threadIdx.x; }"),
        ("hip", ".hip", "__global__ void store(int* out) { *out = VALUE + blockIdx.x; }"),
        ("opencl", ".cl", "kernel void store(global int* out) { *out = VALUE; }"),
    ],
)
def test_every_language(tmp_path, language, suffix, text):
    assert stored(vkk.compile(text, language=language, defines={"VALUE": 7})) == 7
    (file := tmp_path / f"a 'name'{suffix}").write_text("\ufeff" + text.replace("\n", "\r\n"))
    assert stored(vkk.compile(str(file), flags="-O0 '-DVALUE=2 + 3'")) == 5


def test_several_sources(tmp_path):
    (library := tmp_path / "library.c").write_text("int restricted(int new) { return 3 * new; }")
    text = 'extern "C" int restricted(int);\n' + STORE
    assert stored(vkk.compile([text, library], defines={"VALUE": "restricted(4)"})) == 12


def test_cache_follows_content(tmp_path, monkeypatch):
    monkeypatch.setenv("VKK_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    header, text = tmp_path / "value.h", '#include "value.h"\n' + STORE

    def entries():
        return len(list((tmp_path / "cache/bundles").iterdir()))

    for value, count in (1, 1), (1, 1), (2, 2), (1, 2):
        header.write_text(f"#define VALUE {value}\n")
        os.utime(header, (0, 0))
        assert (stored(vkk.compile(text)), entries()) == (value, count)


def test_messages():
    with pytest.raises(
        vkk.CompileError, match=r"<source>:2:\d+: error: .* identifier 'VALUE'"
    ) as e:
        vkk.compile(STORE)
    assert isinstance(e.value, vkk.Error)
    with pytest.warns(vkk.CompileWarning, match="changes value from 1.5 to 1"):
        assert stored(vkk.compile(STORE, defines={"VALUE": 1.5})) == 1
    with pytest.raises(vkk.CompileError, match=r"absent\.cpp"):
        vkk.compile("absent.cpp")
    with pytest.raises(ValueError, match="not 'rust'"):
        vkk.compile(STORE, language="rust")
    with pytest.raises(ValueError, match="line break"):
        vkk.compile(STORE, defines={"VALUE": "1\n2"})


def test_load_needs_no_compiler(tmp_path):
    (tmp_path / "store.cpp").write_text(STORE)
    flags = ["-DVALUE=9", *vkk.default_device().target_flags]
    subprocess.run(["vkkc", "store.cpp", *flags, "-o", "a.vkk"], cwd=tmp_path, check=True)
    script = """import sys, numpy, vkk
def forbid(event, _):
    assert event not in ("subprocess.Popen", "os.exec", "os.posix_spawn"), event
sys.addaudithook(forbid)
vkk.load("a.vkk").store[1](out := numpy.zeros(1, "i4"))
print(out)"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path) == b"[9]\n"
    with pytest.raises(vkk.Error, match="absent") as raised:
        vkk.load(tmp_path / "absent")
    assert raised.value.code == "bad_bundle"
