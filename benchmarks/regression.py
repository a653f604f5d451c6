"""Fits to a numeric class, beside Weka and scikit-learn."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import arffkit
from benchmarks.contenders import Fitted, wekas_fit_and_predict
from benchmarks.inputs import Shape, arrays, datasets, generated
from benchmarks.timing import Row, Timing, time_call
from tests.weka import OLD_WEKA, WEKA

#: Scheme, rows, inputs, and the targets beside Weka and beside scikit-learn.
CASES = (
    ("LinearRegression", 150_000, 60, 50, 2),
    ("RandomForest -num-slots 0", 20_000, 10, 4, 2),
    ("M5P", 100_000, 10, 2, None),
    ("LibSVM -S 3 -Z -P 0.01", 16_000, 10, 2, 1),
)


def _our_fit(spec: str, shape: Shape) -> Callable[[], Fitted]:
    (train, test), learner = datasets(shape), arffkit.make_learner(spec)

    def run() -> Fitted:
        model = learner.fit(train)
        return Fitted(lambda: model.predict(test), now=False)

    return run


def _scikit_fit(name: str, shape: Shape) -> Callable[[], None]:
    from sklearn import ensemble, linear_model, svm

    x, y, *_ = arrays(shape)
    twin: Any = {
        "LinearRegression": linear_model.LinearRegression(),
        "RandomForest": ensemble.RandomForestRegressor(max_features=4, n_jobs=-1, random_state=0),
        "LibSVM": svm.SVR(gamma=1 / shape.inputs, epsilon=0.01),
    }[name]

    def run() -> None:
        twin.fit(x, y)

    return run


def _agreement(ours: Timing, theirs: Timing) -> str:
    return f"predictions within {np.abs(ours.answer - theirs.answer).max():.1g}"


def rows() -> Iterator[Row]:
    for spec, count, inputs, times_weka, times_scikit in CASES:
        name = spec.split()[0]
        # Neither peer of the SVM scales the class as -Z does, so all three get it scaled.
        shape = generated(Shape(count, inputs, 0, test_rows=20, kind="scaled" if name == "LibSVM" else "friedman"))
        work, ours = f"{name}, {count:,} rows of {inputs}: fit", time_call(_our_fit, spec, shape)
        weka = wekas_fit_and_predict(spec, shape, OLD_WEKA if name == "LibSVM" else WEKA)
        yield Row(work, ours, "Weka", weka, times_weka, agreement=_agreement(ours, weka))
        if times_scikit:
            yield Row(work, ours, "scikit-learn", time_call(_scikit_fit, name, shape), times_scikit)
