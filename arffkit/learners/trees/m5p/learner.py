"""M5P: its options, the steps of its fit, and its fitted tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.numbers import decimal_text
from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.filters.attribute.missing import ReplaceMissingValues
from arffkit.filters.attribute.supervised_indicators import NominalToBinary
from arffkit.filters.fitted import FittedFilter
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.functions.linear.inputs import column_table, linear_values, prepare_columns
from arffkit.learners.functions.preparation import PreparedModel, dense_inputs
from arffkit.learners.model import Branch, Model, ModelSize, RegressionModel
from arffkit.learners.trees.engine.outline import branch_conditions
from arffkit.learners.trees.engine.tree import AT_MOST
from arffkit.learners.trees.m5p.growing import grow_tree
from arffkit.learners.trees.m5p.pruning import fit_and_prune, kept_nodes, smoothed
from arffkit.learners.trees.regression.tree import NO_TEST, require_tree
from arffkit.saving.records import Booleans, Floats, Indices, require_finite, require_shape, require_within
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Real, Whole

_DEPARTURE = (
    "M5P: the figures can differ from Weka's, which here gives some coefficients to the wrong inputs. "
    "Weka agrees if the class is the last attribute."
)


@dataclass(frozen=True)
class M5P(Learner):
    """A model tree: a pruned tree with a linear model in each leaf."""

    weka_class = "weka.classifiers.trees.M5P"
    capabilities = Capabilities(classes=("numeric",), uses_weights=False, takes_weights=False)

    unpruned: bool = switch("-N", "Do not prune.")
    unsmoothed: bool = switch("-U", "Do not blend each leaf's model with those above it.", synonyms=("useUnsmoothed",))
    regression_tree: bool = switch("-R", "Put a constant in each leaf.", synonyms=("buildRegressionTree",))
    min_samples_split: float = option(
        "-M",
        4.0,
        Real(least=0),
        "A node with fewer rows is not split.",
        synonyms=("minNumInstances",),
        stops=(4, 6, 10, 20, 50, 100),
    )
    decimals: int = option("-num-decimal-places", 4, Whole(1, 20), "Decimals in the model's text.")
    save_instances: bool = switch(
        "-L", "Weka keeps the rows for its viewer. It has no effect here.", in_estimator=False
    )

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"min_samples_split": (4, 10, 20, 50), "unsmoothed": (False, True)}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        preparation, rows = prepare_columns((ReplaceMissingValues(), NominalToBinary()), data.labelled(), self.name)
        table = column_table(rows.take(JavaRandom(1).shuffled(np.arange(len(rows)))))
        varying = np.append((table[:-1] != table[:-1, :1]).any(axis=1), True)
        with np.errstate(all="ignore"):
            model = self._model(preparation, table[varying], varying)
        if not np.isfinite(model.coefficients).all():
            raise DataError(
                f"{data.title}: M5P cannot fit its linear models, because some values are too large to square. "
                f"Scale them, with {control('--filter', 'Normalize')} for the inputs."
            )
        return model

    def _model(self, preparation: FittedFilter, table: Floats, varying: Booleans) -> "M5PModel":
        """The table has only the columns that are marked in `varying`."""
        tree = grow_tree(table, self.min_samples_split)
        models = fit_and_prune(table, tree, not self.regression_tree, not self.unpruned)
        kept = kept_nodes(tree, models.is_leaf)
        is_leaf, nodes = models.is_leaf[kept], tree.nodes[kept]
        leaves = kept[is_leaf]
        coefficients = np.zeros((len(leaves), len(varying)))
        coefficients[:, varying] = (
            models.coefficients[leaves] if self.unsmoothed else smoothed(tree, models.coefficients, leaves)
        )
        columns = np.where(is_leaf, NO_TEST, np.flatnonzero(varying)[nodes["column"]])
        thresholds, sizes = np.where(is_leaf, 0.0, nodes["threshold"]), (nodes["end"] - nodes["start"])[is_leaf]
        learnt = columns, thresholds, coefficients, sizes, models.errors[leaves], tree.deviation
        inputs_follow_class = varying[preparation.output_header.class_column : -1].any()
        departs = inputs_follow_class and models.tested[0, :-1].all() and not (self.unpruned and self.unsmoothed)
        return M5PModel(self, preparation.header, preparation, *learnt, warnings=(_DEPARTURE,) if departs else ())


@dataclass(frozen=True, eq=False, repr=False)
class M5PModel(PreparedModel, RegressionModel):
    """The nodes stand level by level from the root. A test's first child takes the values up to its threshold."""

    options: M5P
    #: [node]: the column tested, or NO_TEST, and the threshold.
    columns: Indices
    thresholds: Floats
    #: [leaf, column], with the intercept last. The leaves are in the order of their nodes.
    coefficients: Floats
    #: [leaf]: its number of training rows, and its root mean squared error on them before smoothing.
    row_counts: Indices
    errors: Floats
    #: The deviation of the class over all training rows.
    deviation: float

    @cached_property
    def _column_attributes(self) -> list[Attribute]:
        header = self.preparation.output_header
        return [header.attributes[index] for index in header.inputs]

    @cached_property
    def _links(self) -> Indices:
        """[node]: a test's first child, or a leaf's index among the leaves."""
        is_test = self.columns != NO_TEST
        return np.where(is_test, 2 * np.cumsum(is_test) - 1, np.cumsum(~is_test) - 1)

    def _leaves_of(self, rows: Floats) -> Indices:
        reached, moving = np.zeros(len(rows), np.intp), np.arange(len(rows))
        while len(moving := moving[self.columns[reached[moving]] != NO_TEST]):
            nodes = reached[moving]
            reached[moving] = self._links[nodes] + (rows[moving, self.columns[nodes]] > self.thresholds[nodes])
        return self._links[reached]

    def _predictions(self, data: Dataset) -> Floats:
        rows = dense_inputs(self.prepared(data))
        return linear_values(rows, self.coefficients[self._leaves_of(rows)])

    def size(self) -> ModelSize:
        return ModelSize(len(self.coefficients), "leaves")

    def branches(self) -> Iterator[Branch]:
        return (branch for branch, _ in self._outline())

    def _outline(self) -> Iterator[tuple[Branch, int]]:
        """Every node, depth first, with its link."""
        write_number, attributes = partial(decimal_text, decimals=self.options.decimals - 1), self._column_attributes
        waiting, leaf_count = [(0, 0, "", ("", ""))], 0
        while waiting:
            node, depth, name, (condition, readable) = waiting.pop()
            link, leaf = int(self._links[node]), None
            if self.columns[node] == NO_TEST:
                leaf_count += 1
                error = f"/{write_number(100 * self.errors[link] / self.deviation)}%" if self.deviation else ""
                leaf = f"LM{leaf_count} ({self.row_counts[link]}{error})"
            else:
                attribute = attributes[self.columns[node]]
                first, second = branch_conditions(AT_MOST, attribute, float(self.thresholds[node]), write_number)
                waiting += [(link + 1, depth + 1, attribute.name, second), (link, depth + 1, attribute.name, first)]
            yield Branch(depth, name, condition, leaf, 0, readable), link

    def text(self) -> str:
        options, tree = self.options, []
        formulas: list[str] = []
        for branch, link in self._outline():
            if branch.depth:
                relation, threshold = branch.condition.split()
                tree.append(f"{'|   ' * (branch.depth - 1)}{branch.attribute} {relation:2} {threshold} : ")
            tree.append(f"{branch.leaf or ''}\n")
            if branch.leaf:
                formulas.append(f"\nLM num: {len(formulas) + 1}\n{self._formula(self.coefficients[link])}")
        kind = f"{'unpruned' if options.unpruned else 'pruned'} {'regression' if options.regression_tree else 'model'}"
        smoothing = "" if options.unsmoothed else "(using smoothed linear models)\n"
        return f"M5 {kind} tree:\n{smoothing}{''.join(tree + formulas)}\nNumber of Rules : {len(formulas)}"

    def _formula(self, coefficients: Floats) -> str:
        def signed(number: float) -> str:
            return f"{'-' if number < 0 else '+'} {decimal_text(abs(number), decimals)}"

        decimals, attributes, terms = self.options.decimals, self._column_attributes, ""
        for column in np.flatnonzero(coefficients[:-1]):
            factor = signed(coefficients[column]) if terms else decimal_text(coefficients[column], decimals)
            terms += f"\n\t{factor} * {attributes[column].name} "
        return f"{self.header.class_attribute.name} = {terms}\n\t{signed(coefficients[-1])}\n"

    def validate(self) -> None:
        super().validate()
        width, tests = len(self._column_attributes), np.flatnonzero(self.columns != NO_TEST)
        for name in ("columns", "thresholds"):
            require_shape(getattr(self, name), (self.columns.size,), name)
        require_within(self.columns, NO_TEST, width - 1, "columns")
        require_tree(len(self.columns), tests, self._links[tests], np.full(len(tests), 2))
        require_finite(self.coefficients, (len(tests) + 1, width + 1), "coefficients")
        for name in ("row_counts", "errors"):
            require_shape(getattr(self, name), (len(tests) + 1,), name)
