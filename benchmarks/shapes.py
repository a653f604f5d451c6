"""Shapes of data that the learners were not tuned on, beside scikit-learn."""

from collections.abc import Iterator

from benchmarks.contenders import SPECS, beside_scikit, beside_weka
from benchmarks.inputs import Shape, files
from benchmarks.timing import Row

TREES = ("J48", "RandomForest")
GAPS = Shape(10_000, missing=0.3, test_rows=2_000)
CASES = (
    ("200 x 10,000", Shape(200, 10_000, test_rows=200), (*TREES, "RBF SVM")),
    (
        "sparse text, 5,000 x 20,000",
        Shape(5_000, 20_000, test_rows=5_000, kind="text"),
        (*TREES, "AdaBoostM1", "RBF SVM", "Linear SVM"),
    ),
    ("sparse text, 50,000 x 2,000", Shape(50_000, 2_000, test_rows=5_000, kind="text"), TREES),
    ("sparse nominal, 5,000 x 20,000", Shape(5_000, 20_000, test_rows=5_000, kind="words"), TREES),
    ("0 or 1, 20,000 x 500", Shape(20_000, 500, 2, test_rows=5_000, kind="flags"), (*TREES, "AdaBoostM1")),
    ("3,000 labels, 20,000 rows", Shape(20_000, kind="labels"), TREES),
    ("100 classes, 10,000 rows", Shape(10_000, classes=100, test_rows=5_000), (*TREES, "RBF SVM")),
    ("30% missing, 10,000 rows", GAPS, TREES),
    ("weighted, 20,000 rows", Shape(20_000, kind="weighted", test_rows=5_000), (*TREES, "RBF SVM")),
    ("2,000 levels deep", Shape(80_000, 1, 2, kind="deep"), ("J48",)),
    ("10,000 rows", Shape(10_000), ("Linear SVM",)),
)


def rows() -> Iterator[Row]:
    for work, shape, learners in CASES:
        for learner in learners:
            yield beside_scikit(f"{learner}, {work}", learner, shape, 2, predicts=True)
            if shape == GAPS:  # scikit-learn does far less with such rows
                yield beside_weka(f"{learner}, {work}", SPECS[learner], *files(shape), 2)
