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
#: Past this, finishing a picture that is no longer wanted costs more than a new process.
_SLOW_SECONDS = 3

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


def _axes(opened: Opened) -> dict[str, str]:
    """A menu, as each item's value and its text. The values stay the same when attributes are ignored."""
    inputs = ((index, opened.data.attributes[index]) for index in opened.data.inputs)
    drawable = ((index, item.name) for index, item in inputs if item.is_number or item.is_nominal)
    return {str(index): name for index, name in drawable if name not in opened.ignored}


def _labels(opened: Opened) -> dict[str, str]:
    """A menu whose values hold the class's index too, so that they lapse when it changes."""
    column = opened.data.class_index
    labels = () if column is None else opened.data.class_attribute.labels
    return {f"{column}.{place}": label for place, label in enumerate(labels)}


def _wanted(opened: Opened) -> dict[str, Any]:
    """The chosen axes and pair of classes, so far as the data still has them."""
    pair = [_labels(opened).get(view().get(name, "")) for name in ("first", "second")]
    axes = {name: _axes(opened).get(view().get(name, "")) for name in "xy"}
    return {**axes, "classes": () if None in pair else pair}


def _request(opened: Opened) -> tuple[str, dict[str, Any]]:
    choice = desk.choices["visualize"]
    return choice.spec, {**opened.arguments(), **_wanted(opened), "settings": choice.settings}


def _redraw(opened: Opened) -> None:
    """Start on the picture that is asked for. One that is under way may finish first, unless it is slow."""
    last, wanted = desk.boundary, _request(opened)
    if last and (desk.asked == wanted or (last.busy and last.started and last.seconds < _SLOW_SECONDS)):
        return
    if last:
        desk.drawn = last.outcome.value or desk.drawn
        last.stop()
    desk.asked, desk.boundary = wanted, desk.painter.submit(partial(work.boundary, *wanted))
    desk.boundary.ended.wait(PATIENCE_SECONDS)


@tab.get("")
def show() -> str:
    opened, choice = desk.opened, desk.choices["visualize"]
    if opened is None:
        return page()
    _redraw(opened)
    job = desk.boundary
    busy = job and (job.busy or desk.asked != _request(opened))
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
    view().update(_whole_pair(), x=request.form.get("x", ""), y=request.form.get("y", ""))
    if "start" in request.form:
        desk.asked = None


def _whole_pair() -> dict[str, str]:
    """Two classes or all: choosing one class brings another, and choosing all in either menu sets both."""
    pair = {name: request.form.get(name, "") for name in ("first", "second")}
    chosen = set(filter(None, pair.values()))
    if len(chosen) != 1:
        return pair
    if "" in pair.values() and view().get("first") in _labels(desk.data):
        return dict.fromkeys(pair, "")
    other = next(value for value in _labels(desk.data) if value not in chosen)
    return pair | {"second" if pair["first"] else "first": other}


@tab.post("/stop")
def stop() -> Response:
    if desk.boundary and desk.opened:
        if desk.boundary.busy:
            desk.asked = _request(desk.opened)
        desk.boundary.stop()
    return back_to("visualize")
