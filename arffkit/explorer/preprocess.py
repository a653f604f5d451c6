"""The Preprocess tab."""

from dataclasses import replace

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from arffkit.dataset.statistics import AttributeStatistics
from arffkit.dataset.wine import load_wine
from arffkit.evaluation.holdout import split
from arffkit.explorer.opened import OpenedData, reading_fields_in
from arffkit.explorer.paging import Page, cells_of, clamped_number, page_of
from arffkit.explorer.tabs import action, apply_class_menu, back_to, page, state, uploaded, view
from arffkit.formats.files import write_data
from arffkit.formats.pair import pair_paths, write_pair
from arffkit.reports.info import figure_texts

_ATTRIBUTES_PER_PAGE = 200

tab = Blueprint("preprocess", __name__)


@tab.get("/")
def show() -> str:
    opened = state.opened
    if opened is None:
        return page()
    if view().get("show") == "rows":
        rows = page_of(len(opened.data), view().get("page", ""))
        return page(rows=rows, cells=cells_of(opened.data.take(rows.items)))
    index = clamped_number(view().get("attribute", ""), 1, len(opened.data.attributes)) - 1
    selected = opened.statistics.attributes[index]
    return page(
        attributes=_attribute_page(opened, view().get("attributes", "")),
        index=index,
        selected=selected,
        figures=_named_figures(selected),
        picture=state.histogram(opened.data, index),
    )


def _attribute_page(opened: OpenedData, number: str) -> Page:
    return page_of(len(opened.data.attributes), number, _ATTRIBUTES_PER_PAGE)


def _named_figures(item: AttributeStatistics) -> dict[str, str]:
    if not item.numbers:
        return {}
    figures = figure_texts(item.numbers, item.attribute.kind == "date")
    return dict(zip(("Minimum", "Maximum", "Mean", "StdDev"), figures, strict=True))


@action(tab, "/open")
def open_file() -> None:
    if path := uploaded("file"):
        state.open(path, {})


@action(tab, "/wine")
def open_wine() -> None:
    path = state.files.new_path("wine.arff")
    write_data(load_wine(), path)
    state.open(path, {})


@action(tab, "/read")
def read_again() -> None:
    """Read the refused file, or else the current one, with the reading options."""
    refused, typed = state.refused, reading_fields_in(request.form)
    if "dismiss" in request.form:
        state.refused = None
    elif refused:
        (state.open_test if refused.is_test else state.open)(refused.path, typed)
    else:
        state.opened = state.data.read_again(typed)


@action(tab, "/attributes")
def choose_attributes() -> None:
    opened = state.data
    names = opened.data.names
    listed = _attribute_page(opened, request.form["listed"]).span
    kept = {*request.form.getlist("keep", int), opened.data.class_index}
    unticked = {names[index] for index in listed if index not in kept}
    ignored = {"all": (), "none": names}.get(request.form.get("tick", ""))
    if ignored is None:
        ignored = [*opened.ignored - {names[index] for index in listed}, *unticked]
    state.opened = opened.ignoring(frozenset(ignored))


@action(tab, "/class")
def choose_class() -> None:
    apply_class_menu()


@action(tab, "/split")
def split_data() -> None:
    opened = state.data
    options = {name: request.form[name] for name in ("test_size", "seed")}
    view().update(options)
    parts = split(opened.data, **options)  # type: ignore[arg-type]
    paths = pair_paths(opened.path, state.files.new_path(opened.path.name).parent)
    write_pair(parts, paths, force=True)
    state.opened = replace(opened, parts=tuple(zip(paths, map(len, parts), strict=True)))


@tab.post("/use")
def use_parts() -> Response:
    state.perform("classify", _open_parts)
    return back_to("classify")


def _open_parts() -> None:
    whole = state.data
    if whole.parts:
        (train, _), (test, _) = whole.parts
        chosen = "class_attribute" in whole.typed
        typed = {"class_attribute": whole.data.class_attribute.name} if chosen else {}
        state.open(train, typed)
        state.opened = replace(state.data.ignoring(whole.ignored), parts=whole.parts)
        state.open_test(test, typed)


@tab.get("/part/<int:number>")
def part(number: int) -> Response:
    parts = state.opened.parts if state.opened else ()
    return send_file(parts[number][0], as_attachment=True) if number < len(parts) else abort(404)
