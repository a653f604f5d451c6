"""Run groups of benchmarks and print each as a Markdown table."""

from importlib import import_module

import click

from benchmarks.timing import WORK, Row, Timing, isolated
from benchmarks.warming import compile_kernels

#: Each is a module here whose `rows()` yields its table.
GROUPS = (
    "wine",
    "learners",
    "functions",
    "clusters",
    "associations",
    "ensembles",
    "rules",
    "selection",
    "shapes",
    "simple",
    "scaling",
    "files",
    "tables",
    "filters",
    "experiments",
    "study",
    "estimators",
    "regression",
    "saving",
    "explorer",
    "text",
)


def _measured(timing: Timing | None) -> str:
    if timing is None:
        return ""
    time = f"{timing.seconds * 1000:.3g} ms" if timing.seconds < 0.01 else f"{timing.seconds:.3g} s"
    return f"{time}, {timing.peak_mb:.0f} MB" if timing.peak_mb else time


def _target(row: Row) -> str:
    theirs = row.theirs.seconds if row.theirs else 0.0
    if row.target is not None:
        goal, met = f"{row.target:g}x", theirs >= row.target * row.ours.seconds
    elif row.slack is not None:
        goal, met = f"{'within' if row.theirs else 'under'} {row.slack:g} s", row.ours.seconds <= theirs + row.slack
    else:
        return ""
    return goal if met else f"{goal}: **missed**"


@click.command()
@click.argument("groups", nargs=-1, type=click.Choice(GROUPS))
def main(groups: tuple[str, ...]) -> None:
    """Time arffkit, Weka and the Python peers side by side. With no argument, run every group."""
    WORK.mkdir(parents=True, exist_ok=True)
    isolated(compile_kernels)
    for group in groups or GROUPS:
        click.echo(f"\n### {group}\n\n| Work | arffkit | Peer | Peer's figures | Ratio | Target | Agreement |")
        click.echo("| --- " * 7 + "|")
        for row in import_module(f"benchmarks.{group}").rows():
            ratio = f"{row.theirs.seconds / row.ours.seconds:.2f}x" if row.theirs else ""
            cells = (row.work, _measured(row.ours), row.peer, _measured(row.theirs), ratio, _target(row), row.agreement)
            click.echo(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
