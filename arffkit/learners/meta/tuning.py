"""CVParameterSelection, which chooses a learner's options by cross-validation on the training rows."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from arffkit.arithmetic.generator import JavaRandom
from arffkit.arithmetic.numbers import java_text
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.folds import Fold, block_fold
from arffkit.errors import OptionError, listed
from arffkit.learners.base import Learner, labelled_rows
from arffkit.learners.cache import FitCache
from arffkit.learners.meta.ranges import MOST_CANDIDATES, ParameterRange, ParameterRanges, flag_value
from arffkit.learners.meta.single import SingleClassificationModel, SingleModel
from arffkit.learners.meta.wrapping import Wrapper, base_learner, fold_order, inner_folds, without_weights
from arffkit.learners.model import ClassificationModel, Model, RegressionModel, testing_in_order
from arffkit.runtime.compiler import workload
from arffkit.runtime.progress import tracked
from arffkit.runtime.threads import map_threads
from arffkit.saving.records import Floats, require
from arffkit.schemes.capabilities import Capabilities
from arffkit.schemes.grammar import join_words
from arffkit.schemes.nesting import Repeated
from arffkit.schemes.options import Option, option, seed


@dataclass(frozen=True)
class CVParameterSelection(Wrapper):
    """A learner whose options are tuned by cross-validation on the training rows alone."""

    weka_class = "weka.classifiers.meta.CVParameterSelection"

    ranges: tuple[ParameterRange, ...] = option(
        "-P",
        (),
        Repeated(ParameterRanges(), least=0),
        "The base learner's options to tune, with -P before each.",
        synonyms=("CVParameters",),
    )
    cv: int = inner_folds()
    random_state: int = seed()
    estimator: Learner = base_learner("ZeroR")

    @property
    def capabilities(self) -> Capabilities:
        return without_weights(super().capabilities)

    @property
    def gives_probabilities(self) -> bool:
        return self.estimator.gives_probabilities

    def tuned_options(self) -> list[Option]:
        """The base learner's option for each range. A scikit-learn parameter has no flag, and goes by its name."""
        known = {item.flag.lstrip("-") or item.name: item for item in self.estimator.options() if not item.is_switch}
        names = [item.name for item in self.ranges]
        for name in names:
            if name not in known:
                choices = listed((f"{key} ({item.name})" if item.flag else key for key, item in known.items()), 30)
                cure = f"Choose from {choices}." if known else "Choose another base learner with -W."
                raise OptionError(f"{self.name}: {self.estimator.name} has no flag -{name} that takes a value. {cure}")
            if names.count(name) > 1:
                raise OptionError(f"{self.name}: there are two ranges for {name}. Keep one.")
        return [known[name] for name in names]

    def _fit(self, data: Dataset, cache: FitCache) -> Model:
        labelled_rows(data)
        data, names = data.labelled(), [item.name for item in self.tuned_options()]
        training_rows = len(data) - math.ceil(len(data) / self.cv)
        highs = tuple(float(item.upper_end(len(data.attributes), training_rows)) for item in self.ranges)
        axes = [self._values(item, high) for item, high in zip(self.ranges, highs, strict=True)]
        settings = self._combinations(axes)
        candidates = [self.estimator.with_settings(dict(zip(names, values, strict=True))) for values in settings]
        best = self._best(candidates, data) if self.ranges else 0
        model = candidates[best].fit(data)
        lost = tuple(filter(None, map(_lost_end_warning, self.ranges, highs)))
        record: type[_Tuned] = TunedModel if data.class_attribute.is_nominal else TunedRegressionModel
        return record(self, data.header(), model, highs, settings[best], warnings=model.warnings + lost)

    def _values(self, item: ParameterRange, high: float) -> list[str]:
        if high < item.low or (high == item.low and item.steps > 1):
            raise OptionError(
                f"{self.name}: {item.name} cannot rise from {item.low:g} to {high:g} in {item.steps:g} steps. "
                "Give a lowest value that is below the highest."
            )
        return list(dict.fromkeys(map(flag_value, item.values(high))))

    def _combinations(self, axes: list[list[str]]) -> list[tuple[str, ...]]:
        count = math.prod(map(len, axes))
        if count > MOST_CANDIDATES:
            raise OptionError(
                f"{self.name}: the ranges make {count:,} combinations, and the limit is {MOST_CANDIDATES:,}. "
                "Use fewer steps."
            )
        return list(product(*axes))

    def _best(self, candidates: list[Learner], data: Dataset) -> int:
        """The first candidate with the least error over all the folds' rows: the error rate, or the RMSE."""
        order = fold_order(self, data, self.cv, JavaRandom(self.random_state))
        sums, counts = np.zeros((2, len(candidates)))

        def test_fold(number: int) -> Floats:
            return _row_errors(candidates, data, block_fold(order, self.cv, number, JavaRandom(1)))

        with workload(self.cv * len(candidates)), np.errstate(all="ignore"):
            for errors in map_threads(test_fold, range(self.cv), "Tuning"):
                sums = np.nancumsum(np.column_stack([sums, errors]), axis=1)[:, -1]  # in Weka's order, for ties
                counts += np.count_nonzero(~np.isnan(errors), axis=1)
            return int(np.where(counts > 0, np.sqrt(sums / counts), np.inf).argmin())


