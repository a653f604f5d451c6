import json
import math
import re
from pathlib import Path

import numpy as np
import pytest

from arffkit import Attribute, Dataset, load_wine, read_arff, write_arff
from arffkit.dataset.statistics import describe

HEADER = "@relation toy\n@attribute x numeric\n@attribute d date yyyy-MM-dd\n@attribute k {a,b,c}\n@data\n"
DENSE = "0,1970-01-01,a,{2}\n0,1970-01-03,a\n4,?,b\n?,1970-01-01,?\n9,?,a,{0}\n"
SPARSE = "{},{2}\n{1 1970-01-03}\n{0 4,1 ?,2 b}\n{0 ?,2 ?}\n{0 9,1 ?},{0}\n"


@pytest.mark.parametrize("rows", [DENSE, SPARSE])
def test_json(cli, rows):
    Path("t.arff").write_text(HEADER + rows)
    report = json.loads(cli("info", "t.arff", "--format", "json").stdout)
    assert (report["instances"], report["class"], report["class_balance"]) == (5, "k", {"a": 3, "b": 1, "c": 0})
    counts = {"name": "x", "type": "numeric", "missing": 1, "distinct": 3, "unique": 2}
    assert report["attributes"][0] == counts | {"minimum": 0, "maximum": 4, "mean": 1, "standard_deviation": 2}
    assert report["attributes"][2]["labels"][0] == {"label": "a", "count": 3, "weight": 3}


def test_text(cli):
    Path("t.arff").write_text(HEADER + DENSE)
    lines = [" ".join(line.split()) for line in cli("info", "t.arff").stdout.splitlines()]
    assert "1 x numeric 1 (20%) 3 2 (40%) 0 4 1 2" in lines
    assert "2 d date 2 (40%) 2 1 (20%) 1970-01-01 1970-01-03 1970-01-01 1 days" in lines
    assert "3 k nominal 1 (20%) 2 1 (20%) a: 3, b: 1, c: 0" in lines
    assert lines[-5:] == ["Label Count Share Weight", "a 3 60% 3", "b 1 20% 1", "c 0 0% 0", "(missing) 1 20%"]


def test_no_rows_and_no_class(cli):
    Path("t.arff").write_text(HEADER)
    assert json.loads(cli("info", "t.arff", "--format", "json").stdout)["attributes"][0]["mean"] is None
    assert "NaN" in cli("info", "t.arff").stdout
    Path("t.csv").write_text("1,a\x1b[2J\n2,b\n")
    assert "Choose it with --class" in cli("info", "t.csv").stdout
    assert "a\\x1b[2J" in cli("info", "t.csv", "--class", "2").stdout


@pytest.mark.parametrize("rows", [50, 5000])
def test_figures_agree_with_numpy(rows):
    values = np.random.default_rng(1).normal(1e6, 1, (rows, 1))
    numbers = describe(Dataset("r", (Attribute("x"),), values, np.ones(rows))).attributes[0].numbers
    assert math.isclose(numbers.mean, values.mean(), rel_tol=1e-13)
    assert math.isclose(numbers.standard_deviation, values.std(ddof=1), rel_tol=1e-8)


STATISTICS = """
public class Stats {
  public static void main(String[] words) throws Exception {
    var data = new weka.core.Instances(new java.io.FileReader(words[0]));
    for (int i = 0; i < data.numAttributes() - 1; i++) {
      var s = data.attributeStats(i);
      System.out.println("= " + s.distinctCount + " " + s.uniqueCount + " " + s.numericStats.mean);
    }
  }
}"""


def test_counts_and_means_are_wekas_to_the_last_digit(weka, tmp_path):
    write_arff(load_wine(), tmp_path / "wine.arff")
    (tmp_path / "Stats.java").write_text(STATISTICS)
    lines = re.findall("^= (.*)", weka.run(tmp_path / "Stats.java", tmp_path / "wine.arff"), re.MULTILINE)
    ours = describe(read_arff(tmp_path / "wine.arff")).attributes[:-1]
    assert [[item.distinct, item.unique, item.numbers.mean] for item in ours] == [
        list(map(float, line.split())) for line in lines
    ]
