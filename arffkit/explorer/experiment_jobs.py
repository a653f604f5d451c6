"""What a worker does for the Experiment tab."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from arffkit.explorer.computations import keep
from arffkit.explorer.folder import in_one_folder
from arffkit.explorer.worker import offer_partial_results
from arffkit.reports.tables import Table


def experiment(kind: Any, classifiers: Any, arguments: dict[str, Any], result_path: Path) -> Table | None:
    """`kind` is Comparison or Sweep."""
    with in_one_folder(arguments) as named:
        planned = kind(classifiers, **named)

    def table() -> Table | None:
        return planned.report() if planned.cells else None

    def kept_table() -> Table | None:
        with suppress(FileNotFoundError):  # Clear stops the run, and removes its folder.
            keep(planned, result_path)
        return table()

    offer_partial_results(table, kept_table)
    planned.run()
    return kept_table()
