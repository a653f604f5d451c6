from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import arffkit
from arffkit.formats.files import as_dataset

LABELS = ["$x^2$ and \\frac{ $", '_hidden "name" &amp; <b>', "a label that goes on and on, " * 6]


@pytest.fixture(scope="session")
def wine():
    return arffkit.load_wine().with_class()


@pytest.fixture(scope="session")
def awkward(wine):
    """Wine with names that matplotlib would take for formulas, hide, or run off the page."""
    inputs = [replace(item, name=f"${item.name}_{{$ " + "long " * 30 + item.name) for item in wine.attributes[:-1]]
    return replace(wine, attributes=(*inputs, replace(wine.class_attribute, labels=tuple(LABELS))), relation="$\\bad$")


@pytest.fixture(scope="session")
def diseases():
    """19 classes and only nominal inputs, some missing."""
    random = np.random.default_rng(1)
    classes = np.arange(380) % 19
    codes = {"stem": classes % 5, "leaf": classes // 5, "noise": random.integers(0, 40, 380)}
    columns = {name: [f"{name}-symptom-{code}" for code in values] for name, values in codes.items()}
    columns["stem"][3] = None
    return as_dataset(pd.DataFrame({**columns, "class": [f"long-named-disease-{code}" for code in classes]}))


@pytest.fixture
def wine_files(cli):
    cli("split")
