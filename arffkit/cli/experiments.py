"""What `sweep` and `compare` share."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import click

from arffkit.cli import options

METRIC_HELP = (
    "accuracy, error, kappa, mae, rmse, cost, total_cost; or precision, recall, f_measure, mcc, roc_area or prc_area, "
    "which are weighted averages unless a class follows, as in f_measure:yes or f_measure:rare. "
    "For a numeric class: rrse, rae, mae, rmse or correlation."
)
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address.")


class _Files(NamedTuple):
    output: str | None
    plot: str | None
    fold_scores: str | None


def experiment_command(plan: Callable[..., Any]) -> options.Command:
    """Turn a function that plans an experiment into the command that runs, prints and saves it."""

    @click.option(
        "--metric",
        multiple=True,
        metavar="NAME",
        help=f"{METRIC_HELP} May be repeated.  [default: accuracy, or rrse; with --costs, cost and accuracy]",
    )
    @options.costs_option
    @options.format_option
    @click.option("--output", "-o", metavar="FILE", help="Also write the table, as .csv, .json, .md or .tex.")
    @click.option("--plot", metavar="FILE", help="Also draw it, as .png, .svg or .pdf.")
    @options.force_option
    @options.jobs_option
    @scheduler_option
    @wraps(plan)
    def command(output_format: str, force: bool, jobs: int | None, scheduler: str | None, **given: Any) -> None:
        from arffkit.cli.console import with_progress

        files = _Files(*(given.pop(name, None) for name in _Files._fields))
        experiment = with_progress(lambda: plan(**given))
        _check_outputs(experiment, files, force)
        try:
            with_progress(lambda: experiment.run(jobs, scheduler))
        except KeyboardInterrupt:
            if experiment.cells:
                _save_and_print(experiment, files, output_format)
            raise
        _save_and_print(experiment, files, output_format)

    return command


def _check_outputs(experiment: Any, files: _Files, force: bool) -> None:
    """Refuse now what would otherwise fail after all the work."""
    from arffkit.formats.outputs import PICTURE, check_output
    from arffkit.reports.tables import fold_scores_kind, input_files, table_kind

    output, plot, fold_scores = files
    if output and fold_scores and Path(output).resolve() == Path(fold_scores).resolve():
        raise click.UsageError("--output and --fold-scores name the same file. Give each its own.")
    for path in filter(None, files):  # Being an input is a graver fault than having the wrong extension.
        check_output(path, input_files(experiment))
    if output:
        check_output(output, [], force=force, kind=table_kind(experiment, output))
    if fold_scores:
        check_output(fold_scores, [], force=force, kind=fold_scores_kind(fold_scores))
    if plot:
        from arffkit.reports.plots.canvas import check_picture_path

        check_picture_path(plot)
        check_output(plot, [], force=force, kind=PICTURE)
        experiment.check_plottable()


def _save_and_print(experiment: Any, files: _Files, output_format: str) -> None:
    """The files are saved even if printing fails, and the table is printed even if saving fails."""
    from arffkit.reports.json_text import json_text

    output, plot, fold_scores = files
    try:
        if output:
            experiment.save(output)
        if fold_scores:
            experiment.save_fold_scores(fold_scores)
        if plot:
            from arffkit.reports.plots.canvas import save_picture

            save_picture(experiment.plot(), plot)
    finally:
        click.echo(json_text(experiment.to_dict()) if output_format == "json" else str(experiment), nl=False)
