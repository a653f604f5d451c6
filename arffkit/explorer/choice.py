"""The chosen classifier and its form, which comes from the learner's option declarations."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from arffkit.errors import OptionError
from arffkit.experiments.comparison import USUAL_CLASSIFIERS
from arffkit.learners.base import Learner, make_learner
from arffkit.schemes.options import Option
from arffkit.schemes.registry import PRESETS, SCHEMES, short_name

_NAMES = {name.lower(): name for name in (short_name("classifier", item) for item in SCHEMES["classifier"])}
_USUAL = {spec: _NAMES.get(spec) or PRESETS["classifier"][spec].spec for spec in USUAL_CLASSIFIERS}

#: The classifiers on offer, each with its text in the menu.
MENU = {
    **{spec: scheme if scheme.lower() == spec else f"{scheme} ({spec})" for spec, scheme in _USUAL.items()},
    **{name: name for name in _NAMES.values() if name not in _USUAL.values()},
    "cart": "scikit-learn's tree (cart)",
}


class Field(NamedTuple):
    option: Option
    text: str
    default: str

    @property
    def is_menu(self) -> bool:
        return hasattr(self.option.values, "names")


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
        options = self.learner.options() if self.learner else []
        return {item.name: Field(item, texts[item.name], defaults.get(item.name, "")) for item in options}

    @property
    def leading_fields(self) -> list[Field]:
        """All the fields. Those with stops come first: menus, then what a sweep varies, then the other sliders."""
        untouched = type(self)(self.spec).learner
        swept = list(untouched.usual_grid()) if untouched else []

        def rank(field: Field) -> tuple[bool, int]:
            return not field.is_menu, swept.index(field.option.name) if field.option.name in swept else len(swept)

        leading = sorted((field for field in self.fields.values() if field.option.stops), key=rank)
        return leading + [field for field in self.fields.values() if not field.option.stops]

    def with_setting(self, name: str, text: str) -> "ClassifierChoice":
        """A setting that changes nothing is dropped, to keep the commands short."""
        without = ClassifierChoice(self.spec, {key: value for key, value in self.settings.items() if key != name})
        if not text or (name in without.fields and without.fields[name].text == text):
            return without
        return ClassifierChoice(self.spec, {**self.settings, name: text})


def _texts(learner: Learner | None) -> dict[str, str]:
    if learner is None:
        return {}
    return {item.name: item.values.text(learner.value_of(item.name)) for item in learner.options()}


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
