"""Each learner on large data, as a whole command beside Weka and as a fit beside scikit-learn."""

import os
from collections.abc import Iterator
from pathlib import Path

from benchmarks.contenders import SPECS, beside_scikit, beside_weka, beside_wekas_fit
from benchmarks.inputs import Shape, files
from benchmarks.timing import Row

#: Work, learner, data, and the targets for the command and for the fit.
CASES = (
    ("J48, 100,000 rows", "J48", Shape(100_000), 6, 2),
    ("RandomForest, 100,000 rows", "RandomForest", Shape(100_000), 7, 7),
    ("The same, 2% missing", "RandomForest", Shape(100_000, missing=0.02), None, 2.5),
    ("RBF SVM, 10,000 rows", "RBF SVM", Shape(10_000), 4, 4),
    ("100 boosted stumps, 100,000 rows", "AdaBoostM1", Shape(100_000, classes=2), 4, 4),
)


def rows() -> Iterator[Row]:
    for work, learner, shape, command_target, fit_target in CASES:
        yield (command := beside_weka(work, SPECS[learner], *files(shape), command_target))
        yield (fit := beside_scikit(work, learner, shape, fit_target, predicts=learner == "RBF SVM"))
        if command_target is None:
            yield beside_wekas_fit(fit, command, 4)
    for path in public_files("letter.arff"):
        yield beside_weka("J48, 10 folds of letter", "J48", path, None, 3)


def public_files(*names: str) -> list[Path]:
    """Those of these UCI files that are in the folder named by ARFFKIT_UCI. The project does not carry them."""
    paths = (Path(os.environ.get("ARFFKIT_UCI", "."), name).resolve() for name in names)
    return [path for path in paths if path.exists()]
