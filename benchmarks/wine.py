"""Whole commands on Wine, where start-up is nearly all the time, and the compiling that a large first job waits for."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.contenders import beside_weka, weka_command
from benchmarks.inputs import SPARSE_WITH_GAPS, Shape, files
from benchmarks.timing import ARFFKIT, WORK, Row, Timing, time_command
from tests.weka import WEKA

TRAIN, TEST = "wine_train.arff", "wine_test.arff"

#: For each scheme with kernels, how many times Weka's time it may take: with an empty cache, and with a full one.
TIMES_WEKAS = {
    "ZeroR": (1.25, 1.25),
    "DecisionStump": (1.25, 1.25),
    "J48": (1.25, 1.25),
    "IBk": (1.25, 1.25),
    "NaiveBayes": (1.25, 1.25),
    "OneR": (1.25, 1.25),
    "AdaBoostM1": (2, 2),
    "FilteredClassifier": (1.25, 1.25),
    "NaiveBayesMultinomial": (1.25, 1.25),
    "RandomForest": (1, 1),
    "svm": (1.25, 1.25),
}
#: Schemes whose first run only has to end within 5 s. Each is timed beside Weka, unless Weka needs a package for it.
WITHIN_SECONDS = (
    "AttributeSelectedClassifier",
    "AttributeSelectedClassifier -E PrincipalComponents",
    "AttributeSelectedClassifier -E ReliefFAttributeEval",
    "Bagging",
    "BayesNet",
    "ClassificationViaRegression",
    'CostSensitiveClassifier -cost-matrix "[0 1 1; 5 0 1; 5 1 0]" -W J48',
    'CVParameterSelection -P "M 2 10 3" -W J48',
    "FilteredClassifier -W Id3",
    "FilteredClassifier -W Prism",
    "JRip",
    "KStar",
    "LibLINEAR -Z",
    "Logistic",
    "LogitBoost",
    "MultilayerPerceptron",
    "PART",
    "REPTree",
    "SMO",
    "SMO -K RBFKernel",
    "Stacking -B J48 -B NaiveBayes -M Logistic",
    "Vote -B J48 -B NaiveBayes",
)
IN_PACKAGES = ("Id3", "Prism", "LibLINEAR")
#: Work for J48 that is too much to ignore, and too little to compile for in one run.
LESSON = Shape(100, test_rows=10)
DENSE_WITH_GAPS = Shape(20_000, missing=0.01, test_rows=10)


def _importing(module: str) -> Timing:
    return time_command([sys.executable, "-c", f"import {module}"])


def _runs_on_a_new_cache(count: int, *words: str | Path, command: str = "eval") -> list[float]:
    """The times of one command, run so many times on a cache that starts empty."""
    times = []
    with tempfile.TemporaryDirectory() as cache:
        for _ in range(count):
            start, environment = time.perf_counter(), {**os.environ, "NUMBA_CACHE_DIR": cache}
            subprocess.run([ARFFKIT, command, *words], cwd=WORK, env=environment, check=True, capture_output=True)
            times.append(time.perf_counter() - start)
    return times


def _first_run(samples: int, *words: str | Path, command: str = "eval") -> Timing:
    return Timing(statistics.median(_runs_on_a_new_cache(1, *words, command=command)[0] for _ in range(samples)))


def _start_up_rows() -> Iterator[Row]:
    yield Row("`arffkit --help`", time_command([ARFFKIT, "--help"]), slack=0.1)
    yield Row("`import arffkit`, with Python's start", _importing("arffkit"), slack=0.05)
    split = time_command([ARFFKIT, "split", "--force"])
    weka = time_command(weka_command("J48", "-t", TRAIN, "-T", TEST))
    yield Row("split", split, "Weka's J48", weka, target=1)
    filtering = [ARFFKIT, "filter", "--filter", "supervised.Discretize", TRAIN, "wine_binned.arff", "--force"]
    yield Row("filter", time_command(filtering), "Weka's J48", weka, target=1)
    yield Row("info", time_command([ARFFKIT, "info", TRAIN]), "Weka's J48", weka, target=1)


def _scheme_rows() -> Iterator[Row]:
    """`compile_kernels` has filled the usual cache with large jobs."""
    for spec, (empty, full) in TIMES_WEKAS.items():
        row = beside_weka(spec, spec, TRAIN, TEST, round(1 / full, 2))
        first = _first_run(7, "--classifier", spec, "--train", TRAIN, "--test", TEST)
        yield replace(row, work=f"{spec}: command, empty cache", ours=first, target=1 / empty, agreement="")
        yield replace(row, work=f"{spec}: command, full cache")
    for spec in WITHIN_SECONDS:
        first = _first_run(3, "--classifier", spec, "--train", TRAIN, "--test", TEST)
        yield Row(f"{spec}: command, empty cache", first, slack=5)
        if not any(name in spec for name in IN_PACKAGES):
            weka = time_command(weka_command(spec, "-t", TRAIN, "-T", TEST))
            yield Row(f"{spec}: command, empty cache", first, "Weka", weka)
    for spec in ("LinearRegression", "M5P", "RandomForest", "SMOreg"):
        first = _first_run(3, "--classifier", spec, "--train", TRAIN, "--test", TEST, "--class", "alcohol")
        yield Row(f"{spec} for alcohol: command, empty cache", first, slack=5)


def _cross_validation_rows() -> Iterator[Row]:
    for spec, target in (
        ("svm", 1),
        ("svm -C 100", None),
        ("svm -C 100 -K 0", None),
        ("J48", None),
        ("RandomForest", None),
    ):
        row = beside_weka(f"{spec}, 10 folds", spec, TRAIN, None, target)
        first = _first_run(7, "--classifier", spec, "--train", TRAIN)
        yield replace(row, work=f"{row.work}, empty cache", ours=first, agreement="")
        yield replace(row, work=f"{row.work}, full cache")


def _cluster_rows() -> Iterator[Row]:
    time_command([ARFFKIT, "sample", "iris", "--force"], once=True)
    first = _first_run(7, "--clusterer", "SimpleKMeans", "--train", "iris.arff", command="cluster")
    weka = time_command(WEKA.command("weka.clusterers.SimpleKMeans", "-t", "iris.arff"))
    yield Row("SimpleKMeans on iris: command, empty cache", first, "Weka", weka, target=1 / 1.5)
    for spec in ("EM", "HierarchicalClusterer", "HierarchicalClusterer -L WARD"):
        first = _first_run(3, "--clusterer", spec, "--train", TRAIN, "--class", "last", command="cluster")
        yield Row(f"{spec}: command, empty cache", first, slack=5)


def _association_rows() -> Iterator[Row]:
    time_command([ARFFKIT, "sample", "weather.nominal", "--force"], once=True)
    first = _first_run(7, "--train", "weather.nominal.arff", command="associate")
    weka = time_command(WEKA.command("weka.associations.Apriori", "-t", "weather.nominal.arff"))
    yield Row("Apriori on weather.nominal: command, empty cache", first, "Weka", weka, target=1 / 1.5)


def _replay_rows() -> Iterator[Row]:
    output = Path(__file__).parents[1] / "tests/replays/fixtures/iris_j48.txt"
    time_command([ARFFKIT, "sample", "iris", "--force"], once=True)
    first = _first_run(3, output, "--train", "iris.arff", command="replay")
    yield Row("replay of J48, 10 folds of iris: command, empty cache", first, slack=5)


def _lesson_rows() -> Iterator[Row]:
    times = _runs_on_a_new_cache(10, "--classifier", "J48", "--train", files(LESSON)[0])
    yield Row(f"J48, 10 folds of {LESSON.rows} rows: first run", Timing(times[0]), slack=2)
    yield Row(f"J48, 10 folds of {LESSON.rows} rows: tenth run", Timing(times[-1]), slack=0.4)


def _compiling_rows() -> Iterator[Row]:
    for name, shape in (("dense", DENSE_WITH_GAPS), ("sparse", SPARSE_WITH_GAPS)):
        for spec in ("J48", "RandomForest -I 2", "AdaBoostM1"):
            first = _first_run(3, "--classifier", spec, "--train", files(shape)[0], "--use-training-set")
            yield Row(f"{spec}: first run, large and {name}", first, slack=12)


def rows() -> Iterator[Row]:
    tabs = (_scheme_rows, _cross_validation_rows, _cluster_rows, _association_rows, _replay_rows)
    for part in (_start_up_rows, *tabs, _lesson_rows, _compiling_rows):
        yield from part()
