"""The Classify tab."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from flask import abort, request, send_file
from werkzeug import Response

from arffkit.evaluation.result import Result
from arffkit.explorer import tabs, work
from arffkit.explorer.choice import choice_in
from arffkit.explorer.desk import Run
from arffkit.explorer.paging import cells_of, page_of, within
from arffkit.explorer.pictures import stored, stored_picture, tree_picture
from arffkit.explorer.tabs import action, desk, download, finished_run, view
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
_DEEPEST_CUT = 7

tab = tabs.tab_with_runs("classify")


@tab.get("")
def show() -> str:
    return tabs.run_page(_details, choice=desk.choices["classify"])


def _details(run: Run) -> dict[str, Any]:
    views = {name: title for name, title in _VIEWS.items() if name != "tree" or run.job.outcome.value.is_tree}
    shown = view().get("show", "") if view().get("show") in views else "report"
    details = {"views": views, "shown": shown}
    if shown == "tree":
        depth = within(view().get("depth", ""), 0, _DEEPEST_CUT)
        return details | {"picture": tree_picture(run.store, depth or None), "depth": depth, "deepest": _DEEPEST_CUT}
    if shown in ("confusion", "roc"):
        return details | {"picture": stored_picture(run.store, f"plot_{shown}")}
    return details | (_misclassified(stored(run.store)) if shown == "errors" else {})


def _misclassified(result: Result) -> dict[str, Any]:
    """A page of the wrong predictions, and the rows that they were made for."""
    predictions = result.predictions_dataset()
    wrong = predictions.take(predictions.column(predictions.index_of("error")) == 1)
    rows = page_of(len(wrong), view().get("page", ""))
    said = wrong.take(rows.items).select(map(wrong.index_of, ("row", "actual", "predicted")))
    places, task = said.column(0).astype(np.intp) - 1, result.task
    inputs = task.test.take(places).select(task.test.inputs)
    parts = [said, task.ignored.take(places), inputs]
    tested = int((task.test.classes[result.tested.rows] >= 0).sum())
    return {"rows": rows, "tested": tested, "blocks": [cells_of(part) for part in parts if part.attributes]}


@action(tab, "")
def change() -> None:
    choice = desk.choices["classify"] = choice_in(request.form)
    tabs.take_test_options()
    if "start" in request.form and choice.learner and not choice.problem:  # the form shows any problem
        tabs.start(choice.learner.short_scheme, partial(work.classify, choice.spec, choice.settings))


@tab.get("/<int:number>/report")
def report(number: int) -> Response:
    run = finished_run(number)
    return download(run, "report.txt", partial(write_text, run.job.outcome.value.text))


@tab.get("/<int:number>/predictions.<any(csv, arff):extension>")
def predictions(number: int, extension: str) -> Response:
    run = finished_run(number)
    name = f"predictions.{extension}"
    return download(run, name, lambda path: write_data(stored(run.store).predictions_dataset(), path))


@tab.get("/<int:number>/tree")
def tree(number: int) -> Response:
    def write(path: Path) -> None:
        from arffkit.reports.plots.tree import tree_dot

        write_text(tree_dot(stored(run.store)), path)

    run = finished_run(number)
    return download(run, "tree.dot", write)


@tab.get("/<int:number>/data/<any(train, test):role>")
def data(number: int, role: str) -> Response:
    """The file as it was opened."""
    run = finished_run(number)
    name = run.job.outcome.value.files.get(role) or abort(404)
    return send_file(run.arguments[role], as_attachment=True, download_name=name)


@tab.get("/<int:number>/weka/<any(train, test):role>")
def for_weka(number: int, role: str) -> Response:
    """The rows as they were learnt from or tested on."""
    run = finished_run(number)
    weka = run.job.outcome.value.weka
    name = (weka and weka.prepared.get(role)) or abort(404)
    return download(run, name, lambda path: write_data(getattr(stored(run.store).task, role), path))
