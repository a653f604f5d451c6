"""Saving and loading a forest, beside joblib with scikit-learn's."""

from collections.abc import Callable, Iterator
from pathlib import Path

import arffkit
from benchmarks.contenders import SPECS, scikit_twin
from benchmarks.inputs import Shape, arrays, datasets, generated
from benchmarks.timing import WORK, Row, isolated, time_call

SHAPE = Shape(100_000)
OURS, THEIRS = WORK / "forest.model", WORK / "forest.joblib"


def _write_both() -> None:
    import joblib

    arffkit.make_learner(SPECS["RandomForest"]).fit(datasets(SHAPE)[0]).save(OURS)
    if not THEIRS.exists():
        x, y, *_ = arrays(SHAPE)
        joblib.dump(scikit_twin("RandomForest", SHAPE.inputs).fit(x, y), THEIRS)


def _our_load(path: Path) -> Callable[[], bool]:
    return lambda: arffkit.load_model(path) is None


def _joblib_load(path: Path) -> Callable[[], bool]:
    import joblib

    return lambda: joblib.load(path) is None


def rows() -> Iterator[Row]:
    generated(SHAPE)
    isolated(_write_both)
    sizes = f"{OURS.stat().st_size / 1e6:.0f} MB file, against {THEIRS.stat().st_size / 1e6:.0f} MB"
    ours, theirs = time_call(_our_load, OURS), time_call(_joblib_load, THEIRS)
    yield Row("Load 100 trees of 100,000 rows", ours, "joblib", theirs, 1, agreement=sizes)
