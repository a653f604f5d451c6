"""What Classify, Cluster, Associate and Select attributes share: Start, a run's views, and its downloads."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from arffkit.dataset.dataset import Dataset
from arffkit.explorer import result_list
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.chooser import chosen
from arffkit.explorer.paging import Cells, cells_of
from arffkit.explorer.pictures import stored, stored_picture
from arffkit.explorer.result_list import download, finished_run, send_written
from arffkit.explorer.runs import Run
from arffkit.explorer.tabs import action, view
from arffkit.formats.atomic import write_text
from arffkit.formats.files import write_data

_TABLE_FORMATS = {"csv": "CSV", "arff": "ARFF", "xlsx": "Excel"}


class View(NamedTuple):
    """One way to look at a run."""

    title: str
    #: The template in views/ that shows it.
    template: str
    #: The values for that template.
    details: Callable[[Run], dict[str, Any]] = lambda _: {}


class Download(NamedTuple):
    #: What a run must offer to have it.
    offer: str
    title: str
    #: Writes the file, from the run's result.
    write: Callable[[Any, Path], None]


def remember(names: Iterable[str]) -> None:
    """Keep what these fields of the tab's form hold. One that it does not show stays as it was."""
    view().update({name: request.form[name] for name in names if name in request.form})


def remembered(defaults: Mapping[str, str]) -> dict[str, str]:
    return {name: view().get(name, default) for name, default in defaults.items()}


def picture_view(title: str, method: str) -> View:
    """The picture that this method of the result draws."""
    return View(title, "picture", lambda run: {"picture": stored_picture(run.result_path, method)})


def rounded_cells(figures: Dataset) -> Cells:
    """Computed numbers as text, without the digits that would only hinder reading. A download has them all."""
    cells, numeric = cells_of(figures), {item.name for item in figures.attributes if item.kind == "numeric"}

    def short(heading: str, text: str) -> str:
        return f"{float(text):.5g}" if heading in numeric and "." in text else text

    return cells._replace(rows=[tuple(map(short, cells.headings, row)) for row in cells.rows])


def table_downloads(offer: str, title: str, table_of: Callable[[Any], Dataset]) -> dict[str, Download]:
    """A table of the result, in each format."""
    return {
        f"{offer}.{extension}": Download(
            offer, f"{title} as {name}", lambda result, path: write_data(table_of(result), path)
        )
        for extension, name in _TABLE_FORMATS.items()
    }


class SchemeTab(NamedTuple):
    """All that such a tab must say of itself. Its template, which has its name, extends scheme_tab.html."""

    name: str
    output_title: str
    #: The schemes that it begins with.
    first_choices: Sequence[SchemeChoice]
    #: Keeps what its form says.
    apply_form: Callable[[], None]
    #: Adds a run of the chosen schemes to the result list.
    start: Callable[..., None]
    views: Mapping[str, View]
    #: Each key is the ending of the file's name.
    downloads: Mapping[str, Download]
    #: Writes the file that Weka's command needs in some role, from the run's result.
    write_for_weka: Callable[[Any, str, Path], None]
    #: More values for its template.
    values: Callable[[], dict[str, Any]] = dict

    def blueprint(self) -> Blueprint:
        tab = result_list.tab_with_runs(self.name)
        tab.get("")(self.show)
        action(tab, "")(self.change)
        tab.get("/<int:number>/download/<ending>")(self.send_download)
        tab.get("/<int:number>/data/<any(train, test, model):role>")(send_input)
        tab.get("/<int:number>/weka/<role>")(self.send_for_weka)
        return tab

    def show(self) -> str:
        choices = [chosen(first) for first in self.first_choices]
        return result_list.run_page(self._details, choices=choices, output_title=self.output_title, **self.values())

    def _details(self, run: Run) -> dict[str, Any]:
        """The view that was last chosen stays, if this run has it."""
        every = {"report": View(self.output_title, "report"), **self.views}
        views = {name: item for name, item in every.items() if name in run.report.offers}
        views["repeat"] = View("Save and repeat", "repeat")
        shown = view()["show"] if view().get("show") in views else next(iter(views))
        return {"views": views, "shown": shown, "downloads": self._downloads(run), **views[shown].details(run)}

    def _downloads(self, run: Run) -> dict[str, Download]:
        report = Download("report", "Report", lambda _, path: write_text(run.report.text, path))
        every = {"report.txt": report, **self.downloads}
        return {ending: item for ending, item in every.items() if item.offer in run.report.offers}

    def change(self) -> None:
        self.apply_form()
        choices = [chosen(first) for first in self.first_choices]
        if "start" in request.form and not any(choice.problem for choice in choices):  # The form shows any problem.
            self.start(*choices)

    def send_download(self, number: int, ending: str) -> Response:
        run = finished_run(number)
        item = self._downloads(run).get(ending) or abort(404)
        return download(run, ending, lambda path: item.write(stored(run.result_path), path))

    def send_for_weka(self, number: int, role: str) -> Response:
        run = finished_run(number)
        name = getattr(run.report.weka, "prepared", {}).get(role) or abort(404)
        return send_written(run, name, partial(self.write_for_weka, stored(run.result_path), role))


def send_input(number: int, role: str) -> Response:
    """A file that the run's command reads: the data as it was opened, or the model."""
    run = finished_run(number)
    if role == "model":
        return send_written(
            run, run.report.model_file or abort(404), lambda path: stored(run.result_path).model.save(path)
        )
    name = run.report.files.get(role) or abort(404)
    return send_file(run.arguments[role], as_attachment=True, download_name=name)
