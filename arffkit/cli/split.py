"""arffkit split"""

from pathlib import Path
from typing import Any

import click

from arffkit.cli import options


@click.command("split", short_help="Write a training and a test file for Weka; by default, of Wine.")
@click.argument("source", required=False)
@click.option("--out-dir", type=click.Path(path_type=Path), default=".", metavar="DIR", help="Where to write.")
@click.option("--test-size", default=0.33, show_default=True, metavar="SHARE", help="Each class's share to test on.")
@click.option("--seed", default=1, show_default=True, help="Seed for the shuffle.")
@options.class_option
@options.force_option
@options.reading_options
def command(source: str | None, out_dir: Path, force: bool, **arguments: Any) -> None:
    """Split SOURCE into NAME_train.arff and NAME_test.arff, keeping each class's share. With no SOURCE, split Wine.

    \b
    Examples:
      arffkit split
      arffkit split iris.arff --test-size 0.25 --seed 7
    """
    from arffkit.cli.console import with_progress
    from arffkit.evaluation.holdout import split
    from arffkit.formats.pair import check_pair, pair_paths, write_pair
    from arffkit.reports.split import split_text

    paths = pair_paths(source or "wine", out_dir)
    check_pair(paths, source)
    parts = with_progress(lambda: split(source, **arguments))
    write_pair(parts, paths, force)
    click.echo(split_text(parts, paths), nl=False)
