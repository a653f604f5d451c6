"""Ten times the rows."""

import math
from collections.abc import Callable, Iterator

import numpy as np

import arffkit
from benchmarks.contenders import scikit_twin
from benchmarks.inputs import Shape, arrays, datasets, generated
from benchmarks.timing import Row, Timing, isolated, time_call

SMALL, LARGE = Shape(100_000, classes=2), Shape(1_000_000, classes=2)
GROWTH = LARGE.rows * math.log(LARGE.rows) / (SMALL.rows * math.log(SMALL.rows))


def fitting(shape: Shape, spec: str) -> Callable[[], None]:
    train, learner = datasets(shape)[0], arffkit.make_learner(spec)
    return lambda: learner.fit(train) and None


def scikit_fitting(shape: Shape, spec: str) -> Callable[[], None]:
    x, y, *_ = arrays(shape)
    twin = scikit_twin(spec.partition(" ")[0], shape.inputs)
    twin.set_params(**({} if spec == "J48" else {"n_estimators": 10}))
    return lambda: twin.fit(x, y) is None


def depth(shape: Shape, spec: str) -> float:
    """How many tests a training row passes, on average. Weka's rules fix it, and a fit's work is rows times depth."""
    trees = arffkit.make_learner(spec).fit(datasets(shape)[0]).trees
    return trees.weights[trees.child_counts > 0].sum() / len(trees.sizes) / shape.rows


def predicting(shape: Shape, spec: str) -> Callable[[], None]:
    model, train = arffkit.make_learner(spec).fit(datasets(SMALL)[0]), datasets(shape)[0]
    return lambda: model.predict_proba(train) is None


def scoring(shape: Shape, spec: str) -> Callable[[], None]:
    from arffkit.scoring.metrics import CLASS_FIGURES, Metrics

    train = datasets(shape)[0]
    distributions = arffkit.make_learner(spec).fit(datasets(SMALL)[0]).predict_proba(train)

    def run() -> None:
        metrics = Metrics(train.classes, distributions, train.weights, np.array([0.5, 0.5]))
        assert metrics.errors and all(map(metrics.weighted_average, CLASS_FIGURES))

    return run


def _growth(prepare: Callable, spec: str) -> tuple[Timing, Timing, float]:
    small, large = (time_call(prepare, generated(shape), spec) for shape in (SMALL, LARGE))
    return small, large, large.seconds / small.seconds


def rows() -> Iterator[Row]:
    cases = [("fit", fitting, spec) for spec in ("J48", "RandomForest -I 10", "AdaBoostM1")]
    cases += [("predict", predicting, "RandomForest -I 10"), ("metrics", scoring, "RandomForest -I 10")]
    for work, prepare, spec in cases:
        small, large, growth = _growth(prepare, spec)
        title, said = f"{spec}, 1,000,000 rows: {work}", f"{growth:.1f} times as long; n log n is {GROWTH:.0f}"
        if work == "fit" and spec != "AdaBoostM1":
            deeper = isolated(depth, LARGE, spec) / isolated(depth, SMALL, spec)
            said += f"; rows times depth is {deeper * LARGE.rows / SMALL.rows:.1f}"
        yield Row(title, large, "arffkit, 100,000 rows", small, agreement=said)
        if work == "fit":
            _, theirs, growth = _growth(scikit_fitting, spec)
            yield Row(title, large, "scikit-learn", theirs, 2, agreement=f"its own took {growth:.1f} times as long")
