"""`arffkit check`."""

from typing import Any

import click

from arffkit.cli.options import reading_options


@click.command("check", short_help="Say whether Weka will open a file, or accept a pair.")
@click.argument("file")
@click.argument("test", required=False)
@reading_options
def command(file: str, test: str | None, reading: Any) -> None:
    """Say whether Weka will open FILE, and accept TEST as its test set. No Java is needed.

    It lists every problem with its line, attribute and cure, and exits with status 1 if Weka would refuse or
    misread anything. It also says whether liac-arff reads the same values, which does not affect the status.

    \b
    Example:
      arffkit check wine_train.arff wine_test.arff
    """
    from arffkit.cli.console import with_progress
    from arffkit.formats.check.pair import check_files

    verdicts = with_progress(lambda: check_files(file, test, reading))
    click.echo("\n".join(map(str, verdicts)))
    if not all(verdict.passed for verdict in verdicts):
        raise click.exceptions.Exit(1)
