"""Outputs that Weka's Explorer saved, and the data that they were made from."""

import io
from dataclasses import replace
from pathlib import Path

import arffkit

FIXTURES = Path(__file__).with_name("fixtures")


def saved(name):
    return (FIXTURES / f"{name}.txt").read_text("utf-8")


def data_of(name):
    """Weka's copy of Wine has its class first, and spells the names otherwise."""
    data = arffkit.load_sample(name.partition("_")[0])
    if not name.startswith("wine"):
        return data
    data = data.select([13, *range(13)])
    names = saved(name).partition("Attributes:")[2].split()[1:15]
    renamed = (replace(item, name=new) for item, new in zip(data.attributes, names, strict=True))
    return replace(data, attributes=tuple(renamed), class_index=None)


def replay(text, train=None, test=None, **choices):
    return arffkit.replay(io.StringIO(text), arffkit.load_sample("iris") if train is None else train, test, **choices)


def altered(text, old, new):
    assert old in text
    return text.replace(old, new, 1)
