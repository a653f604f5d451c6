"""The controls of Preprocess that change the data or write it out: filters, edits, Undo, Save and Split."""

from dataclasses import replace
from functools import partial
from itertools import groupby

import numpy as np
from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from arffkit.errors import OptionError, note, warn
from arffkit.evaluation.holdout import split
from arffkit.explorer import versions
from arffkit.explorer.cells import with_cell
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.chooser import apply_chooser, chosen
from arffkit.explorer.opened import OpenedData, SplitFiles
from arffkit.explorer.tabs import WAIT_SECONDS, action, back_to, state, view
from arffkit.filters.history import leaks
from arffkit.formats.files import write_data
from arffkit.formats.pair import data_name, pair_paths, write_pair

FILTER = SchemeChoice("filter", "Discretize")

handlers = Blueprint("changing", __name__)


@action(handlers, "/filter")
def change_filter() -> None:
    apply_chooser(FILTER)
    choice, without_class = chosen(FILTER), request.form.get("without_class", "")
    view().update(without_class=without_class)
    if "apply" in request.form and not choice.problem:  # The form itself shows any problem.
        _start_filter(choice.spec, choice.settings, bool(without_class))


@action(handlers, "/remove")
def remove_unticked() -> None:
    """As in Weka, this is the filter Remove, so the relation name records it."""
    opened = state.data
    numbers = [number for number, name in enumerate(opened.data.names, 1) if name in opened.ignored]
    if not numbers:
        raise OptionError("Every attribute is ticked. Untick those to remove.")
    _start_filter(f"Remove -R {_as_ranges(numbers)}", {}, without_class=False)


def _as_ranges(numbers: list[int]) -> str:
    """Rising numbers in Weka's notation, such as 1-3,5."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _start_filter(spec: str, settings: dict[str, str], without_class: bool) -> None:
    """A worker applies it, so that it can be stopped."""
    if state.filtering:
        raise OptionError("A filter is still being applied. Wait for it, or press Stop.")
    path = state.next_version_path()
    work = partial(versions.filtered, state.data.without_rows(), spec, settings, without_class, path)
    job = state.run_worker.submit(work)
    job.ended.wait(WAIT_SECONDS)
    state.filtering = job


@handlers.post("/stop")
def stop() -> Response:
    if job := state.filtering:
        job.stop()
    return back_to("preprocess")


@action(handlers, "/edit")
def edit_row() -> None:
    """Give one cell a new value, or delete its row."""
    opened, row, index = state.data, int(request.form["row"]) - 1, int(request.form["column"]) - 1
    data = opened.data.with_class()  # A table with no header needs its class now, since the ARFF file will have one.
    if "delete" in request.form:
        data, change = data.take(np.arange(len(data)) != row), f"deleting row {row + 1}"
    else:
        data, change = with_cell(data, row, index, request.form["value"]), f"the edit in row {row + 1}"
    state.add_version(versions.changed(opened, data, change, state.next_version_path()))


@action(handlers, "/undo")
def undo() -> None:
    undone = state.data
    if before := undone.before:
        state.change_data(before.read_again(before.typed))
        if undone.test and not before.test:
            note(f"The Supplied test set is dropped too, since there was none before {undone.change}.")


@handlers.get("/save/<stamp>.<any(arff, csv, xlsx):extension>")
def save(stamp: str, extension: str) -> Response:
    opened = _opened_with(stamp)
    path = state.files.new_path(f"{data_name(opened.path)}.{extension}")
    state.perform("preprocess", partial(write_data, opened.data, path))
    return send_file(path, as_attachment=True) if path.exists() else back_to("preprocess")


def _opened_with(stamp: str) -> OpenedData:
    """A link that was drawn for other data leads nowhere."""
    return state.opened if state.opened and state.opened.stamp == stamp else abort(404)


@action(handlers, "/split")
def split_data() -> None:
    """The files hold only the attributes that are in use."""
    opened = state.data
    options = {name: request.form[name] for name in ("test_size", "seed")}
    view().update(options)
    parts = split(opened.data.select(opened.used), **options)  # type: ignore[arg-type]
    paths = pair_paths(opened.path, state.files.new_path(opened.path.name).parent)
    write_pair(parts, paths, force=True)
    if found := leaks(parts[0]):
        warn(
            f"{found[0].filter.spec.split()[0]} was applied before the split, so {found[0].reason}, and scores on the "
            "test file will be too good. Undo it, split, press Use in Classify, and then apply it."
        )
    files = SplitFiles(tuple(zip(paths, map(len, parts), strict=True)), opened.data.class_index, opened.ignored)
    state.opened = replace(opened, last_split=files)


@handlers.get("/part/<folder>/<int:place>")
def part(folder: str, place: int) -> Response:
    """Each split has its own folder, so an old link never leads to the files of a newer one."""
    paths = [path for path, _ in state.opened.parts if path.parent.name == folder] if state.opened else []
    return send_file(paths[place], as_attachment=True) if place < len(paths) else abort(404)


@action(handlers, "/use", then=lambda: "classify")
def use_parts() -> None:
    whole = state.data
    if whole.parts:
        (train, _), (test, _) = whole.parts
        header = whole.data.header().select(whole.used)
        state.change_data(versions.opened_after(whole, train, header, "the split").with_test(test))
        state.test_options = replace(state.test_options, kind="test set")
