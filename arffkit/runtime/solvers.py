"""Calling scikit-learn's solvers and BLAS from several threads, with results that do not depend on them."""

import sys
import threading
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

#: liblinear and libsvm each keep one random generator for the whole process. Fits that draw on it take turns.
SHARED_GENERATOR = threading.RLock()


class _ProcessSettings:
    """Settings of the whole process, made by the first thread that enters and undone by the last that leaves."""

    def __init__(self) -> None:
        self._lock, self._users, self._undo = threading.Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._undo.enter_context(_blas("scipy.linalg" in sys.modules).limit(limits=1, user_api="blas"))
                self._undo.enter_context(warnings.catch_warnings())
                # The models report this themselves, with its cure.
                warnings.filterwarnings("ignore", "Solver terminated early|Liblinear failed to converge")
                warnings.filterwarnings("ignore", "The number of unique classes is greater than 50%")
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._undo.close()


_settings = _ProcessSettings()


@cache
def _blas(_has_scipy: bool) -> Any:
    """The controller knows only the libraries that are loaded, and SciPy brings a BLAS of its own."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def one_blas_thread() -> _ProcessSettings:
    """Within the block BLAS keeps to one thread, since arffkit runs its own."""
    return _settings


@contextmanager
def solving() -> Iterator[None]:
    """For scikit-learn's solvers, on inputs and options that are already checked."""
    from sklearn import config_context

    with _settings, config_context(assume_finite=True, skip_parameter_validation=True):
        yield
