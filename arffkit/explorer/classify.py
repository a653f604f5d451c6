"""The Classify tab."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from flask import abort, request, send_file
from werkzeug import Response

from arffkit.api.results import Result
from arffkit.explorer import computations, result_list
from arffkit.explorer.chooser import CLASSIFIER, apply_chooser, chosen
from arffkit.explorer.paging import cells_of, clamped_number, page_of
from arffkit.explorer.pictures import stored, stored_picture, tree_picture
from arffkit.explorer.result_list import download, finished_run
from arffkit.explorer.runs import Run
from arffkit.explorer.tabs import action, view
from arffkit.formats.atomic import write_text
from arffkit.formats.files import write_data

_VIEWS = {
    "report": "Classifier output",
    "confusion": "Confusion matrix",
    "tree": "Tree",
    "roc": "ROC curves",
    "errors": "Misclassified",
    "repeat": "Save and repeat",
}
_NUMERIC_VIEWS = {
    "report": _VIEWS["report"],
    "tree": _VIEWS["tree"],
    "predicted": "Predicted and actual",
    "repeat": _VIEWS["repeat"],
}
#: The method of the result that draws each of these views.
_PICTURES = {"confusion": "plot_confusion", "roc": "plot_roc", "predicted": "plot_errors"}
_DEEPEST_LEVEL = 7

tab = result_list.tab_with_runs("classify")


@tab.get("")
def show() -> str:
    return result_list.run_page(_details, choice=chosen(CLASSIFIER))


def _details(run: Run) -> dict[str, Any]:
    report = run.job.attempt.value
    offered = _NUMERIC_VIEWS if report.accuracy is None else _VIEWS
    views = {name: title for name, title in offered.items() if name != "tree" or report.is_tree}
    shown = view().get("show", "") if view().get("show") in views else "report"
    details = {"views": views, "shown": shown}
    if shown == "tree":
        depth = clamped_number(view().get("depth", ""), 0, _DEEPEST_LEVEL)
        return details | {
            "picture": tree_picture(run.result_path, depth or None),
            "depth": depth,
            "deepest": _DEEPEST_LEVEL,
        }
    if shown in _PICTURES:
        return details | {"picture": stored_picture(run.result_path, _PICTURES[shown])}
    return details | (_misclassified(stored(run.result_path)) if shown == "errors" else {})


def _misclassified(result: Result) -> dict[str, Any]:
    """A page of the wrong predictions, and the rows that they were made for."""
    predictions = result.predictions_dataset()
    wrong = predictions.take(predictions.column(predictions.index_of("error")) == 1)
    rows = page_of(len(wrong), view().get("page", ""))
    labels = wrong.take(rows.items).select(map(wrong.index_of, ("row", "actual", "predicted")))
    places, task = labels.column(0).astype(np.intp) - 1, result.task
    inputs = task.test.take(places).select(task.test.inputs)
    parts = [labels, task.ignored.take(places), inputs]
    tested = int((task.test.classes[result.tested.rows] >= 0).sum())
    return {"rows": rows, "tested": tested, "blocks": [cells_of(part) for part in parts if part.attributes]}


@action(tab, "")
def change() -> None:
    apply_chooser(CLASSIFIER)
    result_list.apply_test_options()
    choice = chosen(CLASSIFIER)
    if "start" in request.form and not choice.problem:  # The form itself shows any problem.
        result_list.start(choice.scheme.short_scheme, partial(computations.classify, choice.spec, choice.settings))


@tab.get("/<int:number>/report")
def report(number: int) -> Response:
    run = finished_run(number)
    return download(run, "report.txt", partial(write_text, run.job.attempt.value.text))


@tab.get("/<int:number>/predictions.<any(csv, arff):extension>")
def predictions(number: int, extension: str) -> Response:
    run = finished_run(number)
    name = f"predictions.{extension}"
    return download(run, name, lambda path: write_data(stored(run.result_path).predictions_dataset(), path))


@tab.get("/<int:number>/tree")
def tree(number: int) -> Response:
    def write(path: Path) -> None:
        from arffkit.reports.plots.tree import tree_dot

        write_text(tree_dot(stored(run.result_path)), path)

    run = finished_run(number)
    return download(run, "tree.dot", write)


@tab.get("/<int:number>/data/<any(train, test):role>")
def data(number: int, role: str) -> Response:
    """The file as it was opened."""
    run = finished_run(number)
    name = run.job.attempt.value.files.get(role) or abort(404)
    return send_file(run.arguments[role], as_attachment=True, download_name=name)


@tab.get("/<int:number>/weka/<any(train, test):role>")
def for_weka(number: int, role: str) -> Response:
    """The rows as they were learnt from or tested on."""
    run = finished_run(number)
    weka = run.job.attempt.value.weka
    name = (weka and weka.prepared.get(role)) or abort(404)
    return download(run, name, lambda path: write_data(getattr(stored(run.result_path).task, role), path))
