import gc
import os

import pytest
from click.testing import CliRunner
from hypothesis import settings

from arffkit.cli.main import main
from arffkit.runtime.compiler import compiling
from tests.weka import OLD_WEKA, WEKA

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# Weka's runs here are too short to gain from Java's optimising compiler. The benchmarks keep Java's defaults.
os.environ.setdefault("JDK_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")

#: Each worker starts on its own stretch of this order. The first compiles most kernels, while the others run tests
#: that need few. Those that fit many models or start processes come last, and find the kernels cached.
#: "" stands for all other tests.
ORDER = ["learners/test_both_ways.py", "learners/", "estimators/test_checks.py", ""]
ORDER += ["estimators/", "cli/", "experiments/", "explorer/"]


def place_in_order(item):
    starts = (start for start in ORDER if item.nodeid.startswith(f"tests/{start}"))
    return ORDER.index(max(starts, key=len, default=""))


def pytest_collection_modifyitems(items):
    items.sort(key=place_in_order)
    for item in items:
        if item.get_closest_marker("xfail"):  # Laying out a traceback that is never shown takes longer than the test.
            item.repr_failure = lambda failure: failure.exconly()


def pytest_collection_finish():
    """Collect garbage less often. Compiling makes many objects, and each full pass would walk all the tests again."""
    gc.freeze()
    gc.set_threshold(50_000)


def require(present, tool):
    """Skip without the tool, except in CI, where its absence is a failure."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed: run .ci/install-tools")


def _installed(weka):
    require(weka.installed, f"Weka {weka.version}")
    return weka


@pytest.fixture(scope="session")
def weka():
    return _installed(WEKA)


@pytest.fixture(scope="session")
def old_weka():
    return _installed(OLD_WEKA)


@pytest.fixture(scope="session", params=[WEKA, OLD_WEKA], ids=lambda weka: weka.version)
def each_weka(request):
    return _installed(request.param)


@pytest.fixture(params=["never", "always"], ids=["uncompiled", "compiled"])
def both_ways(request):
    """Run the test with its kernels as plain Python, and again with them compiled."""
    with compiling(request.param):
        yield


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Run `arffkit` in an empty folder, check its exit status and return click's result."""
    monkeypatch.chdir(tmp_path)

    def run(*words, status=0):
        result = CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
