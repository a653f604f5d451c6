"""Finding each column's type, and the options that overrule it."""

import math

import pytest

from arffkit import DataError, OptionError
from arffkit.dataset.matching import match_test
from tests.formats.tables.contents import contents, kinds

DAY = 86_400_000
ARFF = """@relation r
@attribute n numeric
@attribute s string
@attribute d string
@attribute c {a,NA}
@data
10,x,02/01/1970,a
-999,y,?,NA
2,x,13/01/1970,a
"""


@pytest.fixture
def column(read):
    def column(*cells, **options):
        data = read("x;class\n" + "".join(f"{cell};a\n" for cell in cells), **options)
        return contents(data)["x"]

    return column


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1e3", "-.5", "+2.", "inf"], [1000, -0.5, 2, math.inf]),
        (["0.1", "2.2250738585072011e-308", "0.30000000000000004"], [0.1, 2.2250738585072011e-308, 0.1 + 0.2]),
        (["1,234.5", "12"], [1234.5, 12]),
        (["1.234,5", "−1\u00a0000"], [1234.5, -1000]),
        (["1.234", "2.000", "0.125"], [1.234, 2, 0.125]),
        (["１７０", "－１６５．５", "180"], [170, -165.5, 180]),
        (["００７", "12"], ["００７", "12"]),
        (["1,234", "2,000"], [1.234, 2]),
        (["1", "NA", "n/a", "NULL", "-", "#DIV/0!"], [1, None, None, None, None, None]),
        (["007", "12"], ["007", "12"]),
        (["12345678901234567891", "5"], ["12345678901234567891", "5"]),
        (["None", "NA", "low", "", "?"], ["None", "NA", "low", None, None]),
        (["None", "None"], ["None", "None"]),
        (["2", "3", "4", "5more"], ["2", "3", "4", "5more"]),
        (["1_000", "0x10"], ["1_000", "0x10"]),
        (["e\u0301", "\u00e9"], ["\u00e9", "\u00e9"]),
        (["1970-01-02", "NA", "1970-01-01T01:00:00.5+01:00"], [DAY, None, 500]),
        (["13.01.1970", "02.01.1970"], [12 * DAY, DAY]),
        (["1/13/1970 0:01", "1/2/1970 0:00"], [12 * DAY + 60_000, DAY]),
        (["2 May 1970"], [121 * DAY]),
    ],
)
def test_cells(column, cells, values):
    assert column(*cells) == values


def test_other_columns_show_the_decimal_mark(read):
    assert contents(read("a;b;c;k\n1,234;1.234;0,5;x\n")) == {"a": [1.234], "b": [1234], "c": [0.5], "k": ["x"]}
    assert contents(read('a,b,k\n"1,234",0.5,x\n'))["a"] == [1234]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1.5", "2.5", "abt 3"], "line 4: 'abt 3' .*--missing 'abt 3' .*--nominal x"),
        (["950", "1.200"], "line 3: .*1200 or 1.200. Use --decimal comma for the first"),
        (["01/02/2024"], "line 2: .*--date x=dd/MM/yyyy or --date x=MM/dd/yyyy"),
        ([f"${price}" for price in range(20)], "have units.*--nominal x"),
    ],
)
def test_what_is_ambiguous_names_the_option(column, cells, message):
    with pytest.raises(DataError, match=message):
        column(*cells)
    assert column(*cells, nominal=("x",)) == cells


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["low", "NA"], "--missing NA"),
        (["1", "None"], "reading 'None' in column 'x' as missing"),
        (["keep", "Keep"], "both 'keep' and 'Keep'"),
        (["1/2/24"], "--date x=dd/MM/yy"),
        (["2024-02-30"], "no one usual form of date"),
        (["1.5 kg"], "have units"),
    ],
)
def test_ambiguous_columns_are_reported(column, said, cells, message):
    column(*cells)
    assert message in said()


def test_missing(column):
    assert column("1.5", "-999.0", "lost", missing=("-999", "lost")) == [1.5, None, None]
    assert column("low", "NA", missing=("NA",)) == ["low", None]


def test_a_date_pattern(column):
    assert column("02/01/1970", date=("x=dd/MM/yyyy",)) == [DAY]
    with pytest.raises(DataError, match="line 3: 'soon' in column 'x' is not a date like ISO 8601"):
        column("2024-01-01", "soon", date=("x",))


def test_nominal_and_string_keep_the_text(read):
    data = read("a,b,k\n10,1.50,x\n9,NA,y\n", nominal=("a",), string=("2",))
    assert (data.attributes[0].labels, contents(data)["b"]) == (("9", "10"), ["1.50", "NA"])
    with pytest.raises(OptionError, match="both --nominal and --string"):
        read("a,k\n1,x\n", nominal=("a",), string=("1",))
    with pytest.raises(OptionError, match="Did you mean 'mass'"):
        read("mass,k\n1,x\n", nominal=("mas",))


def test_options_apply_to_arff(read):
    data = read(ARFF, "t.arff", nominal=("n", "s"), date=("d",), missing=("-999", "NA"))
    assert [attribute.labels for attribute in data.attributes] == [("2", "10"), ("x", "y"), (), ("a",)]
    assert contents(data) == {
        "n": ["10", None, "2"],
        "s": list("xyx"),
        "d": [DAY, None, 12 * DAY],
        "c": ["a", None, "a"],
    }


def test_only_a_class_of_few_whole_numbers_becomes_nominal(read):
    assert kinds(read("a,b\n1,1.0\n2,0\n")) == ["numeric", "nominal"]
    assert kinds(read("class,b\n1,1.5\n2,0\n")) == ["nominal", "numeric"]
    assert kinds(read("a,b\n1,1.5\n2,0\n")) == ["numeric", "numeric"]
    assert kinds(read("a,b\n" + "".join(f"1,{100 * n}\n" for n in range(10)))) == ["numeric", "numeric"]


def test_the_training_set_guides_a_test_table(read):
    train = read("id,area,n,k\n007,NA,1.5,1\n12,EU,2,2\n").with_class()
    test = match_test(train, read("k,n,area,id\n2.0,08,NA,12\nNA,NA,NA,12\n", like=train))
    assert contents(test) == {"id": ["12", "12"], "area": ["NA", "NA"], "n": [8, None], "k": ["2", None]}


def test_the_training_set_names_a_headerless_test_table(read):
    train = read("skin,verdict\nred,keep\ngreen,cull\n").with_class()
    assert contents(read("red,cull\n", like=train)) == {"skin": ["red"], "verdict": ["cull"]}
    assert contents(read("red\ngreen\n", like=train, class_attribute="last")) == {"skin": ["red", "green"]}
    with pytest.raises(DataError, match=r"no header and 3 columns, but .* has 2"):
        read("red,keep,1\n", like=train)


def test_a_comma_that_nothing_explains_is_refused(read):
    with pytest.raises(DataError, match=r"line 3: '1,234' .* could be 1234 or 1\.234"):
        read('x,k\n12,a\n"1,234",b\n')


def test_a_mark_that_goes_against_the_rest_is_noted(read, said):
    read('picks,mass,k\n"1,2",0.5,a\n')
    read("count;mass;k\n1.234;0,5;a\n")
    assert "'1,2' in column 'picks' as 1.2" in said()
    assert "'1.234' in column 'count' as 1234" in said()
    assert "'mass'" not in said()
