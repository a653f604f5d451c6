"""The Select attributes tab."""

from dataclasses import replace
from functools import partial
from typing import Any

from flask import request

from arffkit.api.filtering import note_leak
from arffkit.dataset.dataset import Dataset
from arffkit.explorer import computations, result_list
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.chooser import apply_chooser, choose, chosen
from arffkit.explorer.runs import data_facts
from arffkit.explorer.scheme_tab import SchemeTab, picture_view, remember, remembered, table_downloads
from arffkit.explorer.tabs import apply_class_menu, state, view
from arffkit.formats.files import write_data
from arffkit.selection.filter import AttributeSelection

EVALUATOR = SchemeChoice("evaluator", "CfsSubsetEval")
SEARCH = SchemeChoice("search", "BestFirst", prefix="search.")
_MODE = {"kind": "training set", "folds": "10", "seed": "1"}


def _apply_form() -> None:
    before = chosen(EVALUATOR).entry, chosen(SEARCH).entry
    apply_chooser(EVALUATOR)
    apply_chooser(SEARCH)
    if chosen(EVALUATOR).entry != before[0] and chosen(SEARCH).entry == before[1]:
        _suit_search(chosen(EVALUATOR), chosen(SEARCH))
    remember(_MODE)
    view()["without_class"] = request.form.get("without_class", "")
    apply_class_menu()


def _suit_search(evaluator: SchemeChoice, search: SchemeChoice) -> None:
    """As Weka offers to, change a search that cannot use the new evaluator."""
    if evaluator.scheme and search.scheme:
        pair = AttributeSelection(search=search.scheme).with_settings({"evaluator": evaluator.scheme})
        if pair.search.name != search.scheme.name:
            choose(replace(search, spec=pair.search.name, settings={}))


def _start(evaluator: SchemeChoice, search: SchemeChoice) -> None:
    opened, mode = state.data, remembered(_MODE)
    without_class = bool(view().get("without_class")) and not evaluator.scheme.is_supervised
    arguments, facts = opened.arguments(), data_facts(opened, with_class=not without_class)
    if without_class:
        arguments["class_attribute"] = "none"
    if mode["kind"] == "cross-validation":
        arguments |= {"folds": mode["folds"], "seed": mode["seed"]}
        facts += [f"{mode['folds']} folds", f"seed {mode['seed']}"]
    title = f"{evaluator.scheme.short_scheme} + {search.scheme.short_scheme}"
    result_list.add_run(title, facts, partial(computations.select_attributes, evaluator, search), arguments, opened)


def _reduced(result: Any) -> Dataset:
    note_leak(result.output)
    return result.output


tab = SchemeTab(
    "select",
    "Attribute selection output",
    [EVALUATOR, SEARCH],
    _apply_form,
    _start,
    views={"chart": picture_view("Chart", "plot")},
    downloads=table_downloads("reduced", "Reduced data", _reduced),
    write_for_weka=lambda result, _role, path: write_data(result.data, path),
    values=lambda: {"mode": remembered(_MODE)},
).blueprint()
