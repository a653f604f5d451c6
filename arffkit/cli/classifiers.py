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
    from arffkit.learners.registry import make_learner
    from arffkit.reports.catalogue import catalogue_text, options_text

    click.echo(catalogue_text() if name is None else options_text(make_learner(name)), nl=False)
