"""The Preprocess tab: what it shows of the data, the ticks and the class."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, request

from arffkit.dataset.statistics import AttributeStatistics
from arffkit.explorer import changing, opening
from arffkit.explorer.cells import cell_text
from arffkit.explorer.chooser import chosen
from arffkit.explorer.opened import OpenedData
from arffkit.explorer.paging import cells_of, clamped_number, page_of
from arffkit.explorer.tabs import action, apply_class_menu, page, state, view
from arffkit.reports.info import figure_texts

_VIEWS = {"attributes": "Attributes", "rows": "Rows", "reading": "Reading options"}
_ATTRIBUTES_PER_PAGE = 200
_COLUMNS_PER_PAGE = 50
#: Weka's three decimals say too little about values that all lie closer together than this.
_SMALL_RANGE = 0.1

tab = Blueprint("preprocess", __name__)
tab.register_blueprint(opening.handlers)
tab.register_blueprint(changing.handlers)


@tab.get("/")
def show() -> str:
    opened = state.opened
    if opened is None:
        return page()
    shown = view().get("show") if view().get("show") in _VIEWS else "attributes"
    found = _found(opened, view().get("search", ""))
    details = _rows(opened, found) if shown == "rows" else _attributes(opened, found) if shown == "attributes" else {}
    job = state.filtering
    return page(views=_VIEWS, shown=shown, found=found, choice=chosen(changing.FILTER), job=job, busy=job, **details)


def _found(opened: OpenedData, search: str) -> list[int]:
    """The indices of the attributes that have the text in their name, or as their number."""
    text, names = search.strip().casefold(), opened.data.names
    return [index for index, name in enumerate(names) if text in name.casefold() or text == str(index + 1)]


def _attributes(opened: OpenedData, found: list[int]) -> dict[str, Any]:
    listing = page_of(len(found), view().get("attributes", ""), _ATTRIBUTES_PER_PAGE)
    index = clamped_number(view().get("attribute", ""), 1, len(opened.data.attributes)) - 1
    selected = opened.statistics.attributes[index]
    return {
        "listing": listing,
        "listed": found[listing.items],
        "index": index,
        "selected": selected,
        "figures": _named_figures(selected),
        "picture": state.histogram(opened.data, index),
    }


def _named_figures(item: AttributeStatistics) -> dict[str, str]:
    if not (numbers := item.numbers):
        return {}
    figures = figure_texts(numbers, item.attribute.kind == "date")
    if 0 < (numbers.maximum - numbers.minimum or abs(numbers.maximum)) < _SMALL_RANGE:
        figures = [f"{number:.6g}".replace("nan", "?") for number in vars(numbers).values()]
    return dict(zip(("Minimum", "Maximum", "Mean", "StdDev"), figures, strict=True))


def _rows(opened: OpenedData, found: list[int]) -> dict[str, Any]:
    """A page of rows and of columns. The selected cell is the one that was chosen, if it is in view."""
    rows = page_of(len(opened.data), view().get("page", ""))
    columns = page_of(len(found), view().get("columns", ""), _COLUMNS_PER_PAGE)
    listed = found[columns.items]
    details = {"rows": rows, "columns": columns, "listed": listed}
    if not (rows.total and listed):
        return details | {"cells": None}
    row, index = (clamped_number(view().get(name, ""), 1, 2**62) - 1 for name in ("row", "column"))
    row = row if row in rows.span else rows.span[-1 if row == rows.total else 0]
    index = index if index in listed else listed[0]
    cells = cells_of(opened.data.take(rows.items), listed)
    return details | {"cells": cells, "row": row, "index": index, "value": cell_text(opened.data, row, index)}


@action(tab, "/attributes")
def choose_attributes() -> None:
    """Only the ticks that were changed in this form count, so those of another browser tab are kept."""
    opened, form = state.data, request.form
    names, found = opened.data.names, _found(opened, form.get("search", ""))
    listed = found[page_of(len(found), form["listed"], _ATTRIBUTES_PER_PAGE).items]
    unticked, were_unticked = set(listed) - {*form.getlist("keep", int)}, set(form.getlist("was_unticked", int))

    def inputs(indices: Any) -> set[str]:
        return {names[index] for index in indices if index != opened.data.class_index}

    ticks = opened.unticked - inputs(were_unticked - unticked) | inputs(unticked - were_unticked)
    buttons = {"all": ticks - inputs(found), "none": ticks | inputs(found), "invert": ticks ^ inputs(found)}
    unticked_names = buttons.get(form.get("tick", ""), ticks)
    state.opened = replace(opened, unticked=unticked_names, allows_identifiers="identifiers" in form)


@action(tab, "/class")
def choose_class() -> None:
    apply_class_menu()
