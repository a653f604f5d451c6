"""NaiveBayes, IBk, OneR, BayesNet, Id3 and KStar: training and predicting, on rows that are already in memory."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from arffkit.learners.model import testing_in_order
from arffkit.runtime.compiler import compiling
from benchmarks.contenders import Fitted, our_fit, same_predictions, scikit_fit, wekas_fit_and_predict
from benchmarks.inputs import Shape, generated
from benchmarks.timing import Row, time_call
from tests.weka import OLD_WEKA, WEKA


def _shifted(rows: int, test_rows: int, kind: str = "shifted") -> Shape:
    return Shape(rows, classes=5, test_rows=test_rows, kind=kind)


def _mixed(rows: int, test_rows: int) -> Shape:
    return Shape(rows, missing=0.05, test_rows=test_rows, kind="mixed")


#: Scheme, data, and the targets beside Weka and beside scikit-learn. Id3 takes no missing values.
CASES = (
    ("NaiveBayes", _shifted(600_000, 600_000), 6, 0.8),
    ("IBk -K 5", _shifted(20_000, 8_000), 20, 2),
    ("OneR", _shifted(800_000, 100_000), 6, None),
    ("BayesNet", _shifted(300_000, 100_000), 4, None),
    ("Id3", _shifted(600_000, 100_000, "binned"), 4, None),
    ("KStar", _shifted(3_000, 600), 4, None),
    ("NaiveBayes", _mixed(100_000, 100_000), 2, None),
    ("IBk -K 5", _mixed(10_000, 2_000), 2, None),
    ("OneR", _mixed(100_000, 100_000), 2, None),
    ("BayesNet", _mixed(100_000, 100_000), 2, None),
    ("KStar", _mixed(2_000, 400), 2, None),
)


def _our_test(spec: str, shape: Shape) -> Callable[[], Fitted]:
    """IBk gives Weka's answers only if it takes the test rows in order, as it does in an evaluation."""
    work = testing_in_order()(our_fit(spec, shape, True))
    with compiling("always"):  # so that no timed run has to compile
        work()
    return work


def rows() -> Iterator[Row]:
    for spec, shape, weka_target, scikit_target in CASES:
        work = f"{spec}, {shape.rows:,} and {shape.test_rows:,} rows{', labels and gaps' * (shape.kind == 'mixed')}"
        ours = time_call(_our_test, spec, generated(shape))
        weka = wekas_fit_and_predict(spec, shape, OLD_WEKA if spec == "Id3" else WEKA)
        weka = replace(weka, answer=np.nan_to_num(weka.answer))  # `our_fit` gives an unclassified row the first class
        yield Row(work, ours, "Weka", weka, weka_target, None, same_predictions(ours, weka))
        if scikit_target:
            scikit = time_call(scikit_fit, spec, shape, True)
            yield Row(work, ours, "scikit-learn", scikit, scikit_target, None, same_predictions(ours, scikit))
