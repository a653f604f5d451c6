import json
import shlex
from pathlib import Path

import pytest

from tests.replays.outputs import FIXTURES, altered, saved


def test_a_difference_is_listed_and_sets_the_status(cli):
    cli("sample", "iris")
    assert "Matches: 69 figures" in cli("replay", FIXTURES / "iris_j48.txt", "-t", "iris.arff").stdout
    Path("copy.txt").write_text(altered(saved("iris_j48"), "0.1586", "0.1386"))
    printed = cli("replay", "copy.txt", "-t", "iris.arff", status=1).stdout
    assert "  Line 42, summary, Root mean squared error\n    saved:    0.1386\n    replayed: 0.1586\n" in printed
    answer = json.loads(cli("replay", "copy.txt", "-t", "iris.arff", "--format", "json", status=1).stdout)
    assert answer["matches"] is False
    assert answer["runs"][0]["differences"] == [
        {"line": 42, "where": "summary, Root mean squared error", "saved": "0.1386", "replayed": "0.1586"}
    ]


@pytest.mark.parametrize(
    "name",
    ["iris_cfs", "iris_filtered_bayes", "iris_filtered_regression", "iris_kmeans_ignored", "weather.nominal_apriori"],
)
def test_the_printed_commands_give_the_saved_output(cli, name):
    sample = name.partition("_")[0]
    cli("sample", sample)
    answer = cli("replay", FIXTURES / f"{name}.txt", "--train", f"{sample}.arff", "--format", "json").stdout
    *_, printed = (cli(*shlex.split(line)[1:]).stdout for line in json.loads(answer)["runs"][0]["commands"])

    def words(text):
        return [line.split() for line in text.splitlines() if line.strip() and not line.startswith("Time")]

    assert words(printed) == words(saved(name))


def test_a_missing_output_is_an_error(cli):
    assert "none.txt: no such file" in cli("replay", "none.txt", "-t", "iris.arff", status=1).stderr
