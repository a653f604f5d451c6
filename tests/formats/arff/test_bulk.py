"""The scanner and the tokenizer agree."""

import random
from decimal import Context, Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arffkit import DataError, read_arff
from arffkit.formats.arff import reader
from arffkit.formats.arff.row_reader import RowReader
from arffkit.formats.arff.scanner import scan
from tests.formats.arff.support import plain_rows, read

HEAD = "@relation r\n@attribute x real\n@attribute c {a,'b c',1,'?'}\n@attribute s string\n@attribute d date y\n@data\n"
CELLS = [
    ["1", "-0", "2.5e-3", "?", "'4'", "1d", "0x1p2", "NaN", "inf", "1e999", ".5", "0.1234567890123456789012"],
    ["a", "'a'", '"b c"', "1", "?", "'?'", "'\\141'"],
    ["t", "''", "é", "'it\\'s'", "'%,{'", "?", "??", "\\", "'a\\\nb'", "'\\\\'", "'\\u00e9'"],
    ["2001", "'1999'", "?"],
]
NOISE = [*"'\"{}%\\?,. -e1\n\r\x00\xa0\udcff", "{2}"]


@st.composite
def lines(draw):
    separators = st.sampled_from([",", ",", ", ", " ", "\t", ",,"])
    cells = [draw(st.sampled_from(choices)) for choices in CELLS]
    if draw(st.booleans()):
        pairs = [f"{index} {cell}" for index, cell in enumerate(cells) if draw(st.booleans())]
        line = "{" + draw(separators).join(pairs) + "}"
    else:
        line = draw(separators).join(cells)
    line += draw(st.sampled_from(["", "", "", ",{2}", " { 1d }", "{NaN}", " % it's", ",", "\n", "\n%"]))
    if draw(st.integers(0, 7)) == 7:
        place = draw(st.integers(0, len(line)))
        line = line[:place] + draw(st.sampled_from(NOISE)) + line[place + draw(st.integers(0, 1)) :]
    return line + draw(st.sampled_from(["\n", "\n", "\r\n", "\r"]))


def outcome(text, bulk, block_bytes):
    try:
        data = read(text, bulk, block_bytes)
    except DataError as error:
        return str(error)
    return repr((plain_rows(data), data.objects, data.sparse_rows, data.is_sparse))


@settings(max_examples=400)
@given(st.lists(lines(), max_size=6), st.sampled_from([1, 30, 1000]), st.booleans())
def test_any_rows_give_the_same_values_or_the_same_error(rows, block_bytes, ended):
    text = HEAD + "".join(rows)[: None if ended else -1]
    assert outcome(text, True, block_bytes) == outcome(text, False, 2**16)


def test_numbers_are_the_nearest_double():
    chance, exact = random.Random(1), Context(prec=800)
    doubles = np.random.default_rng(1).integers(0x7FE << 52, size=4000).view(float).tolist()
    doubles += [chance.gauss(0, 100) for _ in range(4000)] + [float(2**power) for power in range(50, 70)]
    halfway = [exact.divide(exact.add(Decimal(x), Decimal(np.nextafter(x, np.inf))), 2) for x in doubles]
    texts = [*map(repr, doubles), *(f"{x:.{chance.randint(15, 24)}e}" for x in halfway), *map(str, halfway[-20:])]
    texts += [f"{chance.randrange(10 ** chance.randint(1, 25))}e{chance.randint(-330, 310)}" for _ in range(8000)]
    texts += ["0" * 30 + "1", "0." + "0" * 30 + "1", "-0e400", "1e00005", str(2**64), str(2**64 - 1), str(2**53 + 1)]
    values = read("@relation r\n@attribute x real\n@data\n" + "\n".join(texts), bulk=True).values
    assert values.tobytes() == np.array(list(map(float, texts))).tobytes()


@pytest.mark.parametrize("line", ["1,a", " -1.5e3\t'b c' % note", "?,?,{2}", "{0 0.30000000000000004,1 a}", "'7',é\r"])
def test_the_scanner_takes_ordinary_lines_itself(line):
    found = scan(line.encode(), np.array([True, False, True]))
    assert len(found.sizes) == 1
    assert 0 not in found.tokens[:, 0]


def test_more_distinct_tokens_than_the_scanner_remembers():
    texts = [f"{number:x}" for number in range(150_000)]
    data = read("@relation r\n@attribute s string\n@data\n" + "\n".join(texts * 2), bulk=True, block_bytes=2**21)
    assert data.objects[0] == texts
    assert data.values.ravel().tolist() == [*range(len(texts))] * 2


def test_one_odd_line_leaves_the_rest_of_a_large_file_to_the_scanner(tmp_path, monkeypatch):
    half = "1.25,a,some_text_of_a_fair_length,2001\n" * 100_000
    (tmp_path / "large.arff").write_text(HEAD + half + "2,1,'two\\\nlines',?\n" + half)
    assert 2 * len(half) > reader.BULK_BYTES
    tokenized, read_row = [], RowReader._row
    monkeypatch.setattr(RowReader, "_row", lambda *args: tokenized.append(read_row(*args)))
    data = read_arff(tmp_path / "large.arff")
    assert plain_rows(data.take(slice(100_000, 100_001))) == [[2, "1", "two\nlines", None, 1]]
    assert len(data) == 200_001
    assert len(tokenized) < 15_000
