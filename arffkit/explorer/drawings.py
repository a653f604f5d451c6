"""The Visualize tab's picture. It has a worker of its own, so that it and the runs never wait for each other."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from arffkit.api.boundaries import decision_boundary
from arffkit.dataset.wine import load_wine
from arffkit.explorer.folder import in_one_folder
from arffkit.explorer.pictures import picture, stored
from arffkit.explorer.worker import BackgroundJob, Worker
from arffkit.formats.files import read_data
from arffkit.runtime.compiler import compiling

#: An unwanted picture that has taken this long is stopped, although its worker must then start a new process.
_SLOW_SECONDS = 3


class PictureRequest(NamedTuple):
    """One of the drawing functions below, and its keywords. Equal requests give the same picture."""

    draw: Callable[..., str]
    arguments: dict[str, Any]


class Drawing:
    """Keeps up with the latest request, and skips those that came in between."""

    def __init__(self) -> None:
        self.worker = Worker([partial(_draw_wine, spec) for spec in ("svm", "j48")])
        self.job: BackgroundJob | None = None
        #: What that job draws.
        self.request: PictureRequest | None = None
        #: The last picture, which stays in view while the next of its kind is drawn.
        self.picture: str | None = None

    def clear(self) -> None:
        if self.job:
            self.job.stop()
        self.job = self.request = self.picture = None

    def update(self, wanted: PictureRequest, seconds: float) -> bool:
        """Work towards this picture, wait so long for it, and return whether more waiting is needed."""
        last = self.job
        may_finish_first = last and last.busy and last.started and last.seconds < _SLOW_SECONDS
        if self.request != wanted and not may_finish_first:
            self._start(wanted).ended.wait(seconds)
        if not self.job or self.job.busy or self.request != wanted:
            return True
        self.picture = self.job.attempt.value
        return False

    def _start(self, wanted: PictureRequest) -> BackgroundJob:
        if self.job:
            self.job.stop()
            is_other_kind = self.request and self.request.draw != wanted.draw
            self.picture = None if is_other_kind else self.job.attempt.value or self.picture
        self.request, self.job = wanted, self.worker.submit(partial(wanted.draw, **wanted.arguments))
        return self.job

    def stop(self, wanted: PictureRequest | None) -> None:
        """Stop drawing, and do not go on to the picture that is wanted now."""
        if self.job and self.job.busy:
            self.request = wanted
            self.job.stop()


def boundary(spec: str, **arguments: Any) -> str:
    with in_one_folder(arguments) as named:
        return picture(decision_boundary(spec, **named).plot())


def scatter(pair: tuple[str, ...], jitter: float, **arguments: Any) -> str:
    """The matrix of the attributes in use, or the pair if one is given."""
    from arffkit.reports.plots.scatter import plot_scatter, plot_scatter_matrix

    with in_one_folder(arguments) as named:
        data = read_data(named["train"], named["reading"], class_attribute=named["class_attribute"])
    if pair:
        return picture(plot_scatter(data, pair[0], pair[1], jitter))
    used = [index for index, name in enumerate(data.names) if name not in named["ignore"]]
    return picture(plot_scatter_matrix(data.select(used), jitter=jitter))


def errors(result_path: Path, x: str | None, y: str | None) -> str:
    result = stored(result_path)
    return picture(result.plot_misclassified(x=x, y=y) if result.model.labels else result.plot_errors())


@compiling("never")
def _draw_wine(spec: str) -> None:
    """A new worker does this while it is idle, so that its libraries are loaded before the first job."""
    picture(decision_boundary(spec, load_wine()).plot())
