"""What the tabs' handlers share."""

import shutil
from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any, cast

from flask import Blueprint, abort, current_app, redirect, render_template, request, send_file, url_for
from werkzeug import Response
from werkzeug.local import LocalProxy

from arffkit.explorer.paging import clamped_number
from arffkit.explorer.state import EvaluationOptions, PageState, Run

#: Work that ends within this time is answered with its result, and any other with its progress.
WAIT_SECONDS = 0.5

state = cast(PageState, LocalProxy(lambda: current_app.config["STATE"]))


def this_tab() -> str:
    return request.blueprint or ""


def view() -> dict[str, str]:
    """What the tab has in view, such as the selected run. An address changes it, and it is remembered."""
    state.views[this_tab()].update(request.args.items())
    return state.views[this_tab()]


def page(**values: Any) -> str:
    tab = this_tab()
    template = f"{tab}.html" if state.opened else "welcome.html"
    return render_template(template, tab=tab, state=state, opened=state.opened, view=view(), **values)


def action(blueprint: Blueprint, rule: str) -> Callable[[Callable[[], Any]], Callable[[], Response]]:
    """Make a function the handler of a form. The answer is the tab again, with whatever the library said."""

    def register(function: Callable[[], Any]) -> Callable[[], Response]:
        @blueprint.post(rule)
        @wraps(function)
        def handler() -> Response:
            request.get_data(parse_form_data=True)  # A request that is too large is refused here.
            state.perform(blueprint.name, function)
            return back_to(blueprint.name)

        return handler

    return register


def back_to(tab: str) -> Response:
    return redirect(url_for(f"{tab}.show"), 303)


def uploaded(field: str) -> Path | None:
    file = request.files.get(field)
    if not (file and file.filename):
        return None
    path = state.files.new_path(file.filename)
    file.save(path)
    return path


def apply_class_menu() -> None:
    """Apply the Class menu, but only if the user changed it, since the form may be older than the data."""
    if request.form.get("class") != request.form.get("class_shown"):
        state.choose_class(request.form["class"])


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


def class_kind() -> str:
    """Whether the class of the open file is "nominal" or "numeric"."""
    data = state.opened and state.opened.data
    return "numeric" if data and data.class_index is not None and data.class_attribute.is_number else "nominal"
