"""A mixture in which attributes are independent within a cluster, and the two steps that improve it.

Each step is written twice, with the same order of arithmetic: for whole arrays, and as loops for the compiler.
"""

import math
from typing import NamedTuple, Self

import numpy as np

from arffkit.arithmetic.exponential import exact_exp, exact_exps
from arffkit.arithmetic.logarithm import exact_log, exact_logs
from arffkit.arithmetic.sums import column_sums, running_sum
from arffkit.clusterers.kmeans.centres import Rows
from arffkit.clusterers.nearest import VALUES_PER_STEP
from arffkit.runtime.compiler import compiled_as, jitable, kernel
from arffkit.saving.records import Booleans, Floats, Indices

_LOG_ROOT_TWO_PI = exact_log(math.sqrt(2 * math.pi))
#: The rows that loops, and the values that whole arrays, take at once, to stay in the processor's cache.
_BLOCK_ROWS, _BLOCK_VALUES = 256, 100_000


class Mixture(NamedTuple):
    priors: Floats
    #: [cluster, numeric attribute].
    means: Floats
    deviations: Floats
    #: [cluster, slot]: the count of each label of an attribute, and in the attribute's last slot their total.
    counts: Floats


class Sample(NamedTuple):
    """Rows with no missing values, laid out for the two steps."""

    nominal: Booleans
    weights: Floats
    #: [numeric attribute, row] and [nominal attribute, row].
    numbers: Floats
    slots: Indices
    starts: Indices
    #: [row, term]: each number times the weight, each square times the weight, and the weight.
    terms: Floats

    @classmethod
    def of(cls, rows: Rows) -> Self:
        numbers, weights = rows.values.compress(~rows.nominal, axis=1), rows.weights[:, None]
        terms = np.hstack([numbers * weights, numbers * numbers * weights, weights])
        return cls(rows.nominal, rows.weights.copy(), numbers.T.copy(), rows.slots.T.copy(), rows.starts, terms)


class Expectation(NamedTuple):
    #: [cluster, row].
    memberships: Floats
    log_densities: Floats

    def log_likelihood(self, weights: Floats) -> float:
        total = running_sum(weights)
        return running_sum(weights * self.log_densities) / total if total else 0.0


class _Logs(NamedTuple):
    """A mixture in the form that scores rows."""

    priors: Floats
    means: Floats
    double_variances: Floats
    deviations: Floats
    shares: Floats


def expect(mixture: Mixture, sample: Sample) -> Expectation:
    """The E step. The priors must be above 0."""
    priors, means, deviations, counts = mixture
    totals = counts[:, sample.starts[1:] - 1].repeat(np.diff(sample.starts), axis=1)
    parts = (
        exact_logs(priors),
        means,
        2 * deviations * deviations,
        exact_logs(deviations),
        exact_logs(counts / totals),
    )
    logs = _Logs(*(np.array(part, order="C") for part in parts))  # one layout, so one compiled form
    rows = len(sample.weights)
    memberships, tops, sums = np.zeros((len(priors), rows)), np.full(rows, -np.inf), np.zeros(rows)
    _expectation(logs, sample, memberships, tops, sums)
    return Expectation(memberships, tops + np.log(sums))


@jitable
def _normal_score(x: Floats, mean: Floats, double_variance: Floats, log_deviation: Floats) -> Floats:
    return -((x - mean) * (x - mean) / double_variance) - _LOG_ROOT_TWO_PI - log_deviation


@jitable
def _score_block(logs: _Logs, sample: Sample, cluster: int, start: int, scores: Floats) -> None:
    number = 0
    for column in range(len(sample.nominal)):
        if sample.nominal[column]:
            slots, shares = sample.slots[column - number, start:], logs.shares[cluster]
            for at in range(len(scores)):
                scores[at] += shares[slots[at]]
        else:
            values, mean = sample.numbers[number, start:], logs.means[cluster, number]
            double_variance, log_deviation = logs.double_variances[cluster, number], logs.deviations[cluster, number]
            for at in range(len(scores)):
                scores[at] += _normal_score(values[at], mean, double_variance, log_deviation)
            number += 1


