"""The manual's API reference, from the signatures and docstrings of the public names."""

import inspect
import re
import sys
from dataclasses import fields, is_dataclass
from functools import cached_property
from typing import get_args

import arffkit
import arffkit.estimators

#: The members that users may rely on. A class's other members serve arffkit itself, and may change.
MEMBERS = {
    "AssociationResult": "rules item_sets plot to_dict",
    "ClassificationResult": "accuracy kappa labels confusion confusion_matrix by_class total_cost average_cost "
    "plot_confusion plot_misclassified plot_roc plot_pr",
    "ClusterModel": "predict predict_proba score_samples n_clusters text save",
    "ClusterResult": "model tested_model n_clusters clusters sizes log_likelihood incorrect error_rate cluster_classes "
    "assignments centers classes_to_clusters to_dict plot plot_clusters plot_dendrogram",
    "Comparison": "run table tallies fold_scores save save_fold_scores plot",
    "Dataset": "names is_sparse dense column index_of with_class class_attribute take select with_weights to_frame "
    "to_liac from_liac",
    "FittedFilter": "output apply",
    "LearningCurve": "run table save plot",
    "Model": "predict predict_proba labels scheme header text save",
    "RegressionResult": "correlation mean_absolute_error root_mean_squared_error relative_absolute_error "
    "root_relative_squared_error plot_errors",
    "Replay": "matches runs differences to_dict",
    "ReplayedRun": "matches compared differences commands result error",
    "Result": "model scheme warnings predictions to_dict plot_tree",
    "SelectionResult": "selected merit table output filter to_dict plot",
    "Sweep": "run best table save plot",
}
#: The classes that users make themselves. They get the others from functions.
_MADE_BY_USERS = {"Attribute", "Comparison", "LearningCurve", "ReadOptions", "Sweep", "WekaFolds"}


def page():
    public = {name: getattr(arffkit, name) for name in sorted(arffkit.__all__, key=str.lower)}
    classes = {name: item for name, item in public.items() if inspect.isclass(item)}
    errors = {name: item for name, item in classes.items() if issubclass(item, Exception)}
    parts = [
        "<!-- Written by `make generated` from the signatures and docstrings. Change those, not this file. -->",
        "# Python API",
        "These names are in `arffkit`. [Using Python](python.md) shows them at work, and the keywords mean what\n"
        "[the commands' options](commands.md#eval) do.",
        "## Functions",
        *(_entry(name, item) for name, item in public.items() if name not in classes),
        "## Classes",
        *(_class_entry(name, item) for name, item in classes.items() if name not in errors),
        "## Errors and warnings",
        _table("Class", {f"{name}({item.__base__.__name__})": item.__doc__ for name, item in errors.items()}),
        "## arffkit.estimators",
        "Each [estimator](python.md#estimators) takes its scheme's options as keywords.",
        _estimators(),
        _entry("WekaFolds", arffkit.estimators.WekaFolds),
    ]
    return "\n\n".join(parts) + "\n"


def _entry(name, item):
    has_call = not inspect.isclass(item) or name in _MADE_BY_USERS
    call = [f"`{name}{_signature(item)}`"] if has_call else []
    return "\n\n".join([f"### {name}", *call, inspect.cleandoc(item.__doc__)])


def _class_entry(name, owner):
    members = dict(_member(owner, member) for member in MEMBERS.get(name, "").split())
    return "\n\n".join([_entry(name, owner), *([_table("Member", members)] if members else [])])


def _member(owner, name):
    """The member as it is written in a program, and its description."""
    if is_dataclass(owner) and name in {field.name for field in fields(owner)}:
        return name, _field_comment(owner, name)
    member = inspect.getattr_static(owner, name)
    if not (description := inspect.getdoc(getattr(owner, name))):
        raise ValueError(f"{owner.__name__}.{name} is public, so it needs a docstring.")
    if isinstance(member, property | cached_property):
        return name, description
    return name + _signature(getattr(owner, name)), description


def _field_comment(owner, name):
    """A field has no docstring, so it is described by a `#:` comment on the line above it."""
    for base in owner.__mro__:
        source = inspect.getsource(base) if name in inspect.get_annotations(base) else ""
        if found := re.search(rf"#: (.+)\n +{name}:", source):
            return found[1]
    raise ValueError(f"{owner.__name__}.{name} is public, so it needs a #: comment.")


def _signature(function):
    """The parameters without their types, and with the keywords that a typed `**options` stands for."""
    parameters = inspect.signature(function).parameters.values()
    text = str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters if each.name != "self"]))
    return text.replace("**options", ", ".join(f"{name}=…" for name in _keywords(function)) or "**options")


def _keywords(function):
    options = inspect.signature(function).parameters.get("options")
    if options is None or options.kind != options.VAR_KEYWORD:
        return []
    if isinstance(options.annotation, str):  # The module postpones its annotations, so this is "Unpack[NAME]".
        name = options.annotation.removeprefix("Unpack[").removesuffix("]")
        return list(getattr(sys.modules[function.__module__], name).__annotations__)
    return [name for keywords in get_args(options.annotation) for name in keywords.__annotations__]


def _estimators():
    kinds = {}
    for name, item in sorted(vars(arffkit.estimators).items()):
        if inspect.isclass(item) and name != "WekaFolds":
            kinds.setdefault(item.__module__.rpartition(".")[2].title(), []).append(name)
    return "\n".join(f"- **{kind}:** {', '.join(names)}" for kind, names in sorted(kinds.items()))


def _table(heading, descriptions):
    rows = (f"| `{name}` | {' '.join(text.split())} |" for name, text in descriptions.items())
    return "\n".join([f"| {heading} | Meaning |", "| --- | --- |", *rows])
