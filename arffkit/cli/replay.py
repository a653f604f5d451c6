"""arffkit replay"""

from typing import Any

import click

from arffkit.cli import options


@click.command("replay", short_help="Run a saved Explorer output again, and compare the figures.")
@click.argument("output", metavar="WEKA_OUTPUT")
@click.option("--train", "-t", required=True, metavar="FILE", help="The data that was opened, filtered or not.")
@click.option("--test", "-T", metavar="FILE", help="The supplied test set, if a run or a re-evaluation had one.")
@click.option(
    "--class",
    "class_attribute",
    metavar="C",
    help="The class: a name, a number from 1, first or last.  [default: as the output shows]",
)
@click.option("--seed", type=int, default=1, show_default=True, help="The seed that the folds or the split had.")
@click.option("--preserve-order", is_flag=True, help="The percentage split kept the rows' order.")
@options.names_option("--ignore", help="The attributes that were ignored, if the output omits its list.")
@options.costs_option
@click.option("--run", type=int, metavar="N", help="Replay only this run of the output, from 1.  [default: all]")
@click.option(
    "--output-encoding", metavar="NAME", help="The encoding of WEKA_OUTPUT, such as cp1252.  [default: utf-8]"
)
@options.reading_options
@options.format_option
@options.jobs_option
def command(output_format: str, **given: Any) -> None:
    """Run a saved output of the Weka Explorer again, and say whether the figures match.

    It takes any tab's output, applies the filters in its relation name that the file has not had, and prints the
    command that it ran. The exit status is 1 if a figure differs, or if a run could not be replayed.

    \b
    Examples:
      arffkit replay j48.txt --train iris.arff
      arffkit replay homework.md --train wine_train.arff --test wine_test.arff --seed 42
    """
    from arffkit.cli.console import with_progress
    from arffkit.replays.replaying import replay
    from arffkit.reports.json_text import json_text

    result = with_progress(lambda: replay(**given))
    click.echo(json_text(result.to_dict()) if output_format == "json" else f"{result}\n", nl=False)
    if not result.matches:
        raise click.exceptions.Exit(1)
