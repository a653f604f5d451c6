"""A process that computes for the page. Compiled code cannot be interrupted, so Stop replaces the process."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from arffkit.explorer.outcome import Message, Outcome, attempt
from arffkit.runtime.progress import Monitor, Step, monitoring

Work = Callable[[], Any]

_BEAT_SECONDS = 0.1
_BEATS_A_DRAFT = 10
_LOST = Message("error", "The run ended abruptly, most likely for lack of memory. Use fewer rows or attributes.")


class _Beat(NamedTuple):
    step: Step | None
    draft: Any


@dataclass(eq=False)
class Job:
    """`work` must pickle. `outcome` is filled in before `ended` is set."""

    work: Work
    outcome: Outcome = field(default_factory=Outcome)
    step: Step | None = None
    #: What there is so far, if the work offers that.
    draft: Any = None
    started: float | None = None
    stopped: bool = False
    ended: threading.Event = field(default_factory=threading.Event)

    @property
    def busy(self) -> bool:
        return not self.ended.is_set()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.started if self.started else 0.0

    def stop(self) -> None:
        if self.busy:
            self.stopped = True
            self.ended.set()


class Worker:
    """Does jobs one at a time. While none waits, a new process does its `exercises`, to load its libraries."""

    def __init__(self, exercises: Sequence[Work]) -> None:
        self._exercises = exercises
        self._waiting: deque[Job] = deque()
        self._wake = threading.Event()
        self._closed = False
        self.warm = threading.Event()
        self._thread = threading.Thread(target=self._keep_a_process, daemon=True)
        self._thread.start()

    def submit(self, work: Work) -> Job:
        job = Job(work)
        self._waiting.append(job)
        self._wake.set()
        return job

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        self._thread.join()

    def _keep_a_process(self) -> None:
        context, exercises = multiprocessing.get_context("spawn"), self._exercises
        while not self._closed:
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            last = self._feed(ours, deque(exercises))
            self.warm.clear()
            process.kill()
            process.join()
            ours.close()
            exercises = self._exercises if last and last.stopped else ()  # one that kills it must not do so for ever

    def _feed(self, pipe: Any, exercises: deque[Work]) -> Job | None:
        """Hand out jobs until one is stopped or lost, and return that one."""
        while not self._closed:
            if self._waiting or exercises:
                job = self._waiting.popleft() if self._waiting else Job(exercises.popleft())
                if job.busy and not self._follow(job, pipe):
                    return job
            else:
                self.warm.set()
                self._wake.wait()
                self._wake.clear()
        return None

    def _follow(self, job: Job, pipe: Any) -> bool:
        """Whether the process finished the job."""
        job.started = time.monotonic()
        try:
            pipe.send(job.work)
            while not (job.stopped or self._closed):
                if pipe.poll(_BEAT_SECONDS):
                    news = pipe.recv()
                    if isinstance(news, Outcome):
                        job.outcome = news
                        return True
                    job.step, job.draft = news.step, news.draft or job.draft
        except (EOFError, OSError):
            job.outcome = Outcome(None, (_LOST,))
        finally:
            job.ended.set()
        return False


def _serve(pipe: Any) -> None:
    """The process's main function. It ends when the server does, even in the middle of a job."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    if "fork" in multiprocessing.get_all_start_methods():
        # Nothing is forked. But a thread pool's locks then have no names, which a kill would leave behind.
        multiprocessing.set_start_method("fork", force=True)
    with suppress(EOFError, OSError):
        while True:
            _do(pipe.recv(), pipe)
    os._exit(0)


_drafters: list[Work] = []


def offer_drafts(drafter: Work) -> None:
    """For work in a worker: the page gets what `drafter` returns, now and then until the work ends or is stopped."""
    _drafters.append(drafter)


def _do(work: Work, pipe: Any) -> None:
    monitor, outcomes = Monitor(), []

    def run() -> None:
        with monitoring(monitor):
            outcomes.append(attempt(work))

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    for beat in count(1):
        thread.join(_BEAT_SECONDS)
        if not thread.is_alive():
            break
        pipe.send(_Beat(monitor.step, _drafters[0]() if _drafters and not beat % _BEATS_A_DRAFT else None))
    _drafters.clear()
    pipe.send(outcomes[0])
