"""A selection of attributes as the Explorer's output pane, as a table and as plain data."""

from typing import Any

from arffkit.arithmetic.numbers import aligned_text
from arffkit.evaluation.modes import Mode
from arffkit.evaluation.selection import BaseSelectionResult
from arffkit.reports.json_text import plain
from arffkit.reports.pane import mode_text, run_information
from arffkit.selection.base import Ranking, Subset
from arffkit.selection.folds import FoldSelections
from arffkit.selection.selection import Selection, number_width

#: A table, as its columns by name.
Table = dict[str, list[Any]]


def selection_pane(result: BaseSelectionResult) -> str:
    schemes = {"Evaluator:": result.options.evaluator.weka_line, "Search:": result.options.search.weka_line}
    outcome = result.outcome
    body = _folds_text(outcome, result.mode) if isinstance(outcome, FoldSelections) else outcome.selection.text()
    return (
        f"=== Run information ===\n\n{run_information(schemes, result.data)}"
        f"Evaluation mode:    {_mode_text(result.mode)}\n\n{body}"
    )


def _mode_text(mode: Mode) -> str:
    return mode_text(mode) if mode.resamples else "evaluate on all training data"


def _folds_text(folds: FoldSelections, mode: Mode) -> str:
    table, width = _folds_table(folds), number_width(folds.header)
    if folds.is_ranking:
        heading, layout = "average merit      average rank  attribute", "{} +-{}   {} +-{}  {} {}\n"
        forms = {"merit": (6, 3), "merit_std": (6, 3), "rank": (width + 2, 1), "rank_std": (5, 2)}
    else:
        heading, layout = "number of folds (%)  attribute", "{}({} %)  {} {}\n"
        forms = {"folds": (12, 0), "percent": (3, 0)}
    forms["number"] = (width, 0)
    columns = [[aligned_text(figure, *form) for figure in table[name]] for name, form in forms.items()]
    lines = "".join(layout.format(*cells) for cells in zip(*columns, table["attribute"], strict=True))
    stratified = "(stratified), " * folds.header.class_attribute.is_nominal
    return (
        f"\n\n=== Attribute selection {mode.folds} fold cross-validation {stratified}seed: {mode.seed} ===\n\n"
        f"{heading}\n{lines}"
    )


def selection_table(result: BaseSelectionResult) -> Table:
    """A row for each attribute: a ranking's in its order, and otherwise in their own."""
    outcome = result.outcome
    return _folds_table(outcome) if isinstance(outcome, FoldSelections) else _whole_table(outcome.selection)


def _named(indices: list[int], names: list[str]) -> Table:
    return {"number": [index + 1 for index in indices], "attribute": [names[index] for index in indices]}


def _whole_table(selection: Selection) -> Table:
    found, header = selection.found, selection.candidates
    listed = found.ranked.tolist() if isinstance(found, Ranking) else header.inputs
    merits = {"merit": found.merits.tolist()} if isinstance(found, Ranking) else {}
    selected = set(found.selected.tolist())
    return {**_named(listed, header.names), **merits, "selected": [index in selected for index in listed]}


def _folds_table(folds: FoldSelections) -> Table:
    if folds.is_ranking:
        merits, ranks = folds.merits_and_ranks()
        figures: Any = {
            "merit": merits.means,
            "merit_std": merits.spreads,
            "rank": ranks.means,
            "rank_std": ranks.spreads,
        }
    else:
        figures = {"folds": folds.counts, "percent": folds.counts / len(folds.found) * 100}
    order = folds.order
    return _named(order.tolist(), folds.header.names) | {name: each[order].tolist() for name, each in figures.items()}


def selection_dict(result: BaseSelectionResult) -> dict[str, Any]:
    data, table = result.data, selection_table(result)
    facts = {
        "evaluator": result.options.evaluator.scheme,
        "search": result.options.search.scheme,
        "relation": data.relation,
        "instances": len(data),
        "attributes": data.names,
        "class": None if data.class_index is None else data.class_attribute.name,
        "evaluation_mode": _mode_text(result.mode),
    }
    figures = (
        {"seed": result.mode.seed} if isinstance(result.outcome, FoldSelections) else _figures(result.outcome.selection)
    )
    rows = [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]
    return plain({**facts, **figures, "table": rows})


def _figures(selection: Selection) -> dict[str, Any]:
    figures: dict[str, Any] = {"selected": selection.names}
    if isinstance(selection.found, Subset):
        figures |= {"merit": selection.found.merit, "subsets_evaluated": selection.found.evaluated}
    if components := selection.components:
        figures["components"] = {
            "columns": components.column_names,
            "eigenvalues": components.eigenvalues[: len(components.names)].tolist(),
            "proportions": components.shares.tolist(),
            "eigenvectors": components.vectors.T.tolist(),
        }
    return figures
