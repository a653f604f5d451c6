"""Running an experiment's jobs on this machine's cores or on a Dask cluster. Outcomes come back in order."""

import pickle
import warnings
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from arffkit.controls import Interface, control, current_interface, using_interface
from arffkit.errors import ArffkitError, OptionError
from arffkit.evaluation.task import Task
from arffkit.experiments.cores import on_cores
from arffkit.experiments.jobs import Job, Outcome, do_job
from arffkit.runtime.progress import tracked
from arffkit.runtime.threads import using_jobs

_CONNECT_SECONDS = 10
_JOBS_AHEAD = 4

Outcomes = Generator[list[Outcome], None, None]


@contextmanager
def working(
    tasks: Sequence[Task], jobs: Iterable[Job], total: int, scheduler: str | None
) -> Iterator[Iterator[list[Outcome]]]:
    outcomes = _on_cluster(tasks, jobs, scheduler) if scheduler else on_cores(tasks, jobs, total)
    with closing(outcomes), closing(tracked(outcomes, "Fitting", total)) as counted:
        yield counted


def _do_packed_job(task: Task, job: bytes, interface: Interface) -> list[Outcome]:
    """Run on a Dask worker, whose messages must name the controls of the caller's interface."""
    with using_interface(interface), using_jobs(1):
        return do_job(task, pickle.loads(job))


def _on_cluster(tasks: Sequence[Task], jobs: Iterable[Job], address: str) -> Outcomes:
    from concurrent.futures import CancelledError

    with _connect(address) as client:
        from distributed import KilledWorker

        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            # Data sent as a task stays with the scheduler. Scattered data would be lost with its worker.
            sent = [client.submit(pickle.loads, pickle.dumps(task), pure=False) for task in tasks]
        ahead = _JOBS_AHEAD * max(sum(client.nthreads().values()), 1)
        pending: deque[Any] = deque()
        try:
            for job in jobs:
                arguments = sent[job.task], pickle.dumps(job), current_interface()
                pending.append(client.submit(_do_packed_job, *arguments, pure=False))
                if len(pending) > ahead:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        except (KilledWorker, CancelledError, ImportError, OSError) as error:
            raise ArffkitError(
                f"The Dask cluster at {address} could not finish: {error}. Check that it is running, "
                "and that every worker has this version of arffkit and enough memory."
            ) from error


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise OptionError(
            f"To use {control('--scheduler')}, install arffkit's `dask` extra, or run `pip install distributed`."
        ) from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ArffkitError(
            f"No Dask scheduler answers at {address}: {error}. Start one with `dask scheduler`, and give its address."
        ) from error
