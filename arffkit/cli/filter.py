"""arffkit filter"""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import click

from arffkit.cli import options


@click.command("filter", short_help="Apply Weka's filters to a file, and save the result.")
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@options.filter_option('A filter, such as "Discretize -B 5".', required=True)
@options.settings_option("Set an option of the filter, if there is only one. May be repeated.")
@click.option("--test", "-T", nargs=2, metavar="IN OUT", help="Put a second file through the same fitted filters.")
@click.option(
    "--class", "class_attribute", metavar="C", help="The class: a name, a number, first, last or none.  [default: last]"
)
@options.force_option
@options.format_option
@options.reading_options
def command(
    source: str, target: str, test: tuple[str, str] | None, force: bool, output_format: str, **given: Any
) -> None:
    """Apply each filter in turn to IN, as the Explorer's Preprocess tab does, write OUT, and say what changed.

    To score a classifier on filtered data, give --filter to `arffkit eval`, which keeps the test rows out of the fit.

    \b
    Examples:
      arffkit filter --filter "Remove -R 2,5-7" wine_train.arff fewer.arff
      arffkit filter --filter Normalize wine_train.arff scaled_train.arff --test wine_test.arff scaled_test.arff
    """
    from arffkit.api.filtering import filter_files
    from arffkit.cli.console import with_progress
    from arffkit.reports.filtering import filtering_dict, filtering_text
    from arffkit.reports.json_text import json_text

    sources, targets = zip((source, target), *([test] if test else []), strict=True)
    _check_targets(targets, sources)
    steps, outputs = with_progress(lambda: filter_files(sources=sources, **given))
    written = dict(zip(targets, outputs, strict=True))
    _write(written, force)
    as_json = output_format == "json"
    click.echo(json_text(filtering_dict(steps, written)) if as_json else filtering_text(steps, written), nl=False)


def _check_targets(targets: Sequence[str], sources: Sequence[str]) -> None:
    from arffkit.formats.files import format_of
    from arffkit.formats.outputs import check_output

    if len({os.path.normcase(os.path.realpath(target)) for target in targets}) < len(targets):
        raise click.UsageError(f"Both outputs are {targets[0]}. Give the test set's output another name.")
    for target in targets:
        check_output(target, sources)
        format_of(target, writing=True)


def _write(outputs: Mapping[str, Any], force: bool) -> None:
    """Neither file is written unless both may be."""
    from arffkit.formats.files import write_data
    from arffkit.formats.outputs import check_same_data

    for target, data in outputs.items():
        check_same_data(target, partial(write_data, data), force=force)
    for target, data in outputs.items():
        write_data(data, target)
