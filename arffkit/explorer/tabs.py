"""What the tabs' handlers share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, cast

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.local import LocalProxy

from arffkit.explorer.state import PageState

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


def class_kind() -> str:
    """Whether the class of the open file is "nominal" or "numeric"."""
    data = state.opened and state.opened.data
    return "numeric" if data and data.class_index is not None and data.class_attribute.is_number else "nominal"
