"""Sharing an experiment's jobs among this machine's cores.

Each core has a thread. Threads need no start-up and no copy of the data, and on large data they spend their time in
kernels, which release the GIL. On small data they wait for each other's Python, so once an experiment proves long,
all threads but the first hand their jobs to a process each.
"""

import sys
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future
from contextlib import closing
from contextvars import copy_context
from queue import SimpleQueue
from statistics import median

from arffkit import runtime
from arffkit.evaluation.task import Task
from arffkit.experiments.jobs import Job, Outcome, do_job
from arffkit.experiments.processes import WorkerProcess
from arffkit.runtime.threads import thread_count, using_jobs

#: A process takes most of a second to start, which it repays only if so much processor time is still needed.
_LEAST_SECONDS_LEFT = 6.0
#: So many fits take that long even on small data, so the first process starts at once, while numba loads here.
_MANY_FITS = 2000
#: The time left is judged by the median of so many of the latest jobs, since a job that compiles is far slower.
_TIMED_JOBS = 7
#: Each process takes about 150 MB, and has its own copy of a data set of at most so many values.
_MOST_PROCESSES, _MOST_VALUES = 7, 200_000


def on_cores(tasks: Sequence[Task], jobs: Iterable[Job], total: int) -> Generator[list[Outcome], None, None]:
    """Yield each job's outcomes, in order."""
    if min(thread_count(), total) == 1:
        yield from (do_job(tasks[job.task], job) for job in jobs)
        return
    if runtime.own_process:  # By default, a thread that comes back from a kernel may wait 5 ms for the GIL.
        sys.setswitchinterval(0.0002)
    with closing(_Pool(tasks, jobs, total)) as pool:
        pool.start()
        while future := pool.futures.get():
            yield future.result()


class _Pool:
    def __init__(self, tasks: Sequence[Task], jobs: Iterable[Job], total: int) -> None:
        self._tasks, self._jobs = tasks, iter(jobs)
        self._total = self._jobs_left = total
        self._threads = min(thread_count(), total)
        self._share = thread_count() // self._threads
        self._processes = [WorkerProcess(tasks) for _ in range(self._threads)]
        self._lock, self._closed = threading.Lock(), False
        self._seconds: deque[float] = deque(maxlen=_TIMED_JOBS)
        self._is_long = False
        #: A future for each job that has begun, in order, and then None.
        self.futures: SimpleQueue[Future[list[Outcome]] | None] = SimpleQueue()

    def start(self) -> None:
        for number in range(self._threads):
            threading.Thread(target=copy_context().run, args=(self._work, number), daemon=True).start()

    def close(self) -> None:
        """Begin no more jobs, and do not wait for those that have begun."""
        self._closed = True
        for process in self._processes:
            process.interrupt()

    def _work(self, number: int) -> None:
        with using_jobs(self._share), closing(self._processes[number]):
            while not self._closed:
                future: Future[list[Outcome]] = Future()
                try:
                    job = self._next_job(future)
                    if job is None:
                        break
                    future.set_result(self._do(job, number))
                except BaseException as error:  # It is raised again in the thread that reads the outcomes.
                    future.set_exception(error)
                    return
        self.futures.put(None)

    def _next_job(self, future: Future[list[Outcome]]) -> Job | None:
        """Queue the future of the next job, or of the error in drawing it."""
        with self._lock:
            try:
                job = next(self._jobs, None)
            except BaseException:
                self.futures.put(future)
                raise
            if job:
                self._jobs_left -= 1
                self.futures.put(future)
            return job

    def _do(self, job: Job, number: int) -> list[Outcome]:
        task = self._tasks[job.task]
        is_long = self._is_long or (number == 1 and self._total * len(job.learners) >= _MANY_FITS)
        if is_long and 0 < number <= _MOST_PROCESSES and _is_small(task):
            outcomes = self._processes[number].do(job)
            if outcomes is not None or self._closed:
                return outcomes or []
        started = time.thread_time()
        outcomes = do_job(task, job)
        self._note_time(time.thread_time() - started)
        return outcomes

    def _note_time(self, seconds: float) -> None:
        with self._lock:
            self._seconds.append(seconds)
            if len(self._seconds) == _TIMED_JOBS:
                self._is_long |= median(self._seconds) * self._jobs_left > _LEAST_SECONDS_LEFT


def _is_small(task: Task) -> bool:
    return max(len(task.train), len(task.test)) * len(task.train.attributes) <= _MOST_VALUES
