"""All that the page remembers. It lives in the server, so a reload loses nothing."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from arffkit.dataset.wine import load_wine
from arffkit.errors import OptionError
from arffkit.explorer import computations, drawings
from arffkit.explorer.attempts import Message, attempt
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.folder import TemporaryFiles
from arffkit.explorer.opened import OpenedData
from arffkit.explorer.pictures import histogram
from arffkit.explorer.runs import EvaluationOptions, Run
from arffkit.explorer.worker import BackgroundJob, Worker


class RefusedFile(NamedTuple):
    """A file that could not be read, kept so that it can be tried with other reading options."""

    path: Path
    is_test: bool
    typed: dict[str, str]


class PageState:
    """The open data, the forms, the runs and the messages of every tab, and the workers that compute for them."""

    def __init__(self) -> None:
        self.files = TemporaryFiles()
        #: Boundaries have a worker of their own, so that they and the runs never wait for each other.
        self.run_worker, self.boundary_worker = (
            Worker(computations.RUN_WARM_UPS),
            Worker(drawings.BOUNDARY_WARM_UPS),
        )
        self.histogram = lru_cache(16)(histogram)
        self.clear()

    def clear(self) -> None:
        self.opened: OpenedData | None = None
        self.refused: RefusedFile | None = None
        self.test_options = EvaluationOptions()
        self.boundary: BackgroundJob | None = None
        #: The arguments of that job, which show whether the picture is still the one that is wanted.
        self.boundary_request: tuple[Any, ...] | None = None
        #: The picture of the last boundary, which stays in view while the next is drawn.
        self.boundary_picture: str | None = None
        self.choices: dict[str, SchemeChoice] = {}
        # Each of these has an entry for each tab.
        self.runs: dict[str, list[Run]] = defaultdict(list)
        self.messages: dict[str, list[Message]] = defaultdict(list)
        self.views: dict[str, dict[str, str]] = defaultdict(dict)

    def warm_up(self) -> None:
        """Draw one histogram, so that Matplotlib is loaded before the first request needs it."""
        histogram(load_wine(), 0)

    def close(self) -> None:
        self.run_worker.close()
        self.boundary_worker.close()
        self.files.remove()

    def perform(self, tab: str, action: Callable[[], Any]) -> None:
        """Do what the user asked, and keep its notes, warnings and error for the tab to show."""
        messages = attempt(action).messages
        self.messages[tab] = list(
            dict.fromkeys(Message(kind, self.files.shorten_paths(text)) for kind, text in messages)
        )

    @property
    def data(self) -> OpenedData:
        if self.opened is None:
            raise OptionError("There is no data yet. Open a file in Preprocess, or load Wine.")
        return self.opened

    def open(self, path: Path, typed: dict[str, str]) -> None:
        """Open a file. The test set is dropped, since it might share rows with the new data."""
        self.refused = RefusedFile(path, False, typed)
        self.opened = OpenedData.read(path, typed)
        if self.boundary:
            self.boundary.stop()
        self.refused = self.boundary = self.boundary_picture = None
        self.histogram.cache_clear()
        self.messages.clear()
        for tab in ("preprocess", "visualize"):
            self.views.pop(tab, None)
        if self.test_options.kind == "test set":
            self.test_options = replace(self.test_options, kind=EvaluationOptions.kind)

    def open_test(self, path: Path, typed: dict[str, str]) -> None:
        """As on the command line, the reading options hold for both files."""
        opened = self.data
        self.refused = RefusedFile(path, True, typed)
        self.opened = (opened if typed == opened.typed else opened.read_again(typed)).with_test(path)
        self.refused, self.test_options = None, replace(self.test_options, kind="test set")

    def choose_class(self, number: str) -> None:
        """Make the attribute with this number, counted from 1, the class."""
        opened = self.data
        index = int(number) - 1
        if index != opened.data.class_index:
            self.opened = opened.read_again({**opened.typed, "class_attribute": opened.data.names[index]})
