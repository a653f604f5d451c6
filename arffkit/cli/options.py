"""Options that several commands share, each declared once."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

Command = Callable[..., Any]


def _declare(command: Command, *options: Callable[[Command], Command]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def comma_separated(_ctx: click.Context, _param: click.Parameter, values: tuple[str, ...]) -> tuple[str, ...]:
    """Join repeated lists into one. A name that holds a comma goes in double quotes."""
    import csv

    return tuple(item.strip() for row in csv.reader(values, skipinitialspace=True) for item in row if item.strip())


def names_option(*declarations: str, help: str) -> Callable[[Command], Command]:
    return click.option(*declarations, multiple=True, metavar="NAMES", callback=comma_separated, help=help)


def named_values(_ctx: click.Context, _param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    values: dict[str, str] = {}
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not (name and equals):
            raise click.BadParameter(f"{pair!r} has no name and value. Write it like C=10.")
        if name in values:
            raise click.BadParameter(f"{name} is given twice. Keep one.")
        values[name] = value
    return values


def only_one(_ctx: click.Context, _param: click.Parameter, values: tuple[str, ...]) -> str | None:
    if len(values) > 1:
        raise click.BadParameter("this command takes one. `arffkit compare` takes several.")
    return values[0] if values else None


class_option = click.option(
    "--class",
    "class_attribute",
    metavar="C",
    help="The class: a name, a number from 1, first or last.  [default: last]",
)
ignore_option = names_option("--ignore", help="Attributes to leave out, by name or number, with commas between them.")
classifier_option = click.option(
    "--classifier",
    "-c",
    required=True,
    multiple=True,
    callback=only_one,
    metavar="SPEC",
    help='svm, linear-svm, j48, rf, adaboost, or a Weka scheme such as "J48 -C 0.1". See `arffkit classifiers`.',
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=named_values,
    help="Set an option of the classifier, such as C=10. May be repeated.",
)
grid_option = click.option(
    "--grid",
    multiple=True,
    metavar="NAME=VALUES",
    callback=named_values,
    help="Values to try: 1,10,100 or 1..5 or lin:FROM:TO:COUNT or log:FROM:TO:COUNT. May be repeated.",
)
train_option = click.option(
    "--train",
    "-t",
    multiple=True,
    callback=only_one,
    metavar="FILE",
    help="The training data.  [default: X_train.arff beside --test X_test.arff]",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Threads to use. Results do not depend on it.  [default: all cores]",
)
force_option = click.option(
    "--force", is_flag=True, help="Replace an existing file, whatever it holds, unless it is an input or read-only."
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="What to print.",
)


def input_files(train: str | None, test: str | None) -> list[Any]:
    """The files that --train and --test stand for, with the training file that is implied by the test file's name."""
    from arffkit.formats.pair import training_path_beside

    return [train or (test and training_path_beside(test)), test]


def task_options(command: Command) -> Command:
    """The test mode, the class, and how to read. The command receives `task`: `test` and the rest of TaskOptions."""
    modes = ("test", "folds", "percentage_split", "preserve_order", "use_training_set", "seed")

    @wraps(command)
    def bundled(*args: Any, **given: Any) -> Any:
        task = {name: given.pop(name) for name in (*modes, "class_attribute", "ignore", "reading")}
        return command(*args, task=task, **given)

    return _declare(
        bundled,
        click.option("--test", "-T", metavar="FILE", help="Test on a supplied test set."),
        click.option("--folds", type=int, metavar="K", help="Cross-validate with K folds.  [default: 10]"),
        click.option("--percentage-split", type=float, metavar="P", help="Train on P percent, test on the rest."),
        click.option("--preserve-order", is_flag=True, help="Do not shuffle before a percentage split."),
        click.option("--use-training-set", is_flag=True, help="Test on the training data."),
        click.option("--seed", type=int, default=1, show_default=True, help="Seed for the folds or the split."),
        class_option,
        ignore_option,
        reading_options,
    )


def reading_options(command: Command) -> Command:
    """How to read a data file. The command receives `reading`, a ReadOptions."""

    @wraps(command)
    def bundled(*args: Any, **given: Any) -> Any:
        from dataclasses import fields

        from arffkit.formats.options import ReadOptions

        reading = ReadOptions(**{field.name: given.pop(field.name) for field in fields(ReadOptions)})
        return command(*args, reading=reading, **given)

    return _declare(
        bundled,
        click.option("--encoding", metavar="NAME", help="Text encoding, such as cp1252 or cp932.  [default: utf-8]"),
        click.option(
            "--encoding-errors",
            metavar="RULE",
            help="For bytes that cannot be decoded: strict refuses them, replace marks them.  [default: strict]",
        ),
        click.option("--sheet", metavar="NAME", help="A workbook's sheet, by name or number."),
        click.option(
            "--delimiter", metavar="CHAR", help="What separates the values of a text table, such as ; or tab."
        ),
        click.option("--decimal", metavar="MARK", help="A table's decimal mark: point or comma."),
        click.option("--header/--no-header", default=None, help="Whether a table's first row names its columns."),
        click.option("--missing", multiple=True, metavar="TEXT", help="Text that means missing. May be repeated."),
        names_option("--nominal", help="Columns to read as labels."),
        names_option("--string", help="Columns to read as free text."),
        names_option("--date", help="Columns to read as dates."),
    )
