"""All that the page remembers. It lives in the server, so a reload loses nothing."""

import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from arffkit.dataset.wine import load_wine
from arffkit.errors import OptionError
from arffkit.explorer import work
from arffkit.explorer.choice import Choice
from arffkit.explorer.folder import Folder
from arffkit.explorer.opened import Opened
from arffkit.explorer.outcome import Message, attempt
from arffkit.explorer.pictures import histogram
from arffkit.explorer.testing import Testing
from arffkit.explorer.worker import Job, Worker


@dataclass(frozen=True)
class Run:
    """One line of a result list. Its worker keeps the full result in `store`."""

    title: str
    arguments: dict[str, Any]
    store: Path
    job: Job
    time: str = field(default_factory=lambda: time.strftime("%H:%M:%S"))


class Refused(NamedTuple):
    """A file that could not be read, kept so that it can be tried with other reading options."""

    path: Path
    is_test: bool
    typed: dict[str, str]


class Desk:
    def __init__(self) -> None:
        self.folder = Folder()
        #: Boundaries have a worker of their own, so that they and the runs never wait for each other.
        self.runner, self.painter = Worker(work.CLASSIFYING), Worker(work.DRAWING)
        self.histogram = lru_cache(16)(histogram)
        self.clear()

    def clear(self) -> None:
        self.opened: Opened | None = None
        self.refused: Refused | None = None
        self.testing = Testing()
        self.boundary: Job | None = None
        #: What that job was given.
        self.asked: tuple[Any, ...] | None = None
        #: The picture of the last boundary, which stays in view while the next is drawn.
        self.drawn: str | None = None
        # Each of these has an entry for each tab.
        self.choices: dict[str, Choice] = defaultdict(Choice)
        self.runs: dict[str, list[Run]] = defaultdict(list)
        self.messages: dict[str, list[Message]] = defaultdict(list)
        self.views: dict[str, dict[str, str]] = defaultdict(dict)

    def warm_up(self) -> None:
        """Load what this process draws with."""
        histogram(load_wine(), 0)

    def close(self) -> None:
        self.runner.close()
        self.painter.close()
        self.folder.remove()

    def act(self, tab: str, action: Callable[[], Any]) -> None:
        """Do what the user asked, and keep its notes, warnings and error for the tab to show."""
        messages = attempt(action).messages
        self.messages[tab] = list(dict.fromkeys(Message(kind, self.folder.hidden(text)) for kind, text in messages))

    @property
    def data(self) -> Opened:
        if self.opened is None:
            raise OptionError("There is no data yet. Open a file in Preprocess, or load Wine.")
        return self.opened

    def open(self, path: Path, typed: dict[str, str]) -> None:
        """New data drops the test set, which might overlap it."""
        self.refused = Refused(path, False, typed)
        self.opened = Opened.read(path, typed)
        if self.boundary:
            self.boundary.stop()
        self.refused = self.boundary = self.drawn = None
        self.histogram.cache_clear()
        self.messages.clear()
        for tab in ("preprocess", "visualize"):
            self.views.pop(tab, None)
        if self.testing.kind == "test set":
            self.testing = replace(self.testing, kind=Testing.kind)

    def open_test(self, path: Path, typed: dict[str, str]) -> None:
        """As on the command line, the reading options hold for both files."""
        opened = self.data
        self.refused = Refused(path, True, typed)
        self.opened = (opened if typed == opened.typed else opened.read_again(typed)).with_test(path)
        self.refused, self.testing = None, replace(self.testing, kind="test set")

    def choose_class(self, number: str) -> None:
        """`number` counts from 1."""
        opened = self.data
        index = int(number) - 1
        if index != opened.data.class_index:
            self.opened = opened.read_again({**opened.typed, "class_attribute": opened.data.names[index]})
