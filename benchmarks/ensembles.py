"""The fits of LogitBoost and Bagging, beside Weka's and beside scikit-learn's nearest peers. Each has every core."""

from collections.abc import Iterator
from typing import Any

from benchmarks.contenders import fit_beside_weka, scikit_twin
from benchmarks.inputs import Shape, arrays
from benchmarks.timing import Row, Timing, isolated, median_run

SHAPE = Shape(20_000, test_rows=1_000, kind="products")
#: The work, its scheme, the target beside Weka, and scikit-learn's peers.
CASES = (
    ("LogitBoost, 50 rounds", "LogitBoost -I 50", 15, ("GradientBoosting", "HistGradientBoosting")),
    ("Bagging over J48, 10 bags", "Bagging -num-slots 0 -W J48", 10, ("Bagging",)),
)


def _peer(name: str) -> Any:
    """The boosters also fit a stump for each class in each round. HistGradientBoosting first bins the values."""
    from sklearn import ensemble

    stumps = {"max_depth": 1, "learning_rate": 1.0, "random_state": 0}
    return {
        "GradientBoosting": ensemble.GradientBoostingClassifier(n_estimators=50, **stumps),
        "HistGradientBoosting": ensemble.HistGradientBoostingClassifier(max_iter=50, early_stopping=False, **stumps),
        "Bagging": ensemble.BaggingClassifier(scikit_twin("J48", SHAPE.inputs), n_jobs=-1, random_state=0),
    }[name]


def _time_peer(name: str) -> Timing:
    """The one slow peer is timed once."""
    peer, (x, y) = _peer(name), arrays(SHAPE)[:2]
    return Timing(median_run(lambda: peer.fit(x, y), once=name == "GradientBoosting").seconds)


def rows() -> Iterator[Row]:
    for work, spec, target, peers in CASES:
        yield (fit := fit_beside_weka(f"{work}, {SHAPE.rows:,} rows", spec, SHAPE, target))
        for name in peers:
            yield Row(fit.work, fit.ours, f"scikit-learn's {name}", isolated(_time_peer, name))
