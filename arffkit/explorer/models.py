"""The handlers for trained models, which Classify and Cluster share."""

from functools import partial
from pathlib import Path
from typing import Any

from flask import Blueprint, request

from arffkit.dataset.dataset import Dataset
from arffkit.errors import OptionError
from arffkit.explorer import model_jobs
from arffkit.explorer.paging import cells_of, page_of
from arffkit.explorer.pictures import stored
from arffkit.explorer.result_list import add_run
from arffkit.explorer.runs import Run
from arffkit.explorer.scheme_tab import View, rounded_cells, table_downloads
from arffkit.explorer.tabs import action, state, this_tab, uploaded, view
from arffkit.explorer.versions import with_later_test
from arffkit.filters.history import check_same_scale
from arffkit.formats.files import read_data


def labelled_rows(table: Dataset) -> dict[str, Any]:
    """A page of the labelled rows. The columns that the model added come first, so that they are in view."""
    rows = page_of(len(table), view().get("page", ""))
    first_added = max(at for at, name in enumerate(table.names) if name.rstrip("_") in ("predicted", "cluster"))
    shown, places = table.take(rows.items), range(len(table.attributes))
    blocks = [rounded_cells(shown.select(places[first_added:])), cells_of(shown.select(places[:first_added]))]
    return {"rows": rows, "noun": "Rows", "blocks": blocks, "if_empty": "The file has no rows."}


MODEL_VIEWS = {
    "labelled": View("Labelled rows", "rows", lambda run: labelled_rows(stored(run.result_path).labelled)),
    "model": View("Model", "model"),
}
MODEL_DOWNLOADS = table_downloads("labelled", "Labelled rows", lambda result: result.labelled)


def add_model_handlers(tab: Blueprint, kind: str) -> None:
    """`kind` is that of the schemes whose models the tab takes."""

    @action(tab, "/load", on_any_data=True)
    def load_model() -> None:
        if path := uploaded("model"):
            add_run(path.name, ["loaded from a file"], partial(model_jobs.load, kind), {"model": path}, None)

    @action(tab, "/label", on_any_data=True)
    def label_file() -> None:
        if path := uploaded("unlabelled"):
            _label(model_run(), path)


def _label(origin: Run, path: Path) -> None:
    """The file is read, and goes through the filters of Preprocess, as the model's training data did."""
    opened, facts = origin.learnt_from or state.data, [f"labels for {path.name}"]
    is_its_data = origin.learnt_from or stored(origin.result_path).model.header.relation == opened.data.relation
    if is_its_data and opened.before:
        path = with_later_test(opened, path, opened.original.typed).test or path
    start_with_model(origin, model_jobs.label, facts, {"test": path, "reading": opened.arguments()["reading"]})


def model_run() -> Run:
    """The run whose model the form is about."""
    origin = next((run for run in state.runs[this_tab()] if run.key == request.form["run"]), None)
    if origin is None:
        raise OptionError("That run is no longer in the result list. Choose another.")
    return origin


def start_with_model(origin: Run, job: Any, facts: list[str], arguments: dict[str, Any]) -> None:
    if not origin.learnt_from:  # A loaded model has only its relation name to say how its data was filtered.
        header, path = stored(origin.result_path).model.header, arguments["test"]
        check_same_scale(header, read_data(path, arguments["reading"], like=header), path.name)
    work = partial(job, model_jobs.TrainedModel(origin.result_path, origin.report.model_file))
    add_run(origin.title, [f"the model of run {origin.number}", *facts], work, arguments, origin.learnt_from)
    view().pop("show", None)
