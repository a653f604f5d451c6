"""The Associate tab."""

from functools import partial
from typing import Any

from arffkit.explorer import computations, result_list
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.chooser import apply_chooser
from arffkit.explorer.paging import page_of
from arffkit.explorer.pictures import stored
from arffkit.explorer.runs import Run, data_facts
from arffkit.explorer.scheme_tab import SchemeTab, View, picture_view, rounded_cells, table_downloads
from arffkit.explorer.tabs import state, view
from arffkit.formats.files import write_data

ASSOCIATOR = SchemeChoice("associator", "Apriori")


def _start(associator: SchemeChoice) -> None:
    opened, work = state.data, partial(computations.find_rules, associator)
    arguments = {name: value for name, value in opened.arguments().items() if name != "class_attribute"}
    result_list.add_run(associator.scheme.short_scheme, data_facts(opened, with_class=False), work, arguments, opened)


def _rules(run: Run) -> dict[str, Any]:
    """A page of the rules. The counts, which the report has, would push the measures out of view."""
    table = stored(run.result_path).rules_dataset()
    rows = page_of(len(table), view().get("page", ""))
    shown = [at for at, name in enumerate(table.names) if not name.endswith("count")]
    blocks = [rounded_cells(table.take(rows.items).select(shown))]
    return {"rows": rows, "noun": "Rules", "blocks": blocks, "if_empty": "No rule was found."}


tab = SchemeTab(
    "associate",
    "Associator output",
    [ASSOCIATOR],
    partial(apply_chooser, ASSOCIATOR),
    _start,
    views={"rules": View("Rules", "rows", _rules), "chart": picture_view("Chart", "plot")},
    downloads=table_downloads("rules", "Rules", lambda result: result.rules_dataset()),
    write_for_weka=lambda result, _role, path: write_data(result.data, path),
).blueprint()
