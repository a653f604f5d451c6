"""When kernels are compiled, and their cache. Each program runs in a process of its own, with an empty cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import arffkit
from arffkit.runtime.compiler import compiling, jitable, kernel
from arffkit.runtime.progress import Monitor, monitoring

INNER = """
from arffkit.runtime.compiler import jitable
STEP = 1
@jitable
def inner(total):
    return total + STEP
"""
OUTER = """
from arffkit.runtime.compiler import kernel, should_pause
from inner import inner
@kernel(steps=lambda estimate: estimate)
def count(times, estimate):
    total = 0
    for _ in range(times):
        total = inner(total)
    return total
@kernel
def count_up(total, end):
    while total < end and not should_pause():
        total = inner(total)
    return total
@kernel
def double(number):
    return 2 * number
"""
PROGRAM = """
import logging, sys, time
logging.basicConfig(level="INFO")
from arffkit.runtime.compiler import workload
from outer import count, count_up, double
def spend(seconds, estimate=0):
    end = time.thread_time() + seconds
    while time.thread_time() < end and "numba" not in sys.modules:
        count(100_000, estimate)
{}
print("numba" in sys.modules)
"""
LARGE = "assert count(3, 1e9) == 3"


@pytest.fixture
def start(tmp_path):
    (tmp_path / "inner.py").write_text(INNER)
    (tmp_path / "outer.py").write_text(OUTER)

    def start(code, **variables):
        environment = {
            **os.environ,
            "PYTHONPATH": str(Path(arffkit.__file__).parents[1]),
            "NUMBA_CACHE_DIR": str(tmp_path / "cache"),
            "ARFFKIT_COMPILE": "auto",
            **variables,
        }
        words, pipe = [sys.executable, "-B", "-c", PROGRAM.format(code)], subprocess.PIPE
        return subprocess.Popen(words, cwd=tmp_path, env=environment, stdout=pipe, stderr=pipe, text=True)

    return start


def outcome(process):
    printed, said = process.communicate()
    assert process.returncode == 0, said
    return "compiled" if "Compiling" in said else "loaded" if printed.endswith("True\n") else "plain"


@pytest.fixture
def run(start):
    return lambda code, **variables: outcome(start(code, **variables))


def test_the_size_of_the_whole_job_decides(run):
    medium = "with workload(2), workload(10): count(3, 20_000)"
    assert run(medium) == "plain"
    assert run("with workload(1000): count(3, 20_000)") == "compiled"
    assert run(medium) == "loaded"
    assert run("count(3, 20_000)") == "plain"
    assert run("with workload(steps=1e6): count(3, 3)") == "loaded"
    assert run("with workload(20): count(3, 20_000.0)") == "plain"  # nothing is cached for a float


def test_a_job_that_proves_long_switches_over(run):
    assert run("spend(5)") == "compiled"
    assert run("spend(5)") == "loaded"


def test_a_kernel_that_pauses_switches_over_within_its_work(run):
    assert run("total = 0\nwhile total < 10**9: total = count_up(total, 10**9)") == "compiled"


def test_repeated_runs_earn_a_compile_but_very_short_ones_do_not(run, tmp_path):
    assert run("spend(0.1)") == "plain"
    assert not list(tmp_path.rglob("*.tally"))
    assert [run("spend(0.35, 300_000)") for _ in range(3)] == ["plain", "compiled", "loaded"]


def test_a_job_that_compiles_takes_its_cheap_kernels_along(run, tmp_path):
    run(f"{LARGE}; double(1)")
    assert not list(tmp_path.rglob("*double*.nbi"))
    run("with workload(): count(3, 10**9); double(1)")
    assert list(tmp_path.rglob("*double*.nbi"))


@pytest.mark.parametrize(("old", "new"), [("STEP = 1", "STEP = 2"), ("+ STEP", "+ STEP + STEP")])
def test_an_edit_in_another_file_is_noticed(run, tmp_path, old, new):
    run(LARGE)
    (tmp_path / "inner.py").write_text(INNER.replace(old, new))
    assert run("assert count(3, 1e9) == 6") == "compiled"


@pytest.mark.parametrize(("pattern", "kept"), [("*.nbi", 0), ("*.nbi", 40), ("*.nbc", 0), ("*.nbc", 900), ("*.*", 5)])
def test_a_damaged_cache_is_compiled_again(run, tmp_path, pattern, kept):
    run(LARGE)
    for path in (tmp_path / "cache").rglob(pattern):
        path.write_bytes(path.read_bytes()[:kept])
    assert [run(LARGE), run("count(3, 4e5)")] == ["compiled", "loaded"]


def test_a_deleted_cache_is_not_compiled_again_for_a_small_job(run, tmp_path):
    run(LARGE)
    next(tmp_path.rglob("*.nbi")).unlink()
    assert run("count(3, 4e5)") == "plain"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on the size of files")
def test_a_failed_write_leaves_the_kernel_uncached(run):
    full_disk = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"
    assert [run(f"{full_disk}; {LARGE}"), run(LARGE)] == ["compiled", "compiled"]


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache only on Linux")
def test_two_processes_on_an_install_that_cannot_hold_the_cache(start, run, tmp_path):
    shutil.copytree(Path(arffkit.__file__).parent, tmp_path / "arffkit", ignore=shutil.ignore_patterns("__pycache__"))
    for folder in (tmp_path, tmp_path / "arffkit" / "runtime"):
        (folder / "__pycache__").touch()  # unlike permissions, a file in the way stops root too
    user = {"NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    assert "compiled" in [outcome(process) for process in [start(LARGE, **user), start(LARGE, **user)]]
    assert run("count(3, 4e5)", **user) == "loaded"
    assert run(LARGE, NUMBA_CACHE_DIR="", XDG_CACHE_HOME=str(tmp_path / "inner.py")) == "compiled"


def test_threads_can_reach_the_switch_together(run):
    code = """
