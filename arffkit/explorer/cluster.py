"""The Cluster tab."""

from functools import partial
from typing import Any

from flask import request

from arffkit.boundaries.separation import can_be_axis
from arffkit.errors import OptionError
from arffkit.explorer import computations, result_list
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.chooser import apply_chooser
from arffkit.explorer.models import MODEL_DOWNLOADS, MODEL_VIEWS, add_model_handlers, labelled_rows
from arffkit.explorer.opened import OpenedData
from arffkit.explorer.pictures import stored, stored_picture
from arffkit.explorer.runs import Run, ignoring_facts, supplied_test_set
from arffkit.explorer.scheme_tab import SchemeTab, View, picture_view, remember, remembered, table_downloads
from arffkit.explorer.tabs import state, view
from arffkit.formats.files import write_data
from arffkit.reports.weka_command import cluster_files

CLUSTERER = SchemeChoice("clusterer", "EM")
_MODE = {"kind": "training set", "percent": "66"}
#: Ignore attributes lists so many from each end. Any other can be unticked in Preprocess.
_LISTED = 100


def _ignorable(opened: OpenedData) -> list[str]:
    names = [opened.data.names[index] for index in opened.used]
    return list(dict.fromkeys(names[:_LISTED] + names[-_LISTED:]))


def _ignored(opened: OpenedData) -> list[str]:
    """What this tab ignores, besides the attributes that are unticked in Preprocess."""
    return [name for name in _ignorable(opened) if view().get(f"ignore {name}")]


def _values() -> dict[str, Any]:
    opened = state.opened
    return {"mode": remembered(_MODE), "ignorable": _ignorable(opened), "ignored": _ignored(opened)} if opened else {}


def _apply_form() -> None:
    apply_chooser(CLUSTERER)
    ticked = request.form.getlist("ignore", int)
    view().update({f"ignore {name}": "on" * (at in ticked) for at, name in enumerate(_ignorable(state.data))})
    remember(_MODE)
    if result_list.apply_class_and_test_set():
        view()["kind"] = "test set"


def _start(clusterer: SchemeChoice) -> None:
    opened = state.data
    mode, fact = _mode_arguments(opened)
    left_out = {*opened.ignored, *_ignored(opened)} - {mode.get("class_attribute")}
    ignore = [name for name in opened.data.names if name in left_out]
    arguments = {**opened.arguments(), "class_attribute": None, "ignore": ignore, **mode}
    work, facts = partial(computations.find_clusters, clusterer), [opened.path.name, *ignoring_facts(ignore), fact]
    result_list.add_run(clusterer.scheme.short_scheme, facts, work, arguments, opened)


def _mode_arguments(opened: OpenedData) -> tuple[dict[str, Any], str]:
    """The keywords of the cluster mode, and a few words for it."""
    match remembered(_MODE):
        case {"kind": "test set"}:
            test = supplied_test_set(opened)
            return {"test": test}, f"tested on {test.name}"
        case {"kind": "percentage split", "percent": percent}:
            return {"percentage_split": percent}, f"a {percent}% split"
        case {"kind": "classes"} if opened.data.class_index is None:
            raise OptionError("Classes to clusters evaluation needs a class. Choose one in the Class menu.")
        case {"kind": "classes"}:
            name = opened.data.class_attribute.name
            return {"class_attribute": name}, f"classes to clusters: {name}"
    return {}, "tested on the training data"


def _scatter(run: Run) -> dict[str, Any]:
    data = stored(run.result_path).task.test
    axes = [name for index, name in enumerate(data.names) if can_be_axis(data, index)]
    x, y = (view()[name] if view().get(name) in axes else None for name in "xy")
    return {"axes": axes, "picture": stored_picture(run.result_path, "plot_clusters", None, x, y)}


tab = SchemeTab(
    "cluster",
    "Clusterer output",
    [CLUSTERER],
    _apply_form,
    _start,
    views={
        "clusters": View("Clusters", "scatter", _scatter),
        "tree": picture_view("Tree", "plot_dendrogram"),
        "assignments": View(
            "Assignments", "rows", lambda run: labelled_rows(stored(run.result_path).assignments_dataset())
        ),
        **MODEL_VIEWS,
    },
    downloads={
        **table_downloads("assignments", "Assignments", lambda result: result.assignments_dataset()),
        **MODEL_DOWNLOADS,
    },
    write_for_weka=lambda result, role, path: write_data(cluster_files(result)[role], path),
    values=_values,
).blueprint()
add_model_handlers(tab, "clusterer")
