"""The small data sets that the package carries. Iris and weather have the names and types of Weka's example files."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from arffkit.dataset.attribute import Attribute
from arffkit.dataset.dataset import Dataset
from arffkit.dataset.wine import load_wine
from arffkit.errors import OptionError, did_you_mean

_IRIS_CREDIT = """Iris: four measurements, in centimetres, of 50 flowers from each of three species.
Creator: R. A. Fisher (1936). Donor: Michael Marshall.
From the UCI Machine Learning Repository, under CC BY 4.0.
Rows 35 and 38 are as UCI and Weka have them, which differs from Fisher's paper."""
_WEATHER_CREDIT = """Weather: whether a game is played, on 14 days.
From J. R. Quinlan: Induction of Decision Trees (1986), and C4.5: Programs for Machine Learning (1993)."""


def _nominal(name: str, *labels: str) -> Attribute:
    return Attribute(name, "nominal", labels)


def _iris() -> Dataset:
    inputs = map(Attribute, ("sepallength", "sepalwidth", "petallength", "petalwidth"))
    species = _nominal("class", "Iris-setosa", "Iris-versicolor", "Iris-virginica")
    return _read("iris.data", "iris", (*inputs, species), _IRIS_CREDIT)


def _weather(file: str, relation: str, temperature: Attribute, humidity: Attribute) -> Dataset:
    outlook, windy = _nominal("outlook", "sunny", "overcast", "rainy"), _nominal("windy", "TRUE", "FALSE")
    attributes = (outlook, temperature, humidity, windy, _nominal("play", "yes", "no"))
    return _read(file, relation, attributes, _WEATHER_CREDIT)


def _read(file: str, relation: str, attributes: tuple[Attribute, ...], credit: str) -> Dataset:
    rows = [line.split(",") for line in Path(__file__).with_name(file).read_text("ascii").splitlines()]
    values = np.array([list(map(_value, attributes, row)) for row in rows], float)
    last = len(attributes) - 1
    return Dataset(relation, attributes, values, np.ones(len(values)), description=credit, class_index=last)


def _value(attribute: Attribute, text: str) -> float:
    return attribute.labels.index(text) if attribute.is_nominal else float(text)


SAMPLES: dict[str, Callable[[], Dataset]] = {
    "wine": load_wine,
    "iris": _iris,
    "weather.nominal": partial(
        _weather,
        "weather.nominal.data",
        "weather.symbolic",
        _nominal("temperature", "hot", "mild", "cool"),
        _nominal("humidity", "high", "normal"),
    ),
    "weather.numeric": partial(
        _weather, "weather.numeric.data", "weather", Attribute("temperature"), Attribute("humidity")
    ),
}


def load_sample(name: str) -> Dataset:
    """The sample `wine`, `iris`, `weather.nominal` or `weather.numeric`, with its class last."""
    if name not in SAMPLES:
        raise OptionError(f"There is no sample {name!r}.{did_you_mean(name, SAMPLES)} Use one of {', '.join(SAMPLES)}.")
    return SAMPLES[name]()
