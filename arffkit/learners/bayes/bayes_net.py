"""BayesNet's options, and its fitted network."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from arffkit.arithmetic.numbers import java_text
from arffkit.arithmetic.sums import row_sums
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError
from arffkit.filters.base import make_filter
from arffkit.filters.fitted import FittedFilter
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.bayes.structure import LabelTable, bayes_score, k2_parents, tan_parents
from arffkit.learners.cache import FitCache
from arffkit.learners.model import ClassificationModel, Model
from arffkit.saving.records import Floats, Indices, Record, require, require_shape, require_within
from arffkit.schemes.capabilities import MOST_WEIGHT
from arffkit.schemes.options import option
from arffkit.schemes.values import Choice, Real, Whole

_NET = "weka.classifiers.bayes.net"
_SEARCHES = Choice(("K2", "TAN"), codes=(f"{_NET}.search.local.K2", f"{_NET}.search.local.TAN"))
#: Weka's flags for which arffkit has one value only.
_FIXED = {"-S": "BAYES", "-E": f"{_NET}.estimate.SimpleEstimator"}
#: What Weka takes for -P when a line names K2 without it.
_UNLIMITED_PARENTS = 100_000


@dataclass(frozen=True)
class BayesNet(Learner):
    """A Bayesian network over binned inputs, in which each input depends on the class and maybe on other inputs."""

    weka_class = "weka.classifiers.bayes.BayesNet"
    unsupported_flags = (
        ("-B", "a network to compare with"),
        ("-N", "starting from an empty network"),
        ("-R", "a random order of the nodes"),
        ("-mbc", "the Markov blanket correction"),
    )

    search: str = option(
        "-Q",
        "K2",
        _SEARCHES,
        "K2 picks parents among the earlier inputs, and TAN links all inputs into a tree.",
        synonyms=("searchAlgorithm",),
        stops=_SEARCHES.names,
    )
    max_parents: int = option(
        "-P",
        1,
        Whole(least=1),
        "For K2: the most parents of a node, with the class. 1 gives naive Bayes.",
        synonyms=("maxNrOfParents",),
        stops=(1, 2, 3, 4),
    )
    alpha: float = option(
        "-A",
        0.5,
        Real(above=0, single=True),
        "The count that is added to every cell of the tables.",
        stops=(0.01, 0.1, 0.5, 1.0, 2.0, 5.0),
    )
    #: Whether a line with flags lacked Weka's -D. That changes a line of the model's text, and no figure.
    uses_adtree: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.search == "TAN" and self.max_parents != 1:
            raise OptionError("BayesNet: max_parents (-P) steers only the search K2. Leave it out with TAN.")

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {**({"max_parents": (1, 2, 3)} if self.search == "K2" else {}), "alpha": (0.1, 0.5, 1.0)}

    @property
    def prior(self) -> float:
        """`alpha` as Weka holds it."""
        return float(np.float32(self.alpha))

    def words(self, short: bool = False) -> list[str]:
        """Weka lists the search and the estimator as schemes, each with its own flags after `--`."""
        if short and self == BayesNet():
            return []
        search = self.search if short else _SEARCHES.weka_text(self.search)
        parents = ["-P", str(self.max_parents)] if self.search == "K2" else []
        estimator = _FIXED["-E"].rpartition(".")[2] if short else _FIXED["-E"]
        words = ["-Q", search, "--", *parents, "-S", _FIXED["-S"], "-E", estimator, "--", "-A", java_text(self.prior)]
        return words if self.uses_adtree else ["-D", *words]

    def with_flags(self, words: Sequence[str]) -> Self:
        """No two of the flags share a letter, so they may also be given with no `--`."""
        own, remaining = [], iter(words)
        for word in remaining:
            if word in _FIXED:
                _check_fixed(word, next(remaining, ""))
            elif word not in ("--", "-D"):
                own.append(word)
        scheme = super().with_flags(own)
        if scheme.search == "K2" and "-Q" in own and "-P" not in own:
            scheme = replace(scheme, max_parents=_UNLIMITED_PARENTS)
        return replace(scheme, uses_adtree="-D" not in words) if words else scheme

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        _refuse_empty_attributes(data)
        discretizer, binned = make_filter("supervised.Discretize").fit_transform(data.labelled())
        filler, filled = make_filter("ReplaceMissingValues").fit_transform(binned)
        table = LabelTable(filled, range(len(filled.attributes)))
        parents = tan_parents(table) if self.search == "TAN" else k2_parents(table, self.max_parents)
        nodes = tuple(self._node(table, index, own) for index, own in enumerate(parents))
        return BayesNetModel(self, data.header(), discretizer, filler, nodes, len(filled))

    def _node(self, table: LabelTable, index: int, parents: list[int]) -> "NetworkNode":
        counts = np.full(table.shape(index, parents), self.prior)
        np.add.at(counts.reshape(-1), table.cells([*parents, index]), table.data.weights)
        return NetworkNode(np.array(parents, np.intp), counts)


def _check_fixed(flag: str, given: str) -> None:
    name = _FIXED[flag].rpartition(".")[2]
    if given.lower() not in (name.lower(), _FIXED[flag].lower()):
        raise OptionError(f"BayesNet: arffkit does not support Weka's {flag} {given}. Use {flag} {name}.")


def _refuse_empty_attributes(data: Dataset) -> None:
    if empty := [attribute.name for attribute in data.attributes if attribute.is_nominal and not attribute.labels]:
        raise DataError(
            f"{data.title}: {empty[0]!r} declares no labels, so BayesNet cannot use it. "
            f"Leave it out with {control('--ignore', empty)}."
        )


@dataclass(frozen=True, eq=False, repr=False)
class NetworkNode(Record):
    #: Indices of attributes, starting with the class. The class's own node has none.
    parents: Indices
    #: [combination of the parents' labels, own label]: the weight of the rows, plus alpha.
    counts: Floats

    def log_probabilities(self) -> Floats:
        return np.log(self.counts / row_sums(self.counts)[:, None])

    def validate(self) -> None:
        require(self.parents.ndim == 1, "the parents are not a list")
        require_within(self.counts, 1e-50, MOST_WEIGHT**2, "counts of a node")


@dataclass(frozen=True, eq=False, repr=False)
class BayesNetModel(ClassificationModel):
    options: BayesNet
    discretizer: FittedFilter
    filler: FittedFilter
    #: One for each attribute, the class included.
    nodes: tuple[NetworkNode, ...]
    row_count: int

    def _probabilities(self, data: Dataset) -> Floats:
        table = LabelTable(self.filler.convert(self.discretizer.convert(data)), self.header.inputs)
        sums = np.zeros((len(self.labels), len(data)))
        for index, node in enumerate(self.nodes):
            logs = node.log_probabilities().reshape(len(self.labels), -1)
            sums += logs.take(table.cells([*node.parents[1:], index]), axis=1) if node.parents.size else logs
        shares = np.exp(sums - sums.max(axis=0)).T
        return np.divide(shares, row_sums(shares)[:, None], order="C")

    def _scores(self) -> dict[str, float]:
        tables = [node.counts for node in self.nodes]
        entropy = sum(float((node.counts * node.log_probabilities()).sum()) for node in self.nodes)
        parameters = sum(counts.size - len(counts) for counts in tables)
        return {
            "Bayes": sum(bayes_score(counts, self.options.prior) for counts in tables),
            "BDeu": sum(bayes_score(counts, 1 / counts.size) for counts in tables),
            "MDL": entropy - parameters * math.log(self.row_count) / 2,
            "ENTROPY": entropy,
            "AIC": entropy - parameters,
        }

    def text(self) -> str:
        names = self.header.names
        lines = [
            "Bayes Network Classifier",
            "Using ADTree" if self.options.uses_adtree else "not using ADTree",
            f"#attributes={len(names)} #classindex={self.header.class_index}",
            "Network structure (nodes followed by parents)",
        ]
        for name, node in zip(names, self.nodes, strict=True):
            lines.append(f"{name}({node.counts.shape[1]}): " + "".join(f"{names[parent]} " for parent in node.parents))
        lines += [f"LogScore {name}: {java_text(score)}" for name, score in self._scores().items()]
        return "\n".join(lines) + "\n"

    def validate(self) -> None:
        super().validate()
        require(self.row_count > 0, "the network has no training rows")
        header = self.header
        for step, name in ((self.discretizer, "supervised.Discretize"), (self.filler, "ReplaceMissingValues")):
            require(step.options == make_filter(name) and step.takes(header), "a filter does not suit the network")
            header = step.output_header
        sizes = [len(attribute.labels) for attribute in header.attributes]
        require(all(sizes) and len(self.nodes) == len(sizes), "the nodes are not the attributes")
        for index, node in enumerate(self.nodes):
            first, others = node.parents[:1].tolist(), set(node.parents[1:].tolist())
            require(first == [header.class_index] * (index != header.class_index), "a first parent is not the class")
            require(others <= set(header.inputs), "a parent is not an input")
            require_shape(node.counts, (math.prod(sizes[at] for at in node.parents), sizes[index]), "counts of a node")
