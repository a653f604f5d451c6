"""Ten times the rows."""

import math
from collections.abc import Callable, Iterator

import numpy as np

import arffkit
from benchmarks.inputs import Shape, datasets, generated
from benchmarks.timing import Row, time_call

SMALL, LARGE = Shape(100_000, classes=2), Shape(1_000_000, classes=2)
GROWTH = LARGE.rows * math.log(LARGE.rows) / (SMALL.rows * math.log(SMALL.rows))


def fitting(shape: Shape, spec: str) -> Callable[[], None]:
    train, learner = datasets(shape)[0], arffkit.make_learner(spec)
    return lambda: learner.fit(train) and None


def predicting(shape: Shape, spec: str) -> Callable[[], None]:
    model, train = arffkit.make_learner(spec).fit(datasets(SMALL)[0]), datasets(shape)[0]
    return lambda: model.distributions(train) is None


def scoring(shape: Shape, spec: str) -> Callable[[], None]:
    from arffkit.scoring.metrics import CLASS_FIGURES, Metrics

    train = datasets(shape)[0]
    distributions = arffkit.make_learner(spec).fit(datasets(SMALL)[0]).distributions(train)

    def run() -> None:
        metrics = Metrics(train.classes, distributions, train.weights, np.array([0.5, 0.5]))
        assert metrics.errors and all(map(metrics.weighted_average, CLASS_FIGURES))

    return run


def rows() -> Iterator[Row]:
    cases = [("fit", fitting, spec) for spec in ("J48", "RandomForest -I 10", "AdaBoostM1")]
    cases += [("predict", predicting, "RandomForest -I 10"), ("metrics", scoring, "RandomForest -I 10")]
    for work, prepare, spec in cases:
        small, large = (time_call(prepare, generated(shape), spec) for shape in (SMALL, LARGE))
        growth = f"{large.seconds / small.seconds:.1f} times as long; n log n is {GROWTH:.0f}"
        yield Row(f"{spec}, 1,000,000 rows: {work}", large, "arffkit, 100,000 rows", small, agreement=growth)
