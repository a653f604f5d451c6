"""MultilayerPerceptron: its options, and how it sets up and restarts training."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.controls import control
from arffkit.dataset.dataset import Dataset
from arffkit.errors import DataError
from arffkit.filters.attribute.indicators import NominalToBinary
from arffkit.filters.attribute.scaling import finite_bounds
from arffkit.filters.multi import AllFilter
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.functions.perceptron.model import NetworkScales, PerceptronModel, PerceptronRegressionModel
from arffkit.learners.functions.perceptron.network import Output, first_weights
from arffkit.learners.functions.perceptron.training import Examples, Schedule, Trained, train
from arffkit.learners.functions.preparation import fit_preparation
from arffkit.learners.model import Model
from arffkit.learners.rules.zero_r import fit_zero_r
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.options import When, option, switch
from arffkit.schemes.values import Real, Values, Whole

_MOST_WEIGHTS = 20_000_000
#: A network whose training breaks down starts again with half the rate, unless that is this low already.
_LEAST_RATE = 1e-6
#: A network has diverged if its error is so many times that of outputs that ignore the inputs.
_DIVERGED = 100


class LayerSizes(Values):
    """Sizes, and letters that stand for sizes. The value is Weka's text for them."""

    def convert(self, given: Any) -> str:
        items = given.replace(",", " ").split() if isinstance(given, str) else np.ravel(given).tolist() or [0]
        sizes = [item if item in ("a", "i", "o", "t") else Whole(least=0).convert(item) for item in items]
        if not sizes or (0 in sizes and len(sizes) > 1):
            raise ValueError(given)
        return ", ".join(map(str, sizes))

    def describe(self) -> str:
        return "0 or a list such as 5,3, in which i is the inputs, o the outputs, t their sum and a half of it"


