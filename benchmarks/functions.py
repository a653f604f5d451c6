"""The fits of SMO, SMOreg, Logistic and MultilayerPerceptron, beside the build times that Weka reports."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from benchmarks.contenders import Fitted, fit_beside_weka, same_predictions
from benchmarks.inputs import Shape, arrays
from benchmarks.timing import Row, time_call

LINEAR = Shape(30_000, 40, 2, test_rows=1_000, kind="planes")
MIXED = Shape(3_000, missing=0.05, test_rows=500, kind="mixed")
#: Scheme, data, and the target.
CASES = (
    ("SMO", LINEAR, 5),
    ('SMO -K "RBFKernel -G 1"', Shape(7_000, 20, 2, test_rows=1_000, kind="planes"), 5),
    ("SMOreg", Shape(5_000, 10, 0, test_rows=1_000, kind="friedman"), 3),
    ("Logistic", Shape(50_000, 40, 5, test_rows=1_000, kind="planes"), 2),
    ("MultilayerPerceptron", Shape(3_000, 30, 4, test_rows=1_000, kind="planes"), 5),
    ("SMO", replace(MIXED, rows=4_000), 2),
    ("SMO -K RBFKernel", MIXED, 2),
    ("Logistic", replace(MIXED, rows=20_000), 2),
    ("MultilayerPerceptron -N 100", MIXED, 2),
)


def _scikit_linear_fit(shape: Shape) -> Callable[[], Fitted]:
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler
    from sklearn.svm import SVC

    x, y, _, test_x, _ = arrays(shape)

    def run() -> Fitted:
        model = make_pipeline(MinMaxScaler(), SVC(kernel="linear")).fit(x, y)
        return Fitted(lambda: model.predict(test_x), now=False)

    return run


def rows() -> Iterator[Row]:
    for spec, shape, target in CASES:
        inputs = ", half nominal, 5% missing" if shape.kind == "mixed" else ""
        yield (fit := fit_beside_weka(f"{spec}, {shape.rows:,} x {shape.inputs}{inputs}", spec, shape, target))
        if shape == LINEAR:
            theirs = time_call(_scikit_linear_fit, shape)
            yield Row(fit.work, fit.ours, "scikit-learn's SVC", theirs, 2, None, same_predictions(fit.ours, theirs))
