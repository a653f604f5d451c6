"""A comparison as a table, with its verdicts in plain words."""

import math
from itertools import groupby
from typing import Any

import numpy as np

from arffkit.controls import control
from arffkit.errors import counted
from arffkit.experiments.comparison import BaseComparison
from arffkit.experiments.scores import Score
from arffkit.reports.columns import text_columns
from arffkit.reports.commands import filtered_by, tested_on
from arffkit.reports.tables import Table, score_text

_FIELDS = ("dataset", "classifier", "score", "low", "high", "p_value", "verdict", "scheme")
_MARKS = {"better": "v", "worse": "*"}
#: For each kind of class, where a fold's score is undefined, and the measures that never are.
_UNDEFINED = {
    "nominal": ("a class is never predicted", "Kappa and accuracy"),
    "numeric": ("the class never varies", "The metrics mae and rmse"),
}


def records(comparison: BaseComparison) -> list[dict[str, Any]]:
    return [
        {
            **{name: getattr(cell, name) for name in _FIELDS},
            "verdict": cell.verdict or None,
            "error": str(cell.error) if cell.error else None,
        }
        for cell in comparison.cells
    ]


def title(comparison: BaseComparison) -> str:
    runs = f"{counted(comparison.runs, 'run')} of " if comparison.repeated else ""
    measure = comparison.measure.title
    return f"{measure[0].upper()}{measure[1:]}, {runs}{tested_on(comparison.tasks[0])}{filtered_by(comparison.filters)}"


def table(comparison: BaseComparison) -> Table:
    rows, verdicts = [["Data set", *(f"{name}  " for name in comparison.names)]], []
    for dataset, group in groupby(comparison.cells, lambda cell: cell.dataset):
        cells = list(group)
        rows += [row + [""] * (len(rows[0]) - len(row)) for row in _rows(dataset, cells, comparison.measure.decimals)]
        verdicts.append([f"On {dataset}:", *(f"  {_verdict(cell, cells[0], comparison)}" for cell in cells[1:])])
    failures = [f"{cell.classifier} failed on {cell.dataset}: {cell.error}" for cell in comparison.cells if cell.error]
    schemes = [(name, learner.scheme) for name, learner in zip(comparison.names, comparison.learners, strict=True)]
    findings = [_method(comparison), *verdicts] if len(comparison.names) > 1 else []
    if comparison.mode.kind == "training set":
        findings = [
            [f"Scores on the training data flatter a classifier, so they are not tested. Use {control('--folds', 10)}."]
        ]
    return Table(
        title(comparison),
        rows,
        1,
        [failures, _undefined_folds(comparison), *findings, text_columns(schemes).splitlines()],
    )


def _undefined_folds(comparison: BaseComparison) -> list[str]:
    short = [cell for cell in comparison.cells if np.isnan(cell.fold_scores).any()]
    example, cure = _UNDEFINED[comparison.measure.class_kind]
    heading = [
        f"The {comparison.measure.title} is undefined in some folds, such as those where {example}.",
        f"As in Weka they are left out, which can flatter a score. {cure} count every fold.",
    ]
    counts = (f"{np.isfinite(cell.fold_scores).sum()} of {len(cell.fold_scores)} folds count" for cell in short)
    lines = [f"  {cell.classifier} on {cell.dataset}: {count}." for cell, count in zip(short, counts, strict=True)]
    return lines and heading + lines


def _rows(dataset: str, cells: list[Score], decimals: int) -> list[list[str]]:
    scores = [f"{'failed' if c.error else score_text(c.score, decimals)} {_MARKS.get(c.verdict, ' ')}" for c in cells]
    intervals = [
        ""
        if math.isnan(cell.low)
        else f"{score_text(cell.low, decimals - 1)} to {score_text(cell.high, decimals - 1)}  "
        for cell in cells
    ]
    return [[dataset, *scores], *([["  95% interval", *intervals]] if any(intervals) else [])]


def _method(comparison: BaseComparison) -> list[str]:
    test = "the corrected resampled t-test"
    if not comparison.repeated:
        test = "McNemar's exact test of right and wrong answers"
        if comparison.measure.class_kind == "numeric":
            test = f"the paired t-test of each row's {_error_name(comparison)}"
    return [f"v better or * worse than {comparison.names[0]}, by {test} at the 5% level."]


def _error_name(comparison: BaseComparison) -> str:
    return "absolute error" if comparison.measure.sums_absolute_errors else "squared error"


def _verdict(cell: Score, base: Score, comparison: BaseComparison) -> str:
    if not cell.verdict:
        why = "it takes two or more runs" if len(cell.fold_scores) == 1 else "a score is missing, as said above"
        if cell.row_errors is not None and base.row_errors is not None:
            why = "it takes two or more test rows"
        return f"{cell.classifier} cannot be tested against {base.classifier}: {why}."
    finding = (
        "does not differ significantly from"
        if cell.verdict == "not significant"
        else f"is significantly {cell.verdict} than"
    )
    if cell.right is not None and base.right is not None:
        figures = f"{cell.right.sum()} against {base.right.sum()} of {len(base.right)} rows right"
    elif cell.row_errors is not None and base.row_errors is not None:
        ours, theirs = (np.nanmean(errors) for errors in (cell.row_errors, base.row_errors))
        figures = f"mean {_error_name(comparison)} {ours:.5g} against {theirs:.5g}"
    else:
        figures = " against ".join(score_text(score.score, comparison.measure.decimals) for score in (cell, base))
    p_value = "p < 0.001" if cell.p_value < 0.001 else f"p = {score_text(cell.p_value, 3)}"
    return f"{cell.classifier} {finding} {base.classifier} ({figures}, {p_value})."
