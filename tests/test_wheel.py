"""What users install: a wheel, which must work with no checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def files_in(folder):
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {path for path in paths if "__pycache__" not in path.parts and not path.name.startswith(".")}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder into which pip has installed a wheel, built with no network from a copy of the source."""
    pytest.importorskip("setuptools", minversion="70.1", reason="an older setuptools cannot build a wheel by itself")
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    shutil.copytree(ROOT / "arffkit", source / "arffkit", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("LICENSE", "MANIFEST.in", "README.md", "pyproject.toml", "setup.cfg"):
        shutil.copy(ROOT / name, source)
    options = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-compile", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, source], check=True)
    shutil.rmtree(source)
    return target


def test_the_wheel_holds_every_module_data_file_template_and_script(installed):
    assert files_in(installed / "arffkit") == files_in(ROOT / "arffkit")


def test_the_main_job_runs_from_the_wheel(installed, tmp_path):
    def run(*words):
        environment = os.environ | {"PYTHONPATH": str(installed)}
        return subprocess.check_output(words, cwd=tmp_path, env=environment, text=True)

    assert Path(run(sys.executable, "-c", "import arffkit; print(arffkit.__file__)")).parents[1] == installed
    command = shutil.which("arffkit", path=installed / "bin")
    run(command, "split")
    report = run(command, "eval", "--classifier", "svm", "--test", "wine_test.arff")
    assert "55               94.8276 %" in report