@jitable
def _expect_in_loops(logs: _Logs, sample: Sample, memberships: Floats, tops: Floats, sums: Floats) -> None:
    for start in range(0, len(tops), _BLOCK_ROWS):
        end = start + _BLOCK_ROWS
        top, total = tops[start:end], sums[start:end]
        for cluster in range(len(memberships)):
            scores, log_prior = memberships[cluster, start:end], logs.priors[cluster]
            _score_block(logs, sample, cluster, start, scores)
            for at in range(len(scores)):
                scores[at] += log_prior
                top[at] = max(top[at], scores[at])
        for cluster in range(len(memberships)):
            scores = memberships[cluster, start:end]
            for at in range(len(scores)):
                scores[at] = exact_exp(scores[at] - top[at])
            for at in range(len(scores)):
                total[at] += scores[at]
        for cluster in range(len(memberships)):
            scores = memberships[cluster, start:end]
            for at in range(len(scores)):
                scores[at] /= total[at]


@compiled_as(_expect_in_loops)
def _expect(logs: _Logs, sample: Sample, memberships: Floats, tops: Floats, sums: Floats) -> None:
    step = 1 + _BLOCK_VALUES // (len(memberships) * len(sample.nominal))
    normals = [part.T[:, :, None] for part in (logs.means, logs.double_variances, logs.deviations)]
    for rows in (slice(start, start + step) for start in range(0, len(tops), step)):
        terms = np.empty((len(sample.nominal), *memberships[:, rows].shape))
        terms[~sample.nominal] = _normal_score(sample.numbers[:, None, rows], *normals)
        terms[sample.nominal] = logs.shares[:, sample.slots[:, rows]].swapaxes(0, 1)
        scores = column_sums(terms) + logs.priors[:, None]
        tops[rows] = scores.max(axis=0)
        densities = exact_exps(scores - tops[rows])
        sums[rows] = column_sums(densities)
        memberships[:, rows] = densities / sums[rows]


@kernel(steps=lambda sample, memberships: memberships.size * (len(sample.nominal) + 10) / VALUES_PER_STEP)
def _expectation(logs: _Logs, sample: Sample, memberships: Floats, tops: Floats, sums: Floats) -> None:
    _expect(logs, sample, memberships, tops, sums)


def prior_counts(starts: Indices, clusters: int) -> Floats:
    """Every label starts with a count of 1."""
    counts = np.ones((clusters, starts[-1]))
    counts[:, starts[1:] - 1] = np.diff(starts) - 1
    return counts


@np.errstate(all="ignore")
def maximise(memberships: Floats, sample: Sample) -> Mixture:
    """The M step. It leaves deviations as small as they come out, and gives an empty cluster the prior 0."""
    moments, counts = np.zeros((len(memberships), sample.terms.shape[1])), prior_counts(sample.starts, len(memberships))
    _accumulation(sample, memberships, moments, counts)
    numbers = len(sample.numbers)
    sums, squares, sizes = moments[:, :numbers], moments[:, numbers:-1], moments[:, -1:]
    variances = np.maximum((squares - sums * sums / sizes) / sizes, 0)
    return Mixture(sizes[:, 0] / running_sum(sizes), sums / sizes, np.sqrt(variances), counts)


@jitable
def _accumulate_in_loops(sample: Sample, memberships: Floats, moments: Floats, counts: Floats) -> None:
    for row in range(len(sample.weights)):
        terms = sample.terms[row]
        for cluster in range(len(memberships)):
            membership, target = memberships[cluster, row], moments[cluster]
            for column in range(len(terms)):
                target[column] += terms[column] * membership
            for column in range(len(sample.slots)):
                counts[cluster, sample.slots[column, row]] += sample.weights[row] * membership
                counts[cluster, sample.starts[column + 1] - 1] += sample.weights[row] * membership


@compiled_as(_accumulate_in_loops)
def _accumulate(sample: Sample, memberships: Floats, moments: Floats, counts: Floats) -> None:
    totals = np.repeat(sample.starts[1:] - 1, len(sample.weights))
    slots = np.concatenate([np.arange(counts.shape[1]), sample.slots.ravel(), totals])
    for cluster, shares in enumerate(memberships):
        moments[cluster] = column_sums(sample.terms * shares[:, None])
        if len(slots):
            weights = np.tile(sample.weights * shares, 2 * len(sample.slots))
            counts[cluster] = np.bincount(slots, np.concatenate([counts[cluster], weights]))


@kernel(steps=lambda sample, memberships: memberships.size * len(sample.nominal) / VALUES_PER_STEP)
def _accumulation(sample: Sample, memberships: Floats, moments: Floats, counts: Floats) -> None:
    _accumulate(sample, memberships, moments, counts)
