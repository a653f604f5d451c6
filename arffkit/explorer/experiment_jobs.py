"""What a worker does for the Experiment tab."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from arffkit.evaluation.training_data import training_data
from arffkit.explorer.computations import keep
from arffkit.explorer.folder import in_one_folder
from arffkit.explorer.worker import offer_partial_results
from arffkit.formats.options import ReadOptions
from arffkit.reports.columns import Table

_OPEN_FILE_ONLY = ("class_attribute", "ignore", "reading")


def experiment(kind: Any, classifiers: Any, arguments: dict[str, Any], result_path: Path) -> Table | None:
    """`kind` is Comparison or Sweep."""
    with in_one_folder(arguments) as named:
        planned = kind(classifiers, **_with_all_files(named))

    def table() -> Table | None:
        return planned.report() if planned.cells else None

    def kept_table() -> Table | None:
        with suppress(FileNotFoundError):  # Clear stops the run, and removes its folder.
            keep(planned, result_path)
        return table()

    offer_partial_results(table, kept_table)
    planned.run()
    return kept_table()


def _with_all_files(arguments: dict[str, Any]) -> dict[str, Any]:
    """The class, ticks and reading options of Preprocess belong to the open file, so the others do without them."""
    shared = {name: value for name, value in arguments.items() if name not in ("more_files", *_OPEN_FILE_ONLY)}
    own = {name: arguments[name] for name in _OPEN_FILE_ONLY}
    if not arguments.get("more_files"):
        return shared | own
    first = arguments["train"]
    if own != {"class_attribute": None, "ignore": [], "reading": ReadOptions()}:
        first = training_data(first, inputs=arguments.get("inputs"), **own).used
    return shared | {"train": [first, *arguments["more_files"]]}
