"""Selecting attributes beside Weka, on rows that are already in memory. Both sides write their report."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import arffkit
from benchmarks.timing import WORK, Row, Timing, isolated, time_call
from tests.selection.cases import below_run_information, job_line, run_jobs
from tests.weka import WEKA


class Case(NamedTuple):
    evaluator: str
    search: str
    rows: int
    inputs: int
    target: float

    @property
    def path(self) -> Path:
        return WORK / f"selection_{self.rows}x{self.inputs}.arff"


COMPONENTS = Case("PrincipalComponents", "Ranker", 100_000, 100, 4)
CASES = (
    Case("InfoGainAttributeEval", "Ranker", 250_000, 40, 4),
    Case("CfsSubsetEval", "BestFirst", 40_000, 200, 4),
    Case("ReliefFAttributeEval", "Ranker", 10_000, 20, 10),
    Case("WrapperSubsetEval -B J48", "GreedyStepwise", 2_000, 12, 4),
    COMPONENTS,
)


def _write(case: Case) -> None:
    from sklearn.datasets import make_classification

    x, y = make_classification(case.rows, case.inputs, n_informative=case.inputs // 2, n_classes=3, random_state=0)
    inputs = [arffkit.Attribute(f"x{column}") for column in range(case.inputs)]
    attributes = (*inputs, arffkit.Attribute("class", "nominal", ("a", "b", "c")))
    values = np.column_stack([x.round(4), y])
    arffkit.write_arff(arffkit.Dataset("generated", attributes, values, np.ones(case.rows)), case.path)


def _selecting(case: Case) -> Callable[[], tuple[str, str]]:
    """Ours also makes the reduced data."""
    data = arffkit.read_arff(case.path)

    def run() -> tuple[str, str]:
        result = arffkit.select(case.evaluator, data, search=case.search)
        assert len(result.output) == len(data)
        return job_line(result, case.path), below_run_information(result)

    return run


def _scikit_components(case: Case) -> Callable[[], Any]:
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import scale

    x = np.array(arffkit.read_arff(case.path).values[:, :-1])
    return lambda: PCA(0.95).fit_transform(scale(x)).shape


def _agreement(ours: str, theirs: str) -> str:
    if ours == theirs:
        return "same report"
    unsigned = [
        [line.split("\t")[:3] for line in text.partition("Eigenvectors")[0].splitlines()] for text in (ours, theirs)
    ]
    return (
        "same matrix and eigenvalues" if "Eigenvectors" in ours and unsigned[0] == unsigned[1] else "**reports differ**"
    )


def rows() -> Iterator[Row]:
    for case in CASES:
        if not case.path.exists():
            isolated(_write, case)
        ours = time_call(_selecting, case)
        ((seconds, text),) = run_jobs(WEKA, [ours.answer[0]], WORK)
        work = f"{case.evaluator} with {case.search}, {case.rows:,} rows of {case.inputs}"
        yield Row(work, ours, "Weka", Timing(seconds), case.target, agreement=_agreement(ours.answer[1], text))
        if case is COMPONENTS:
            yield Row(work, ours, "scikit-learn's scale and PCA", time_call(_scikit_components, case))
