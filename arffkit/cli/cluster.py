"""arffkit cluster"""

from pathlib import Path
from typing import Any

import click

from arffkit.cli import options


@click.command("cluster", short_help="Cluster the rows, and print Weka's report.")
@click.option(
    "--clusterer",
    "-c",
    default="EM",
    show_default=True,
    metavar="SPEC",
    help='A Weka scheme such as "SimpleKMeans -N 3". See `arffkit schemes clusterers`.',
)
@options.settings_option("Set an option of the clusterer, such as n_clusters=3. May be repeated.")
@click.option("--train", "-t", required=True, metavar="FILE", help="The rows to cluster.")
@click.option(
    "--class",
    "class_attribute",
    metavar="C",
    help="Keep this attribute out, and compare the clusters with its classes.",
)
@click.option("--test", "-T", metavar="FILE", help="Assign the rows of a supplied test set.")
@click.option("--percentage-split", type=float, metavar="P", help="Cluster P percent of the rows, and assign the rest.")
@options.ignore_option
@options.inputs_option
@options.filter_option("A filter, such as Standardize, that is fitted to the inputs of the training rows.")
@options.reading_options
@options.format_option
@click.option("--output", "-o", metavar="FILE", help="Write the tested rows with their cluster, in any format.")
@click.option("--plot", metavar="FILE", help="Draw the clusters, or a hierarchy's dendrogram: .png, .svg or .pdf.")
@options.axes_options
@click.option("--save", metavar="MODEL", help="Save the model of all the training rows, for `arffkit predict`.")
@options.force_option
@options.jobs_option
def command(
    output_format: str,
    output: str | None,
    plot: str | None,
    x: str | None,
    y: str | None,
    save: str | None,
    force: bool,
    **given: Any,
) -> None:
    """Cluster the rows, and print the output of the Weka Explorer's Cluster tab.

    There is no class: every attribute is an input, unless --class, --ignore or --inputs leaves it out.

    \b
    Examples:
      arffkit cluster --clusterer "SimpleKMeans -N 3" --train wine_train.arff --class last
      arffkit cluster --train wine_train.arff --ignore last --output clustered.csv --save wine_em.model
      arffkit cluster -c HierarchicalClusterer --set linkage=ward -t wine_train.arff --class last --plot tree.png
    """
    from arffkit.api.clustering import cluster
    from arffkit.cli.console import say, with_progress
    from arffkit.formats.atomic import atomic_file
    from arffkit.formats.conversion import write_converted
    from arffkit.reports.json_text import json_text
    from arffkit.reports.plots.canvas import check_picture_path, picture_bytes

    if (x or y) and not plot:
        raise click.UsageError("--x and --y choose the attributes of a picture. Give its file with --plot.")
    _check_outputs(output, plot, save, [given["train"], given["test"]], force)
    result = with_progress(lambda: cluster(**given))
    picture = with_progress(lambda: picture_bytes(result.plot(x=x, y=y), check_picture_path(plot))) if plot else b""
    if output:
        write_converted(result.assignments_dataset(), output, sparse=None, force=force)
    if plot:
        with atomic_file(plot) as file:
            file.write(picture)
    if save:
        result.model.save(save)
    click.echo(json_text(result.to_dict()) if output_format == "json" else str(result), nl=False)
    for path in filter(None, (output, plot, save)):
        say(f"Wrote {path}")


def _check_outputs(table: str | None, plot: str | None, model: str | None, inputs: list[Any], force: bool) -> None:
    from arffkit.cli.predict import check_table_output
    from arffkit.formats.outputs import PICTURE, ResultKind, check_output
    from arffkit.reports.plots.canvas import check_picture_path

    paths = [Path(path).resolve() for path in (table, plot, model) if path]
    if len(set(paths)) < len(paths):
        raise click.UsageError("Two of --output, --plot and --save name the same file. Give each its own.")
    if table:
        check_table_output(table, inputs)
    if plot:
        check_picture_path(plot)
        check_output(plot, inputs, force=force, kind=PICTURE)
    if model:
        from arffkit.saving.archive import starts_as_model

        check_output(model, inputs, force=force, kind=ResultKind("an arffkit model", starts_as_model))
