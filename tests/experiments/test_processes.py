import warnings
from dataclasses import dataclass

import pytest

import arffkit
from arffkit.experiments import cores, processes
from arffkit.learners.rules.zero_r import ZeroR

SPECS = ["NaiveBayes", "OneR", "Id3"]  # Id3 fails on numbers


@dataclass(frozen=True)
class OwnLearner(ZeroR):
    """A user's learner."""


@pytest.fixture
def started(monkeypatch):
    """The processes that start, when every experiment counts as long."""
    found, start = [], processes._start
    monkeypatch.setattr(cores, "_LEAST_SECONDS_LEFT", -1)
    monkeypatch.setattr(cores, "_TIMED_JOBS", 1)
    monkeypatch.setattr(processes, "_start", lambda: found.append(start()) or found[-1])
    return found


def scores(specs, jobs):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        cells = arffkit.compare(specs, arffkit.load_sample("iris"), runs=5, jobs=jobs).cells
    return [(repr(cell.score), str(cell.error)) for cell in cells]


def test_a_process_gives_the_same_scores_and_errors_and_then_ends(started, monkeypatch):
    replies, ask = [], processes.WorkerProcess._ask
    monkeypatch.setattr(processes.WorkerProcess, "_ask", lambda *given: replies.append(ask(*given)) or replies[-1])
    assert scores(SPECS, 2) == scores(SPECS, 1)
    assert replies
    (process,) = started
    process.wait(timeout=10)


def test_threads_do_the_jobs_of_a_process_that_dies(started, monkeypatch):
    monkeypatch.setattr(processes, "_PROGRAM", "raise SystemExit(1)")
    assert scores(SPECS, 2) == scores(SPECS, 1)
    assert len(started) == 1


def test_a_users_own_learner_stays_in_the_users_process(started):
    assert scores([OwnLearner()], 2) == scores(["ZeroR"], 1)
    assert not started


def test_a_short_experiment_starts_no_process(started, monkeypatch):
    monkeypatch.setattr(cores, "_LEAST_SECONDS_LEFT", 60)
    scores(SPECS, 2)
    assert not started
