"""arffkit plot"""

from collections.abc import Callable
from typing import Any

import click

from arffkit.cli import options
from arffkit.cli.experiments import METRIC_HELP, scheduler_option


def output_options(function: options.Command) -> options.Command:
    output = click.option("--output", "-o", required=True, metavar="FILE", help="The picture: .png, .svg or .pdf.")
    return output(options.force_option(function))


@click.group("plot", short_help="Draw decision regions, a tree, curves, errors, histograms or scatter plots.")
def command() -> None:
    """Draw a picture, as PNG, SVG or PDF.

    \b
    Examples:
      arffkit plot boundary --classifier svm --train wine_train.arff --output svm.png
      arffkit plot tree --classifier j48 --train wine_train.arff --output tree.pdf
      arffkit plot attributes wine_train.arff --output attributes.png
    """


def _classifier_options(function: options.Command) -> options.Command:
    """What follows --classifier in each command that trains one."""
    for option in (options.jobs_option, output_options, options.task_options, options.train_option, options.set_option):
        function = option(function)
    return function


def _classifiers_option(each_gets: str) -> Callable[[options.Command], options.Command]:
    help = f"As for `arffkit eval`. Repeat it for {each_gets} each."
    return click.option("--classifier", "-c", "classifiers", required=True, multiple=True, metavar="SPEC", help=help)


def _write(output: str, force: bool, inputs: list[Any], draw: Callable[[], Any], *, as_dot: bool = False) -> None:
    """Check the output, then write what `draw` returns: a picture, or text for Graphviz."""
    from arffkit.cli.console import with_progress
    from arffkit.formats.atomic import atomic_file
    from arffkit.formats.outputs import PICTURE, check_output, file_starting_with
    from arffkit.reports.plots.canvas import check_picture_path, picture_bytes

    extension = "dot" if as_dot else check_picture_path(output)
    kind = file_starting_with("a tree for Graphviz", rb"digraph tree \{") if as_dot else PICTURE
    check_output(output, inputs, force=force, kind=kind)
    content = with_progress(lambda: draw().encode() if as_dot else picture_bytes(draw(), extension))
    with atomic_file(output) as file:
        file.write(content)
    click.echo(f"Wrote {output}", err=True)


def _write_result(
    output: str, picture: str, plot: Callable[[Any], Any], task: Any, force: bool, as_dot: bool = False, **given: Any
) -> None:
    from arffkit.api.evaluation import evaluate
    from arffkit.api.results import planning_picture

    @planning_picture(picture)
    def draw() -> Any:
        return plot(evaluate(**given, **task))

    _write(output, force, options.input_files(given["train"], task["test"]), draw, as_dot=as_dot)


@command.command(short_help="Decision regions over two attributes.")
@_classifiers_option("a panel")
@options.grid_option
@options.axes_options
@options.names_option("--classes", help="Keep only these classes. With two, an SVM's margins are drawn.")
@click.option("--standardize", is_flag=True, help="Give both attributes mean 0 and deviation 1 for the classifier.")
@click.option("--max-rows", default=2000, show_default=True, metavar="N", help="Refit on a sample if there are more.")
@_classifier_options
def boundary(output: str, force: bool, task: dict[str, Any], **given: Any) -> None:
    """Refit a classifier on two attributes alone, and draw the region that it gives to each class.

    Support vectors are ringed. Several classifiers, or a --grid, give a panel each. The refit is tested only if a
    test mode is given.

    \b
    Examples:
      arffkit plot boundary -c svm -c j48 -c rf --test wine_test.arff -o regions.png
      arffkit plot boundary -c linear-svm --grid C=1,100 --classes 1,2 --train wine_train.arff -o margins.png
    """

    def draw() -> Any:
        from arffkit.api.boundaries import decision_boundaries

        boundaries = decision_boundaries(**given, **task)
        from arffkit.reports.plots.boundary import plot_boundaries

        return plot_boundaries(boundaries)

    _write(output, force, options.input_files(given["train"], task["test"]), draw)


