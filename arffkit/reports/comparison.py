"""A comparison as a table, with its verdicts in plain words."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import numpy as np

from arffkit.controls import control
from arffkit.errors import counted
from arffkit.experiments.comparison import BaseComparison
from arffkit.experiments.scores import Score
from arffkit.reports.columns import Table, text_columns
from arffkit.reports.commands import tested_on
from arffkit.reports.conditions import capitalized, conditions, conditions_phrase, metric_titles
from arffkit.reports.tables import score_text
from arffkit.scoring.measures import RAREST, Measure

_FIELDS = ("dataset", "classifier", "score", "low", "high", "p_value", "verdict", "scheme")
_MARKS = {"better": "v", "worse": "*"}
_TALLY = "Wins/ties/losses"
#: With more classifiers than this, and than data sets, each has a row in place of a column.
_MOST_ACROSS = 5
#: For each kind of class, where a fold's score is undefined, and the measures that never are.
_UNDEFINED = {
    "nominal": ("a class is never predicted", "Kappa and accuracy"),
    "numeric": ("the class never varies", "The metrics mae and rmse"),
}


def records(comparison: BaseComparison) -> list[dict[str, Any]]:
    shared, classes = _conditions(comparison), _scored_classes(comparison)
    return [
        {
            **{name: getattr(cell, name) for name in _FIELDS},
            "verdict": cell.verdict or None,
            "error": str(cell.error) if cell.error else None,
            "metric": cell.metric,
            "std": cell.std,
            "folds_counted": int(np.isfinite(_fold_scores(cell)).sum()),
            "class": classes.get((cell.dataset, cell.metric)),
            "class_score": cell.class_score,
            **shared[cell.dataset],
        }
        for cell in comparison.cells
    ]


def fold_records(comparison: BaseComparison) -> list[dict[str, Any]]:
    """A line for each fold of each cell. Runs and folds count from 1."""
    shared, folds = _conditions(comparison), comparison.mode.fold_count
    return [
        {
            "dataset": cell.dataset,
            "classifier": cell.classifier,
            "run": place // folds + 1,
            "fold": place % folds + 1,
            "metric": cell.metric,
            "score": score,
            "scheme": cell.scheme,
            **shared[cell.dataset],
        }
        for cell in comparison.cells
        for place, score in enumerate(_fold_scores(cell))
    ]


def tally_records(comparison: BaseComparison) -> list[dict[str, Any]]:
    return [
        {"classifier": name, "metric": measure.name, "wins": wins, "ties": ties, "losses": losses}
        for measure in comparison.measures
        for name in (comparison.names[1:] if _is_tested(comparison) else [])
        for wins, ties, losses in [comparison.tally(name, measure)]
    ]


def _fold_scores(cell: Score) -> list[float]:
    """A test set counts as one fold."""
    return cell.fold_scores.tolist() or [cell.score]


def _conditions(comparison: BaseComparison) -> dict[str, dict[str, Any]]:
    return dict(zip(comparison.datasets, conditions(comparison, _test_mode(comparison)), strict=True))


def _scored_classes(comparison: BaseComparison) -> dict[tuple[str, str], str]:
    """By data set and metric, the label of the class that the metric or its companion scores."""
    labels = {}
    for dataset, task in zip(comparison.datasets, comparison.tasks, strict=True):
        for measure in comparison.measures:
            companion = measure.companion(task.train)
            if (index := companion.class_index if companion else measure.class_in(task.train)) is not None:
                labels[dataset, measure.name] = task.labels[index]
    return labels


def _is_tested(comparison: BaseComparison) -> bool:
    return len(comparison.names) > 1 and comparison.mode.kind != "training set"


def _test_mode(comparison: BaseComparison) -> str:
    return f"{counted(comparison.runs, 'run')} of " * comparison.repeated + tested_on(comparison.tasks[0])


def title(comparison: BaseComparison, only: Measure | None = None) -> str:
    metrics = only.title if only else metric_titles(comparison)
    return f"{capitalized(metrics)}, {_test_mode(comparison)}{conditions_phrase(comparison)}"


def table(comparison: BaseComparison) -> Table:
    """Several metrics stand one below the other, each under a row that holds only its name."""
    by_classifier = len(comparison.names) > max(_MOST_ACROSS, len(comparison.datasets))
    heading = ["Data set", *(f"{name}  " for name in comparison.names)]
    if by_classifier:
        heading = ["Classifier", *(f"{name}  " for name in comparison.datasets), *[_TALLY] * _is_tested(comparison)]
    rows, sections = [heading], []
    for measure in comparison.measures:
        if len(comparison.measures) > 1:
            sections.append(len(rows))
            rows.append([capitalized(measure.title)])
        rows += (_classifier_rows if by_classifier else _dataset_rows)(comparison, measure)
    rows = [row + [""] * (len(heading) - len(row)) for row in rows]
    return Table(title(comparison), rows, 1, _notes(comparison), _legend(comparison), sections)


def _dataset_rows(comparison: BaseComparison, measure: Measure) -> Iterator[list[str]]:
    for dataset, group in groupby(comparison.scores(measure), lambda cell: cell.dataset):
        cells = list(group)
        yield [dataset, *(_score_text(cell, measure) for cell in cells)]
        if any(intervals := [_interval_text(cell, measure) for cell in cells]):
            yield ["  95% interval", *intervals]
        yield from _companion_rows(comparison, measure, cells)
    if _is_tested(comparison):
        yield [_TALLY, "", *(f"{_tally_text(comparison, name, measure)}  " for name in comparison.names[1:])]


def _classifier_rows(comparison: BaseComparison, measure: Measure) -> Iterator[list[str]]:
    scores = comparison.scores(measure)
    for place, name in enumerate(comparison.names):
        cells = [cell for cell in scores if cell.classifier == name]
        texts = [_score_text(cell, measure) for cell in cells] + [""] * (len(comparison.datasets) - len(cells))
        yield [name, *texts, *([_tally_text(comparison, name, measure)] if place and _is_tested(comparison) else [])]
        yield from _companion_rows(comparison, measure, cells)


def _companion_rows(comparison: BaseComparison, measure: Measure, cells: list[Score]) -> Iterator[list[str]]:
    """The row of the companion's figures, unless they only repeat the scores above them."""
    shown = [cell for cell in cells if not math.isnan(cell.class_score)]
    if any(score_text(cell.class_score, 3) != score_text(cell.score, 3) for cell in shown):
        companion = next(filter(None, (measure.companion(task.train) for task in comparison.tasks)))
        texts = ("" if math.isnan(cell.class_score) else f"{score_text(cell.class_score, 3)}  " for cell in cells)
        yield [f"  {companion.title}", *texts]


