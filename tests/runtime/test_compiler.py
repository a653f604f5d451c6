"""The compile cache, in a copy of the package that can be edited."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import arffkit
from arffkit.runtime.threads import core_count

PROGRAM = "import logging; logging.basicConfig(level='INFO'); from arffkit.outer import outer; print(outer())"
IMPORTS = "from arffkit.runtime.compiler import jitable, kernel\n"


@pytest.fixture
def package(tmp_path):
    copy = shutil.copytree(
        Path(arffkit.__file__).parent, tmp_path / "arffkit", ignore=shutil.ignore_patterns("__pycache__")
    )
    (copy / "inner.py").write_text(f"{IMPORTS}@jitable\ndef inner():\n    return 1\n")
    (copy / "outer.py").write_text(
        f"{IMPORTS}from arffkit.inner import inner\n@kernel\ndef outer():\n    return inner()\n"
    )
    return copy


def start(package, program=PROGRAM, **variables):
    environment = {**os.environ, "NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(package.parent / "cache"), **variables}
    words, pipe = [sys.executable, "-B", "-c", program], subprocess.PIPE
    return subprocess.Popen(words, cwd=package.parent, env=environment, stdout=pipe, stderr=pipe, text=True)


def outcome(process):
    printed, said = process.communicate()
    return printed.strip(), "Compiling" in said


def test_an_edit_in_another_file_is_noticed(package):
    assert [outcome(start(package)) for _ in range(2)] == [("1", True), ("1", False)]
    (package / "inner.py").write_text(f"{IMPORTS}@jitable\ndef inner():\n    return 2\n")
    assert outcome(start(package)) == ("2", True)


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache only on Linux")
def test_two_processes_on_an_install_that_cannot_hold_the_cache(package):
    (package / "__pycache__").touch()  # unlike permissions, a file in the way stops root too
    assert [outcome(process)[0] for process in [start(package), start(package)]] == ["1", "1"]
    assert outcome(start(package)) == ("1", False)
    assert outcome(start(package, XDG_CACHE_HOME=str(package / "inner.py"))) == ("1", True)


MEANWHILE = """
import gc, pathlib, sys
from functools import partial
from arffkit.later import later
from arffkit.outer import outer
from arffkit.runtime.meanwhile import compiling_meanwhile
sys.executable = {executable!r}
sys.path.append(pathlib.Path("lib"))
with compiling_meanwhile([partial(later, 2.5)]):
    outer()
print(later(2.5), "loaded" if later.stats.cache_hits else "compiled", gc.isenabled())
"""


@pytest.mark.skipif(core_count() < 2, reason="there is no core to spare")
@pytest.mark.parametrize(("executable", "how"), [(sys.executable, "loaded"), ("/absent/python", "compiled")])
def test_a_second_process_compiles_the_later_kernels_if_it_can(package, executable, how):
    (package / "later.py").write_text(f"{IMPORTS}@kernel\ndef later(x):\n    return 2 * x\n")
    assert outcome(start(package, MEANWHILE.format(executable=executable)))[0] == f"5.0 {how} True"