@command.command(short_help="The tree of a classifier such as j48, M5P or cart.")
@options.classifier_option
@click.option("--depth", type=click.IntRange(min=1), metavar="N", help="Draw only the first N levels.")
@_classifier_options
def tree(output: str, depth: int | None, task: dict[str, Any], **given: Any) -> None:
    """Draw the tree built from all the training data. An output that ends in .dot is written for Graphviz.

    \b
    Example:
      arffkit plot tree --classifier j48 --train wine_train.arff --output tree.png
    """
    from arffkit.reports.plots.tree import plot_tree, tree_dot

    as_dot = output.lower().endswith(".dot")
    if task["test"] is None:  # The tree is built from all the training data, so folds would be wasted.
        task |= {"folds": None, "percentage_split": None, "preserve_order": False, "use_training_set": True}
    draw: Callable[..., Any] = tree_dot if as_dot else plot_tree
    _write_result(output, "tree", lambda result: draw(result, depth=depth), task, as_dot=as_dot, **given)


def _curve_options(function: options.Command) -> options.Command:
    help = "Draw only this class.  [default: all; for several classifiers and two classes, the rarer]"
    return _classifiers_option("a curve")(click.option("--label", help=help)(_classifier_options(function)))


def _write_curves(
    picture: str, classifiers: tuple[str, ...], label: str | None, output: str, force: bool, task: Any, **given: Any
) -> None:
    from arffkit.api.curves import plot_curves
    from arffkit.api.evaluation import evaluate
    from arffkit.api.results import planning_picture
    from arffkit.experiments.comparison import classifier_name, distinct_names
    from arffkit.learners.base import make_learner
    from arffkit.reports.plots.palette import check_line_count

    @planning_picture(picture)
    def draw() -> Any:
        check_line_count(len(classifiers))
        names = distinct_names([classifier_name(spec, make_learner(spec, given["settings"])) for spec in classifiers])
        results = [evaluate(spec, **given, **task) for spec in classifiers]
        if len(results) == 1 and label is None:
            return results[0].plot_roc() if picture == "roc" else results[0].plot_pr()
        return plot_curves(picture, dict(zip(names, results, strict=True)), None, label)

    _write(output, force, options.input_files(given["train"], task["test"]), draw)


@command.command(short_help="ROC curves, of each class or of several classifiers.")
@_curve_options
def roc(**given: Any) -> None:
    """Draw a class's ROC curve against the rest. An SVM needs -B, as in "svm -B", for a full curve.

    \b
    Examples:
      arffkit plot roc --classifier rf --train wine_train.arff --output roc.png
      arffkit plot roc -c rf -c j48 -c NaiveBayes --label 2 --train wine_train.arff --output roc.png
    """
    _write_curves("roc", **given)


@command.command(short_help="Precision-recall curves, of each class or of several classifiers.")
@_curve_options
def pr(**given: Any) -> None:
    """Draw a class's precision against its recall, which says more about a rare class than its ROC curve does.

    \b
    Example:
      arffkit plot pr -c rf -c j48 --label 2 --train wine_train.arff --output pr.png
    """
    _write_curves("pr", **given)


@command.command(short_help="Scores against the number of training rows.")
@_classifiers_option("a curve")
@click.option("--sizes", metavar="PERCENTS", help="Percentages of the training rows.  [default: 10,20,...,100]")
@click.option("--metric", metavar="NAME", help=f"{METRIC_HELP}  [default: accuracy, or rrse; with --costs, cost]")
@options.costs_option
@options.train_option
@options.task_options
@output_options
@options.jobs_option
@scheduler_option
def learning(
    output: str, force: bool, jobs: int | None, scheduler: str | None, task: dict[str, Any], **given: Any
) -> None:
    """Train on ever more of each fold's training rows, and draw the scores on those rows and on the test rows.

    \b
    Example:
      arffkit plot learning -c j48 -c NaiveBayes --train wine_train.arff --output learning.png
    """
    from arffkit.api.experiments import LearningCurve
    from arffkit.scoring.costs import cost_file

    def draw() -> Any:
        planned = LearningCurve(**given, **task)
        planned.check_plottable()
        return planned.run(jobs, scheduler).plot()

    _write(output, force, [cost_file(given["costs"]), *options.input_files(given["train"], task["test"])], draw)


