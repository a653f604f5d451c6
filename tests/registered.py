"""Every registered scheme with its default options, for the tests that cover them all."""

from dataclasses import replace

from arffkit.learners.base import learners_for
from arffkit.schemes.registry import SCHEMES, scheme_classes
from tests.samples import orchard

ALL_SCHEMES = [scheme_class() for kind in SCHEMES for scheme_class in scheme_classes(kind)]
LEARNERS = [scheme for scheme in ALL_SCHEMES if scheme.kind == "classifier"]
#: Each learner with each kind of class that it takes.
USES = [(learner, kind) for kind in ("nominal", "numeric") for learner in learners_for(kind)]


def quick(learner):
    """The learner with few members, if it is an ensemble."""
    has_members = any(option.name == "n_estimators" for option in learner.options())
    return learner.with_settings({"n_estimators": 3}) if has_members else learner


def sample_for(learner, seed=1, kind=None):
    """The orchard's inputs of the kinds that the learner takes, with gaps and weights if it uses them.

    `kind` is that of the class, by default the first that the learner takes.
    """
    capabilities = learner.capabilities
    numeric = (kind or capabilities.classes[0]) == "numeric"
    data = orchard(60, seed, 0.08 * capabilities.takes_missing, capabilities.uses_weights, numeric=numeric)
    data = data if capabilities.takes_negative else replace(data, values=abs(data.values))
    kinds = capabilities.inputs
    return data.select([*(index for index in data.inputs if data.attributes[index].kind in kinds), data.class_column])


def figures(model, data):
    """All that the model says about the rows: class probabilities, or numbers."""
    return model.predict_proba(data) if model.labels else model.predict(data)
