"""Weka's XRFF files."""

import gzip
import subprocess
from pathlib import Path

import pytest

from arffkit import DataError, OptionError, ReadOptions, read_arff, read_data, write_data
from tests.formats.arff.support import plain, plain_rows, weka_readings

pytestmark = pytest.mark.usefixtures("samples")
SMALL = Path(__file__).with_name("fixtures").joinpath("small.xrff").read_text()
ROWS = [[1.5, "keep", 1], [8, "cull", 1]]
ARFF = {
    "dense": "@relation 'a & <b>'\n@attribute v {keep,'cu ll','?'}\n@attribute s string\n"
    "@attribute d date 'yyyy-MM-dd HH:mm'\n@attribute bag relational\n@attribute x numeric\n@end bag\n@data\n"
    "keep,'one\\ntwo é','2020-01-02 03:04','1\\n2',{3}\n'?','',?,?\n?,'?',?,'3'\n",
    "sparse": "@relation s\n@attribute x numeric\n@attribute v {a,b}\n@attribute y numeric\n@data\n"
    "{1 b,2 ?},{0.5}\n{}\n{0 1.5}\n",
}


def saved(text, name="t.xrff", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def test_plain_gzipped_and_renamed_files_read_alike(cli):
    Path("small.xrff.gz").write_bytes(gzip.compress(SMALL.encode()))
    for name in ("small.xrff", "small.xrff.gz", saved(SMALL, "small.xml")):
        data = read_data(name)
        assert (data.relation, data.class_index, plain_rows(data)) == ("orchard", 1, ROWS)
    assert "Weka finds their headers compatible" in cli("check", "small.xrff", "small.xrff.gz").output


def test_the_marked_class_holds_unless_another_is_chosen():
    name = saved(SMALL.replace('class="yes" ', "").replace('name="mass"', 'name="mass" class="yes"'))
    assert (read_data(name).with_class().class_index, read_data(name, class_attribute="last").class_index) == (0, 1)


def test_sparse_rows_and_weights():
    rows = '<instance type="sparse" weight="2"><value index="2">cull</value></instance><instance type="sparse"/>'
    weight = '><metadata><property name="weight">0.9</property></metadata></attribute>'
    data = read_data(
        saved(SMALL.replace("</instances>", rows + "</instances>").replace('"numeric"/>', '"numeric"' + weight))
    )
    assert plain_rows(data) == [*ROWS, [0, "cull", 2], [0, "keep", 1]]
    assert (data.is_sparse, data.attributes[0].weight) == (True, 0.9)


@pytest.mark.parametrize("form", ARFF)
def test_what_weka_saves_is_read_as_weka_reads_it(weka, form):
    converter = weka.command("weka.core.converters.XRFFSaver", "-i", saved(ARFF[form], "t.arff"), "-o", "t.xrff")
    subprocess.run(converter, check=True, capture_output=True)
    assert plain(read_data("t.xrff")) == plain(read_arff("t.arff")) == weka_readings(weka, ["t.xrff"])[0]


def test_an_encoding_is_declared_or_named():
    text = SMALL.replace("orchard", "表示")
    assert read_data(saved(text.replace("utf-8", "utf-16"), encoding="utf-16")).relation == "表示"
    assert read_data(saved(text, encoding="cp932"), ReadOptions(encoding="cp932")).relation == "表示"


def with_doctype(doctype, value="8"):
    return SMALL.replace("<dataset", f"<!DOCTYPE dataset {doctype}><dataset").replace(">8<", f">{value}<")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_doctype('[<!ENTITY a "8"><!ENTITY b "&a;&a;&a;">]', "&b;"), "entity 'a' is not allowed"),
        (with_doctype('[<!ENTITY a SYSTEM "c45.data">]', "&a;"), "entity 'a' is not allowed"),
        (with_doctype('[<!ENTITY % a SYSTEM "c45.data">%a;]'), "entity 'a' is not allowed"),
        (with_doctype('SYSTEM "c45.data"', "&a;"), "entity 'a' is not allowed"),
        (with_doctype("[" + "".join(f'<!ATTLIST value a{n} CDATA "x">' for n in range(200)) + "]"), "limit of 100"),
        (SMALL.replace(">8<", ">" + "<a>" * 100 + "<"), "nested deeper than the limit"),
        (SMALL[:-30], "not valid XML"),
        ("", "not valid XML"),
        ("<html/>", "expected <dataset>"),
        ("<dataset/>", "no attribute is declared"),
        (SMALL.replace("utf-8", "cp932"), "cannot be decoded"),
        (SMALL.replace(">8<", ">x<"), "line 4, attribute 'mass': 'x' is not a number"),
        (SMALL.replace("<value>8</value>", ""), "line 4: the row has 1 value for 2 attributes"),
        (SMALL.replace("<instance>", '<instance type="sparse">'), "line 3: the index '' is repeated or out of range"),
        (SMALL.replace("<body>", "").replace("</body>", ""), "out of place"),
        (SMALL.replace("verdict", "mass"), "an earlier attribute has it"),
        (SMALL.replace("numeric", "float"), "'float' is not a type"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused(text, message):
    with pytest.raises(DataError, match=message):
        read_data(saved(text))


def test_an_external_dtd_is_not_opened():
    assert plain_rows(read_data(saved(with_doctype('SYSTEM "c45.data"')))) == ROWS


def test_a_question_mark_is_missing_though_weka_refuses_it(cli):
    name = saved(SMALL.replace(">8<", ">?<"))
    assert plain_rows(read_data(name))[1] == [None, "cull", 1]
    assert "line 4, attribute 'mass': Weka refuses ?" in cli("check", name, status=1).output


def test_it_is_not_written():
    with pytest.raises(OptionError, match="read, but not written"):
        write_data(read_data("small.xrff"), "copy.xrff")
