"""What the tabs' handlers share."""

from collections.abc import Callable
from functools import partial, wraps
from pathlib import Path
from typing import Any, cast

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.local import LocalProxy

from arffkit.errors import note
from arffkit.explorer.state import PageState

#: Work that ends within this time is answered with its result, and any other with its progress.
WAIT_SECONDS = 0.5

state = cast(PageState, LocalProxy(lambda: current_app.config["STATE"]))


def this_tab() -> str:
    return (request.blueprint or "preprocess").partition(".")[0]


def view() -> dict[str, str]:
    """What the tab has in view, such as the selected run. An address changes it, and it is remembered."""
    state.views[this_tab()].update(request.args.items())
    return state.views[this_tab()]


def page(**values: Any) -> str:
    tab = this_tab()
    template = f"{tab}.html" if state.opened else "welcome.html"
    return render_template(template, tab=tab, state=state, opened=state.opened, view=view(), **values)


def action(
    blueprint: Blueprint, rule: str, *, on_any_data: bool = False, then: Callable[[], str] = this_tab
) -> Callable[[Callable[..., Any]], Callable[..., Response]]:
    """Make a function the handler of a form. The answer is the tab that `then` names, with what the library said.

    A form that was drawn for other data is only refreshed, unless it works `on_any_data`.
    """

    def register(function: Callable[..., Any]) -> Callable[..., Response]:
        @blueprint.post(rule)
        @wraps(function)
        def handler(**from_address: Any) -> Response:
            request.get_data(parse_form_data=True)  # A request that is too large is refused here.
            tab, work = then(), partial(function, **from_address)
            state.perform(tab, work if on_any_data else partial(_unless_stale, work))
            return back_to(tab)

        return handler

    return register


def _unless_stale(function: Callable[[], Any]) -> None:
    """The script sends the stamp of the data that was in view."""
    if state.opened and request.form.get("stamp", state.opened.stamp) != state.opened.stamp:
        note(
            f"The data had changed since this page was drawn, so nothing was done. It now shows {state.data.path.name}."
        )
    else:
        function()


def _run_key(number: int) -> str | None:
    return next((run.key for run in state.runs[this_tab()] if run.number == number), None)


def mark_run_link(_endpoint: str, values: dict[str, Any]) -> None:
    """Run numbers start again when a list is cleared, so a link to a run also carries the run's key."""
    if "number" in values:
        values["key"] = _run_key(values["number"])


def refuse_old_run_link() -> None:
    number = (request.view_args or {}).get("number")
    if number and "key" in request.args and request.args["key"] != _run_key(number):
        abort(404)


def back_to(tab: str) -> Response:
    return redirect(url_for(f"{tab}.show"), 303)


def uploads(field: str) -> list[Path]:
    paths = []
    for file in request.files.getlist(field):
        if file.filename:
            paths.append(state.files.new_path(file.filename))
            file.save(paths[-1])
    return paths


def uploaded(field: str) -> Path | None:
    return next(iter(uploads(field)), None)


def apply_class_menu() -> None:
    """Apply the Class menu, but only if the user changed it, since the form may be older than the data."""
    if request.form.get("class") != request.form.get("class_shown"):
        state.choose_class(request.form["class"])


def class_kind() -> str:
    """Whether the class of the open file is "nominal" or "numeric"."""
    data = state.opened and state.opened.data
    return "numeric" if data and data.class_index is not None and data.class_attribute.is_number else "nominal"
