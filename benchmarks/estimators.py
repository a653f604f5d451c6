"""What a DataFrame and the estimator interface add, and predicting one row."""

from collections.abc import Callable, Iterator

from benchmarks.contenders import our_fit, scikit_twin
from benchmarks.inputs import Shape, arrays, generated
from benchmarks.timing import Row, time_call

LARGE, SMALL = Shape(100_000), Shape(10_000)


def through_frame(learner: str) -> Callable[[], object]:
    import pandas as pd

    from arffkit import estimators

    x, y, _, test_x, _ = arrays(LARGE)
    frame, test = (pd.DataFrame(values).add_prefix("x") for values in (x, test_x))
    return lambda: getattr(estimators, learner)().fit(frame, pd.Series(y)).predict(test)


def one_row(ours: bool, as_frame: bool) -> Callable[[], object]:
    import pandas as pd

    from arffkit.estimators import RandomForest

    x, y, *_ = arrays(SMALL)
    x = pd.DataFrame(x).add_prefix("x") if as_frame else x
    model, row = (RandomForest() if ours else scikit_twin("RandomForest", SMALL.inputs)).fit(x, y), x[:1]
    if not ours:
        model.set_params(n_jobs=1)  # its faster setting for one row
    return lambda: model.predict(row)


def rows() -> Iterator[Row]:
    generated(LARGE), generated(SMALL)
    for learner in ("J48", "RandomForest"):
        ours, alone = time_call(through_frame, learner), time_call(our_fit, learner, LARGE, True)
        same = "same predictions" if (ours.answer == alone.answer).all() else "**predictions differ**"
        yield Row(f"{learner} on a DataFrame, 100,000 rows", ours, "the learner alone", alone, 0.91, agreement=same)
    for as_frame in (False, True):
        ours, theirs = (time_call(one_row, side, as_frame) for side in (True, False))
        yield Row(f"Forest, one row of {'a DataFrame' if as_frame else 'an array'}", ours, "scikit-learn", theirs, 1)
