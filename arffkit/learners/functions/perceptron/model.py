"""A trained network as a model, for either kind of class."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from arffkit.arithmetic.numbers import java_text
from arffkit.arithmetic.sums import row_sums
from arffkit.dataset.dataset import Dataset
from arffkit.learners.functions.perceptron.network import Output, make_network
from arffkit.learners.functions.perceptron.training import predict
from arffkit.learners.functions.preparation import PreparedModel, dense_inputs
from arffkit.learners.model import ClassificationModel, ModelSize, RegressionModel
from arffkit.saving.records import Floats, Record, require, require_finite, require_shape


@dataclass(frozen=True, eq=False, repr=False)
class NetworkScales(Record):
    """For each column and the class, the middle of its range and half its width, or 0 and 1 if it is not scaled."""

    middles: Floats
    #: It is infinite for a column that had no value in training, and so is 0 ever after.
    halves: Floats

    def inputs(self, rows: Dataset) -> Floats:
        """A missing value is 0, which is the middle of a scaled range."""
        middles, halves = self.middles[rows.inputs], self.halves[rows.inputs]
        with np.errstate(over="ignore"):
            x = (dense_inputs(rows) - middles) / np.where(halves > 0, halves, 1.0)
        return np.where(np.isnan(x), 0.0, x)

    def output(self, rows: Dataset) -> Output:
        column = rows.class_column
        return Output(not rows.class_attribute.is_nominal, float(self.middles[column]), float(self.halves[column]))

    def validate(self) -> None:
        require_finite(self.middles, (self.halves.size,), "middles of the ranges")
        require(self.halves.ndim == 1 and (self.halves >= 0).all(), "a range is below 0")


@dataclass(frozen=True, eq=False, repr=False)
class _NetworkModel(PreparedModel, saved=False):
    scales: NetworkScales
    #: For each hidden layer and then the outputs, [threshold and inputs, unit].
    layers: tuple[Floats, ...]
    #: The epochs that were run.
    iterations: int

    def _outputs(self, data: Dataset) -> Floats:
        network = make_network(self.layers, self.scales.output(self.preparation.output_header))
        return predict(network, self.scales.inputs(self.prepared(data)))

    def size(self) -> ModelSize:
        return ModelSize(sum(layer.shape[1] for layer in self.layers[:-1]), "hidden units")

    def text(self) -> str:
        labels = self.labels
        inputs, number = [f"Attrib {name}" for name in self.column_names], len(labels) or 1
        hidden: list[str] = []
        for layer in self.layers[:-1]:
            hidden += _unit_texts("Sigmoid", layer, number, inputs)
            inputs = [f"Node {number + unit}" for unit in range(layer.shape[1])]
            number += len(inputs)
        outputs = _unit_texts("Sigmoid" if labels else "Linear", self.layers[-1], 0, inputs)
        classes = (f"Class {label}\n    Input\n    Node {unit}\n" for unit, label in enumerate(labels or [""]))
        return "".join([*outputs, *hidden, *classes])

    def validate(self) -> None:
        super().validate()
        inputs = len(self.column_names)
        require_shape(self.scales.middles, (inputs + 1,), "scales")
        for layer in self.layers:
            require(layer.ndim == 2 and layer.size, "a layer has no units")
            require_finite(layer, (inputs + 1, layer.shape[1]), "weights")
            inputs = layer.shape[1]
        require(self.layers and inputs == (len(self.labels) or 1), "the outputs do not suit the class")


@dataclass(frozen=True, eq=False, repr=False)
class PerceptronModel(_NetworkModel, ClassificationModel):
    #: The probabilities for a row whose outputs are all 0.
    priors: Floats

    def _probabilities(self, data: Dataset) -> Floats:
        outputs = self._outputs(data)
        totals = row_sums(outputs)[:, None]
        return np.divide(outputs, totals, out=np.tile(self.priors, (len(data), 1)), where=totals > 0)

    def validate(self) -> None:
        super().validate()
        require_finite(self.priors, (len(self.labels),), "priors")


@dataclass(frozen=True, eq=False, repr=False)
class PerceptronRegressionModel(_NetworkModel, RegressionModel):
    def _predictions(self, data: Dataset) -> Floats:
        return self._outputs(data)[:, 0]


def _unit_texts(kind: str, layer: Floats, first_number: int, inputs: list[str]) -> Iterator[str]:
    for number, weights in enumerate(layer.T, first_number):
        lines = (
            f"    {name}    {java_text(weight)}\n" for name, weight in zip(["Threshold", *inputs], weights, strict=True)
        )
        yield f"{kind} Node {number}\n    Inputs    Weights\n{''.join(lines)}"
