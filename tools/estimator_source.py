"""The source of the scikit-learn estimators. It is written out so that editors see real signatures."""

import inspect
import json
import textwrap
from dataclasses import replace

from arffkit.learners.base import learners_for

NOTICE = "# Written by `make generated` from the schemes' declarations. Change those, not this file.\n"
WIDTH = 116

_HEAD = '''"""The {role}s as scikit-learn estimators."""

from dataclasses import dataclass
from typing import Any

import arffkit.estimators.additions as additions
from arffkit.estimators.adapter import {adapter}
'''
JOBS_ENTRY = """n_jobs : default=-1
    Threads to use, -1 for all cores. Results do not depend on it.
"""
_COMMON_DOCUMENTATION = """Attributes
----------
{classes}n_features_in_, feature_names_in_ : the columns of X.
model_ : the arffkit.Model, which can be saved.
model_text_ : the model as the Weka Explorer prints it.
scheme_ : the Weka scheme.
"""
_ROLES = {"nominal": "classifier", "numeric": "regressor"}


def estimator_name(learner, kind):
    """Weka's name, followed by Regressor for the regressor of a learner that takes both kinds of class."""
    return type(learner).__name__ + "Regressor" * bool(kind == "numeric" and learner.default_for("nominal"))


def modules(transformers, clusterers):
    learners = {kind: {estimator_name(item, kind): item for item in learners_for(kind)} for kind in _ROLES}
    files = {f"{role}s.py": _module(learners[kind], kind) for kind, role in _ROLES.items()}
    homes = {f"{role}s": sorted(learners[kind]) for kind, role in _ROLES.items()}
    homes |= {"clusterers": clusterers, "splitter": ["WekaFolds"], "transformers": transformers}
    return {**files, "__init__.py": _package(dict(sorted(homes.items())))}


def _module(learners, kind):
    from arffkit.estimators.additions import BASES

    adapter = f"{_ROLES[kind].capitalize()}Adapter"
    classes = [_estimator(name, learners[name], kind, BASES.get(name), adapter) for name in sorted(learners)]
    return NOTICE + "\n\n".join([_HEAD.format(role=_ROLES[kind], adapter=adapter), *classes])


def _package(homes):
    names = [(module, name) for module, own in homes.items() for name in own]
    imports = "".join(f"from arffkit.estimators.{module} import {name} as {name}\n" for module, name in names)
    listed = "".join(f'    "{name}",\n' for _, name in names)
    summary = "arffkit's learners, filters and clusterers as scikit-learn estimators, and Weka's folds as a splitter."
    return f'{NOTICE}"""{summary}"""\n\n{imports}\n__all__ = [\n{listed}]\n'


def _estimator(name, learner, kind, base, adapter):
    options = [
        replace(option, declared_default=getattr(learner, option.name))
        for option in learner.declared_options()
        if option.in_estimator and option.for_class in (None, kind)
    ]
    parents = f"additions.{base.__name__}, {adapter}" if base else adapter
    classes = "classes_ : the classes that occur in y, sorted.\n" if kind == "nominal" else ""
    closing = f"{JOBS_ENTRY}\n{_COMMON_DOCUMENTATION.format(classes=classes)}"
    return class_source(name, parents, learner, base, options, closing)


def class_source(name, parents, scheme, base, options, closing):
    """An estimator for the scheme. Its docstring has that of `base`, if any, and after the options the `closing`."""
    parameters = "".join(map(parameter_line, options))
    body = f'"""{_docstring(scheme, base, options, closing)}"""\n\n_weka_class = "{scheme.weka_class}"\n'
    heading = f"@dataclass(kw_only=True, eq=False, repr=False)\nclass {name}({parents}):\n"
    return heading + textwrap.indent(body + (f"\n{parameters}" if parameters else ""), "    ")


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
    return json.dumps(option.default) if isinstance(option.default, str) else repr(option.default).replace("e+", "e")


def _docstring(scheme, base, options, closing):
    summary = textwrap.fill(f"Weka's {scheme.name}. {scheme.summary}", WIDTH - 3)
    addition = f"{inspect.cleandoc(base.__doc__)}\n\n" if base else ""
    rest = "".join(map(parameter_entry, options)) + closing
    rest = rest.lstrip() if rest.startswith("\n") else f"Parameters\n----------\n{rest}"
    return f"{summary}\n\n{addition}{rest}".replace("\\", "\\\\")


def parameter_entry(option):
    meant = "" if _is_plain(option) else f" None is {option.values.text(option.default) or 'an empty list'}."
    heading = f"{option.name} : {option.values.describe()}, default={_default(option)}"
    lines = textwrap.wrap(heading, WIDTH, subsequent_indent=" " * 8)
    lines += textwrap.wrap(
        f"{option.help} Weka's {option.flag}.{meant}", WIDTH, initial_indent="    ", subsequent_indent="    "
    )
    return "\n".join(lines) + "\n"
