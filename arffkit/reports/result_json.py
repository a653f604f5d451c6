"""An evaluation as plain data."""

from typing import Any

from arffkit.evaluation.result import BaseResult
from arffkit.reports.json_text import plain
from arffkit.reports.pane import mode_text
from arffkit.scoring.metrics import CLASS_FIGURES


def result_dict(result: BaseResult) -> dict[str, Any]:
    metrics, task, size = result.metrics, result.task, result.model.size()
    by_class = [
        {"class": label, **{figure: metrics.by_class(figure)[index] for figure in CLASS_FIGURES}}
        for index, label in enumerate(result.labels)
    ]
    figures = {
        "scheme": result.scheme,
        "relation": task.train.relation,
        "training_instances": None if result.is_reevaluation else len(task.train),
        "attributes": task.train.names,
        "class": task.train.class_attribute.name,
        "labels": result.labels,
        "test_mode": task.mode.kind if task.mode.kind == "test set" else mode_text(task.mode),
        "seed": task.mode.seed,
        "model": result.model.text(),
        "model_size": size and size._asdict(),
        "build_seconds": result.build_seconds,
        "instances": metrics.total,
        "correct": metrics.correct,
        "incorrect": metrics.incorrect,
        "unclassified": metrics.unclassified,
        "ignored": metrics.ignored,
        "accuracy": metrics.accuracy,
        "kappa": metrics.kappa if metrics.total else None,
        **metrics.errors,
        "by_class": by_class,
        "weighted_average": {figure: metrics.weighted_average(figure) for figure in CLASS_FIGURES},
        "confusion_matrix": metrics.confusion_matrix.tolist(),
        "warnings": result.warnings,
    }
    return plain(figures)
