"""The classifiers and their options, as text."""

from arffkit.learners.base import Learner
from arffkit.learners.registry import ALIASES, LEARNERS, learner_class
from arffkit.reports.columns import wrapped_columns


def catalogue_text() -> str:
    rows = [(name, _aliases(name), learner_class(name)().summary) for name in LEARNERS]
    rows.append(("sklearn.MODULE.CLASS", "cart", "Any scikit-learn classifier; cart is its decision tree."))
    return (
        f"{wrapped_columns([('Classifier', 'Short names', 'What it is'), *rows])}\n"
        "svm and linear-svm add -Z, which scales the inputs to [0, 1]; Weka's names have Weka's defaults.\n"
        "`arffkit classifiers NAME` lists a classifier's options.\n"
    )


def _aliases(name: str) -> str:
    return ", ".join(alias for alias, scheme in ALIASES.items() if scheme.split()[0] == name)


def options_text(learner: Learner) -> str:
    heading = f"{learner.summary}\n\nScheme: {learner.scheme}\n\n"
    rows = [
        (
            option.name,
            f"{option.flag} (sets {option.values.text(not option.default)})" if option.is_switch else option.flag,
            option.values.text(learner.value_of(option.name)) or "none",
            option.help if option.is_switch else f"{option.help} {_sentence(option.values.describe())}".strip(),
        )
        for option in learner.listed_options()
    ]
    if not rows:
        return f"{heading}It has no options.\n"
    table = wrapped_columns([("Option", "Weka's flag", "Default", "Meaning"), *rows])
    return f"{heading}{table}\nSet one with --set NAME=VALUE, or write its flag after the classifier's name.\n"


def _sentence(phrase: str) -> str:
    return phrase and f"{phrase[0].upper()}{phrase[1:]}."
