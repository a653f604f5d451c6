"""Real Weka reads what we write, and does what `check` says that it will."""

import random

from hypothesis import given

from arffkit import DataError, ReadOptions, load_wine, read_arff, write_arff
from arffkit.formats.arff.dates import _ZONES, DateFormat
from arffkit.formats.check.single import check_file
from tests.formats.arff.strategies import datasets
from tests.formats.arff.support import FIXTURES, plain, saved, weka_readings, written

PATTERNS = [
    *("yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "yyyyMMddHHmmss", "EEE MMM d HH:mm:ss z yyyy", "EEEE, MMMM d, y G", "d/M/y K a"),
    *("yyyy-D k", "YYYY-ww-u", "yyyy ww", "yyyy-MM W E", "yyyy-MM F E", "yyyy-LLL", "h:mm a Z", "yyyy E"),
]


def test_weka_reads_back_what_we_write(each_weka, tmp_path):
    examples = []

    @given(datasets())
    def collect(data):
        examples.append(data)

    collect()
    paths = saved(tmp_path, [written(data) for data in examples])
    write_arff(load_wine(), tmp_path / "wine.arff.gz")
    readings = weka_readings(each_weka, [*paths, tmp_path / "wine.arff.gz"])
    assert readings == [plain(data) for data in (*examples, load_wine())]


def disagreements(weka, paths):
    """The files that `check` passes though Weka reads them otherwise, or fails though both read them alike."""
    for path, theirs in zip(paths, weka_readings(weka, paths), strict=True):
        try:
            alike = plain(read_arff(path)) == theirs
        except DataError:
            alike = False
        if check_file(path, ReadOptions()).passed != alike:
            yield path.read_bytes(), theirs


def test_check_passes_just_what_weka_reads_as_we_do(weka):
    assert not list(disagreements(weka, sorted(FIXTURES.glob("*.arff*"))))


def test_weka_takes_and_refuses_the_same_dates(weka, tmp_path):
    chance = random.Random(1)
    texts = [
        f'@relation r\n@attribute d date "{pattern}"\n@data\n"{DateFormat(pattern).format(moment)}"\n'
        for pattern in PATTERNS
        for moment in [-2 * 10**13, 1_609_459_199_000, *(chance.randrange(-(10**12), 4 * 10**12) for _ in range(10))]
    ]
    zoned = "@relation r\n@attribute d date 'yyyy-MM z'\n@data\n'2020-01 {0}'\n'2020-07 {0}'\n"
    paths = saved(tmp_path, [*texts, *map(zoned.format, _ZONES)])
    for path, theirs in zip(paths, weka_readings(weka, paths), strict=True):
        ours = plain(read_arff(path)) if check_file(path, ReadOptions()).passed else None
        assert ours == theirs, path.read_text()
