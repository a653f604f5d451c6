"""A second Python process that does jobs, since Python runs only one thread of a process at a time.

It is a plain subprocess, joined by two pipes. Unlike multiprocessing's workers it never runs the user's script again,
and unlike joblib's it ends by itself, in silence, when a command is interrupted.
"""

import gc
import io
import logging
import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress
from types import FunctionType
from typing import Any

from arffkit.controls import current_interface, using_interface
from arffkit.errors import logger, note
from arffkit.evaluation.task import Task
from arffkit.experiments.jobs import Job, Outcome, do_job
from arffkit.runtime.compiler import compile_mode
from arffkit.runtime.threads import using_jobs

_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from arffkit.experiments.processes import serve; serve()"
_KNOWN_PACKAGES = {"arffkit", "numpy", "scipy", *sys.stdlib_module_names}


class _Pickler(pickle.Pickler):
    """It refuses a user's own classes and functions, which may depend on the state of the user's process."""

    def reducer_override(self, item: Any) -> Any:
        if isinstance(item, type | FunctionType) and item.__module__.partition(".")[0] not in _KNOWN_PACKAGES:
            raise pickle.PicklingError(f"{item} is not part of arffkit")
        return NotImplemented


class WorkerProcess:
    """It starts at its first job, and gets a task or learners only when they change.

    One thread uses it, and any thread may interrupt it.
    """

    def __init__(self, tasks: Sequence[Task]) -> None:
        self._tasks, self._latest = tasks, Job(-1, (), None)
        self._process: Any = None
        # In a bundled program, sys.executable is that program and not Python.
        self._closed = not sys.executable or hasattr(sys, "frozen")

    def do(self, job: Job) -> list[Outcome] | None:
        """None if the job cannot be sent, or fails there. The caller then does it, and so meets any error itself."""
        if self._closed:
            return None
        try:
            request, task = io.BytesIO(), None if job.task == self._latest.task else self._tasks[job.task]
            learners = None if job.learners is self._latest.learners else job.learners
            _Pickler(request).dump((task, learners, job._replace(learners=()), current_interface()))
        except (pickle.PicklingError, TypeError, AttributeError, RuntimeError):
            return None
        try:
            outcomes, caught, notes = self._ask(request.getvalue())
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.close()
            return None
        self._latest = job
        for warning in caught:
            warnings.warn(warning, stacklevel=1)
        for text in notes:
            note(text)
        return outcomes

    def _ask(self, request: bytes) -> tuple[list[Outcome], list[Warning], list[str]]:
        self._process = self._process or _start()
        self._process.stdin.write(request)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def interrupt(self) -> None:
        """End the process, even in the middle of a job."""
        self._closed = True
        if self._process:
            self._process.kill()

    def close(self) -> None:
        self.interrupt()
        if self._process:
            with suppress(OSError), self._process:  # Leaving the block closes the pipes and waits.
                pass


def _start() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "ARFFKIT_COMPILE": compile_mode()},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


class _Notes(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.texts: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.texts.append(record.getMessage())


def serve() -> None:
    """Do the jobs that come on standard input, until it is closed."""
    gc.set_threshold(200_000)  # as in a command
    replies, task, learners = os.fdopen(os.dup(1), "wb"), None, None
    os.dup2(2, 1)  # Whatever a library prints must stay out of the replies.
    logger.addHandler(notes := _Notes())
    logger.setLevel(logging.INFO)
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        new_task, new_learners, job, interface = pickle.load(sys.stdin.buffer)
        task, learners = new_task or task, new_learners or learners
        with using_interface(interface), using_jobs(1), warnings.catch_warnings(record=True) as caught:
            outcomes = do_job(task, job._replace(learners=learners))  # type: ignore[arg-type]
        pickle.dump((outcomes, [item.message for item in caught], notes.texts), replies)
        replies.flush()
        notes.texts.clear()
