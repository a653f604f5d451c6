"""`arffkit convert`."""

from typing import Any

import click

from arffkit.cli.options import class_option, force_option, reading_options


@click.command("convert", short_help="Convert between ARFF, CSV, Excel, Parquet and libsvm.")
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT")
@click.option("--sparse/--dense", default=None, help="The form of ARFF rows.  [default: as in IN]")
@click.option("--like", metavar="TRAIN", help="Write exactly this file's header, so that Weka accepts the pair.")
@force_option
@class_option
@reading_options
def command(
    source: str,
    target: str,
    sparse: bool | None,
    like: str | None,
    force: bool,
    class_attribute: str | None,
    reading: Any,
) -> None:
    """Write IN as OUT, with no value changed, and say what OUT's format cannot hold.

    The names give the formats: .arff, .arff.gz, .csv, .tsv, .data, .xlsx, .parquet or .libsvm.

    \b
    Examples:
      arffkit convert survey.xlsx survey.arff
      arffkit convert new.csv test.arff --like train.arff
    """
    from arffkit.cli.console import with_progress
    from arffkit.errors import counted
    from arffkit.formats.conversion import read_for_conversion, write_converted
    from arffkit.formats.files import format_of
    from arffkit.formats.outputs import check_output

    format_of(target, writing=True)
    check_output(target, [source, like])
    data = with_progress(lambda: read_for_conversion(source, reading, class_attribute, like))
    write_converted(data, target, sparse=sparse, force=force)
    click.echo(f"Wrote {target}: {counted(len(data), 'instance')}, {counted(len(data.attributes), 'attribute')}.")
