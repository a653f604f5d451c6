"""arffkit associate"""

from typing import Any

import click

from arffkit.cli import options


@click.command("associate", short_help="Find association rules, and print Weka's report.")
@click.option(
    "--associator",
    "-a",
    default="Apriori",
    show_default=True,
    metavar="SPEC",
    help='A Weka scheme such as "Apriori -N 20" or FPGrowth. See `arffkit schemes associators`.',
)
@options.settings_option("Set an option of the associator, such as min_support=0.2. May be repeated.")
@click.option("--train", "-t", required=True, metavar="FILE", help="The rows to find rules in.")
@options.ignore_option
@options.inputs_option
@options.filter_option("A filter, such as Discretize, that is applied to all the rows first.")
@options.reading_options
@options.format_option
@click.option("--output", "-o", metavar="FILE", help="Write the rules with all their measures, as a table.")
@options.force_option
def command(output_format: str, output: str | None, force: bool, **given: Any) -> None:
    """Find association rules, and print the output of the Weka Explorer's Associate tab.

    Every attribute must be nominal. Turn numbers into ranges with --filter Discretize.

    \b
    Examples:
      arffkit associate --train wine_train.arff --filter "Discretize -B 3"
      arffkit associate --associator "Apriori -A -N 20" -t wine_train.arff --filter Discretize --output rules.csv
      arffkit associate -t wine_train.arff --filter "Discretize -B 3" --set metric=lift --set min_metric=2
    """
    from arffkit.api.association import associate
    from arffkit.cli.console import say, with_progress
    from arffkit.cli.predict import check_table_output
    from arffkit.formats.files import write_data
    from arffkit.formats.outputs import check_output
    from arffkit.reports.associations import RULES
    from arffkit.reports.json_text import json_text

    if output:
        check_table_output(output, [given["train"]])
        check_output(output, [], force=force, kind=RULES)
    result = with_progress(lambda: associate(**given))
    text = with_progress(lambda: json_text(result.to_dict()) if output_format == "json" else str(result))
    if output:
        write_data(result.rules_dataset(), output)
    click.echo(text, nl=False)
    if output:
        say(f"Wrote {output}")
