"""A run, and the test options that it starts with."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from textwrap import shorten
from typing import Any, Self

from arffkit.errors import OptionError, listed
from arffkit.evaluation.modes import Mode
from arffkit.explorer.attempts import Message
from arffkit.explorer.matrices import cost_labels, even_costs
from arffkit.explorer.opened import OpenedData
from arffkit.explorer.worker import BackgroundJob

_TYPED = ("kind", "folds", "percent", "preserve_order", "seed", "use_costs")


@dataclass(frozen=True)
class Run:
    """One line of a result list."""

    number: int
    title: str
    #: What else sets it apart from other runs, such as its class and its seed.
    facts: list[str]
    arguments: dict[str, Any]
    #: Where its worker keeps the full result. The names of its downloads start with this file's.
    result_path: Path
    job: BackgroundJob
    #: The open data that it or its model learnt from, without rows. It is unknown for a model from a file.
    learnt_from: OpenedData | None
    time: str = field(default_factory=lambda: time.strftime("%H:%M:%S"))

    @property
    def key(self) -> str:
        """No other run has it, even after the list is cleared."""
        return self.result_path.parent.name

    @property
    def report(self) -> Any:
        return self.job.attempt.value

    @property
    def warnings(self) -> list[Message]:
        return [message for message in self.job.attempt.messages if message.kind == "warning"]


def data_facts(opened: OpenedData, *, with_class: bool = True) -> list[str]:
    """The file, its class and the ignored attributes, in a few words each."""
    data, facts = opened.data, [opened.path.name]
    if with_class and data.class_index is not None:
        facts.append(f"class: {data.class_attribute.name}")
    return facts + ignoring_facts([name for name in data.names if name in opened.ignored])


def ignoring_facts(names: list[str]) -> list[str]:
    return [f"without {listed(names, 5)}"] if names else []


def supplied_test_set(opened: OpenedData) -> Path:
    if not opened.test:
        raise OptionError("There is no test set yet. Press Set… beside Supplied test set, and choose its file.")
    return opened.test


@dataclass(frozen=True)
class EvaluationOptions:
    """The Test options box, as it was typed. The library checks the values when a run starts."""

    kind: str = Mode.kind
    folds: str = str(Mode.folds)
    percent: str = f"{Mode.percent:g}"
    preserve_order: str = ""
    seed: str = str(Mode.seed)
    use_costs: str = ""
    #: The cost matrix that was typed for each list of labels.
    costs: Mapping[tuple[str, ...], str] = field(default_factory=dict)

    def sent_in(self, form: Mapping[str, str], opened: OpenedData) -> Self:
        """The costs outlast a form that does not show them."""
        typed = {name: form.get(name, "") for name in _TYPED}
        costs = {cost_labels(opened.data): form["costs"]} if "costs" in form else {}
        return replace(self, **typed, costs={**self.costs, **costs})

    def costs_for(self, opened: OpenedData) -> str:
        return self.costs.get(cost_labels(opened.data), "")

    def cost_arguments(self, opened: OpenedData) -> dict[str, str]:
        text = self.costs_for(opened) or even_costs(cost_labels(opened.data))
        return {"costs": text} if self.use_costs and text else {}

    @property
    def repeats(self) -> bool:
        """Whether another seed draws other rows, so that a comparison has runs."""
        return self.kind == "cross-validation" or (self.kind == "percentage split" and not self.preserve_order)

    def arguments(self, opened: OpenedData) -> dict[str, Any]:
        modes: dict[str, dict[str, Any]] = {
            "training set": {"use_training_set": True},
            "percentage split": {"percentage_split": self.percent, "preserve_order": bool(self.preserve_order)},
            "cross-validation": {"folds": self.folds},
        }
        mode = modes.get(self.kind) or {"test": supplied_test_set(opened)}
        return {**opened.arguments(), **mode, "seed": self.seed, **self.cost_arguments(opened)}

    def facts(self, opened: OpenedData) -> list[str]:
        """The test mode, and any seed and costs, in a few words each."""
        modes = {
            "training set": "tested on the training data",
            "percentage split": f"a {self.percent}% split{' in order' if self.preserve_order else ''}",
            "cross-validation": f"{self.folds} folds",
        }
        facts = [modes.get(self.kind) or f"tested on {supplied_test_set(opened).name}"]
        facts += [f"seed {self.seed}"] if self.repeats else []
        return facts + self.cost_facts(opened)

    def cost_facts(self, opened: OpenedData) -> list[str]:
        return [f"costs {shorten(text, 40, placeholder=' …')}" for text in self.cost_arguments(opened).values()]
