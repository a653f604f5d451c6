"""Measuring one contender, each in a fresh process so that its peak memory is its own."""

import multiprocessing
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

#: Generated inputs are kept here between runs.
WORK = Path(__file__).parents[1] / "build" / "benchmarks"
ARFFKIT = str(Path(sys.executable).with_name("arffkit"))

_ENOUGH_SECONDS = 3.0
_MOST_RUNS = 11


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_mb: float | None = None
    #: What the work returned or printed, for checking that two contenders agree.
    answer: Any = None


@dataclass(frozen=True)
class Row:
    """One line of the table. `target` is the ratio to reach, or `slack` the seconds that we may be slower by."""

    work: str
    ours: Timing
    peer: str = ""
    theirs: Timing | None = None
    target: float | None = None
    slack: float | None = None
    agreement: str = ""


def median_run(run: Callable[[], Any], once: bool = False) -> Timing:
    """The median of 3 to 11 runs after one to warm up. Work that takes over 10 s is timed on that one run."""
    times: list[float] = []
    while len(times) < 4 or (sum(times[1:]) < _ENOUGH_SECONDS and len(times) <= _MOST_RUNS):
        answer = None  # the last run's result must not add to this one's memory
        start = time.perf_counter()
        answer = run()
        times.append(time.perf_counter() - start)
        if once or min(times) > 10:
            return Timing(times[0], answer=answer)
    return Timing(statistics.median(times[1:]), answer=answer)


def isolated(function: Callable[..., Any], *args: Any) -> Any:
    """Call a module-level function in a fresh process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_then_stop_children, function, args).result()


def _then_stop_children(function: Callable[..., Any], args: Sequence[Any]) -> Any:
    """Idle joblib workers would keep the process from ending."""
    try:
        return function(*args)
    finally:
        for child in multiprocessing.active_children():
            child.terminate()


def time_call(prepare: Callable[..., Callable[[], Any]], *args: Any) -> Timing:
    """Time the function that `prepare(*args)` returns. Imports and loading belong in `prepare`."""
    return isolated(_time_prepared, prepare, args)


def _time_prepared(prepare: Callable[..., Callable[[], Any]], args: Sequence[Any]) -> Timing:
    """The memory is that of the first run: later ones add whatever the allocator kept."""
    work, peaks = prepare(*args), []

    def run() -> Any:
        answer = work()
        if not peaks:
            peaks.append(peak_mb())
        return answer

    timing = median_run(run)
    return Timing(timing.seconds, peaks[0], timing.answer)


def peak_mb() -> float | None:
    """This process's peak resident memory, where Linux reports it."""
    status = Path("/proc/self/status")
    return int(re.findall(r"VmHWM:\s*(\d+)", status.read_text())[0]) / 1024 if status.exists() else None


def time_command(words: Sequence[Any], folder: Path = WORK, once: bool = False) -> Timing:
    """Time a whole process, in repeats or just `once`. The answer is what it printed."""
    return isolated(_time_command, words, folder, once)  # Linux counts the starting process's memory in a peak.


def _time_command(words: Sequence[Any], folder: Path, once: bool) -> Timing:
    peaks = []

    def run() -> str:
        with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as errors:
            process = subprocess.Popen(list(map(str, words)), cwd=folder, stdout=out, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = status
            peaks.append(usage.ru_maxrss / 1024)
            out.seek(0)
            errors.seek(0)
            if status:
                raise RuntimeError(f"{words} failed: {errors.read()}")
            return out.read()

    timing = median_run(run, once)
    return Timing(timing.seconds, peaks[-1], timing.answer)


def time_in_turns(*commands: Sequence[Any]) -> list[Timing]:
    """Each command's median of three runs. They take turns, so that a drift in the machine's speed affects all."""
    turns = [[time_command(words, once=True) for words in commands] for _ in range(3)]
    return [sorted(runs, key=lambda timing: timing.seconds)[1] for runs in zip(*turns, strict=True)]
