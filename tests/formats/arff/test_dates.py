from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arffkit import DataError
from arffkit.formats.arff.dates import DateFormat


def milliseconds(iso):
    return round(datetime.fromisoformat(iso).replace(tzinfo=UTC).timestamp() * 1000)


@pytest.mark.parametrize(
    ("pattern", "text", "iso"),
    [
        ("yyyyMMddHHmm", "200104031212", "2001-04-03T12:12"),
        ("d MMM yyyy", "3 APRIL 2001", "2001-04-03"),
        ("EEE, d/M/yyyy h:mm a", "Tue, 3/ 4/2001 12:05 am", "2001-04-03T00:05"),
        ("yyyy-DDD", "2000-366", "2000-12-31"),
        ("HH:mm:ss.S", "1:2:3.5", "1970-01-01T01:02:03.005"),
        ("h 'o''clock' a", "5 o'clock PM", "1970-01-01T17:00"),
        ("yyyy-MM-dd HH Z", "2001-04-03 12 GMT-01:30", "2001-04-03T13:30"),
        ("yyyy-MM-dd HH z", "2001-01-03 12 PST", "2001-01-03T20:00"),
        ("yy-MM", "99-02", "1999-02-01"),
        ("yyyy-MM-dd", "1582-10-04", "1582-10-14"),  # the last Julian day
    ],
)
def test_dates_are_read_as_java_reads_them(pattern, text, iso):
    assert DateFormat(pattern).parse(text) == milliseconds(iso)


@pytest.mark.parametrize(
    "text", ["2021-02-29 1", "2020-13-01 1", "2020-01-01 24", "0-01-01 1", "1582-10-10 1", "2020-01-01", "2020-1-1 1Z"]
)
def test_impossible_short_and_overlong_dates_are_refused(text):
    with pytest.raises(DataError, match="Write it like '2001-04-03 12'"):
        DateFormat("yyyy-MM-dd HH").parse(text)


@given(st.datetimes(datetime(1583, 1, 1)))
def test_text_agrees_with_python_since_the_gregorian_reform(moment):
    moment = moment.replace(microsecond=0)
    text = DateFormat("yyyy-MM-dd HH:mm:ss EEE MMMM DDD hh a").format(milliseconds(moment.isoformat()))
    assert text == moment.strftime("%Y-%m-%d %H:%M:%S %a %B %j %I %p")


def test_the_week_year_is_not_mistaken_for_the_year():
    """Weka reads every date under this pattern as the first day of its year's first week."""
    with pytest.raises(DataError, match="the year is yyyy, not YYYY"):
        DateFormat("YYYY-MM-dd").parse("2020-06-15")


@pytest.mark.parametrize("pattern", ["yyyy-MM-dd'T'HH:mm:ss.SSS", "dd.MM.yyyy", "yyyyMMdd", "HH時mm", "d MMM yyyy"])
@given(st.lists(st.integers(-(10**13), 10**13) | st.integers(-(10**14), 10**15), max_size=3), st.data())
def test_many_dates_at_once_are_as_one_at_a_time(pattern, dates, data):
    def outcome(parse, texts):
        try:
            return parse(texts)
        except DataError as error:
            return str(error)

    spelling = DateFormat(pattern)
    texts = spelling.format_all(dates)
    assert texts == list(map(spelling.format, dates))
    if texts:
        place = data.draw(st.integers(0, len(texts[0])))
        texts[0] = texts[0][:place] + data.draw(st.text("0369 -", max_size=1)) + texts[0][place + 1 :]
    assert outcome(spelling.parse_all, texts) == outcome(lambda each: list(map(spelling.parse, each)), texts)