def _score_text(cell: Score, measure: Measure) -> str:
    spread = "" if math.isnan(cell.std) else f"±{score_text(cell.std, measure.decimals)}"
    count = f" [{np.isfinite(cell.fold_scores).sum()}]" if np.isnan(cell.fold_scores).any() else ""
    score = "failed" if cell.error else score_text(cell.score, measure.decimals)
    return f"{score}{spread}{count} {_MARKS.get(cell.verdict, ' ')}"


def _interval_text(cell: Score, measure: Measure) -> str:
    low, high = (score_text(bound, measure.decimals - 1) for bound in (cell.low, cell.high))
    return "" if math.isnan(cell.low) else f"{low} to {high}  "


def _tally_text(comparison: BaseComparison, name: str, measure: Measure) -> str:
    return "/".join(map(str, comparison.tally(name, measure)))


def _legend(comparison: BaseComparison) -> list[str]:
    """What a reader needs in order to understand the table by itself."""
    cells, lines = comparison.cells, []
    if any(not math.isnan(cell.std) for cell in cells):
        folds = comparison.runs * comparison.mode.fold_count
        lines.append(f"A score is the mean ± the standard deviation of {folds} results.")
    if any(np.isnan(cell.fold_scores).any() for cell in cells):
        lines.append("[n] is the number of folds that count, if the metric is undefined in the others.")
    if _is_tested(comparison):
        lines += [*_method(comparison), f"{_TALLY} counts the data sets with v, with no mark and with *."]
    unnamed = {measure.name for measure in comparison.measures if measure.label in ("", RAREST)}
    rare = {dataset: label for (dataset, metric), label in _scored_classes(comparison).items() if metric in unnamed}
    if rare:
        lines.append(f"The rare class is {', '.join(f'{label} in {dataset}' for dataset, label in rare.items())}.")
    return lines


def _notes(comparison: BaseComparison) -> list[list[str]]:
    failed = (cell for cell in comparison.scores(comparison.measure) if cell.error)
    failures = [f"{cell.classifier} failed on {cell.dataset}: {cell.error}" for cell in failed]
    schemes = [(name, learner.scheme) for name, learner in zip(comparison.names, comparison.learners, strict=True)]
    findings = list(_verdicts(comparison)) if _is_tested(comparison) else []
    if comparison.mode.kind == "training set":
        findings = [
            [f"Scores on the training data flatter a classifier, so they are not tested. Use {control('--folds', 10)}."]
        ]
    undefined = [_undefined_folds(comparison.scores(measure), measure) for measure in comparison.measures]
    return [failures, *undefined, *findings, text_columns(schemes).splitlines()]


def _verdicts(comparison: BaseComparison) -> Iterator[list[str]]:
    for measure in comparison.measures:
        metric = f", in {measure.title}" * (len(comparison.measures) > 1)
        for dataset, (base, *others) in groupby(comparison.scores(measure), lambda cell: cell.dataset):
            yield [f"On {dataset}{metric}:", *(f"  {_verdict(cell, base, measure)}" for cell in others)]


def _undefined_folds(cells: list[Score], measure: Measure) -> list[str]:
    short = [cell for cell in cells if np.isnan(cell.fold_scores).any()]
    example, cure = _UNDEFINED[measure.class_kind]
    heading = [
        f"The {measure.title} is undefined in some folds, such as those where {example}.",
        f"As in Weka they are left out, which can flatter a score. {cure} count every fold.",
    ]
    counts = (f"{np.isfinite(cell.fold_scores).sum()} of {len(cell.fold_scores)} folds count" for cell in short)
    lines = [f"  {cell.classifier} on {cell.dataset}: {count}." for cell, count in zip(short, counts, strict=True)]
    return lines and heading + lines


def _method(comparison: BaseComparison) -> list[str]:
    test = "the corrected resampled t-test"
    if not comparison.repeated:
        test = "McNemar's exact test of right and wrong answers"
        if comparison.measure.class_kind == "numeric":
            errors = " or ".join(dict.fromkeys(map(_error_name, comparison.measures)))
            test = f"the paired t-test of each row's {errors}"
    return [f"v better or * worse than {comparison.names[0]}, by {test} at the 5% level."]


def _error_name(measure: Measure) -> str:
    return "absolute error" if measure.sums_absolute_errors else "squared error"


def _verdict(cell: Score, base: Score, measure: Measure) -> str:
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
        figures = f"mean {_error_name(measure)} {ours:.5g} against {theirs:.5g}"
    else:
        figures = " against ".join(score_text(score.score, measure.decimals) for score in (cell, base))
    p_value = "p < 0.001" if cell.p_value < 0.001 else f"p = {score_text(cell.p_value, 3)}"
    return f"{cell.classifier} {finding} {base.classifier} ({figures}, {p_value})."
