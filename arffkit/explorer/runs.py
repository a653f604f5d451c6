"""A run, and the test options that it starts with."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from arffkit.errors import OptionError
from arffkit.evaluation.modes import Mode
from arffkit.explorer.opened import OpenedData
from arffkit.explorer.worker import BackgroundJob


@dataclass(frozen=True)
class Run:
    """One line of a result list. Its worker keeps the full result in `result_path`."""

    title: str
    arguments: dict[str, Any]
    result_path: Path
    job: BackgroundJob
    time: str = field(default_factory=lambda: time.strftime("%H:%M:%S"))


@dataclass(frozen=True)
class EvaluationOptions:
    """The Test options box, as it was typed. The library checks the values when a run starts."""

    kind: str = Mode.kind
    folds: str = str(Mode.folds)
    percent: str = f"{Mode.percent:g}"
    preserve_order: str = ""
    seed: str = str(Mode.seed)

    @classmethod
    def typed_in(cls, form: Mapping[str, str]) -> Self:
        return cls(**{item.name: form.get(item.name, "") for item in fields(cls)})

    @property
    def repeats(self) -> bool:
        """Whether another seed draws other rows, so that a comparison has runs."""
        return self.kind == "cross-validation" or (self.kind == "percentage split" and not self.preserve_order)

    def arguments(self, opened: OpenedData) -> dict[str, Any]:
        if self.kind == "test set" and not opened.test:
            raise OptionError("There is no test set yet. Press Set… beside Supplied test set, and choose its file.")
        modes: dict[str, dict[str, Any]] = {
            "training set": {"use_training_set": True},
            "test set": {"test": opened.test},
            "percentage split": {"percentage_split": self.percent, "preserve_order": bool(self.preserve_order)},
        }
        return {**opened.arguments(), **modes.get(self.kind, {"folds": self.folds}), "seed": self.seed}
