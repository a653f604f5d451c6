import pytest

import arffkit
from arffkit.dataset.samples import load_sample
from arffkit.errors import DataError


@pytest.mark.parametrize(("spec", "metric"), [("Apriori", "confidence"), ("Apriori -T 1 -N 40", "lift")])
def test_each_bar_is_a_rules_metric(spec, metric):
    result = arffkit.associate(spec, load_sample("weather.nominal"))
    assert [bar.get_width() for bar in result.plot().patches] == result.rules[metric].tolist()[:30]


def test_no_rules_is_explained():
    with pytest.raises(DataError, match="no rule was found"):
        arffkit.associate("Apriori -M 0.9", load_sample("weather.nominal")).plot()
