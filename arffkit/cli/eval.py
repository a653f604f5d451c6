"""arffkit eval"""

from typing import Any

import click

from arffkit.cli import options


@click.command("eval", short_help="Train and test a classifier, and print Weka's report.")
@click.argument("stray", nargs=-1, metavar="")
@options.classifier_option
@options.set_option
@options.train_option
@options.task_options
@options.format_option
@click.option("--predictions", metavar="FILE", help="Write each test row's class and probabilities, as CSV or ARFF.")
@options.force_option
@options.jobs_option
def command(
    stray: tuple[str, ...],
    classifier: str,
    settings: dict[str, str],
    train: str | None,
    task: dict[str, Any],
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
    """
    from arffkit.cli.console import with_progress
    from arffkit.evaluation.evaluator import evaluate
    from arffkit.formats.files import format_of, write_data
    from arffkit.formats.outputs import PREDICTIONS, check_output
    from arffkit.reports.json_text import json_text

    if stray:
        raise click.UsageError(
            f"{stray[0]!r} follows no option. Give data as --train FILE, and quote a scheme with flags."
        )
    if predictions:
        format_of(predictions, writing=True)
        check_output(predictions, options.input_files(train, task["test"]), force=force, kind=PREDICTIONS)
    result = with_progress(lambda: evaluate(classifier, train, settings=settings, jobs=jobs, **task))
    if predictions:
        write_data(result.predictions_dataset(), predictions)
    click.echo(json_text(result.to_dict()) if output_format == "json" else f"{result}\n", nl=False)
