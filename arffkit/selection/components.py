"""The PrincipalComponents filter."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from arffkit.arithmetic.numbers import aligned_text
from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError, counted
from arffkit.filters.attribute.indicators import NominalToBinary
from arffkit.filters.attribute.missing import ReplaceMissingValues
from arffkit.filters.base import ANY_DATA, AttributeFilter
from arffkit.filters.fitted import FittedFilter
from arffkit.filters.history import COMPONENTS_MARK
from arffkit.filters.mapping import check_finite, check_room
from arffkit.filters.multi import FittedInTurn, MultiFilter, fit_in_turn
from arffkit.filters.statistics import bounds, row_blocks
from arffkit.runtime.solvers import one_blas_thread
from arffkit.runtime.threads import map_threads, using_jobs
from arffkit.saving.records import Floats, Indices, require, require_finite, require_within
from arffkit.schemes.options import option, switch
from arffkit.schemes.values import Real, Whole
from arffkit.selection.base import refuse_weights

_MOST_COLUMNS = 10_000
#: With more columns than this, the matrices that several threads hold would take much memory.
_MOST_SHARED_COLUMNS = 1_000
#: Entries that are this close in size count as equal when a sign is chosen.
_TIE = 1e-9


def variance_option() -> Any:
    """Declare the field `variance`."""
    help = "Keep enough components for this share of the variance."
    return option("-R", 0.95, Real(above=0, most=1), help, synonyms=("varianceCovered",))


def name_terms_option() -> Any:
    """Declare the field `name_terms`."""
    help = "The most columns in a component's name, or -1 for all."
    return option("-A", 5, Whole(least=-1), help, synonyms=("maximumAttributeNames",))


def centre_switch() -> Any:
    """Declare the field `center_only`."""
    help = "Only subtract the means, and so use covariances in place of correlations."
    return switch("-C", help, synonyms=("centerData",))


@dataclass(frozen=True)
class PrincipalComponents(AttributeFilter):
    """Replaces the inputs by uncorrelated sums of them, which hold most of their variance."""

    weka_class = "weka.filters.unsupervised.attribute.PrincipalComponents"
    capabilities = replace(ANY_DATA, inputs=("nominal", "numeric", "date"), uses_weights=False, takes_weights=False)

    variance: float = variance_option()
    name_terms: int = name_terms_option()
    n_components: int = option(
        "-M", -1, Whole(least=-1, none=-1), "The most components, or -1 for no limit.", synonyms=("maximumAttributes",)
    )
    center_only: bool = centre_switch()

    def check(self, data: Dataset) -> None:
        refuse_weights(data, self.name)
        super().check(data)

    @np.errstate(over="ignore", invalid="ignore")
    def _learn(self, data: Dataset) -> "FittedComponents":
        steps = (ReplaceMissingValues(), NominalToBinary())
        members, numbers = fit_in_turn(steps, data)
        columns = self._varying_columns(numbers)
        means: Any = sum(_map_blocks(lambda _, block: block.sum(axis=0), numbers, columns)) / len(data)

        def products(_: slice, block: Floats) -> Floats:
            block -= means
            return block.T @ block

        with one_blas_thread(), using_jobs(None if len(columns) <= _MOST_SHARED_COLUMNS else 1):
            matrix: Any = sum(_map_blocks(products, numbers, columns)) / (len(data) - 1)
        check_finite(numbers, columns, matrix.diagonal(), self.name)
        divisors = np.where(self.center_only | (matrix.diagonal() == 0), 1.0, np.sqrt(matrix.diagonal()))
        matrix /= np.outer(divisors, divisors)
        with one_blas_thread():
            values, vectors = np.linalg.eigh(matrix)
        values = np.maximum(values[::-1], 0)
        vectors = _with_settled_signs(vectors[:, ::-1][:, : self._count(values)], matrix)
        to_numbers = FittedInTurn(MultiFilter(steps), data.header(), members)
        return FittedComponents(self, data.header(), to_numbers, columns, means, divisors, matrix, values, vectors)

    def _varying_columns(self, numbers: Dataset) -> Indices:
        varies = np.less(*bounds(numbers.values))
        columns = np.array([index for index in numbers.inputs if varies[index]], np.intp)
        if not columns.size:
            raise DataError(
                f"{numbers.title}: no input varies in its {counted(len(numbers), 'sample')}, so there are no principal "
                "components. Use more rows, or other attributes."
            )
        if len(columns) > _MOST_COLUMNS:
            raise DataError(
                f"{numbers.title}: {self.name} takes at most {_MOST_COLUMNS:,} columns, counting each label as one, "
                f"and here are {len(columns):,}. Remove some first, as with the filter AttributeSelection."
            )
        return columns

    def _count(self, eigenvalues: Floats) -> int:
        cumulative = np.cumsum(eigenvalues)
        count = int(np.argmax(cumulative / cumulative[-1] >= self.variance)) + 1
        return min(count, self.n_components) if self.n_components > 0 else count


def _map_blocks(function: Callable[[slice, Floats], Any], numbers: Dataset, columns: Indices) -> Iterator[Any]:
    """Call the function with each run of rows and a copy of their columns. Sparse data is never expanded as a whole."""

    def call(rows: slice) -> Any:
        block = numbers.values[rows][:, columns]
        return function(rows, np.asfortranarray(block.toarray() if numbers.is_sparse else block, np.float64))

    return map_threads(call, row_blocks(numbers.values), "Blocks of rows")


def _with_settled_signs(vectors: Floats, matrix: Floats) -> Floats:
    """The signs that Weka most often has. Its own hang on rounding noise, so no rule gives them all.

    LAPACK's dsytrd reduces the matrix to a tridiagonal one, from the upper triangle. In that basis, the largest entry
    of each vector is made positive, and of equal ones the last.
    """
    from scipy.linalg import hessenberg

    with one_blas_thread():
        entries = hessenberg(matrix[::-1, ::-1], calc_q=True)[1].T @ vectors[::-1]
    largest = np.argmax(np.abs(entries) >= np.abs(entries).max(axis=0) - _TIE, axis=0)
    return np.ascontiguousarray(vectors * np.sign(entries[largest, np.arange(len(largest))]) + 0.0)


@dataclass(frozen=True, eq=False, repr=False)
class FittedComponents(FittedFilter):
    options: PrincipalComponents
    #: It fills missing values, and turns labels into columns of 0 and 1.
    to_numbers: FittedInTurn
    #: The columns of its output that vary, with their means and their standard deviations or 1.
    columns: Indices
    means: Floats
    divisors: Floats
    #: [column, column]: the correlations or covariances.
    matrix: Floats
    #: All the eigenvalues in descending order, and the eigenvectors [column, component] of those that are kept.
    eigenvalues: Floats
    vectors: Floats

    @cached_property
    def column_names(self) -> list[str]:
        return [self.to_numbers.output_header.attributes[index].name for index in self.columns]

    @cached_property
    def names(self) -> list[str]:
        return [self._name(vector) for vector in self.vectors.T]

    @property
    def shares(self) -> Floats:
        """The share of the variance that each kept component has."""
        return self.eigenvalues[: len(self.names)] / self.eigenvalues.sum()

    def _name(self, vector: Floats) -> str:
        """Coefficients of the same size stand in the order of their columns, whatever rounding did to them."""
        order = np.argsort(-np.abs(vector).round(11), kind="stable")
        shown = order[: self.options.name_terms] if self.options.name_terms > 0 else order
        terms = (
            f"{'+' if place and vector[at] >= 0 else ''}{aligned_text(vector[at], 5, 3)}{self.column_names[at]}"
            for place, at in enumerate(shown)
        )
        return "".join(terms) + "..." * (len(shown) < len(order))

    @np.errstate(over="ignore", invalid="ignore")
    def _convert(self, data: Dataset) -> Dataset:
        count, last = len(self.names), [] if data.class_index is None else [data.class_index]
        check_room(data, len(data), count, self.options.name, "Keep fewer components, with n_components (-M).")
        numbers, scaled = self.to_numbers.convert(data), self.vectors / self.divisors[:, None]
        values = np.empty((len(data), count + len(last)))

        def project(rows: slice, block: Floats) -> None:
            block -= self.means
            values[rows, :count] = block @ scaled

        with one_blas_thread():
            list(_map_blocks(project, numbers, self.columns))
        for index in last:
            values[:, -1] = data.column(index)
        return replace(
            data,
            relation=data.relation + COMPONENTS_MARK,
            attributes=(*map(Attribute, self.names), *(data.attributes[index] for index in last)),
            values=type(data.values)(values) if data.is_sparse else values,
            objects={count: data.objects[last[0]]} if data.class_index in data.objects else {},
            class_index=count if last else None,
        )

    def validate(self) -> None:
        super().validate()
        require(self.to_numbers.takes(self.header), "the first steps take other data")
        require(self.columns.ndim == 1 and self.vectors.ndim == 2, "the columns or eigenvectors have the wrong shape")
        require_within(self.columns, 0, len(self.to_numbers.output_header.attributes) - 1, "columns")
        width, count = len(self.columns), self.vectors.shape[1]
        require(0 < count <= width, "the number of components is out of range")
        for name in ("means", "divisors", "eigenvalues"):
            require_finite(getattr(self, name), (width,), name)
        require_finite(self.matrix, (width, width), "correlations")
        require_finite(self.vectors, (width, count), "eigenvectors")
        require((self.divisors > 0).all() and self.eigenvalues.sum() > 0, "a variance is not above 0")
