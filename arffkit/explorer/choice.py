"""The chosen classifier and its form, which comes from the learner's option declarations."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from arffkit.errors import OptionError
from arffkit.evaluation.comparison import USUAL_CLASSIFIERS
from arffkit.learners.base import Learner
from arffkit.learners.options import Option
from arffkit.learners.registry import ALIASES, LEARNERS, make_learner

_NAMES = {name.lower(): name for name in LEARNERS}
_USUAL = {spec: ALIASES.get(spec) or _NAMES[spec] for spec in USUAL_CLASSIFIERS}

#: The classifiers on offer, each with its text in the menu.
MENU = {
    **{spec: scheme if scheme.lower() == spec else f"{scheme} ({spec})" for spec, scheme in _USUAL.items()},
    **{name: name for name in LEARNERS if name not in _USUAL.values()},
    "cart": "scikit-learn's tree (cart)",
}

_DECADES = [f"{digit * 10.0**power:g}" for power in range(-2, 4) for digit in (1, 2, 5)]

#: The options that matter most, each with the stops of its slider in Visualize.
KNOBS: dict[str, list[str]] = {
    "kernel": [],
    "C": _DECADES,
    "gamma": _DECADES,
    "degree": [str(degree) for degree in range(1, 11)],
    "max_depth": [str(depth) for depth in range(1, 13)],
    "min_leaf": ["1", "2", "3", "5", "10", "20", "50"],
    "confidence": ["0.001", "0.01", "0.05", "0.1", "0.25", "0.5"],
    "n_estimators": ["1", "2", "3", "5", "10", "20", "50", "100", "200"],
    "n_neighbors": ["1", "3", "5", "9", "15", "25"],
}


class Field(NamedTuple):
    option: Option
    text: str
    default: str


@dataclass(frozen=True)
class ClassifierChoice:
    """What `--classifier` and `--set` would be given. It may be wrong, so that the user can mend what they typed."""

    spec: str = "svm"
    settings: dict[str, str] = field(default_factory=dict)

    @cached_property
    def _made(self) -> tuple[Learner | None, str]:
        try:
            return make_learner(self.spec, self.settings), ""
        except OptionError as error:
            return ClassifierChoice(self.spec).learner if self.settings else None, str(error)

    @property
    def learner(self) -> Learner | None:
        """If the settings are wrong, the learner without them."""
        return self._made[0]

    @property
    def problem(self) -> str:
        return self._made[1]

    @property
    def scheme(self) -> str:
        """Without Weka's package, which would fill the field."""
        return re.sub(r"^weka\.\S*\.", "", self.learner.scheme) if self.learner else self.spec

    @property
    def packed(self) -> str:
        """The form carries the choice that it shows, so that it is read rightly however old it is."""
        return json.dumps([self.spec, self.settings])

    @cached_property
    def fields(self) -> dict[str, Field]:
        defaults = _texts(ClassifierChoice(self.spec).learner)
        texts = _texts(self.learner) | self.settings
        options = self.learner.listed_options() if self.learner else []
        return {item.name: Field(item, texts[item.name], defaults.get(item.name, "")) for item in options}

    @property
    def leading_fields(self) -> list[Field]:
        """All the fields, with the KNOBS first."""
        names = [*(name for name in KNOBS if name in self.fields), *self.fields]
        return [self.fields[name] for name in dict.fromkeys(names)]

    def with_setting(self, name: str, text: str) -> "ClassifierChoice":
        """A setting that changes nothing is dropped, to keep the commands short."""
        without = ClassifierChoice(self.spec, {key: value for key, value in self.settings.items() if key != name})
        if not text or (name in without.fields and without.fields[name].text == text):
            return without
        return ClassifierChoice(self.spec, {**self.settings, name: text})


def _texts(learner: Learner | None) -> dict[str, str]:
    if learner is None:
        return {}
    return {item.name: item.values.text(learner.value_of(item.name)) for item in learner.listed_options()}


def choice_in(form: Mapping[str, str]) -> ClassifierChoice:
    """The choice that a form was showing, with what the user changed in it."""
    choice = shown = ClassifierChoice(*json.loads(form["choice"]))
    scheme = form.get("scheme", "").strip()
    if form["spec"] != shown.spec or "defaults" in form:
        return ClassifierChoice(form["spec"])
    if scheme not in ("", shown.scheme):
        return ClassifierChoice(scheme)
    for name, item in shown.fields.items():
        if (text := form.get(f"set.{name}", item.text).strip()) != item.text:
            choice = choice.with_setting(name, text)
    return choice
