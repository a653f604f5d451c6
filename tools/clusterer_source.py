"""The source of the scikit-learn clusterers."""

from arffkit.schemes.registry import scheme_classes
from tools.estimator_source import JOBS_ENTRY, NOTICE, class_source

_HEAD = '''"""The clusterers as scikit-learn estimators."""

from dataclasses import dataclass
from typing import Any

from arffkit.estimators.clustering import {parents}
'''
_COMMON_DOCUMENTATION = """Attributes
----------
labels_, n_clusters_ : each training row's cluster, and the number of clusters found.
n_features_in_, feature_names_in_ : the columns of X.
model_ : the arffkit.ClusterModel, which can be saved.
model_text_ : the model as the Weka Explorer prints it.
scheme_ : the Weka scheme.
"""


def clusterers():
    """Each clusterer by its estimator's name."""
    return dict(sorted((item.__name__, item()) for item in scheme_classes("clusterer")))


def module():
    from arffkit.estimators.clustering import BASES

    parents, classes = set(), []
    for name, scheme in clusterers().items():
        base, options = BASES.get(name), [item for item in scheme.declared_options() if item.in_estimator]
        parents.add(parent := base.__name__ if base else "ClustererAdapter")
        classes.append(class_source(name, parent, scheme, base, options, f"{JOBS_ENTRY}\n{_COMMON_DOCUMENTATION}"))
    return NOTICE + "\n\n".join([_HEAD.format(parents=", ".join(sorted(parents))), *classes])
