"""An evaluation as plain data."""

from typing import Any

from arffkit.evaluation.result import BaseClassificationResult, BaseRegressionResult, BaseResult
from arffkit.reports.json_text import plain
from arffkit.reports.pane import mode_text
from arffkit.scoring.metrics import CLASS_FIGURES


def classification_dict(result: BaseClassificationResult) -> dict[str, Any]:
    metrics = result.metrics
    by_class = [
        {"class": label, **{figure: metrics.by_class(figure)[index] for figure in CLASS_FIGURES}}
        for index, label in enumerate(result.labels)
    ]
    figures = {
        "labels": result.labels,
        "correct": metrics.correct,
        "incorrect": metrics.incorrect,
        "accuracy": metrics.accuracy,
        "kappa": metrics.kappa if metrics.total else None,
        **metrics.errors,
        "by_class": by_class,
        "weighted_average": {figure: metrics.weighted_average(figure) for figure in CLASS_FIGURES},
        "confusion_matrix": metrics.confusion_matrix.tolist(),
    }
    if metrics.costs:
        costs = {"total_cost": metrics.total_cost, "average_cost": metrics.average_cost}
        figures |= {"cost_matrix": metrics.costs.array.tolist(), **costs}
    return _result_dict(result, figures)


def regression_dict(result: BaseRegressionResult) -> dict[str, Any]:
    return _result_dict(result, {"correlation": result.correlation, **result.metrics.errors})


def _result_dict(result: BaseResult, figures: dict[str, Any]) -> dict[str, Any]:
    metrics, task, size = result.metrics, result.task, result.model.size()
    facts = {
        "scheme": result.scheme,
        "relation": task.train.relation,
        "training_instances": None if result.is_reevaluation else len(task.train),
        "attributes": task.train.names,
        "class": task.train.class_attribute.name,
        "test_mode": task.mode.kind if task.mode.kind == "test set" else mode_text(task.mode),
        "seed": task.mode.seed,
        "model": result.model.text(),
        "model_size": size and size._asdict(),
        "build_seconds": result.build_seconds,
        "instances": metrics.total,
        "unclassified": metrics.unclassified,
        "ignored": metrics.ignored,
    }
    return plain({**facts, **figures, "warnings": result.warnings})
