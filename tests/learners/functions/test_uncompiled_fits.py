"""A command solves a tiny SVM without scikit-learn, and must get the machine that a user's program gets with it."""

import subprocess
import sys

import pytest

import arffkit

PROGRAM = "from arffkit.cli.main import main; main()"


@pytest.mark.parametrize(
    ("spec", "spares_import"),
    [
        ("svm", True),
        ("LibSVM", True),
        ('svm -K 1 -R 1 -C 5 -W "1 2 3"', True),
        ("svm -K 0 -H", True),
        ("LibSVM -K 0", False),  # On unscaled data it needs many steps.
        ("LibSVM -G 10", False),  # Its rows lie too far from the origin.
        ("svm -S 1", False),
        ("svm -B", False),
    ],
)
def test_a_command_gets_the_same_machine(spec, spares_import, tmp_path):
    wine, _ = arffkit.split()
    arffkit.write_arff(wine, tmp_path / "wine.arff")
    words = [sys.executable, "-X", "importtime", "-c", PROGRAM, "train", "-c", spec, "-t", "wine.arff", "--output", "m"]
    imported = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    assert ("sklearn" not in imported) == ("scipy" not in imported) == spares_import
    assert "numba" not in imported

    commands, programs = arffkit.load_model(tmp_path / "m"), arffkit.train(spec, wine)
    assert commands.support_rows().tolist() == programs.support_rows().tolist()
    assert commands.class_scores(wine) == pytest.approx(programs.class_scores(wine), abs=1e-12)
    assert not commands.warnings


@pytest.mark.parametrize(("spec", "spares_import"), [("svm", True), ("svm -C 100", True), ("svm -C 100 -K 0", False)])
def test_a_cross_validation_gets_the_same_figures(spec, spares_import, tmp_path):
    wine, _ = arffkit.split()
    arffkit.write_arff(wine, tmp_path / "wine.arff")
    words = [sys.executable, "-X", "importtime", "-c", PROGRAM, "eval", "-c", spec, "-t", "wine.arff"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert ("sklearn" not in done.stderr) == spares_import
    figures = str(arffkit.evaluate(spec, wine)).partition("=== Summary ===")[2]
    assert "Confusion Matrix" in figures and figures in done.stdout
