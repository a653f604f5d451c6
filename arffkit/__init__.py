"""Weka's own numbers, from Python, with no Java."""

from importlib import import_module
from typing import Any

__version__ = "0.1.0"

#: Each public name's module. They load on first use, so that `import arffkit` costs nothing.
_HOMES = {
    "ArffkitError": "errors",
    "ArffkitWarning": "errors",
    "Attribute": "dataset.attribute",
    "DataError": "errors",
    "Dataset": "dataset.dataset",
    "OptionError": "errors",
    "ReadOptions": "formats.options",
    "Result": "evaluation.result",
    "best_pair": "evaluation.boundary",
    "compare": "evaluation.comparison",
    "decision_boundaries": "evaluation.boundary",
    "decision_boundary": "evaluation.boundary",
    "evaluate": "evaluation.evaluator",
    "load_wine": "dataset.wine",
    "make_learner": "learners.registry",
    "plot_attribute": "reports.plots.attributes",
    "plot_attributes": "reports.plots.attributes",
    "plot_boundaries": "reports.plots.boundary",
    "read_arff": "formats.arff.reader",
    "read_data": "formats.files",
    "save_picture": "reports.plots.canvas",
    "split": "evaluation.holdout",
    "sweep": "evaluation.grid_search",
    "write_arff": "formats.arff.writer",
    "write_data": "formats.files",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'arffkit' has no attribute {name!r}")
    return getattr(import_module(f"arffkit.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
