"""The Test options box."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

from arffkit.errors import OptionError
from arffkit.evaluation.modes import Mode
from arffkit.explorer.opened import Opened


@dataclass(frozen=True)
class Testing:
    """The fields as typed. The library checks them at Start."""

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

    def arguments(self, opened: Opened) -> dict[str, Any]:
        if self.kind == "test set" and not opened.test:
            raise OptionError("There is no test set yet. Press Set… beside Supplied test set, and choose its file.")
        modes: dict[str, dict[str, Any]] = {
            "training set": {"use_training_set": True},
            "test set": {"test": opened.test},
            "percentage split": {"percentage_split": self.percent, "preserve_order": bool(self.preserve_order)},
        }
        return {**opened.arguments(), **modes.get(self.kind, {"folds": self.folds}), "seed": self.seed}
