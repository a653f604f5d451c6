"""What the handlers of the tabs with a result list share."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from arffkit.explorer.paging import clamped_number
from arffkit.explorer.runs import EvaluationOptions, Run
from arffkit.explorer.tabs import WAIT_SECONDS, apply_class_menu, back_to, page, state, this_tab, uploaded, view


def apply_test_options() -> None:
    state.test_options = EvaluationOptions.typed_in(request.form)
    apply_class_menu()
    if path := uploaded("test"):
        state.open_test(path, state.data.typed)


def start(title: str, work: Callable[..., Any], **more: Any) -> None:
    """Add a run to the tab's result list. `work` gets the data and the test options, and where to keep its result."""
    arguments, result_path = state.test_options.arguments(state.data) | more, state.files.new_path("result")
    runs = state.runs[this_tab()]
    runs.append(Run(title, arguments, result_path, state.run_worker.submit(partial(work, arguments, result_path))))
    view().update(run=str(len(runs)), page="1", depth="")
    runs[-1].job.ended.wait(WAIT_SECONDS)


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


def download(run: Run, name: str, write: Callable[[Path], None]) -> Response:
    """Send a file that is written on request. If it cannot be, the tab says why."""
    path = run.result_path.with_name(name)
    if not path.exists():
        state.perform(this_tab(), partial(write, path))
    return send_file(path, as_attachment=True) if path.exists() else back_to(this_tab())
