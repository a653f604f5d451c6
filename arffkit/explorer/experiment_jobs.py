"""What a worker does for the Experiment tab."""

from pathlib import Path
from typing import Any

from arffkit.explorer.computations import keep
from arffkit.explorer.folder import in_one_folder
from arffkit.explorer.worker import offer_partial_results
from arffkit.reports.tables import Table


def experiment(kind: Any, classifiers: Any, arguments: dict[str, Any], result_path: Path) -> Table:
    """`kind` is Comparison or Sweep."""
    with in_one_folder(arguments) as named:
        planned = kind(classifiers, **named)
    offer_partial_results(lambda: planned.report() if planned.cells else None)
    keep(planned.run(), result_path)
    return planned.report()
