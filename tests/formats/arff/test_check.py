import json
import re
import shlex
from pathlib import Path

import pytest

from arffkit.formats.arff import reader
from tests.formats.arff.support import FIXTURES

CASES = json.loads((FIXTURES / "expected.json").read_text("utf-8"))
HEAD = "@relation r\n@attribute x numeric\n@attribute c {a,b}\n@data\n"


@pytest.fixture
def check(cli):
    def run(*texts, status=1, options=()):
        names = ["my train.arff", "test.arff"][: len(texts)]
        for name, text in zip(names, texts, strict=True):
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return cli("check", *names, *options, status=status).stdout

    return run


def follow_advice(cli, output):
    """Run the command that the output gives, and return the file that it writes."""
    words = shlex.split(re.search(r"arffkit (convert .*)", output)[1])
    cli(*words)
    return words[2]


@pytest.mark.parametrize("name", CASES)
def test_the_exit_status_says_what_weka_did(name, cli):
    case = CASES[name]
    output = cli("check", FIXTURES / name, status=int(case["weka"] != "reads")).stdout
    assert f"line {case['error_line']}" in output if "error_line" in case else "liac-arff" in output


def test_every_problem_is_listed_and_repeats_are_grouped(check):
    head = "@relation r\n@attribute x numeric\n@attribute f float\n@attribute c {a,b}\n@data\n"
    output = check(head + "NA,1,z\n1,1\nNA,1,a\ninf,1,b\nNA,1,b\n")
    places = ["3, attribute 'f'", "6, attribute 'x'", "6, attribute 'c'", "7, attribute 'c'", "9, attribute 'x'"]
    assert re.findall(r"^  line (.*?):", output, re.MULTILINE) == places
    assert "The same on 2 later lines: 8, 10." in output


def test_the_list_is_capped(check):
    output = check(HEAD + "".join(f"1,z{number}\n" for number in range(500)))
    assert output.count("is not one of its labels") == 50
    assert "The list stops at 50" in output


def test_rows_with_no_data_line_are_not_listed_one_by_one(check):
    assert re.findall(r"line (\d+)", check(HEAD.replace("@data\n", "") + "1,a\n" * 99)) == ["4", "102"]


def test_the_scanner_hides_no_problem(check, monkeypatch):
    monkeypatch.setattr(reader, "BULK_BYTES", 0)
    rows = "{0 1.5,1 text}\n" * 4000
    head = "@relation r\n@attribute x real\n@attribute s string\n@data\n"
    output = check(head + rows + "nan,t\nnan,t\n" + rows + "{0 1}\n" + rows + "1,'\\u00e9'\n")
    assert re.findall(r"line (\d+)", output) == ["4005", "8007", "12008"]
    assert "later line: 4006." in output


def test_convert_mends_what_only_weka_refuses(check, cli):
    output = check(
        "\ufeff@relation two words\n@attribute x real\n@attribute s string\n@data\ninf,'caf\\u00e9'\n{0 1}\n"
    )
    assert "for 5 reasons" in output
    assert "Weka reads it: 2 instances" in cli("check", follow_advice(cli, output)).stdout


def test_doubtful_declarations_get_notes_and_pass(check):
    output = check("@relation r\n@attribute my real value real\n@attribute c {New York,Paris}\n@data\n", status=0)
    assert re.findall(r"Note: line (\d)", output) == ["2", "3"]


def test_another_encoding(check, cli):
    text = (HEAD.replace("b}", "é}") + "1,é\n").encode("cp1252")
    assert "--encoding" in check(text)
    cli("check", follow_advice(cli, check(text, status=0, options=["--encoding", "cp1252"])))


def test_liac_arff_does_not_change_the_status(check):
    assert "liac-arff reads the same values" in check(HEAD + "1,a\n", status=0)
    assert "liac-arff refuses line 5" in check(HEAD + "1 a\n", status=0)


def test_a_pair_that_differs_only_where_weka_does_not_look(check):
    assert "headers compatible" in check(HEAD, HEAD.replace("numeric", "integer {2}").replace("n r", "n s"), status=0)


def test_a_pair_gets_every_difference(check):
    def header(*declarations):
        return "@relation r\n" + "".join(f"@attribute {each}\n" for each in declarations) + "@data\n"

    bag = "b relational\n@attribute i {}\n@end b"
    train = header("gone real", "x real", "c {a,b}", "d {a,b}", bag.format("real"))
    output = check(train, header("x string", "c {b,a}", "d {a,z}", "new real", bag.format("date")))
    for text in (
        "test.arff, line 2, attribute 'gone': it is missing",
        "line 2, attribute 'x': it is string here and numeric in the training file",
        "line 3, attribute 'c': its labels are in another order",
        "line 4, attribute 'd': only the training file has 'b', and only the test file has 'z'",
        "line 5, attribute 'new': the training file does not have it",
        "line 6, attribute 'b': in its bags, 'i': it is date here",
    ):
        assert text in output


def test_convert_mends_a_pair_in_another_order(check, cli):
    output = check(HEAD + "1,a\n", "@relation r\n@attribute c {b,a}\n@attribute x real\n@data\nb,2\n")
    assert "line 2, attribute 'c': the training file has 'x' here" in output
    cli("check", "my train.arff", follow_advice(cli, output))


def test_a_table_is_not_arff(cli):
    Path("fruit.csv").write_text("mass|kind\n1.5|apple\n2|pear\n")
    output = cli("check", "fruit.csv", "--delimiter", "|", status=1).stdout
    assert "this is not ARFF" in output
    assert "2 instances of 2 attributes" in cli("check", follow_advice(cli, output)).stdout


def test_a_missing_file_is_an_error(cli):
    assert "no such file" in cli("check", "none.arff", status=1).stderr
