"""The fits of JRip, PART and REPTree, beside Weka's and beside scikit-learn's tree."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from benchmarks.contenders import fit_beside_weka
from benchmarks.inputs import Shape, arrays
from benchmarks.timing import Row, time_call

SMALL, LARGE = (Shape(count, test_rows=1_000, kind="noisy") for count in (10_000, 200_000))
FRIEDMAN = replace(LARGE, classes=0, kind="friedman")
MIXED = Shape(6_000, missing=0.05, test_rows=1_000, kind="mixed")
#: Scheme, data, and the target beside Weka.
CASES = (
    ("JRip", SMALL, 10),
    ("PART", SMALL, 10),
    ("REPTree", LARGE, 6),
    ("REPTree", FRIEDMAN, 3),
    ("JRip", MIXED, 2),
    ("PART", MIXED, 2),
    ("REPTree", replace(MIXED, rows=50_000), 2),
)
_DESCRIPTIONS = {"noisy": "", "friedman": ", numeric class", "mixed": ", half nominal, 5% missing"}


def _scikit_fit(shape: Shape) -> Callable[[], None]:
    """It grows on two thirds of the rows, as REPTree does."""
    from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

    x, y = (array[: 2 * shape.rows // 3] for array in arrays(shape)[:2])
    twin = DecisionTreeClassifier(criterion="entropy") if shape.classes else DecisionTreeRegressor()

    def run() -> None:
        twin.set_params(min_samples_leaf=2, random_state=0).fit(x, y)

    return run


def rows() -> Iterator[Row]:
    for spec, shape, target in CASES:
        yield (fit := fit_beside_weka(f"{spec}, {shape.rows:,} rows{_DESCRIPTIONS[shape.kind]}", spec, shape, target))
        if shape in (LARGE, FRIEDMAN):
            yield Row(fit.work, fit.ours, "scikit-learn", time_call(_scikit_fit, shape), 2)
