from dataclasses import replace

import pytest

from arffkit.filters.history import leaks, recorded_filters
from tests.samples import orchard


def named(*pieces):
    return "-weka.filters.".join(["my-data", *pieces])


def test_negative_numbers_ranges_and_unknown_filters_are_read():
    relation = named(
        "unsupervised.attribute.Discretize-F-B4-M-1.0-R2-last-precision6",
        "unsupervised.attribute.AddID-C1-NID",
        "unsupervised.instance.Randomize-S-5",
        "supervised.instance.Resample-Bwrong",
    )
    specs = ["Discretize -F -B 4 -R 2-last", "AddID", "Randomize -S -5", "supervised.Resample"]
    assert [each.spec for each in recorded_filters(relation)] == specs
    assert recorded_filters("my-data") == []


@pytest.mark.parametrize(
    ("piece", "target", "expected"),
    [
        ("supervised.attribute.Discretize-Rfirst-last", "verdict", ["supervised.Discretize"]),
        ("unsupervised.attribute.Discretize-B10-M-1.0-Rfirst-last", "verdict", []),
        ("supervised.attribute.NominalToBinary", "mass", ["supervised.NominalToBinary"]),
        ("supervised.attribute.NominalToBinary", "verdict", []),
        ("supervised.instance.SMOTE-C0-K5-P200.0-S1", "verdict", ["SMOTE -P 200.0"]),
        ("unsupervised.instance.Resample-S1-Z100.0", "mass", ["Resample"]),
        ("supervised.instance.Resample-B1.0-S1-Z50.0-no-replacement", "verdict", []),
        ("supervised.instance.SpreadSubsample-M1.0-X0.0-S1", "verdict", []),
    ],
)
def test_only_the_filters_that_leak_are_named(piece, target, expected):
    data = replace(orchard(5), relation=named(piece, "AllFilter")).with_class(target)
    assert [leak.filter.spec for leak in leaks(data)] == expected
