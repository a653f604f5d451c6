"""`arffkit info`."""

from typing import Any

import click

from arffkit.cli.options import class_option, format_option, reading_options


@click.command("info", short_help="Show a data file's attributes, statistics and class balance.")
@click.argument("file")
@class_option
@format_option
@reading_options
def command(file: str, class_attribute: str | None, output_format: str, reading: Any) -> None:
    """Show what the Explorer's Preprocess tab shows: each attribute's type and statistics, and the class balance.

    FILE may be ARFF, CSV, TSV, UCI .data, Excel, Parquet or libsvm.

    \b
    Example:
      arffkit info wine_train.arff
    """
    from arffkit.cli.console import with_progress
    from arffkit.dataset.statistics import describe
    from arffkit.formats.files import read_data
    from arffkit.reports.info import info_json, info_text
    from arffkit.reports.json_text import json_text

    statistics = with_progress(lambda: describe(read_data(file, reading, class_attribute=class_attribute)))
    click.echo(json_text(info_json(statistics)) if output_format == "json" else info_text(statistics), nl=False)