from concurrent.futures import ThreadPoolExecutor
sizes = range(40)
assert list(ThreadPoolExecutor(8).map(lambda size: count(size, 1e9 * (size > 4)), sizes)) == list(sizes)
"""
    assert run(code) == "compiled"


def test_a_program_that_uses_numba_itself_is_undisturbed(run):
    code = f"""
{LARGE}
import gc, numba, numpy as np
assert numba.njit(lambda: np.dot(np.ones(3), np.ones(3)))() == 3 and gc.isenabled()
try:
    numba.njit(lambda number: 1 / number)(0)
    sys.exit("The error model has changed.")
except ZeroDivisionError:
    pass
"""
    assert run(code) == "compiled"


def test_the_environment_can_decide(run):
    assert run(LARGE, ARFFKIT_COMPILE="never") == "plain"
    assert run(LARGE, NUMBA_DISABLE_JIT="1") != "compiled"
    assert run("double(1)", ARFFKIT_COMPILE="always") == "compiled"


def test_a_misspelt_mode_is_refused(monkeypatch):
    monkeypatch.setenv("ARFFKIT_COMPILE", "no")
    with pytest.raises(arffkit.OptionError, match="auto, always or never, not 'no'"):
        edge_cases(np.ones(2), np.ones(2, np.int64), np.ones(2, np.uint8), 1.0)


@jitable
def ratio(top, bottom):
    return top / bottom


@kernel
def edge_cases(floats, wide, narrow, zero):
    return ratio(floats[0], floats[1]), 1 / zero, wide[0] * wide[1], int(narrow[0]) - int(narrow[1]), wide[0] > 0


@pytest.mark.usefixtures("both_ways")
@pytest.mark.filterwarnings("error")
def test_overflow_and_division_by_zero_are_as_in_java():
    result = edge_cases(np.array([-1.0, 0.0]), np.array([2**62, 2]), np.array([1, 2], np.uint8), 0.0)
    assert result == (-np.inf, np.inf, -(2**63), -1, True)
    assert list(map(type, result)) == [float, float, int, int, bool]


def test_steps_must_name_the_kernels_arguments():
    with pytest.raises(TypeError, match="'rows'"):
        kernel(steps=lambda rows: len(rows))(lambda values: 0)


def test_compiling_shows_progress():
    class Recorder(Monitor):
        def __setattr__(self, name, value):
            shown.append(getattr(value, "label", value))
            super().__setattr__(name, value)

    shown = []
    with monitoring(Recorder()), compiling("always"):
        kernel(lambda top: ratio(top, 2))(1)
    assert shown[-2:] == ["Compiling", None]
