"""A network of sigmoid units: its layout, its first weights, and passes over rows, with Weka's order of sums."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from arffkit.arithmetic.exponential import exact_exp
from arffkit.arithmetic.generator import JavaRandom
from arffkit.learners.functions.products import LINE, add_rows, aligned_zeros
from arffkit.runtime.compiler import always_inline, kernel
from arffkit.saving.records import Floats, Indices

#: Beyond this sum, a sigmoid unit is exactly 0 or 1.
_SATURATED = 45


class Output(NamedTuple):
    """Output units are sigmoids for a nominal class. For a numeric one, the unit gives its sum * half + middle."""

    is_linear: bool
    middle: float
    half: float


class Network(NamedTuple):
    """A layer has a place for the constant 1, which the next layer's thresholds multiply, and one for each unit.

    The columns are the first layer.
    """

    #: [layer]: its first place. One more item ends the last layer.
    starts: Indices
    #: The numbers of all places.
    places: Indices
    #: [place, unit of the next layer]: the weights, and how far each last moved.
    weights: Floats
    moves: Floats
    #: [place]: the unit's value for the current row, and its error times the slope of its function.
    values: Floats
    deltas: Floats
    #: A number for each unit of one layer, and 0 after them.
    scratch: Floats
    output: Output


def first_weights(sizes: Sequence[int], random: JavaRandom) -> list[Floats]:
    """For each layer after the columns, [threshold and inputs, unit]. They are drawn as Weka joins the units up."""
    layers = [np.zeros((inputs + 1, units)) for inputs, units in pairwise(sizes)]
    parts = [layers[-1][0], layers[0][0], *(layer.T for layer in layers[1:-1]), layers[0][1:], layers[-1][1:]]
    for part in parts if len(layers) > 1 else (layers[0][0], layers[0][1:]):
        part[...] = np.reshape([random.next_double() for _ in range(part.size)], part.shape) * 0.1 - 0.05
    return layers


def make_network(layers: Sequence[Floats], output: Output) -> Network:
    starts = np.cumsum([0, *map(len, layers), layers[-1].shape[1] + 1], dtype=np.intp)
    widest = max(layer.shape[1] for layer in layers)
    weights, moves = (aligned_zeros(int(starts[-2]), widest) for _ in range(2))
    for start, layer in zip(starts, layers, strict=False):
        weights[start : start + len(layer), : layer.shape[1]] = layer
    values, deltas = np.ones((2, starts[-1]))
    return Network(starts, np.arange(starts[-1]), weights, moves, values, deltas, aligned_zeros(1, widest)[0], output)


def copy_of_layers(network: Network) -> tuple[Floats, ...]:
    starts = network.starts
    bounds = zip(starts, starts[1:], starts[2:], strict=False)
    return tuple(network.weights[start:end, : after - end - 1].copy() for start, end, after in bounds)


def _steps(network: Network, x: Floats, rates: Floats) -> float:
    return len(x) * (5 * len(network.values) + (network.weights.size / 3 if len(rates) else 0))


@kernel(steps=_steps)
def run_rows(network: Network, x: Floats, targets: Floats, rates: Floats, momentum: float, outputs: Floats) -> None:
    """Fill in each row's outputs. If there are `rates`, one for each row, learn from the row before the next."""
    starts, values = network.starts, network.values
    for row in range(len(x)):
        for column in range(x.shape[1]):
            values[column + 1] = x[row, column]
        _forward(network)
        for unit in range(outputs.shape[1]):
            outputs[row, unit] = values[starts[-2] + 1 + unit]
        if len(rates):
            _find_deltas(network, targets[row])
            _move_weights(network, rates[row], momentum)


@always_inline
def _forward(network: Network) -> None:
    starts, values, output = network.starts, network.values, network.output
    for layer in range(1, len(starts) - 1):
        first, end = starts[layer - 1], starts[layer]
        units = values[end + 1 : starts[layer + 1]]
        sums = network.scratch[: (len(units) + LINE - 1) // LINE * LINE]
        for unit in range(len(sums)):
            sums[unit] = 0.0
        add_rows(sums, network.weights, network.places[first:end], values[first:end])
        if output.is_linear and layer == len(starts) - 2:
            units[0] = sums[0] * output.half + output.middle
        else:
            for unit in range(len(units)):
                units[unit] = 0.0 if sums[unit] < -_SATURATED else 1 / (1 + exact_exp(-sums[unit]))


@always_inline
def _find_deltas(network: Network, targets: Floats) -> None:
    starts, values, deltas, output = network.starts, network.values, network.deltas, network.output
    for unit in range(len(targets)):
        value = values[starts[-2] + 1 + unit]
        if output.is_linear:
            deltas[starts[-2] + 1] = (targets[unit] - value) / output.half if output.half else 0.0
        else:
            deltas[starts[-2] + 1 + unit] = (targets[unit] - value) * (value * (1 - value))
    for layer in range(len(starts) - 3, 0, -1):
        later = deltas[starts[layer + 1] + 1 : starts[layer + 2]]
        for place in range(starts[layer] + 1, starts[layer + 1]):
            error, weights = 0.0, network.weights[place]
            for unit in range(len(later)):
                error += later[unit] * weights[unit]
            deltas[place] = error * (values[place] * (1 - values[place]))


@always_inline
def _move_weights(network: Network, rate: float, momentum: float) -> None:
    starts = network.starts
    for layer in range(1, len(starts) - 1):
        deltas = network.deltas[starts[layer] + 1 : starts[layer + 1]]
        steps = network.scratch[: (len(deltas) + LINE - 1) // LINE * LINE]
        for unit in range(len(steps)):
            steps[unit] = rate * deltas[unit] if unit < len(deltas) else 0.0
        for place in range(starts[layer - 1], starts[layer]):
            value, weights, moves = network.values[place], network.weights[place], network.moves[place]
            for unit in range(len(steps)):
                moves[unit] = steps[unit] * value + momentum * moves[unit]
                weights[unit] += moves[unit]
