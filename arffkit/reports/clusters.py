"""A clustering as the Cluster tab's output, as plain data and as tables."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import aligned_text, decimal_text, java_text
from arffkit.clusterers.base import ClusterModel
from arffkit.clusterers.layout import log10
from arffkit.dataset.dataset import Dataset
from arffkit.evaluation.clustering import BaseClusterResult, ClusterTask
from arffkit.reports.json_text import plain
from arffkit.reports.pane import run_information
from arffkit.reports.predictions import row_dicts
from arffkit.scoring.classes_to_clusters import ClassesToClusters


def cluster_pane(result: BaseClusterResult) -> str:
    gap = "" if result.task.mode == "classes to clusters" else "\n"
    return (
        f"{_run_information(result)}{gap}\n=== Clustering model (full training set) ===\n\n"
        f"{_timed(result.model, 'full training data', result.build_seconds)}{_heading(result)}{report_text(result)}\n"
    )


def mode_text(task: ClusterTask) -> str:
    return {
        "training set": "evaluate on training data",
        "classes to clusters": "Classes to clusters evaluation on training data",
        "test set": f"user supplied test set: {len(task.test)} instances",
        "percentage split": f"split {task.percent}% train, remainder test",
    }[task.mode]


def _run_information(result: BaseClusterResult) -> str:
    """After filters, the relation and the inputs are those of their output."""
    task = result.task
    rows = replace(result.model.unfiltered.header, weights=task.train.weights)  # only their number is shown
    opening = run_information({"Scheme:": result.model.options.weka_line}, rows, task.ignored)
    return f"=== Run information ===\n\n{opening}Test mode:    {mode_text(task)}\n"


def _timed(model: ClusterModel, rows: str, seconds: float) -> str:
    return f"{model.text()}\n\nTime taken to build model ({rows}) : {decimal_text(seconds, 2)} seconds\n\n"


def _heading(result: BaseClusterResult) -> str:
    if result.task.mode == "percentage split":
        model = _timed(result.tested_model, "percentage split", result.tested_build_seconds)
        return f"=== Model and evaluation on test split ===\n{model}"
    if result.task.mode == "test set":
        return "=== Evaluation on test set ===\n"
    return "=== Model and evaluation on training set ===\n\n"


def _digits(number: float) -> int:
    return math.floor(log10(max(number, 1))) + 1


def report_text(result: BaseClusterResult) -> str:
    """All that follows the heading."""
    total, text = int(result.sizes.sum()), "Clustered Instances\n\n"
    for number in np.flatnonzero(result.sizes).tolist():
        size = int(result.sizes[number])
        text += (
            f"{aligned_text(number, _digits(result.n_clusters), 0)}      {aligned_text(size, _digits(total), 0)} "
            f"({aligned_text(size / total * 100, 3, 0)}%)\n"
        )
    if result.unclustered:
        text += f"\nUnclustered instances : {result.unclustered}"
    if result.log_likelihood is not None:
        text += f"\n\nLog likelihood: {decimal_text(result.log_likelihood, 5)}\n"
    return text if result.matching is None else text + _classes_text(result, result.matching)


def _classes_text(result: BaseClusterResult, matching: ClassesToClusters) -> str:
    target, number_width = result.task.whole.class_attribute, _digits(result.n_clusters)
    width = max(_digits(matching.counts.max(initial=0)), number_width)

    def cells(numbers: Iterable[int]) -> str:
        return "".join(f" {number:{width}}" for number in numbers)

    rows = "".join(f"{cells(row)} | {label}\n" for row, label in zip(matching.counts.T, target.labels, strict=True))
    names = "".join(
        f"Cluster {cluster:{number_width}} <-- {'No class' if label is None else label}\n"
        for cluster, label in (result.cluster_classes or {}).items()
    )
    percent = aligned_text(matching.incorrect / len(result.clusters) * 100, 8, 4)
    return (
        f"\n\nClass attribute: {target.name}\nClasses to Clusters:\n\n"
        f"{cells(matching.clusters)}  <-- assigned to cluster\n{rows}\n{names}"
        f"\nIncorrectly clustered instances :\t{java_text(float(matching.incorrect))}\t{percent} %\n"
    )


def centers_table(model: ClusterModel) -> Dataset | None:
    """A row for each cluster, if the model has centres."""
    header, centers = model.unfiltered.header, model.centers
    return None if centers is None else Dataset(header.relation, header.attributes, centers, np.ones(len(centers)))


def cluster_dict(result: BaseClusterResult) -> dict[str, Any]:
    task, inputs = result.task, result.model.unfiltered.header
    return plain(
        {
            "scheme": result.scheme,
            "relation": inputs.relation,
            "training_instances": len(task.train),
            "attributes": inputs.names,
            "ignored": task.ignored,
            "test_mode": mode_text(task),
            **_model_dict(result.model, result.build_seconds),
            "split": _model_dict(result.tested_model, result.tested_build_seconds) if task.split else None,
            "instances": len(result.clusters),
            "sizes": result.sizes.tolist(),
            "unclustered": result.unclustered,
            "log_likelihood": result.log_likelihood,
            "classes_to_clusters": result.matching and _classes_dict(result, result.matching),
        }
    )


def _model_dict(model: ClusterModel, seconds: float) -> dict[str, Any]:
    centers = centers_table(model)
    return {
        "model": model.text(),
        "build_seconds": seconds,
        "n_clusters": model.n_clusters,
        **model.figures(),
        "centers": centers and row_dicts(centers),
    }


def _classes_dict(result: BaseClusterResult, matching: ClassesToClusters) -> dict[str, Any]:
    target = result.task.whole.class_attribute
    return {
        "class": target.name,
        "labels": target.labels,
        "clusters": matching.clusters.tolist(),
        "counts": matching.counts.T.tolist(),
        "cluster_classes": list((result.cluster_classes or {}).values()),
        "incorrect": result.incorrect,
        "error_rate": result.error_rate,
    }