@command.command(short_help="The confusion matrix.")
@options.classifier_option
@_classifier_options
def confusion(output: str, task: dict[str, Any], **given: Any) -> None:
    """Draw the confusion matrix that `arffkit eval` prints.

    \b
    Example:
      arffkit plot confusion --classifier j48 --test wine_test.arff --output confusion.png
    """
    _write_result(output, "confusion", lambda result: result.plot_confusion(), task, **given)


@command.command(short_help="Misclassified rows, or predicted against actual numbers.")
@options.classifier_option
@options.axes_options
@_classifier_options
def errors(output: str, x: str | None, y: str | None, task: dict[str, Any], **given: Any) -> None:
    """Draw the tested rows over two attributes, with a box around each that is misclassified.

    For a numeric class, draw each row's predicted value against its actual one.

    \b
    Examples:
      arffkit plot errors --classifier j48 --train wine_train.arff --x hue --y proline --output wrong.png
      arffkit plot errors --classifier rf --train wine_train.arff --class 1 --output errors.png
    """

    def plot(result: Any) -> Any:
        return result.plot_misclassified(x=x, y=y) if result.model.labels else result.plot_errors()

    _write_result(output, "misclassified" if x or y else "", plot, task, **given)


@command.command(short_help="Each attribute's histogram, by class.")
@click.argument("file")
@options.names_option("--attributes", "names", help="Draw only these, by name or number, with commas between them.")
@output_options
@options.class_option
@options.reading_options
def attributes(
    file: str, names: tuple[str, ...], output: str, force: bool, class_attribute: str | None, reading: Any
) -> None:
    """Draw each attribute's histogram, stacked by class, as Visualize All does in the Explorer's Preprocess tab.

    \b
    Example:
      arffkit plot attributes wine_train.arff --output attributes.png
    """

    def draw() -> Any:
        from arffkit.formats.files import read_data
        from arffkit.reports.plots.attributes import plot_attributes

        return plot_attributes(read_data(file, reading, class_attribute=class_attribute), names)

    _write(output, force, [file], draw)


@command.command(short_help="The rows over every pair of attributes, or over one pair.")
@click.argument("file")
@options.names_option("--attributes", "names", help="Draw only these, by name or number, with commas between them.")
@click.option("--x", metavar="A", help="Draw one pair, with this attribute across, by name or number.")
@click.option("--y", metavar="A", help="The pair's attribute up.")
@click.option(
    "--jitter", default=0.0, metavar="PERCENT", help="Move each row at random, by up to so much of each axis."
)
@output_options
@options.class_option
@options.reading_options
def scatter(
    file: str, names: tuple[str, ...], x: str | None, y: str | None, jitter: float, output: str, force: bool, **how: Any
) -> None:
    """Draw the matrix of scatter plots of the Explorer's Visualize tab, coloured by class, or one plot of it.

    \b
    Examples:
      arffkit plot scatter wine_train.arff --output matrix.png
      arffkit plot scatter wine_train.arff --x flavanoids --y proline --jitter 2 --output pair.png
    """
    if (x is None) != (y is None) or (names and x is not None):
        raise click.UsageError("Give both --x and --y for one pair, or neither and perhaps --attributes for a matrix.")

    def draw() -> Any:
        from arffkit.formats.files import read_data
        from arffkit.reports.plots.scatter import plot_scatter, plot_scatter_matrix

        data = read_data(file, how["reading"], class_attribute=how["class_attribute"])
        return plot_scatter_matrix(data, names, jitter) if x is None or y is None else plot_scatter(data, x, y, jitter)

    _write(output, force, [file], draw)
