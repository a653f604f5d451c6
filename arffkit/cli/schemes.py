"""arffkit schemes"""

import click


@click.command("schemes", short_help="List the schemes of every kind, or the options of one.")
@click.argument("name", required=False, metavar="[KIND|NAME]")
def command(name: str | None) -> None:
    """List the schemes of every kind or of one KIND, or the options of one scheme with Weka's flags and defaults.

    \b
    Examples:
      arffkit schemes
      arffkit schemes classifiers
      arffkit schemes "AdaBoostM1 -W J48"
    """
    from arffkit.reports.catalogue import schemes_text

    click.echo(schemes_text(name), nl=False)
