"""arffkit predict"""

from typing import Any

import click

from arffkit.cli import options


@click.command("predict", short_help="Label the rows of a file with a saved model.")
@click.argument("model_file", metavar="MODEL")
@click.argument("file")
@click.option("--output", "-o", metavar="FILE", help="Write the table here, in any format.  [default: print it]")
@options.force_option
@click.option("--format", "output_format", type=click.Choice(["csv", "json"]), help="What to print.  [default: csv]")
@options.reading_options
@options.jobs_option
def command(
    model_file: str,
    file: str,
    output: str | None,
    force: bool,
    output_format: str | None,
    reading: Any,
    jobs: int | None,
) -> None:
    """Write FILE's own columns, then the predicted number, class or cluster, and any probabilities.

    Columns and labels are matched to the model's by name. FILE needs no class column.

    \b
    Examples:
      arffkit predict wine.model wine_test.arff
      arffkit predict wine.model new_wines.xlsx --output labelled.xlsx
    """
    from arffkit.api.evaluation import predict
    from arffkit.cli.console import say, with_progress
    from arffkit.errors import counted
    from arffkit.formats.conversion import write_converted

    if output and output_format:
        raise click.UsageError("--format is for printing, and the name of --output gives its format. Keep one.")
    if output:
        check_table_output(output, [model_file, file])
    table = with_progress(lambda: predict(model_file, file, reading=reading, jobs=jobs))
    if output:
        write_converted(table, output, sparse=None, force=force)
        say(f"Wrote {output}: {counted(len(table), 'row')}.")
    else:
        _print(table, output_format or "csv")


def check_table_output(output: str, inputs: list[Any]) -> None:
    """Raise if rows with added columns cannot be written there."""
    from arffkit.formats.files import format_of
    from arffkit.formats.outputs import check_output

    if format_of(output, writing=True) == "libsvm":
        raise click.UsageError("libsvm format has no column names to tell the results by. Write CSV or ARFF.")
    check_output(output, inputs)


def _print(table: Any, output_format: str) -> None:
    from arffkit.formats.tables.delimited_writer import csv_chunks
    from arffkit.formats.tables.losses import refuse_kinds
    from arffkit.reports.json_text import json_text
    from arffkit.reports.predictions import row_dicts

    refuse_kinds(table, "standard output", output_format.upper(), "relational")
    if output_format == "json":
        click.echo(json_text(row_dicts(table)), nl=False)
    else:
        for chunk in csv_chunks(table):
            click.echo(chunk.decode(), nl=False)
