import os
import shutil
import subprocess
import sys
from configparser import ConfigParser
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import arffkit

ROOT = Path(__file__).parents[1]


def test_importing_the_package_loads_nothing_else():
    program = "import sys, arffkit; print(*(name for name in sys.modules if name.startswith(('arffkit', 'numpy'))))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["arffkit"]


def test_every_public_name_loads():
    assert [getattr(arffkit, name).__name__ for name in arffkit.__all__] == arffkit.__all__


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_refuses_an_old_python_before_it_makes_a_venv(tmp_path):
    for name in ("Makefile", "setup.cfg"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 6)")
    words, environment = ["make", "demo", f"PYTHON={sys.executable}"], os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(words, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode and "needs Python 3.11 or later, and this is 3.9" in done.stderr
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(
    ("system", "machine", "held"), [("darwin", "x86_64", True), ("darwin", "arm64", False), ("linux", "x86_64", False)]
)
def test_numba_is_held_back_only_on_an_intel_mac(system, machine, held):
    setup = ConfigParser()
    setup.read(ROOT / "setup.cfg")
    needs = map(Requirement, setup["options"]["install_requires"].strip().splitlines())
    host = {"sys_platform": system, "platform_machine": machine}
    limits = [
        need.specifier for need in needs if need.name == "numba" and (not need.marker or need.marker.evaluate(host))
    ]
    assert all("0.62.1" in limit for limit in limits)
    assert any("0.63" not in limit for limit in limits) == held
