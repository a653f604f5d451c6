"""The Visualize tab."""

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, request
from werkzeug import Response

from arffkit.explorer import work
from arffkit.explorer.choice import KNOBS, Choice, Field, choice_in
from arffkit.explorer.opened import Opened
from arffkit.explorer.tabs import PATIENCE_SECONDS, action, back_to, desk, page, view

_UNUSED_BY_KERNEL = {"linear": ("gamma", "degree"), "rbf": ("degree",), "sigmoid": ("degree",)}

tab = Blueprint("visualize", __name__, url_prefix="/visualize")


class Knob(NamedTuple):
    field: Field
    stops: list[str]
    #: The stop nearest to the value.
    place: int


def _knobs(choice: Choice) -> list[Knob]:
    fields = choice.fields
    unused = _UNUSED_BY_KERNEL.get(fields["kernel"].text, ()) if "kernel" in fields else ()
    names = [name for name in KNOBS if name in fields and name not in unused]
    return [Knob(fields[name], KNOBS[name], _nearest(KNOBS[name], fields[name])) for name in names]


def _nearest(stops: list[str], field: Field) -> int:
    """No limit on the depth is past the last stop, and an automatic gamma is about the middle."""
    with suppress(ValueError):
        if value := float(field.text):
            return min(range(len(stops)), key=lambda place: abs(float(stops[place]) - value))
    return len(stops) - 1 if field.option.name == "max_depth" else len(stops) // 3


def _axes(opened: Opened) -> list[str]:
    inputs = (opened.data.attributes[index] for index in opened.data.inputs)
    return [item.name for item in inputs if (item.is_number or item.is_nominal) and item.name not in opened.ignored]


def _labels(opened: Opened) -> tuple[str, ...]:
    return () if opened.data.class_index is None else opened.data.class_attribute.labels


def _wanted(opened: Opened) -> dict[str, Any]:
    """The chosen axes and pair of classes, so far as the data still has them."""

    def chosen(name: str, among: Any) -> str | None:
        return next((item for place, item in enumerate(among) if view().get(name) == f"{place} {item}"), None)

    pair = [chosen(name, _labels(opened)) for name in ("first", "second")]
    axes = {name: chosen(name, _axes(opened)) for name in "xy"}
    return {**axes, "classes": () if None in pair else pair}


def _redraw(opened: Opened) -> None:
    """Start on the picture that is asked for, unless it is the one in hand."""
    choice, last = desk.choices["visualize"], desk.boundary
    arguments = (choice.spec, {**opened.arguments(), **_wanted(opened), "settings": choice.settings})
    if last and desk.asked == arguments:
        return
    if last and last.started:
        last.ended.wait(PATIENCE_SECONDS)  # that costs less than a new process
    if last:
        last.stop()
    desk.asked, desk.boundary = arguments, desk.painter.submit(partial(work.boundary, *arguments))
    desk.boundary.ended.wait(PATIENCE_SECONDS)


@tab.get("")
def show() -> str:
    opened, choice = desk.opened, desk.choices["visualize"]
    if opened is None:
        return page()
    _redraw(opened)
    job = desk.boundary
    busy = job and job.busy
    if job and not busy:
        desk.drawn = job.outcome.value
    return page(
        choice=choice,
        knobs=_knobs(choice),
        axes=_axes(opened),
        labels=_labels(opened),
        job=job,
        busy=busy,
    )


@action(tab, "")
def change() -> None:
    desk.choices["visualize"] = choice_in(request.form)
    view().update({name: request.form.get(name, "") for name in ("x", "y", "first", "second")})
    if "start" in request.form:
        desk.asked = None


@tab.post("/stop")
def stop() -> Response:
    if desk.boundary:
        desk.boundary.stop()
    return back_to("visualize")
