"""NaiveBayes's options, and its model."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from arffkit.arithmetic.numbers import decimal_text
from arffkit.arithmetic.quicksort import weka_argsort
from arffkit.arithmetic.sums import row_sums, running_sum
from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.columns import Column, columns_of, known_places
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, OptionError, note
from arffkit.filters.base import make_filter
from arffkit.filters.fitted import FittedFilter
from arffkit.learners.base import Learner
from arffkit.learners.bayes.likelihoods import Density, KernelDensity, LabelCounts, Likelihood, NormalDensity, Sample
from arffkit.learners.cache import FitCache
from arffkit.learners.encoding import refuse_infinities
from arffkit.learners.model import ClassificationModel, Model
from arffkit.runtime.compiler import workload
from arffkit.runtime.threads import map_threads, threads_for
from arffkit.saving.records import Floats, Indices, require, require_shape, require_within
from arffkit.schemes.options import switch

#: Weka's floor for a likelihood, which is also where it scales the products up.
_TINY = 1e-75
#: Products above this are scaled down, which changes no digit, since it is a power of two.
_HUGE = 2.0**300
_OLD_TEXT = ("-O", "the older layout of the model's text")


@dataclass(frozen=True)
class _NaiveBayesBase(Learner):
    kernel_density: bool = switch(
        "-K", "Model a number by a kernel at each value, not by one normal curve.", synonyms=("useKernelEstimator",)
    )

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"kernel_density": (False, True)}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        data = data.labelled()
        refuse_infinities(data)
        priors, likelihoods = self._estimates(data)
        # Weka adds the rows up in the order that its sorting leaves. That is slow, and seldom shows.
        if any(isinstance(item, Density) for item in likelihoods) and any(x.depends_on_order() for x in likelihoods):
            priors, likelihoods = self._estimates(data.take(cache.get("sorted rows", lambda: _sorted_rows(data))))
        return NaiveBayesModel(self, data.header(), priors, likelihoods, None)

    def _estimates(self, data: Dataset) -> tuple[Floats, tuple[Likelihood, ...]]:
        if len({attribute.weight for attribute in data.attributes[data.class_column :]}) > 1:
            note(f"{self.name} gives each attribute its own weight. Weka shifts the weights of those after the class.")
        counts = data.class_weights(start=1.0)
        priors = counts / running_sum(np.append(len(counts), data.weights))
        with threads_for(len(data)):
            columns, count = columns_of(data, data.inputs), len(data.inputs)
            return priors, tuple(map_threads(lambda column: self._likelihood(data, column), columns, "Counting", count))

    def _likelihood(self, data: Dataset, column: Column) -> Likelihood:
        attribute, values = column.attribute, np.ascontiguousarray(column.values)
        known = known_places(values)
        sample = Sample(values[known], data.classes[known], data.weights[known], len(data.class_attribute.labels))
        if attribute.is_nominal:
            return LabelCounts.fit(sample, len(attribute.labels))
        with np.errstate(all="ignore"):
            density = KernelDensity.fit(sample) if self.kernel_density else NormalDensity.fit(sample)
        if not (np.isfinite(density.deviations) & (density.deviations > 0)).all():
            raise DataError(
                f"{data.title}: the numbers in {attribute.name!r} are too large or too small for {self.name}. "
                f"Give them in another unit, or leave them out with {control('--ignore', [attribute.name])}."
            )
        return density


@dataclass(frozen=True)
class NaiveBayesUpdateable(_NaiveBayesBase):
    """NaiveBayes under the name that Weka uses for learning row by row. Here it learns from all rows at once."""

    weka_class = "weka.classifiers.bayes.NaiveBayesUpdateable"
    unsupported_flags = (_OLD_TEXT, ("-D", "discretizing, which only NaiveBayes does"))


@dataclass(frozen=True)
class NaiveBayes(_NaiveBayesBase):
    """Multiplies each class's prior by the likelihood of every input, as if the inputs were independent."""

    weka_class = "weka.classifiers.bayes.NaiveBayes"
    unsupported_flags = (_OLD_TEXT,)

    discretize: bool = switch(
        "-D", "Turn numbers into bins first, by supervised Discretize.", synonyms=("useSupervisedDiscretization",)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.kernel_density and self.discretize:
            raise OptionError(
                "NaiveBayes: kernel_density (-K) and discretize (-D) are two ways to model a number. Choose one."
            )

    def usual_grid(self) -> dict[str, tuple[object, ...]]:
        return {"discretize": (False, True)} if self.discretize else super().usual_grid()

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        if not self.discretize:
            return super()._fit(data, cache)
        discretizer, binned = make_filter("supervised.Discretize").fit_transform(data.labelled())
        return NaiveBayesModel(self, data.header(), *self._estimates(binned), discretizer)


def _sorted_rows(data: Dataset) -> Indices:
    """The order of the rows after Weka has sorted them on each number in turn."""
    order, numbers = np.arange(len(data)), [index for index in data.inputs if data.attributes[index].is_number]
    with workload(len(numbers)):
        for column in columns_of(data, numbers):
            order = order[weka_argsort(column.values[order])]
    return order


@dataclass(frozen=True, eq=False, repr=False)
class NaiveBayesModel(ClassificationModel):
    priors: Floats
    #: One for each input.
    likelihoods: tuple[Likelihood, ...]
    discretizer: FittedFilter | None

    def _inputs(self) -> Iterator[tuple[Attribute, Likelihood]]:
        header = self.discretizer.output_header if self.discretizer else self.header
        return zip((header.attributes[index] for index in header.inputs), self.likelihoods, strict=True)

    def _probabilities(self, data: Dataset) -> Floats:
        data = self.discretizer.convert(data) if self.discretizer else data
        # [class, row]: the prior times the likelihood of each known value, up to a factor for the row.
        products, count = np.repeat(self.priors[:, None], len(data), axis=1), len(self.likelihoods)
        columns = zip(self.likelihoods, columns_of(data, self.header.inputs), strict=True)
        with threads_for(len(data)), workload(2 * count):
            for factors in map_threads(lambda pair: _factors(*pair), columns, "Predicting", count):
                products *= factors
                _keep_in_range(products)
        return np.divide(products.T, row_sums(products.T)[:, None], order="C")

    def text(self) -> str:
        priors = [f"({decimal_text(prior, 2)})" for prior in self.priors]
        widths = [likelihood.widths(attribute) for attribute, likelihood in self._inputs()]
        left = 2 + max([12, *(len(attribute.name) for attribute, _ in self._inputs()), *(title for title, _ in widths)])
        width = 1 + max(*map(len, [*self.labels, *priors]), *(cell for _, cell in widths))

        def line(title: str, room: int, cells: list[str] | tuple[str, ...]) -> str:
            return title.ljust(room) + "".join(cell.rjust(width) for cell in cells)

        lines = ["Naive Bayes Classifier", "", "Class".rjust(left + width), line("Attribute", left, self.labels)]
        lines += [line("", left, priors), "=" * (left + len(priors) * width + 1)]
        for attribute, likelihood in self._inputs():
            rows = (line(f"  {title}", left + 1, cells) for title, cells in likelihood.text_rows(attribute))
            lines += [attribute.name, *rows, ""]
        return "\n".join(lines) + "\n"

    def validate(self) -> None:
        super().validate()
        require_shape(self.priors, (len(self.labels),), "priors")
        require_within(self.priors, 0, 2, "priors")
        if self.discretizer:
            require(self.discretizer.takes(self.header), "the bins are for other attributes")
            require(self.discretizer.output_header.inputs == self.header.inputs, "the bins are for other inputs")
        require(len(self.likelihoods) == len(self.header.inputs), "an input has no estimate")
        suited = (likelihood.suits(attribute, len(self.labels)) for attribute, likelihood in self._inputs())
        require(all(suited), "an estimate does not suit its attribute")


def _factors(likelihood: Likelihood, column: Column) -> Floats | float:
    """[class, row]: the likelihood of the row's value, or 1 where it is missing."""
    values = np.ascontiguousarray(column.values)
    known, entries = known_places(values), np.full(len(values), -1)
    if not values[known].size:
        return 1.0
    with np.errstate(all="ignore"):
        table, entries[known] = likelihood.table(values[known])
        table = np.fmax(table**column.attribute.weight, _TINY)
    return np.column_stack([table, np.ones(len(table))]).take(entries, axis=1)


def _keep_in_range(products: Floats) -> None:
    largest = products.max(axis=0)
    if largest.min(initial=1) < _TINY or largest.max(initial=1) > _HUGE:
        products *= np.where(largest < _TINY, 1e75, np.where(largest > _HUGE, 1 / _HUGE, 1))
