"""Online back-propagation over epochs, with Weka's validation rule."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.sums import row_sums, running_sum
from arffkit.learners.functions.perceptron.network import Network, Output, copy_of_layers, make_network, run_rows
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.saving.records import Floats, Indices


class Examples(NamedTuple):
    x: Floats
    #: [row, output]
    targets: Floats
    weights: Floats

    def take(self, rows: Indices | slice) -> "Examples":
        return Examples(self.x[rows], self.targets[rows], self.weights[rows])

    def error(self, outputs: Floats, output: Output) -> float:
        """The weighted sum of each row's mean squared residual. A numeric class's is on the scale of its unit."""
        with np.errstate(over="ignore", invalid="ignore"):
            residuals = (self.targets - outputs) / (output.half or math.inf)
            return running_sum(row_sums(residuals * residuals) / outputs.shape[1] * self.weights)


class Schedule(NamedTuple):
    rate: float
    momentum: float
    epochs: int
    decays: bool
    #: Training ends when the validation error has failed to fall more often than this since its best.
    patience: int


class Trained(NamedTuple):
    layers: tuple[Floats, ...]
    epochs: int
    #: That of the last epoch, gathered on the way. It is not finite if training broke down.
    error: float


def predict(network: Network, x: Floats) -> Floats:
    """[row, output]"""
    outputs = np.empty((len(x), network.starts[-1] - network.starts[-2] - 1))
    run_rows(network, x, outputs, np.empty(0), 0.0, outputs)
    return outputs


def train(layers: Sequence[Floats], output: Output, rows: Examples, held_out: Examples, schedule: Schedule) -> Trained:
    network, outputs = make_network(layers, output), np.empty(rows.targets.shape)
    epochs = max(1, schedule.epochs - 1) if len(held_out.x) else schedule.epochs
    best, least, previous, failures = tuple(layers), math.inf, math.inf, 0
    with workload(epochs):
        for epoch in tracked(range(1, epochs + 1), "Epochs", epochs):
            rates = schedule.rate * rows.weights / (epoch if schedule.decays else 1)
            run_rows(network, rows.x, rows.targets, rates, schedule.momentum, outputs)
            error = rows.error(outputs, output)
            if not math.isfinite(error):
                break
            if len(held_out.x):
                latest = held_out.error(predict(network, held_out.x), output)
                if latest < least:
                    best, least, failures = copy_of_layers(network), latest, 0
                failures, previous = failures + (not latest < previous), latest
                if failures > schedule.patience:
                    break
    return Trained(best if len(held_out.x) else copy_of_layers(network), epoch, error)