@dataclass(frozen=True)
class MultilayerPerceptron(Learner):
    """A neural network of sigmoid units, trained by back-propagation one row at a time."""

    weka_class = "weka.classifiers.functions.MultilayerPerceptron"
    capabilities = Capabilities(classes=("nominal", "numeric"), takes_seed=True)
    unsupported_flags = (
        ("-G", "a window for editing the network"),
        ("-A", "a network that is built by hand"),
        ("-resume", "going on with an earlier fit"),
    )

    learning_rate_init: float = option(
        "-L",
        0.3,
        Real(above=0, most=1),
        "How far a row moves the weights.",
        synonyms=("learning_rate", "learningRate"),
        stops=(0.01, 0.03, 0.1, 0.3, 1),
    )
    momentum: float = option("-M", 0.2, Real(least=0, most=1), "The share of a weight's last move that it makes again.")
    max_iter: int = option(
        "-N",
        500,
        Whole(least=1),
        "The epochs, which are passes over the rows.",
        synonyms=("epochs", "trainingTime"),
        stops=(1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000),
    )
    validation_percent: int = option(
        "-V", 0, Whole(0, 99), "The rows that are held out to decide when to stop.", synonyms=("validationSetSize",)
    )
    random_state: int = option("-S", 0, Whole(least=0, none=0), "The seed of the random numbers.", synonyms=("seed",))
    n_iter_no_change: int = option(
        "-E",
        20,
        Whole(least=1),
        "How often the validation error may fail to fall after its best.",
        synonyms=("validationThreshold",),
        needs=When("validation_percent", (20, *range(1, 100))),  # the first is the one that a warning suggests
    )
    hidden_layer_sizes: str = option(
        "-H",
        "a",
        LayerSizes(),
        "The units in each hidden layer.",
        synonyms=("hiddenLayers",),
        stops=("0", "1", "2", "3", "5", "10", "20", "50"),
    )
    indicators: bool = switch(
        "-B",
        "Give labels 0/1 columns. If not, a label is its index.",
        default=True,
        synonyms=("nominalToBinaryFilter",),
    )
    normalize_class: bool = switch(
        "-C", "Scale a numeric class to [-1, 1].", default=True, synonyms=("normalizeNumericClass",)
    )
    normalize: bool = switch("-I", "Scale the inputs to [-1, 1].", default=True, synonyms=("normalizeAttributes",))
    reset: bool = switch("-R", "If the error overflows, start again with half the learning rate.", default=True)
    decay: bool = switch("-D", "Divide the learning rate by the epoch's number.")

    def usual_grid(self) -> dict[str, tuple[Any, ...]]:
        return {"learning_rate_init": (0.03, 0.1, 0.3), "hidden_layer_sizes": ("0", "2", "a", "t")}

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        if not data.inputs:
            return fit_zero_r(self, data)
        filters = [NominalToBinary() if self.indicators else AllFilter()]
        preparation, rows = fit_preparation(filters, data.take(labelled_rows(data)))
        scales, target, labels = self._scales(rows), rows.column(rows.class_column), data.class_attribute.labels
        targets = (target[:, None] == np.arange(len(labels))) * 1.0 if labels else target[:, None]
        trained, warnings = self._train(data, Examples(scales.inputs(rows), targets, rows.weights), scales.output(rows))
        learnt = (self, preparation.header, preparation, scales, trained.layers, trained.epochs)
        if not labels:
            return PerceptronRegressionModel(*learnt, warnings=warnings)
        priors = fit_zero_r(self, data).predict_proba(data.take(slice(1)))[0]
        return PerceptronModel(*learnt, priors, warnings=warnings)

    def _scales(self, rows: Dataset) -> NetworkScales:
        lows, highs = finite_bounds(rows, np.arange(len(rows.attributes)), self.name)
        is_scaled = np.full(len(lows), self.normalize)
        is_scaled[rows.class_column] = self.normalize_class and not rows.class_attribute.is_nominal
        middles, halves = np.nan_to_num(highs / 2 + lows / 2), np.nan_to_num((highs - lows) / 2, nan=np.inf)
        return NetworkScales(np.where(is_scaled, middles, 0.0), np.where(is_scaled, halves, 1.0))

    def _sizes(self, data: Dataset, inputs: int, outputs: int) -> list[int]:
        letters = {"a": (inputs + outputs) // 2, "i": inputs, "o": outputs, "t": inputs + outputs}
        hidden = [letters.get(size) or int(size) for size in self.hidden_layer_sizes.split(", ") if size != "0"]
        if (inputs + sum(hidden)) * max([*hidden, outputs]) > _MOST_WEIGHTS:
            raise DataError(
                f"{data.title}: a network with {inputs:,} inputs and {sum(hidden):,} hidden units is too large. The "
                f"inputs and hidden units, times the widest layer, may be at most {_MOST_WEIGHTS:,}. "
                f"Use fewer units, as with {control('--set', {'hidden_layer_sizes': 20})}."
            )
        return [inputs, *hidden, outputs]

    def _train(self, data: Dataset, rows: Examples, output: Output) -> tuple[Trained, tuple[str, ...]]:
        """The trained network, and any warnings."""
        random, count = JavaRandom(self.random_state), len(rows.x)
        rows = rows.take(random.shuffled(np.arange(count)))
        layers = first_weights(self._sizes(data, rows.x.shape[1], rows.targets.shape[1]), random)
        held = max(1, int(self.validation_percent / 100 * count)) if self.validation_percent else 0
        learning, held_out = rows.take(slice(min(held, count - 1), None)), rows.take(slice(held))
        schedule = Schedule(self.learning_rate_init, self.momentum, self.max_iter, self.decay, self.n_iter_no_change)
        while not math.isfinite((trained := train(layers, output, learning, held_out, schedule)).error):
            if not self.reset or schedule.rate <= _LEAST_RATE:
                raise DataError(f"{data.title}: the network's error overflowed in training. {self._cure}")
            schedule = schedule._replace(rate=schedule.rate / 2)
        if not all(np.isfinite(layer).all() for layer in trained.layers):
            raise DataError(f"{data.title}: the network's weights overflowed in training. {self._cure}")
        warnings = []
        if schedule.rate < self.learning_rate_init:
            warnings.append(f"The network's error overflowed, so it started again at a lower rate. {self._cure}")
        constant = np.full(learning.targets.shape, output.middle)
        if output.is_linear and trained.error > _DIVERGED * learning.error(constant, output) > 0:
            warnings.append(f"The network diverged, so its predictions are far off. {self._cure}")
        return trained, tuple(warnings)

    @property
    def _cure(self) -> str:
        if not (self.normalize and self.normalize_class):
            return f"Scale the data, with {control('--set', {'normalize': True, 'normalize_class': True})}."
        return f"Lower the rate, as with {control('--set', {'learning_rate_init': self.learning_rate_init / 10})}."
