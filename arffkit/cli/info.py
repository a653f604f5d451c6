"""`arffkit info`."""

from typing import Any

import click

from arffkit.cli.options import class_option, format_option, reading_options


@click.command("info", short_help="Show a data file's attributes and statistics, or a saved model.")
@click.argument("file")
@class_option
@format_option
@reading_options
def command(file: str, class_attribute: str | None, output_format: str, reading: Any) -> None:
    """Show what the Explorer's Preprocess tab shows: each attribute's type and statistics, and the class balance.

    FILE may be ARFF, CSV, TSV, UCI .data, Excel, Parquet or libsvm. For a saved model, it shows the scheme,
    the training header and the model.

    \b
    Examples:
      arffkit info wine_train.arff
      arffkit info wine.model
    """
    from arffkit.cli.console import with_progress
    from arffkit.dataset.statistics import describe
    from arffkit.formats.files import read_data
    from arffkit.reports.info import info_json, info_text
    from arffkit.reports.json_text import json_text
    from arffkit.saving.archive import is_model_file

    if is_model_file(file):
        _show_model(file, output_format)
        return
    statistics = with_progress(lambda: describe(read_data(file, reading, class_attribute=class_attribute)))
    click.echo(json_text(info_json(statistics)) if output_format == "json" else info_text(statistics), nl=False)


def _show_model(file: str, output_format: str) -> None:
    from arffkit.reports.json_text import json_text
    from arffkit.reports.models import model_dict, model_text
    from arffkit.saving.fitted import load_fitted

    model = load_fitted(file)
    click.echo(json_text(model_dict(model)) if output_format == "json" else model_text(model), nl=False)
