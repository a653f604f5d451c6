"""What the handlers of the tabs with a result list share."""

import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from arffkit.explorer.matrices import with_matrices
from arffkit.explorer.opened import OpenedData
from arffkit.explorer.paging import clamped_number
from arffkit.explorer.runs import Run, data_facts
from arffkit.explorer.tabs import WAIT_SECONDS, apply_class_menu, back_to, page, state, this_tab, uploaded, view
from arffkit.formats.pair import data_name

_MOST_LETTERS = 20


def apply_test_options() -> None:
    state.test_options = state.test_options.sent_in(with_matrices(request.form), state.data)
    apply_class_and_test_set()


def apply_class_and_test_set() -> bool:
    """Returns whether the form brought a test set."""
    apply_class_menu()
    if path := uploaded("test"):
        state.open_test(path, state.data.typed)
    return bool(path)


def start(title: str, work: Callable[..., Any], **more: Any) -> None:
    """Add a run on the open data, under the test options."""
    options, opened = state.test_options, state.data
    arguments = options.arguments(opened) | more
    add_run(title, [*data_facts(opened), *options.facts(opened)], work, arguments, opened)


def add_run(
    title: str, facts: list[str], work: Callable[..., Any], arguments: dict[str, Any], learnt_from: OpenedData | None
) -> None:
    """Add a run to the tab's result list. `work` gets the arguments, and where to keep its result."""
    runs = state.runs[this_tab()]
    number = len(runs) + 1
    result_path = state.files.new_path(_file_stem(title, arguments, number))
    job = state.run_worker.submit(partial(work, arguments, result_path))
    runs.append(Run(number, title, facts, arguments, result_path, job, learnt_from and learnt_from.without_rows()))
    view().update(run=str(number), page="1", depth="")
    job.ended.wait(WAIT_SECONDS)


def _file_stem(title: str, arguments: dict[str, Any], number: int) -> str:
    """Such as wine_train-J48-run3. It needs no quotes in any shell."""
    data = arguments.get("train") or arguments.get("test")
    names = [data_name(data)] if isinstance(data, Path) else []
    names += [title.partition(" ")[0].removesuffix(".model"), f"run{number}"]
    return "-".join(re.sub(r"\W+", "_", name)[:_MOST_LETTERS].strip("_") for name in names).lstrip("-")


def stop() -> Response:
    """Stop the tab's runs. It is not an `action`, which would wait while a file is read or a picture is drawn."""
    for run in reversed(state.runs[this_tab()]):
        run.job.stop()
    return back_to(this_tab())


def clear() -> Response:
    stop()
    for run in state.runs.pop(this_tab(), []):
        shutil.rmtree(run.result_path.parent, ignore_errors=True)
    return back_to(this_tab())


def tab_with_runs(name: str) -> Blueprint:
    tab = Blueprint(name, __name__, url_prefix=f"/{name}")
    for handler in (stop, clear):
        tab.add_url_rule(f"/{handler.__name__}", view_func=handler, methods=["POST"])
    return tab


def run_page(details: Callable[[Run], dict[str, Any]], **values: Any) -> str:
    """A tab with a result list. `details` gives what to show of the selected run, if it succeeded."""
    runs = state.runs[this_tab()]
    number = clamped_number(view().get("run", ""), 1, len(runs))
    run = runs[number - 1] if runs else None
    busy = any(item.job.busy for item in runs)  # Read first, so that a run that ends now is polled again.
    result = run and run.job.attempt.value
    values |= details(run) if run and result else {}
    return page(runs=runs, number=number, run=run, result=result, busy=busy, **values)


def finished_run(number: int) -> Run:
    runs = state.runs[this_tab()]
    if not (1 <= number <= len(runs) and runs[number - 1].job.attempt.value):
        abort(404)
    return runs[number - 1]


def download(run: Run, ending: str, write: Callable[[Path], None]) -> Response:
    """Send a file whose name tells which run it is of."""
    return send_written(run, f"{run.result_path.name}-{ending}", write)


def send_written(run: Run, name: str, write: Callable[[Path], None]) -> Response:
    """Send a file that is written on request. If it cannot be, the tab says why."""
    path = run.result_path.with_name(name)
    if not path.exists():
        state.perform(this_tab(), partial(write, path))
    return send_file(path, as_attachment=True) if path.exists() else back_to(this_tab())
