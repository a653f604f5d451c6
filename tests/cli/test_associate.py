"""`arffkit associate`."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import arffkit

ASSOCIATE = ("associate", "-t", "weather.nominal.arff")


@pytest.fixture(autouse=True)
def _weather(cli):
    cli("sample", "weather.nominal")


def test_it_prints_the_tabs_output(cli):
    printed = cli(*ASSOCIATE, "--inputs", "1,last", "--set", "n_rules=1").stdout
    assert printed.startswith("=== Run information ===\n\nScheme:       weka.associations.Apriori -N 1 -T 0 ")
    assert "   outlook\n              play\n=== Associator model (full training set) ===\n\n\nApriori\n" in printed
    assert printed.endswith(
        "1. outlook=overcast 4 ==> play=yes 4    <conf:(1)> lift:(1.56) lev:(0.1) [1] conv:(1.43)\n\n"
    )


@pytest.mark.parametrize("name", ["rules.csv", "rules.arff"])
def test_the_table_and_the_json_hold_the_same_rules(cli, name):
    cli(*ASSOCIATE, "--output", name)
    result = json.loads(cli(*ASSOCIATE, "-a", "Apriori -I -T 1", "--format", "json", "--output", name).stdout)
    table = arffkit.read_data(name).to_frame()
    assert table["lift"].tolist() == [rule["lift"] for rule in result["rules"]]
    assert (table["premise"][0], result["rules"][0]["premise"]) == ("temperature=cool", {"temperature": "cool"})
    assert result["item_sets"][0] == {"items": {"outlook": "sunny"}, "count": 5}


def test_other_files_are_kept(cli):
    Path("mine.csv").write_text("a,b\n1,2\n")
    assert "is not a table of rules" in cli(*ASSOCIATE, "-o", "mine.csv", status=1).stderr
    assert "overwrite the input" in cli(*ASSOCIATE, "-o", "weather.nominal.arff", "--force", status=1).stderr
    assert Path("mine.csv").read_text() == "a,b\n1,2\n"


def test_the_filters_that_an_error_offers_work(cli):
    Path("baskets.csv").write_text("tea,milk,jam\n" + "1,1,0\n0,0,1\n1,1,1\n" * 4)
    error = cli("associate", "-t", "baskets.csv", status=1).stderr
    assert "--filter Discretize" in error
    assert "--filter NumericToNominal" in error
    assert "==>" in cli("associate", "-t", "baskets.csv", "--filter", "Discretize").stdout
    printed = cli("associate", "-a", "FPGrowth", "-t", "baskets.csv", "--filter", "NumericToNominal").stdout
    assert "[tea=1]: 8 ==> [milk=1]: 8" in printed


def test_schemes_lists_the_kind(cli):
    assert "FPGrowth" in cli("schemes", "associators").stdout


def test_it_loads_no_heavy_library():
    code = "import arffkit, sys; str(arffkit.associate(train='weather.nominal.arff')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numba", "pandas", "scipy", "sklearn"} & set(loaded)
