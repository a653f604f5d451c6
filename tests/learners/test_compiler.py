"""The compile cache, in a copy of the package that can be edited."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import arffkit

PROGRAM = "import logging; logging.basicConfig(level='INFO'); from arffkit.outer import outer; print(outer())"
IMPORTS = "from arffkit.runtime.compiler import lean, lean_kernel\n"


@pytest.fixture
def package(tmp_path):
    copy = shutil.copytree(
        Path(arffkit.__file__).parent, tmp_path / "arffkit", ignore=shutil.ignore_patterns("__pycache__")
    )
    (copy / "inner.py").write_text(f"{IMPORTS}@lean\ndef inner():\n    return 1\n")
    (copy / "outer.py").write_text(
        f"{IMPORTS}from arffkit.inner import inner\n@lean_kernel\ndef outer():\n    return inner()\n"
    )
    return copy


def start(package, **variables):
    environment = {**os.environ, "NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(package.parent / "cache"), **variables}
    words, pipe = [sys.executable, "-B", "-c", PROGRAM], subprocess.PIPE
    return subprocess.Popen(words, cwd=package.parent, env=environment, stdout=pipe, stderr=pipe, text=True)


def outcome(process):
    printed, said = process.communicate()
    return printed.strip(), "Compiling" in said


def test_an_edit_in_another_file_is_noticed(package):
    assert [outcome(start(package)) for _ in range(2)] == [("1", True), ("1", False)]
    (package / "inner.py").write_text(f"{IMPORTS}@lean\ndef inner():\n    return 2\n")
    assert outcome(start(package)) == ("2", True)


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache only on Linux")
def test_two_processes_on_an_install_that_cannot_hold_the_cache(package):
    (package / "__pycache__").touch()  # unlike permissions, a file in the way stops root too
    assert [outcome(process)[0] for process in [start(package), start(package)]] == ["1", "1"]
    assert outcome(start(package)) == ("1", False)
    assert outcome(start(package, XDG_CACHE_HOME=str(package / "inner.py"))) == ("1", True)
