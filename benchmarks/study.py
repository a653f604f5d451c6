"""The study of docs/study.md at its full size, beside one Weka process that works on all cores."""

from collections.abc import Iterator

from benchmarks.experiments import compare_beside_weka
from benchmarks.inputs import Shape, files
from benchmarks.learners import public_files
from benchmarks.timing import Row

FILTERS = ("supervised.Resample -B 1", "AttributeSelection")
CLASSIFIERS = (
    "J48",
    "NaiveBayes",
    "Logistic",
    "IBk -K 3",
    "OneR",
    "PART",
    "RandomForest",
    "AdaBoostM1",
    "LogitBoost",
    "Bagging -W J48",
)


def rows() -> Iterator[Row]:
    paths = public_files("credit.g.arff", "diabetes.arff", "ionosphere.arff") or [files(Shape(1_000, test_rows=10))[0]]
    work = f"study: balance, select, 10 classifiers, 10 x 10 folds, {', '.join(path.stem for path in paths)}"
    yield compare_beside_weka(work, paths, CLASSIFIERS, FILTERS, rare_class=True)
