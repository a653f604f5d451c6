"""arffkit sweep"""

from typing import Any

import click

from arffkit.cli import options
from arffkit.cli.experiments import experiment_command


@click.command("sweep", short_help="See what a classifier's options do, over a grid of values.")
@options.classifier_option
@options.grid_option
@options.set_option
@options.train_option
@options.task_options
@experiment_command
def command(classifier: str, train: str | None, task: dict[str, Any], **arguments: Any) -> Any:
    """Evaluate a grid of a classifier's options on the same folds. With no --grid, its usual one is used.

    \b
    Examples:
      arffkit sweep --classifier svm --test wine_test.arff
      arffkit sweep --classifier svm --grid C=log:0.01:100:5 --grid kernel=linear,rbf --train wine_train.arff
      arffkit sweep --classifier rf --grid max_depth=1..6 --test wine_test.arff --plot depth.png
    """
    from arffkit.api.experiments import Sweep

    return Sweep(classifier, train, **arguments, **task)
