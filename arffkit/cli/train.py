"""arffkit train"""

from typing import Any

import click

from arffkit.cli import options


@click.command("train", short_help="Train a classifier on all the rows, and save the model.")
@options.classifier_option
@options.set_option
@click.option("--train", "-t", "source", required=True, metavar="FILE", help="The training data.")
@click.option("--output", "-o", required=True, metavar="MODEL", help="The model file to write, such as wine.model.")
@options.force_option
@options.data_options
@options.format_option
@options.jobs_option
def command(
    classifier: str, settings: dict[str, str], source: str, output: str, force: bool, output_format: str, **given: Any
) -> None:
    """Train on all the rows, print the model, and save it for `arffkit predict` and `arffkit eval --model`.

    \b
    Example:
      arffkit train --classifier j48 --train wine_train.arff --output wine.model
    """
    from arffkit.api.evaluation import train
    from arffkit.cli.console import say, with_progress
    from arffkit.formats.outputs import ResultKind, check_output
    from arffkit.learners.base import make_learner
    from arffkit.reports.json_text import json_text
    from arffkit.reports.models import model_dict, model_text
    from arffkit.saving.archive import starts_as_model
    from arffkit.saving.encoder import check_savable

    check_savable(make_learner(classifier, settings))
    check_output(output, [source], force=force, kind=ResultKind("an arffkit model", starts_as_model))
    model = with_progress(lambda: train(classifier, source, settings=settings, **given))
    model.save(output)
    click.echo(json_text(model_dict(model)) if output_format == "json" else model_text(model), nl=False)
    say(f"Wrote {output}")
