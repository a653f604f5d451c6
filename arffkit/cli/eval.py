"""arffkit eval"""

from typing import Any

import click

from arffkit.cli import options


@click.command("eval", short_help="Train and test a classifier, and print Weka's report.")
@click.argument("stray", nargs=-1, metavar="")
@options.optional_classifier_option
@click.option("--model", metavar="MODEL", help="Test a model that `arffkit train` saved, in place of a classifier.")
@options.set_option
@options.train_option
@options.task_options
@options.costs_option
@options.format_option
@click.option("--predictions", metavar="FILE", help="Write each test row's class and prediction, as CSV or ARFF.")
@options.force_option
@options.jobs_option
def command(
    stray: tuple[str, ...],
    classifier: str | None,
    model: str | None,
    settings: dict[str, str],
    train: str | None,
    task: dict[str, Any],
    costs: str | None,
    output_format: str,
    predictions: str | None,
    force: bool,
    jobs: int | None,
) -> None:
    """Train and test a classifier, and print the Weka Explorer's output pane.

    \b
    Examples:
      arffkit eval --classifier svm --test wine_test.arff
      arffkit eval --classifier "J48 -C 0.1" --train wine_train.arff --folds 5
      arffkit eval --classifier svm --set C=10 --test wine_test.arff --predictions out.csv
      arffkit eval --classifier j48 --test wine_test.arff --costs "[0 1 1; 5 0 1; 5 1 0]"
      arffkit eval --model wine.model --test wine_test.arff
    """
    from arffkit.api.evaluation import evaluate, load_model
    from arffkit.cli.console import with_progress
    from arffkit.formats.files import format_of, write_data
    from arffkit.formats.outputs import PREDICTIONS, check_output
    from arffkit.reports.json_text import json_text
    from arffkit.scoring.costs import cost_file

    if stray:
        raise click.UsageError(
            f"{stray[0]!r} follows no option. Give data as --train FILE, and quote a scheme with flags."
        )
    if (classifier is None) == (model is None):
        raise click.UsageError("Give --classifier to train one, or --model to test a saved one, but not both.")
    if predictions:
        format_of(predictions, writing=True)
        inputs = [model, cost_file(costs), *options.input_files(train, task["test"])]
        check_output(predictions, inputs, force=force, kind=PREDICTIONS)
    task = {**task, "settings": settings, "costs": costs, "jobs": jobs}
    result = with_progress(lambda: evaluate(load_model(model) if model else classifier, train, **task))
    if predictions:
        write_data(result.predictions_dataset(), predictions)
    click.echo(json_text(result.to_dict()) if output_format == "json" else f"{result}\n", nl=False)
