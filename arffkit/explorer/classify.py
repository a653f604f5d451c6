"""The Classify tab."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from arffkit.api.results import Result
from arffkit.errors import OptionError
from arffkit.explorer import computations, model_jobs, result_list
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.chooser import CLASSIFIER, apply_chooser
from arffkit.explorer.models import MODEL_DOWNLOADS, MODEL_VIEWS, add_model_handlers, model_run, start_with_model
from arffkit.explorer.paging import cells_of, clamped_number, page_of
from arffkit.explorer.pictures import stored, tree_picture
from arffkit.explorer.runs import Run, supplied_test_set
from arffkit.explorer.scheme_tab import Download, SchemeTab, View, picture_view, table_downloads
from arffkit.explorer.tabs import action, state, view
from arffkit.formats.atomic import write_text
from arffkit.formats.files import write_data

_DEEPEST_LEVEL = 7


def _apply_form() -> None:
    apply_chooser(CLASSIFIER)
    result_list.apply_test_options()


def _start(classifier: SchemeChoice) -> None:
    result_list.start(classifier.scheme.short_scheme, partial(computations.classify, classifier))


def _tree(run: Run) -> dict[str, Any]:
    depth = clamped_number(view().get("depth", ""), 0, _DEEPEST_LEVEL)
    return {"picture": tree_picture(run.result_path, depth or None), "depth": depth, "deepest": _DEEPEST_LEVEL}


def _misclassified(run: Run) -> dict[str, Any]:
    """A page of the wrong predictions, and the rows that they were made for."""
    result = stored(run.result_path)
    predictions = result.predictions_dataset()
    wrong = predictions.take(predictions.column(predictions.index_of("error")) == 1)
    rows = page_of(len(wrong), view().get("page", ""))
    labels = wrong.take(rows.items).select(map(wrong.index_of, ("row", "actual", "predicted")))
    places, task = labels.column(0).astype(np.intp) - 1, result.task
    parts = [labels, task.ignored.take(places), task.test.take(places).select(task.test.inputs)]
    blocks = [cells_of(part) for part in parts if part.attributes]
    if_empty = "No tested row was misclassified."
    if not result.metrics.total:
        if_empty = "No tested row has a class, so there is nothing to score. The predictions are under Save and repeat."
    return {"rows": rows, "noun": "Misclassified rows", "blocks": blocks, "if_empty": if_empty}


def _write_tree(result: Result, path: Path) -> None:
    from arffkit.reports.plots.tree import tree_dot

    write_text(tree_dot(result), path)


def _write_for_weka(result: Any, role: str, path: Path) -> None:
    """The costs, or the rows as they were learnt from or tested on."""
    if role == "costs":
        write_text(result.task.costs.file_text(), path)
    else:
        write_data(getattr(result.task, role), path)


tab = SchemeTab(
    "classify",
    "Classifier output",
    [CLASSIFIER],
    _apply_form,
    _start,
    views={
        "confusion": picture_view("Confusion matrix", "plot_confusion"),
        "tree": View("Tree", "tree", _tree),
        "roc": picture_view("ROC curves", "plot_roc"),
        "errors": View("Misclassified", "rows", _misclassified),
        "predicted": picture_view("Predicted and actual", "plot_errors"),
        **MODEL_VIEWS,
    },
    downloads={
        **table_downloads("predictions", "Predictions", lambda result: result.predictions_dataset()),
        "tree.dot": Download("tree", "Tree for Graphviz", _write_tree),
        **MODEL_DOWNLOADS,
    },
    write_for_weka=_write_for_weka,
).blueprint()
add_model_handlers(tab, "classifier")


@action(tab, "/reevaluate")
def reevaluate() -> None:
    origin, opened, options = model_run(), state.data, state.test_options
    test = supplied_test_set(opened)
    if origin.learnt_from and origin.learnt_from.filters != opened.filters:
        raise OptionError(
            f"The test set has been through other filters than the data of run {origin.number}, so its scores would "
            "mean nothing. Press Undo in Preprocess, or press Start to train on the data as it is now."
        )
    arguments = {"test": test, "reading": opened.arguments()["reading"], **options.cost_arguments(opened)}
    start_with_model(origin, model_jobs.reevaluate, [f"tested on {test.name}", *options.cost_facts(opened)], arguments)
