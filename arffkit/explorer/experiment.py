"""The Experiment tab."""

from functools import partial
from typing import Any

from flask import request
from werkzeug import Response

from arffkit.api.experiments import Comparison, Sweep
from arffkit.experiments.comparison import USUAL_CLASSIFIERS, USUAL_REGRESSORS
from arffkit.explorer import experiment_jobs, result_list, tabs
from arffkit.explorer.menus import menu_specs
from arffkit.explorer.pictures import stored, stored_picture
from arffkit.explorer.result_list import download, finished_run
from arffkit.explorer.runs import Run
from arffkit.explorer.tabs import action, state, view
from arffkit.fields import parse_named_values
from arffkit.scoring.measures import MEASURES

_USUAL = {"nominal": USUAL_CLASSIFIERS, "numeric": USUAL_REGRESSORS}
_FORM = {
    "experiment": "compare",
    "classifiers": "\n".join(USUAL_CLASSIFIERS),
    "runs": "10",
    "swept": "svm",
    "grid": "",
    "metric": "accuracy",
}

tab = result_list.tab_with_runs("experiment")


@tab.get("")
def show() -> str:
    return result_list.run_page(
        _details, form=_form(), specs=menu_specs("classifier"), measures=MEASURES[tabs.class_kind()]
    )


def _form() -> dict[str, str]:
    """What was entered. A metric, or a usual list of classifiers, for the other kind of class gives way."""
    kind, form = tabs.class_kind(), _FORM | view()
    if _lines(form["classifiers"]) in _USUAL.values():
        form["classifiers"] = "\n".join(_USUAL[kind])
    return form | {"metric": form["metric"] if form["metric"] in MEASURES[kind] else next(iter(MEASURES[kind]))}


def _details(run: Run) -> dict[str, Any]:
    return {"picture": stored_picture(run.result_path, "plot")}


@action(tab, "")
def change() -> None:
    view().update({name: request.form[name] for name in _FORM if name in request.form})
    result_list.apply_test_options()
    if "start" not in request.form:
        return
    form = _form()
    if form["experiment"] == "sweep":
        job = partial(experiment_jobs.experiment, Sweep, form["swept"])
        grid = parse_named_values(_lines(form["grid"]))
        result_list.start(f"Sweep {form['swept']}", job, metric=form["metric"], grid=grid)
    else:
        specs, runs = _lines(form["classifiers"]), form["runs"] if state.test_options.repeats else None
        job = partial(experiment_jobs.experiment, Comparison, specs)
        result_list.start(f"Compare {', '.join(specs)}", job, metric=form["metric"], runs=runs)


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.splitlines())))


@tab.get("/<int:number>/table.<any(csv, json, md, tex):extension>")
def table(number: int, extension: str) -> Response:
    run = finished_run(number)
    return download(run, f"table.{extension}", lambda path: stored(run.result_path).save(path))
