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

from arffkit.explorer.attempts import Attempt, Message, attempt
from arffkit.runtime.progress import Monitor, Step, Stopped, monitoring

Work = Callable[[], Any]

_REPORT_SECONDS = 0.1
_REPORTS_PER_PARTIAL_RESULT = 10
#: How long stopped work may take to hand over what it has finished.
_HANDOVER_SECONDS = 10
_PROCESS_DIED = Message(
    "error", "The run ended abruptly, most likely for lack of memory. Use fewer rows or attributes."
)


class _Progress(NamedTuple):
    """What the process reports at intervals while it works."""

    step: Step | None
    partial_result: Any
    can_end_early: bool


@dataclass(eq=False)
class BackgroundJob:
    """Work for a Worker, and how far it has come. `work` must pickle. `attempt` is filled in before `ended` is set."""

    work: Work
    attempt: Attempt = field(default_factory=Attempt)
    step: Step | None = None
    #: The result so far, if the work calls `offer_partial_results`.
    partial_result: Any = None
    #: Whether such work is under way. If it is stopped, it ends a moment later, with what it has as its value.
    can_end_early: bool = False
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
            if not self.can_end_early:
                self.ended.set()


class Worker:
    """Does jobs one at a time. While none waits, a new process does its `warm_ups`, to load its libraries."""

    def __init__(self, warm_ups: Sequence[Work]) -> None:
        self._warm_ups = warm_ups
        self._waiting: deque[BackgroundJob] = deque()
        self._wake = threading.Event()
        self._closed = False
        self.warm = threading.Event()
        self._thread = threading.Thread(target=self._keep_a_process, daemon=True)
        self._thread.start()

    def submit(self, work: Work) -> BackgroundJob:
        job = BackgroundJob(work)
        self._waiting.append(job)
        self._wake.set()
        return job

    def close(self) -> None:
        self._closed = True
        self._wake.set()
        self._thread.join()

    def _keep_a_process(self) -> None:
        context, warm_ups = multiprocessing.get_context("spawn"), self._warm_ups
        while not self._closed:
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
            theirs.close()
            last = self._run_jobs(ours, deque(warm_ups))
            self.warm.clear()
            process.kill()
            process.join()
            ours.close()
            # A process that died gets no warm-ups, since one of them might kill each new process too.
            warm_ups = self._warm_ups if last and last.stopped else ()

    def _run_jobs(self, pipe: Any, warm_ups: deque[Work]) -> BackgroundJob | None:
        """Hand out jobs until one is stopped or lost, and return that one."""
        while not self._closed:
            if self._waiting or warm_ups:
                job = self._waiting.popleft() if self._waiting else BackgroundJob(warm_ups.popleft())
                if job.busy and not self._run_job(job, pipe):
                    return job
            else:
                self.warm.set()
                self._wake.wait()
                self._wake.clear()
        return None

    def _run_job(self, job: BackgroundJob, pipe: Any) -> bool:
        """Send the job, record its progress, and return whether the process finished it."""
        job.started = time.monotonic()
        try:
            pipe.send(job.work)
            while not (job.stopped or self._closed):
                if _receive(job, pipe):
                    return True
            if job.can_end_early and not self._closed:
                _end_early(job, pipe)
        except (EOFError, OSError):
            job.attempt = Attempt(None, (_PROCESS_DIED,))
        finally:
            job.ended.set()
        return False


def _receive(job: BackgroundJob, pipe: Any) -> bool:
    """Wait a moment for a report on the job, and return whether it was the last."""
    report = pipe.recv() if pipe.poll(_REPORT_SECONDS) else None
    if isinstance(report, _Progress):
        job.step, job.can_end_early = report.step, report.can_end_early
        job.partial_result = report.partial_result or job.partial_result
    elif report is not None:
        job.attempt = report
    return isinstance(report, Attempt)


def _end_early(job: BackgroundJob, pipe: Any) -> None:
    """Any message to a process that is working asks it for what it has."""
    pipe.send(None)
    deadline = time.monotonic() + _HANDOVER_SECONDS
    while time.monotonic() < deadline and not _receive(job, pipe):
        pass


def _serve(pipe: Any) -> None:
    """The process's main function. It ends when the server does, even in the middle of a job."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The server handles Ctrl-C, and then ends this process.
    if "fork" in multiprocessing.get_all_start_methods():
        # Nothing is forked here. This setting gives thread pools unnamed locks: named ones would outlive a kill.
        multiprocessing.set_start_method("fork", force=True)
    with suppress(EOFError, OSError):
        while True:
            if work := pipe.recv():  # A request to end early may come after the work has ended.
                _do(work, pipe)
    os._exit(0)


class _Offer(NamedTuple):
    result_so_far: Work
    result_if_stopped: Work


_offers: list[_Offer] = []


def offer_partial_results(result_so_far: Work, result_if_stopped: Work) -> None:
    """Called by work in a worker. Until it ends, the page is sent what `result_so_far` returns, once a second.

    If the work is stopped, its value is what `result_if_stopped` returns.
    """
    _offers.append(_Offer(result_so_far, result_if_stopped))


def _do(work: Work, pipe: Any) -> None:
    """Do the work on another thread, while this one reports its progress."""
    monitor, attempts = Monitor(), []

    def run() -> None:
        with suppress(Stopped), monitoring(monitor):
            attempts.append(attempt(work))

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    for number in count(1):
        thread.join(_REPORT_SECONDS)
        if monitor.stopped or not thread.is_alive():
            break
        monitor.stopped = bool(_offers) and pipe.poll()
        is_due = _offers and not number % _REPORTS_PER_PARTIAL_RESULT
        pipe.send(_Progress(monitor.step, _offers[0].result_so_far() if is_due else None, bool(_offers)))
    pipe.send(attempts[0] if attempts else Attempt(_offers[0].result_if_stopped()))
    _offers.clear()
