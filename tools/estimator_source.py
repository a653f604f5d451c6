"""The source of the scikit-learn estimators. It is written out so that editors see real signatures."""

import inspect
import json
import textwrap

from arffkit.schemes.registry import scheme_classes

NOTICE = "# Written by `make generated` from the schemes' declarations. Change those, not this file.\n"
WIDTH = 116

_HEAD = '''"""The classifiers as scikit-learn estimators."""

from dataclasses import dataclass
from typing import Any

from arffkit.estimators.adapter import Adapter
from arffkit.estimators.additions import (
{additions})
'''
_COMMON_DOCUMENTATION = """n_jobs : default=-1
    Threads to use, -1 for all cores. Results do not depend on it.

Attributes
----------
classes_ : the classes that occur in y, sorted.
n_features_in_, feature_names_in_ : the columns of X.
model_ : the arffkit.Model, which can be saved.
model_text_ : the model as the Weka Explorer prints it.
scheme_ : the Weka scheme.
"""


def modules(transformers):
    from arffkit.estimators.additions import BASES

    learners = sorted(scheme_classes("classifier"), key=lambda learner: learner.__name__)
    head = _HEAD.format(additions="".join(sorted({f"    {base.__name__},\n" for base in BASES.values()})))
    classes = [_estimator(learner, BASES.get(learner.__name__)) for learner in learners]
    package = NOTICE + _package(learners, transformers)
    return {"classifiers.py": NOTICE + "\n\n".join([head, *classes]), "__init__.py": package}


def _package(learners, transformers):
    names = [learner.__name__ for learner in learners]
    imports = "".join(f"from arffkit.estimators.classifiers import {name} as {name}\n" for name in names)
    listed = "".join(f'    "{name}",\n' for name in [*names, "WekaFolds", *transformers])
    last = "".join(f"from arffkit.estimators.transformers import {name} as {name}\n" for name in transformers)
    return (
        '"""arffkit\'s learners and filters as scikit-learn estimators, and Weka\'s folds as a splitter."""\n\n'
        f"{imports}from arffkit.estimators.splitter import WekaFolds as WekaFolds\n{last}\n__all__ = [\n{listed}]\n"
    )


def _estimator(learner, base):
    options = [option for option in learner.declared_options() if option.in_estimator]
    parameters = "".join(map(parameter_line, options))
    body = f'"""{_docstring(learner, base, options)}"""\n\n_weka_class = "{learner.weka_class}"\n'
    parent = base.__name__ if base else "Adapter"
    return f"@dataclass(kw_only=True, eq=False, repr=False)\nclass {learner.__name__}({parent}):\n" + textwrap.indent(
        body + (f"\n{parameters}" if parameters else ""), "    "
    )


def parameter_line(option):
    return f"{option.name}: {_annotation(option)} = {_default(option)}\n"


def _is_plain(option):
    return isinstance(option.default, bool | int | float | str)


def _annotation(option):
    if not _is_plain(option):
        return "Any"
    takes_none = getattr(option.values, "none", None) is not None
    return type(option.default).__name__ + " | None" * takes_none


def _default(option):
    """scikit-learn wants plain defaults, so None stands for a list or a scheme."""
    if not _is_plain(option):
        return "None"
    return json.dumps(option.default) if isinstance(option.default, str) else repr(option.default)


def _docstring(learner, base, options):
    summary = textwrap.fill(f"Weka's {learner.__name__}. {learner().summary}", WIDTH - 3)
    addition = f"{inspect.cleandoc(base.__doc__)}\n\n" if base else ""
    entries = "".join(map(parameter_entry, options))
    return f"{summary}\n\n{addition}Parameters\n----------\n{entries}{_COMMON_DOCUMENTATION}".replace("\\", "\\\\")


def parameter_entry(option):
    meant = "" if _is_plain(option) else f" None is {option.values.text(option.default) or 'an empty list'}."
    heading = f"{option.name} : {option.values.describe()}, default={_default(option)}"
    lines = textwrap.wrap(heading, WIDTH, subsequent_indent=" " * 8)
    lines += textwrap.wrap(
        f"{option.help} Weka's {option.flag}.{meant}", WIDTH, initial_indent="    ", subsequent_indent="    "
    )
    return "\n".join(lines) + "\n"
