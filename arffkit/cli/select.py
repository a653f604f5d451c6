"""arffkit select"""

from functools import partial
from typing import Any

import click

from arffkit.cli import options


@click.command("select", short_help="Rank or select attributes, and print Weka's report.")
@click.option(
    "--evaluator",
    metavar="SPEC",
    help="Such as InfoGainAttributeEval. See `arffkit schemes evaluators`.  [default: CfsSubsetEval]",
)
@click.option(
    "--search",
    metavar="SPEC",
    help='Such as "Ranker -N 5". See `arffkit schemes searches`.  [default: BestFirst or Ranker, whichever suits]',
)
@options.settings_option("Set an option of the evaluator or the search, such as n_neighbors=5. May be repeated.")
@click.option("--train", "-t", required=True, metavar="FILE", help="The data to select from.")
@click.option("--folds", type=int, metavar="K", help="Select in each of K folds, and report how steady the choice is.")
@click.option("--seed", type=int, default=1, show_default=True, help="Seed for the folds.")
@click.option(
    "--class",
    "class_attribute",
    metavar="C",
    help="The class: a name, a number, first or last, or none for principal components.  [default: last]",
)
@options.ignore_option
@options.inputs_option
@options.filter_option("A filter, such as Discretize, that is applied first. With --folds it is fitted in each fold.")
@options.reading_options
@click.option("--output", "-o", metavar="FILE", help="Write the selected attributes and the class.")
@click.option("--plot", metavar="FILE", help="Draw the ranking, as .png, .svg or .pdf.")
@options.force_option
@options.format_option
@options.jobs_option
def command(output: str | None, plot: str | None, force: bool, output_format: str, **given: Any) -> None:
    """Rank or select attributes, and print the output pane of the Explorer's Select attributes tab.

    To score a classifier on a selection, evaluate AttributeSelectedClassifier, which selects anew in each fold.

    \b
    Examples:
      arffkit select --train wine_train.arff
      arffkit select --evaluator InfoGainAttributeEval --train wine_train.arff --folds 10 --plot ranking.png
      arffkit select --evaluator ReliefFAttributeEval --search "Ranker -N 5" -t wine_train.arff --output five.arff
    """
    from arffkit.api.selection import select
    from arffkit.cli.console import with_progress
    from arffkit.reports.json_text import json_text

    if output and given["folds"] is not None:
        raise click.UsageError("Each fold selects its own attributes, so --output cannot go with --folds. Keep one.")
    _check_targets(output, plot, given["train"], force)
    result = with_progress(lambda: select(**given))
    text = with_progress(lambda: json_text(result.to_dict()) if output_format == "json" else f"{result}\n")
    _write(result, output, plot, force)
    click.echo(text, nl=False)


def _check_targets(output: str | None, plot: str | None, train: str, force: bool) -> None:
    from arffkit.formats.files import format_of
    from arffkit.formats.outputs import PICTURE, check_output
    from arffkit.reports.plots.canvas import check_picture_path

    if output:
        format_of(output, writing=True)
        check_output(output, [train])
    if plot:
        check_picture_path(plot)
        check_output(plot, [train], force=force, kind=PICTURE)


def _write(result: Any, output: str | None, plot: str | None, force: bool) -> None:
    """Neither file is written unless both can be made."""
    from arffkit.api.filtering import note_leak
    from arffkit.formats.files import write_data
    from arffkit.formats.outputs import check_same_data
    from arffkit.reports.plots.canvas import save_picture

    picture: Any = plot and result.plot()
    if output:
        check_same_data(output, partial(write_data, result.output), force=force)
        write_data(result.output, output)
        click.echo(f"Wrote {output}", err=True)
        note_leak(result.output)
    if plot:
        save_picture(picture, plot)
        click.echo(f"Wrote {plot}", err=True)
