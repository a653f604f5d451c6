"""arffkit compare"""

from typing import Any

import click

from arffkit.cli import options
from arffkit.cli.experiments import experiment_command


@click.command("compare", short_help="Compare classifiers, and say which differences are significant.")
@click.option(
    "--classifier",
    "-c",
    "classifiers",
    multiple=True,
    metavar="SPEC",
    help="May be repeated; the rest are tested against the first.  [default: svm, linear-svm, j48, rf, adaboost; "
    "for a numeric class LinearRegression, svm, M5P, rf]",
)
@click.option("--train", "-t", multiple=True, metavar="FILE", help="A data set. May be repeated.")
@click.option("--runs", type=int, metavar="N", help="Repeats, each with the next seed.  [default: 10]")
@click.option("--fold-scores", metavar="FILE", help="Also write every fold's score, as .csv.")
@options.task_options
@experiment_command
def command(classifiers: tuple[str, ...], train: tuple[str, ...], task: dict[str, Any], **arguments: Any) -> Any:
    """Compare classifiers as Weka's Experimenter does, or on a supplied test set.

    \b
    Examples:
      arffkit compare --test wine_test.arff
      arffkit compare -c j48 -c "J48 -U" -c rf --train iris.arff --train vote.arff --output table.tex
      arffkit compare -c j48 -c rf --train defects.arff --metric f_measure:yes --metric roc_area:yes
    """
    from arffkit.api.experiments import Comparison

    return Comparison(classifiers or None, train or None, **arguments, **task)
