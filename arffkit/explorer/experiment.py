"""The Experiment tab."""

from functools import partial
from typing import Any

from flask import request
from werkzeug import Response

from arffkit.api.experiments import Comparison, Sweep
from arffkit.experiments.comparison import USUAL_CLASSIFIERS, USUAL_REGRESSORS
from arffkit.experiments.grid import value_text
from arffkit.explorer import experiment_jobs, result_list, tabs
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.matrices import cost_labels
from arffkit.explorer.menus import menu_specs
from arffkit.explorer.opening import sample_file
from arffkit.explorer.pictures import stored, stored_picture
from arffkit.explorer.result_list import download, finished_run
from arffkit.explorer.runs import Run
from arffkit.explorer.tabs import action, state, uploads, view
from arffkit.fields import parse_named_values
from arffkit.formats.files import read_data
from arffkit.scoring.measures import MEASURES, RAREST, Measure, measures_named

_USUAL = {"nominal": USUAL_CLASSIFIERS, "numeric": USUAL_REGRESSORS}
_FORM = {
    "experiment": "compare",
    "classifiers": "\n".join(USUAL_CLASSIFIERS),
    "runs": "10",
    "swept": "svm",
    "grid": "",
    "metric_class": "",
}

tab = result_list.tab_with_runs("experiment")


@tab.get("")
def show() -> str:
    form = _form()
    return result_list.run_page(
        _details,
        form=form,
        specs=menu_specs("classifier"),
        measures=_offered_measures(),
        ticked=_ticked_measures(),
        metric_classes=_metric_classes(),
        example_grid=_example_grid(form["swept"]),
    )


def _example_grid(spec: str) -> str:
    """The classifier's usual grid as it would be typed, or else the stops of its first slider."""
    learner = SchemeChoice("classifier", spec, class_kind=tabs.class_kind()).scheme
    if learner is None:
        return ""
    suggested = [(option.name, option.stops) for option in learner.options() if option.stops]
    grid = learner.usual_grid() or dict(suggested[:1])
    return "\n".join(f"{name}={','.join(map(value_text, values))}" for name, values in grid.items())


def _form() -> dict[str, str]:
    """What was entered. A usual list of classifiers for the other kind of class gives way."""
    form = _FORM | view()
    if _lines(form["classifiers"]) in _USUAL.values():
        form["classifiers"] = "\n".join(_USUAL[tabs.class_kind()])
    return form


def _has_costs() -> bool:
    return bool(state.opened and state.test_options.cost_arguments(state.opened))


def _offered_measures() -> list[Measure]:
    return [measure for measure in MEASURES[tabs.class_kind()].values() if _has_costs() or not measure.needs_costs]


def _default_measures() -> list[Measure]:
    return measures_named(None, tabs.class_kind(), _has_costs())


def _ticked_measures() -> list[Measure]:
    """Those that were ticked and still apply, or else the command line's default."""
    names = view().get("metrics", "").split()
    return [measure for measure in _offered_measures() if measure.name in names] or _default_measures()


def _metric_classes() -> dict[str, str]:
    """The menu of what a metric such as recall can be of, as each item's value and its text."""
    labels = cost_labels(state.opened.data) if state.opened else ()
    return {"": "the weighted average", RAREST: "each file's rarest class", **{label: label for label in labels}}


def _metric_names() -> list[str]:
    label = view().get("metric_class", "")
    suffix = f":{label}" if label and label in _metric_classes() else ""
    return [measure.name + suffix * measure.takes_class for measure in _ticked_measures()]


def _details(run: Run) -> dict[str, Any]:
    is_repeated = run.arguments.get("runs") is not None
    return {"picture": stored_picture(run.result_path, "plot"), "has_folds": is_repeated}


@action(tab, "")
def change() -> None:
    view().update({name: request.form[name] for name in _FORM if name in request.form})
    # Ticks that are only the default are not kept, so that they follow the class and the costs.
    ticked = request.form.getlist("metric")
    is_default = set(ticked) == {measure.name for measure in _default_measures()}
    view().update(metrics="" if is_default else " ".join(ticked))
    result_list.apply_test_options()
    _apply_files()
    if "start" in request.form:
        form = _form()
        (_start_sweep if form["experiment"] == "sweep" else _start_comparison)(form)


def _apply_files() -> None:
    """Each added file is read at once, so that a fault in it shows now. It replaces one that has its name."""
    state.more_files.pop(request.form.get("remove_file", ""), None)
    sample = request.form.get("sample")
    for path in [*uploads("more_files"), *([sample_file(sample)] if sample else [])]:
        read_data(path)
        state.more_files[path.name] = path


def _start_sweep(form: dict[str, str]) -> None:
    job = partial(experiment_jobs.experiment, Sweep, form["swept"])
    grid = parse_named_values(_lines(form["grid"]))
    result_list.start(f"Sweep {form['swept']}", job, metric=_metric_names(), grid=grid)


def _start_comparison(form: dict[str, str]) -> None:
    specs, files = _lines(form["classifiers"]), list(state.more_files.values())
    title = f"Compare {', '.join(specs)}" + (f" on {len(files) + 1} files" if files else "")
    runs = form["runs"] if state.test_options.repeats else None
    job = partial(experiment_jobs.experiment, Comparison, specs)
    result_list.start(title, job, metric=_metric_names(), runs=runs, more_files=files)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


@tab.get("/<int:number>/table.<any(csv, json, md, tex):extension>")
def table(number: int, extension: str) -> Response:
    run = finished_run(number)
    return download(run, f"table.{extension}", lambda path: stored(run.result_path).save(path))


@tab.get("/<int:number>/folds.csv")
def fold_scores(number: int) -> Response:
    run = finished_run(number)
    return download(run, "folds.csv", lambda path: stored(run.result_path).save_fold_scores(path))
