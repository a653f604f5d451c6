"""compare beside one Weka process, and sweep beside GridSearchCV."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

import arffkit
from arffkit.learners.base import behind_filters
from arffkit.runtime.threads import core_count
from benchmarks.inputs import Shape, files
from benchmarks.learners import public_files
from benchmarks.timing import ARFFKIT, Row, time_call, time_command, time_in_turns
from tests.weka import WEKA

NAMES = ("J48", "RandomForest", "AdaBoostM1")
GRID = {"C": [0.01, 0.1, 1, 10, 100], "gamma": [0.01, 0.1, 1, 10, 100]}


def compare_beside_weka(
    work: str, paths: Sequence[Path], specs: Sequence[str], filters: Sequence[str] = (), rare_class: bool = False
) -> Row:
    """The metrics are accuracy, or the rare class's F-measure and ROC area."""
    flags = {"train": paths, "classifier": specs, "filter": filters, "metric": ["f1:rare", "auc:rare"] * rare_class}
    words = [ARFFKIT, "compare", "--format=json", *(f"--{flag}={x}" for flag, values in flags.items() for x in values)]
    time_command(words, once=True)  # It fills the cache of compiled code.
    schemes = [behind_filters(arffkit.make_learner(spec), filters).scheme for spec in specs]
    task = core_count(), "rare" if rare_class else "accuracy", os.pathsep.join(map(str, paths))
    ours, theirs = time_in_turns(words, WEKA.command(Path(__file__).with_name("Compare.java"), *task, *schemes))
    our_means = np.array([cell["score"] for cell in json.loads(ours.answer)["cells"]], float)
    gap = np.abs(our_means - np.array(theirs.answer.split(), float)).max()
    agreement = "same means" if gap < 1e-5 else f"**means differ by up to {gap:.2g}**"
    return Row(work, ours, "Weka, folds on all cores", theirs, 4, agreement=agreement)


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
    public = [(path.stem, path) for path in public_files("credit.g.arff", "segment.arff")]
    named = public or [("2,300 generated rows", files(Shape(2_300, test_rows=10))[0])]
    for name, path in named:
        yield compare_beside_weka(f"compare, {name}", [path], NAMES)
    yield sweeping(*named[-1])
    small = files(Shape(300, test_rows=10))[0]
    few, many = (time_call(our_sweep, small, {"C": f"log:0.1:10:{cells}"}) for cells in (25, 250))
    yield Row("sweep, 250 cells, 300 rows", many, "arffkit, 25 cells", few)
