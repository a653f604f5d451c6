"""compare beside one Weka process, and sweep beside GridSearchCV."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import arffkit
from arffkit.runtime.threads import core_count
from benchmarks.inputs import Shape, files
from benchmarks.learners import public_files
from benchmarks.timing import ARFFKIT, Row, time_call, time_command
from tests.weka import WEKA

NAMES = ("J48", "RandomForest", "AdaBoostM1")
GRID = {"C": [0.01, 0.1, 1, 10, 100], "gamma": [0.01, 0.1, 1, 10, 100]}


def comparing(name: str, path: Path) -> Iterator[Row]:
    ours = time_command([ARFFKIT, "compare", "--train", path, *(f"--classifier={name}" for name in NAMES)])
    classes = [arffkit.make_learner(name).weka_class for name in NAMES]
    for threads, peer in ((1, "Weka, one fold at a time"), (core_count(), "Weka, folds on all cores")):
        theirs = time_command(WEKA.command(Path(__file__).with_name("Compare.java"), path, threads, *classes))
        same = "same means" if all(mean in ours.answer for mean in theirs.answer.split()) else "**means differ**"
        yield Row(f"compare, {name}", ours, peer, theirs, 4, agreement=same)


def our_sweep(path: Path, grid: dict) -> Callable[[], list[float]]:
    data = arffkit.read_arff(path)
    return lambda: [cell.test for cell in arffkit.sweep("svm", data, grid=grid).cells]


def grid_search(path: Path) -> Callable[[], np.ndarray]:
    """Its worker processes stay warm between runs, and their memory is not counted."""
    from sklearn.model_selection import GridSearchCV
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler
    from sklearn.svm import SVC

    from arffkit.estimators import WekaFolds

    values = arffkit.read_arff(path).values
    grid = {f"svc__{name}": tried for name, tried in GRID.items()}
    search = GridSearchCV(make_pipeline(MinMaxScaler(), SVC()), grid, cv=WekaFolds(), n_jobs=-1)
    return lambda: 100 * search.fit(values[:, :-1], values[:, -1]).cv_results_["mean_test_score"]


def sweeping(name: str, path: Path) -> Row:
    ours, theirs = time_call(our_sweep, path, GRID), time_call(grid_search, path)
    gap = f"scores within {np.abs(ours.answer - theirs.answer).max():.2f} points"
    return Row(f"sweep, 5 x 5 SVMs, 10 folds, {name}", ours, "GridSearchCV", theirs, 2, agreement=gap)


def rows() -> Iterator[Row]:
    generated = ("2,300 generated rows", files(Shape(2_300, test_rows=10))[0])
    for name, path in [generated, *((path.stem, path) for path in public_files("credit.g.arff", "segment.arff"))]:
        yield from comparing(name, path)
    for name, path in [generated, *((path.stem, path) for path in public_files("segment.arff"))]:
        yield sweeping(name, path)
    small = files(Shape(300, test_rows=10))[0]
    few, many = (time_call(our_sweep, small, {"C": f"log:0.1:10:{cells}"}) for cells in (25, 1000))
    yield Row("sweep, 1,000 cells, 300 rows", many, "arffkit, 25 cells", few)
