"""The Visualize tab."""

from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, request
from werkzeug import Response

from arffkit.explorer import drawings
from arffkit.explorer.choice import Field, SchemeChoice
from arffkit.explorer.chooser import CLASSIFIER, apply_chooser, chosen
from arffkit.explorer.opened import OpenedData
from arffkit.explorer.tabs import WAIT_SECONDS, action, back_to, page, state, view

#: An unwanted picture that has taken this long is stopped, although its worker must then start a new process.
_SLOW_SECONDS = 3

tab = Blueprint("visualize", __name__, url_prefix="/visualize")


class Slider(NamedTuple):
    field: Field
    stops: list[str]
    #: The stop nearest to the value.
    place: int


def _sliders(choice: SchemeChoice) -> list[Slider]:
    fields = [field for field in choice.leading_fields if field.option.stops and not field.is_idle]
    stops = [[] if field.is_menu else [f"{stop:g}" for stop in field.option.stops] for field in fields]
    return [Slider(field, own, _nearest(own, field)) for field, own in zip(fields, stops, strict=True)]


def _nearest(stops: list[str], field: Field) -> int:
    """No limit on the depth is past the last stop, and an automatic gamma is about the middle."""
    with suppress(ValueError):
        if value := float(field.text):
            return min(range(len(stops)), key=lambda place: abs(float(stops[place]) - value))
    return len(stops) - 1 if field.option.name == "max_depth" else len(stops) // 3


def _axes(opened: OpenedData) -> dict[str, str]:
    """A menu, as each item's value and its text. The values stay the same when attributes are ignored."""
    inputs = ((index, opened.data.attributes[index]) for index in opened.data.inputs)
    drawable = ((index, item.name) for index, item in inputs if item.is_number or item.is_nominal)
    return {str(index): name for index, name in drawable if name not in opened.ignored}


def _labels(opened: OpenedData) -> dict[str, str]:
    """The menu of labels. Its values hold the class's index too, so that none is valid after the class changes."""
    column = opened.data.class_index
    labels = () if column is None else opened.data.class_attribute.labels
    return {f"{column}.{place}": label for place, label in enumerate(labels)}


def _wanted(opened: OpenedData) -> dict[str, Any]:
    """The chosen axes and pair of classes, so far as the data still has them."""
    pair = [_labels(opened).get(view().get(name, "")) for name in ("first", "second")]
    axes = {name: _axes(opened).get(view().get(name, "")) for name in "xy"}
    return {**axes, "classes": () if None in pair else pair}


def _request(opened: OpenedData) -> tuple[str, dict[str, Any]]:
    choice = chosen(CLASSIFIER)
    return choice.spec, {**opened.arguments(), **_wanted(opened), "settings": choice.settings}


def _redraw(opened: OpenedData) -> None:
    """Start on the picture that is asked for. One that is under way may finish first, unless it is slow."""
    last, wanted = state.boundary, _request(opened)
    if last and (state.boundary_request == wanted or (last.busy and last.started and last.seconds < _SLOW_SECONDS)):
        return
    if last:
        state.boundary_picture = last.attempt.value or state.boundary_picture
        last.stop()
    state.boundary_request, state.boundary = (
        wanted,
        state.boundary_worker.submit(partial(drawings.boundary, *wanted)),
    )
    state.boundary.ended.wait(WAIT_SECONDS)


@tab.get("")
def show() -> str:
    opened, choice = state.opened, chosen(CLASSIFIER)
    if opened is None:
        return page()
    _redraw(opened)
    job = state.boundary
    busy = job and (job.busy or state.boundary_request != _request(opened))
    if job and not busy:
        state.boundary_picture = job.attempt.value
    return page(
        choice=choice,
        sliders=_sliders(choice),
        axes=_axes(opened),
        labels=_labels(opened),
        job=job,
        busy=busy,
    )


@action(tab, "")
def change() -> None:
    apply_chooser(CLASSIFIER)
    view().update(_whole_pair(), x=request.form.get("x", ""), y=request.form.get("y", ""))
    if "start" in request.form:
        state.boundary_request = None


def _whole_pair() -> dict[str, str]:
    """The two Class menus name two classes or none. Choosing one fills the other, and "all" clears both."""
    pair = {name: request.form.get(name, "") for name in ("first", "second")}
    named = set(filter(None, pair.values()))
    if len(named) != 1:
        return pair
    if "" in pair.values() and view().get("first") in _labels(state.data):
        return dict.fromkeys(pair, "")
    other = next(value for value in _labels(state.data) if value not in named)
    return pair | {"second" if pair["first"] else "first": other}


@tab.post("/stop")
def stop() -> Response:
    if state.boundary and state.opened:
        if state.boundary.busy:
            state.boundary_request = _request(state.opened)
        state.boundary.stop()
    return back_to("visualize")
