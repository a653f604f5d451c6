"""What `sweep` and `compare` share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from arffkit.cli import options

_METRICS = (
    "accuracy, error, kappa, precision, recall, f_measure, mcc, roc_area, prc_area, mae or rmse. "
    "For a numeric class: rrse, rae, mae, rmse or correlation.  [default: accuracy, or rrse]"
)


def experiment_command(plan: Callable[..., Any]) -> options.Command:
    """Turn a function that plans an experiment into the command that runs, prints and saves it."""

    @click.option("--metric", metavar="NAME", help=_METRICS)
    @click.option("--output", "-o", metavar="FILE", help="Also write the table, as .csv, .json, .md or .tex.")
    @click.option("--plot", metavar="FILE", help="Also draw it, as .png, .svg or .pdf.")
    @options.force_option
    @options.jobs_option
    @click.option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address.")
    @wraps(plan)
    def command(
        output: str | None, plot: str | None, force: bool, jobs: int | None, scheduler: str | None, **given: Any
    ) -> None:
        from arffkit.cli.console import with_progress

        experiment = with_progress(lambda: plan(**given))
        _check_outputs(experiment, output, plot, force)
        try:
            with_progress(lambda: experiment.run(jobs, scheduler))
        except KeyboardInterrupt:
            if experiment.cells:
                _save_and_print(experiment, output, plot)
            raise
        _save_and_print(experiment, output, plot)

    return command


def _check_outputs(experiment: Any, output: str | None, plot: str | None, force: bool) -> None:
    """Refuse now what would otherwise fail after all the work."""
    from arffkit.formats.outputs import PICTURE, check_output
    from arffkit.reports.tables import input_files, table_kind

    for path in filter(None, (output, plot)):  # Being an input is a graver fault than having the wrong extension.
        check_output(path, input_files(experiment))
    if output:
        check_output(output, [], force=force, kind=table_kind(experiment, output))
    if plot:
        from arffkit.reports.plots.canvas import check_picture_path

        check_picture_path(plot)
        check_output(plot, [], force=force, kind=PICTURE)
        experiment.check_plottable()


def _save_and_print(experiment: Any, output: str | None, plot: str | None) -> None:
    """The files are saved even if printing fails, and the table is printed even if saving fails."""
    try:
        if output:
            experiment.save(output)
        if plot:
            from arffkit.reports.plots.canvas import save_picture

            save_picture(experiment.plot(), plot)
    finally:
        click.echo(str(experiment), nl=False)
