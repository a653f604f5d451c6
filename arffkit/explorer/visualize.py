"""The Visualize tab."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from flask import Blueprint, request
from werkzeug import Response

from arffkit.boundaries.separation import can_be_axis
from arffkit.dataset.dataset import Dataset
from arffkit.explorer import drawings
from arffkit.explorer.choice import Field, SchemeChoice
from arffkit.explorer.chooser import CLASSIFIER, apply_chooser, chosen
from arffkit.explorer.drawings import PictureRequest
from arffkit.explorer.opened import OpenedData
from arffkit.explorer.pictures import stored
from arffkit.explorer.tabs import WAIT_SECONDS, action, back_to, class_kind, page, state, view

tab = Blueprint("visualize", __name__, url_prefix="/visualize")

_JITTERS = {"0": "none", **{str(percent): f"{percent}%" for percent in (1, 2, 5, 10)}}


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


def _axes(data: Dataset, ignored: Collection[str] = ()) -> dict[str, str]:
    """A menu, as each item's value and its text. The values are names, so they outlast a change of the attributes."""
    inputs = (data.attributes[index] for index in data.inputs if can_be_axis(data, index))
    return {item.name: item.name for item in inputs if item.name not in ignored}


def _labels(opened: OpenedData) -> dict[str, str]:
    """The menu of labels. Its values hold the class's index too, so that none is valid after the class changes."""
    column = opened.data.class_index
    labels = () if column is None else opened.data.class_attribute.labels
    return {f"{column}.{place}": label for place, label in enumerate(labels)}


def _chosen_axes(axes: dict[str, str]) -> dict[str, str | None]:
    return {name: axes.get(view().get(name, "")) for name in "xy"}


class Setup(NamedTuple):
    """What a view asks to be drawn, if anything, and the values for its form."""

    request: PictureRequest | None
    values: dict[str, Any]


def _boundary(opened: OpenedData) -> Setup:
    choice, axes, labels = chosen(CLASSIFIER), _axes(opened.data, opened.ignored), _labels(opened)
    pair = [labels.get(view().get(name, "")) for name in ("first", "second")]
    arguments = {**opened.arguments(), **_chosen_axes(axes), "classes": () if None in pair else pair}
    wanted = PictureRequest(drawings.boundary, {"spec": choice.spec, "settings": choice.settings, **arguments})
    return Setup(wanted, {"choice": choice, "sliders": _sliders(choice), "axes": axes, "labels": labels})


def _scatter(opened: OpenedData) -> Setup:
    """Here the class can be an axis too. One pair is drawn once both its attributes are chosen."""
    data = opened.data
    axes = {name: name for index, name in enumerate(data.names) if can_be_axis(data, index)}
    pair = tuple(axes[view()[side]] for side in ("across", "up") if view().get(side) in axes)
    jitter = view()["jitter"] if view().get("jitter") in _JITTERS else "0"
    arguments = {**opened.arguments(), "pair": pair if len(pair) == 2 else (), "jitter": float(jitter)}
    return Setup(PictureRequest(drawings.scatter, arguments), {"axes": axes, "jitters": _JITTERS})


def _errors(_opened: OpenedData) -> Setup:
    """Any run of Classify that tested rows can be chosen. At first it is the latest."""
    runs = {
        run.key: run for run in reversed(state.runs["classify"]) if run.report and "predictions" in run.report.offers
    }
    run = runs.get(view().get("run", "")) or next(iter(runs.values()), None)
    if run is None:
        return Setup(None, {"runs": {}})
    result = stored(run.result_path)
    axes = _axes(result.task.test) if result.model.labels else {}
    wanted = PictureRequest(drawings.errors, {"result_path": run.result_path, **_chosen_axes(axes)})
    titles = {key: f"Run {item.number}: {item.title}" for key, item in runs.items()}
    return Setup(wanted, {"runs": titles, "run": run, "axes": axes})


_VIEWS = {
    "boundary": ("Decision boundary", _boundary),
    "scatter": ("Scatter matrix", _scatter),
    "errors": ("Classifier errors", _errors),
}


def _shown() -> str:
    """A numeric class has no boundary, so it starts with the scatter matrix."""
    first = "scatter" if class_kind() == "numeric" else "boundary"
    return view()["show"] if view().get("show") in _VIEWS else first


def _setup() -> Setup:
    return _VIEWS[_shown()][1](state.data)


@tab.get("")
def show() -> str:
    if state.opened is None:
        return page()
    wanted, values = _setup()
    busy = wanted is not None and state.drawing.update(wanted, WAIT_SECONDS)
    titles = {name: title for name, (title, _) in _VIEWS.items()}
    return page(views=titles, shown=_shown(), drawing=wanted and state.drawing, busy=busy, **values)


@action(tab, "")
def change() -> None:
    """Each view's form has only its own controls."""
    apply_chooser(CLASSIFIER)
    view().update(
        {name: request.form[name] for name in ("x", "y", "across", "up", "jitter", "run") if name in request.form}
    )
    if "first" in request.form:
        view().update(_whole_pair())
    if "start" in request.form:
        state.drawing.request = None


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
    if state.opened:
        state.drawing.stop(_setup().request)
    return back_to("visualize")
