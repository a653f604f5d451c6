"""arffkit classifiers"""

import click


@click.command("classifiers", short_help="List the classifiers, or the options of one.")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """List the classifiers, or the options of one with Weka's flags and defaults.

    \b
    Examples:
      arffkit classifiers
      arffkit classifiers svm
    """
    from arffkit.reports.catalogue import catalogue_text, options_text
    from arffkit.schemes.specs import make_scheme

    text = catalogue_text(["classifier"]) if name is None else options_text(make_scheme("classifier", name))
    click.echo(text, nl=False)
