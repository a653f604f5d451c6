"""The source of the scikit-learn transformers, one for each attribute filter."""

from arffkit.schemes.registry import scheme_classes
from tools.estimator_source import NOTICE, class_source

_HEAD = '''"""The attribute filters as scikit-learn transformers."""

from dataclasses import dataclass
from typing import Any

from arffkit.estimators.transforming import LabelTransformer, TextTransformer, Transformer
'''
_COMMON_DOCUMENTATION = """Attributes
----------
n_features_in_, feature_names_in_ : the columns of X.
filter_ : the arffkit.FittedFilter, which can be saved.
scheme_ : the Weka scheme.
"""


def filters():
    """Each attribute filter by its transformer's name."""
    found = (item() for item in scheme_classes("filter") if ".attribute." in item.weka_class)
    named = {item.name.replace("supervised.", "Supervised"): item for item in found}
    return dict(sorted(named.items()))


def module():
    return NOTICE + "\n\n".join([_HEAD, *(_transformer(name, scheme) for name, scheme in filters().items())])


def _transformer(name, scheme):
    from arffkit.estimators.transforming import BASES

    # X holds no class, so an option about the class has no place.
    options = [item for item in scheme.declared_options() if item.in_estimator and item.name != "include_class"]
    base = BASES.get(type(scheme).__name__)
    return class_source(
        name, base.__name__ if base else "Transformer", scheme, base, options, f"\n{_COMMON_DOCUMENTATION}"
    )
