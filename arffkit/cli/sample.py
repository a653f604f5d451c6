"""arffkit sample"""

import click

from arffkit.cli.options import force_option


@click.command("sample", short_help="Write a sample data set: Wine, iris or a weather table.")
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@force_option
def command(names: tuple[str, ...], force: bool) -> None:
    """Write NAME.arff in this folder, for each NAME: wine, iris, weather.nominal or weather.numeric.

    \b
    Example:
      arffkit sample iris weather.nominal
    """
    from arffkit.dataset.samples import load_sample
    from arffkit.errors import counted
    from arffkit.formats.conversion import write_converted
    from arffkit.formats.outputs import check_output

    for path, data in {f"{name}.arff": load_sample(name) for name in names}.items():
        check_output(path, [])
        write_converted(data, path, sparse=None, force=force)
        click.echo(f"Wrote {path}: {counted(len(data), 'instance')}, {counted(len(data.attributes), 'attribute')}.")
