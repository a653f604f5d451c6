"""What a boundary's titles say."""

import math
from typing import Any

from arffkit.boundaries.boundary import BaseBoundary
from arffkit.boundaries.plane import Plane
from arffkit.errors import counted
from arffkit.experiments.grid import value_text
from arffkit.reports.commands import tested_on
from arffkit.reports.plots.captions import without_folders
from arffkit.reports.plots.lettering import shortened


def model_caption(boundary: BaseBoundary) -> str:
    """The learner, with the options that vary or that differ from Weka's defaults."""
    learner = boundary.learner
    named = {learner.option_named(name).name for name in boundary.varied}
    named |= {item.name for item in learner.declared_options() if learner.value_of(item.name) != item.default}
    name, kernel = learner.name, getattr(boundary.model, "kernel", None)
    if kernel:  # the point of the picture, even at its defaults
        name, named = f"SVM, {_formula(kernel)}", named - {"kernel", "degree", "gamma", "coef0"}
    shown = [option.name for option in learner.options() if option.name in named]
    return ", ".join([name, *(f"{option}={value_text(learner.value_of(option))}" for option in shown)])


def _formula(kernel: Any) -> str:
    scale = f"{kernel.gamma:.4g} " * (kernel.gamma != 1)
    inner = f"{scale}x·y + {kernel.coef0:g}"
    return {
        "linear": "linear kernel",
        "poly": f"polynomial kernel ({inner})^{kernel.degree}",
        "rbf": f"RBF kernel, gamma={kernel.gamma:.4g}",
        "sigmoid": f"sigmoid kernel tanh({inner})",
    }[kernel.kernel]


def scores_caption(boundary: BaseBoundary) -> str:
    size, parts = boundary.model.size(), [f"train {boundary.train_accuracy:.0%}"]
    parts += [] if math.isnan(boundary.test_accuracy) else [f"test {boundary.test_accuracy:.0%}"]
    return ", ".join(parts + ([f"{size.number:,} {size.unit}"] if size else []))


def refit_caption(plane: Plane) -> str:
    train, (x, y) = plane.task.train, (shortened(attribute.name, 130) for attribute in plane.attributes)
    rows = f"{len(train):,} of the {counted(plane.row_count, 'row')} of " * (len(train) < plane.row_count)
    tested = f"; {tested_on(plane.task)}" * (plane.task.mode.kind != "training set")
    scaled = ", standardized" * plane.standardized
    return without_folders(f"Refit on {x} and {y} alone{scaled} ({rows}{train.title}{tested})", plane.task)
