"""Options that several commands share, each declared once."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any

import click

from arffkit.fields import READING_FIELDS, ReadingField, check_one_value, parse_named_values, parse_names

Command = Callable[..., Any]


def _declare(command: Command, *options: Callable[[Command], Command]) -> Command:
    for option in reversed(options):
        command = option(command)
    return command


def _names(_ctx: click.Context, _param: click.Parameter, lists: tuple[str, ...]) -> tuple[str, ...]:
    return parse_names(lists)


def _named_values(_ctx: click.Context, _param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    return parse_named_values(pairs)


def names_option(*declarations: str, help: str) -> Callable[[Command], Command]:
    return click.option(*declarations, multiple=True, metavar="NAMES", callback=_names, help=help)


def settings_option(help: str) -> Callable[[Command], Command]:
    return click.option("--set", "settings", multiple=True, metavar="NAME=VALUE", callback=_named_values, help=help)


def filter_option(help: str, required: bool = False) -> Callable[[Command], Command]:
    help += " May be repeated. See `arffkit schemes filters`."
    return click.option("--filter", "filters", required=required, multiple=True, metavar="SPEC", help=help)


def check_repeated_options(command: click.Command, words: list[str]) -> None:
    """Raise if the words give different values to an option that takes one. Left alone, click keeps the last."""
    while isinstance(command, click.Group) and words and words[0] in command.commands:
        command, words = command.commands[words[0]], words[1:]
    single = [param for param in command.params if isinstance(param, click.Option) and not param.multiple]
    given = _all_values(command, words)
    for option in single:
        if isinstance(values := given.get(option.name), list):
            advice = "`arffkit compare` takes several." if option.opts[0] in ("--classifier", "--train") else ""
            typed = [_flag_for(option, value) for value in values] if option.is_flag else values
            check_one_value(option.opts[0], typed, advice or "Keep one.")


def _all_values(command: click.Command, words: list[str]) -> dict[Any, Any]:
    """Every value of each option, as typed. Other mistakes are left for the real parsing to report."""
    repeatable = [copy(param) for param in command.params if isinstance(param, click.Option)]
    for option in repeatable:
        option.multiple = True
    twin = click.Command(None, params=[*repeatable])
    return twin.make_parser(click.Context(twin, resilient_parsing=True)).parse_args(list(words))[0]


def _flag_for(option: click.Option, value: Any) -> str:
    return option.secondary_opts[0] if option.secondary_opts and not value else option.opts[0]


class_option = click.option(
    "--class",
    "class_attribute",
    metavar="C",
    help="The class: a name, a number from 1, first or last.  [default: last]",
)
ignore_option = names_option("--ignore", help="Attributes to leave out: names, numbers or ranges, such as id,5-7.")
inputs_option = names_option("--inputs", help="Use only these attributes as inputs, given as for --ignore.")


def _classifier_option(required: bool) -> Callable[[Command], Command]:
    return click.option(
        "--classifier",
        "-c",
        required=required,
        metavar="SPEC",
        help='svm, linear-svm, j48, rf, adaboost, or a Weka scheme such as "J48 -C 0.1". See `arffkit classifiers`.',
    )


classifier_option, optional_classifier_option = _classifier_option(True), _classifier_option(False)
set_option = settings_option("Set an option of the classifier, such as C=10. May be repeated.")
grid_option = click.option(
    "--grid",
    multiple=True,
    metavar="NAME=VALUES",
    callback=_named_values,
    help="Values to try: 1,10,100 or 1..5 or lin:FROM:TO:COUNT or log:FROM:TO:COUNT. May be repeated.",
)
costs_option = click.option(
    "--costs",
    metavar="MATRIX",
    help='What each error costs: a matrix with a row for each actual class, such as "[0 1; 5 0]", or a .cost file.',
)
train_option = click.option(
    "--train",
    "-t",
    metavar="FILE",
    help="The training data.  [default: X_train.arff beside --test X_test.arff]",
)
jobs_option = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Cores to use. Results do not depend on it.  [default: all cores]",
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
    """The test mode, the class, and how to read. The command receives `task`: `test`, `filters` and TaskOptions."""
    modes = ("test", "folds", "percentage_split", "preserve_order", "use_training_set", "seed")

    @wraps(command)
    def bundled(*args: Any, **given: Any) -> Any:
        task = {name: given.pop(name) for name in (*modes, "class_attribute", "ignore", "inputs", "filters", "reading")}
        return command(*args, task=task, **given)

    return _declare(
        bundled,
        click.option("--test", "-T", metavar="FILE", help="Test on a supplied test set."),
        click.option("--folds", type=int, metavar="K", help="Cross-validate with K folds.  [default: 10]"),
        click.option("--percentage-split", type=float, metavar="P", help="Train on P percent, test on the rest."),
        click.option("--preserve-order", is_flag=True, help="Do not shuffle before a percentage split."),
        click.option("--use-training-set", is_flag=True, help="Test on the training data."),
        click.option("--seed", type=int, default=1, show_default=True, help="Seed for the folds or the split."),
        data_options,
    )


def data_options(command: Command) -> Command:
    """How to take the training data. The command receives `filters` and the keywords of DataOptions."""
    filters = filter_option("A filter, such as Discretize, that is fitted to the training rows of each fold.")
    return _declare(command, class_option, ignore_option, inputs_option, filters, reading_options)


def reading_options(command: Command) -> Command:
    """How to read a data file. The command receives `reading`, a ReadOptions."""

    @wraps(command)
    def bundled(*args: Any, **given: Any) -> Any:
        from arffkit.formats.options import ReadOptions

        reading = ReadOptions(**{field.name: given.pop(field.name) for field in READING_FIELDS})
        return command(*args, reading=reading, **given)

    return _declare(bundled, *map(_reading_option, READING_FIELDS))


def _reading_option(field: ReadingField) -> Callable[[Command], Command]:
    if field.takes == "names":
        return names_option(field.flag, help=field.help)
    if field.takes == "switch":
        return click.option(f"{field.flag}/--no-{field.name}", default=None, help=field.help)
    if field.takes == "texts":
        return click.option(field.flag, multiple=True, metavar=field.metavar, help=f"{field.help} May be repeated.")
    return click.option(field.flag, metavar=field.metavar, help=field.help)


def axes_options(function: Command) -> Command:
    default = "  [default: the best separating]"
    across = click.option("--x", metavar="A", help=f"The attribute across, by name or number.{default}")
    return across(click.option("--y", metavar="A", help=f"The attribute up.{default}")(function))