def _row_errors(candidates: list[Learner], data: Dataset, fold: Fold) -> Floats:
    """[candidate, test row]."""
    train, test, cache = data.take(fold.train), data.take(fold.test), FitCache()
    learners = tracked(candidates, "Tuning", len(candidates))
    return np.array([_squared_errors(learner.fit(train, cache), test) for learner in learners])


@testing_in_order()
def _squared_errors(model: Model, test: Dataset) -> Floats:
    """A wrong label counts 1, and an unclassified row is no error. A row that gets no number has NaN."""
    if isinstance(model, ClassificationModel):
        predicted = model.predict_with_proba(test)[0]
        return ((predicted >= 0) & (predicted != test.classes)).astype(float)
    return np.square(model.predict(test) - test.column(test.class_column))


def _lost_end_warning(item: ParameterRange, high: float) -> str | None:
    values = item.values(high)
    if len(values) >= int(item.steps):
        return None
    return (
        f"CVParameterSelection: as in Weka, rounding makes {item.name} stop at {values[-1]:g}, so {high:g} is not "
        "tried. To try it, use steps that add up exactly, such as 0.25 or 1, or let the range go one step further."
    )


def _range_line(item: ParameterRange, high: float) -> str:
    ends = f"{java_text(item.low)} to {flag_value(high) if isinstance(item.high, str) else java_text(high)}"
    return f"Cross-validation Parameter: '-{item.name}' ranged from {ends} with {java_text(item.steps)} steps\n"


@dataclass(frozen=True, eq=False, repr=False)
class _Tuned(SingleModel, saved=False):
    options: CVParameterSelection
    #: [range]: its upper end on the training data, and the value that won.
    highs: tuple[float, ...]
    chosen: tuple[str, ...]

    @property
    def best_settings(self) -> dict[str, object]:
        """The values that won, by the names of the base learner's options."""
        winners = zip(self.options.tuned_options(), self.chosen, strict=True)
        return {item.name: item.values.convert(text) for item, text in winners}

    def _winner_words(self) -> list[str]:
        """The tuned flags come first, and then the base learner's others."""
        tuned, others = [], self.options.estimator.words()
        for item, text in zip(self.options.tuned_options(), self.chosen, strict=True):
            tuned += [item.flag or item.name, text]
            if item.flag in others[: others.index("--") if "--" in others else None]:
                place = others.index(item.flag)
                del others[place : place + 2]
        return tuned + others

    def text(self) -> str:
        ranges = "".join(map(_range_line, self.options.ranges, self.highs))
        return (
            f"Cross-validated Parameter selection.\nClassifier: {self.options.estimator.weka_class}\n{ranges}"
            f"Classifier Options: {join_words(self._winner_words())}\n\n{self.model.text()}"
        )

    def validate(self) -> None:
        super().validate()
        require(len(self.highs) == len(self.best_settings), "there is not one value for each range")


@dataclass(frozen=True, eq=False, repr=False)
class TunedModel(_Tuned, SingleClassificationModel):
    model: ClassificationModel


@dataclass(frozen=True, eq=False, repr=False)
class TunedRegressionModel(_Tuned, RegressionModel):
    def _predictions(self, data: Dataset) -> Floats:
        return self.model.predict(data)
