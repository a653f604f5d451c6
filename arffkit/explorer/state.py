"""All that the page remembers. It lives in the server, so a reload loses nothing."""

import filecmp
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from arffkit.dataset.wine import load_wine
from arffkit.errors import OptionError
from arffkit.explorer import computations, versions
from arffkit.explorer.attempts import Message, attempt
from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.drawings import Drawing
from arffkit.explorer.folder import TemporaryFiles
from arffkit.explorer.menus import scheme_menu
from arffkit.explorer.opened import OpenedData
from arffkit.explorer.pictures import histogram
from arffkit.explorer.runs import EvaluationOptions, Run
from arffkit.explorer.worker import BackgroundJob, Worker


class RefusedFile(NamedTuple):
    """A file that could not be read, kept so that it can be tried with other reading options."""

    path: Path
    is_test: bool
    typed: dict[str, str]
    #: The tab that shows it, and its error. `perform` fills these in.
    tab: str = ""
    cause: tuple[Message, ...] = ()


class PageState:
    """The open data, the forms, the runs and the messages of every tab, and the workers that compute for them."""

    def __init__(self) -> None:
        self.files = TemporaryFiles()
        self.run_worker = Worker(computations.RUN_WARM_UPS)
        self.drawing = Drawing()
        self.histogram = lru_cache(16)(histogram)
        self.clear()

    def clear(self) -> None:
        self.opened: OpenedData | None = None
        self.refused: RefusedFile | None = None
        #: The reading form as it was typed, if the open file could not be read with it.
        self.mistyped_reading: dict[str, str] | None = None
        #: The number in the name of the last changed file. Undo does not lower it, so no two files share a name.
        self.last_version = 1
        #: The filter that is being applied. Its value is the filtered OpenedData.
        self.filtering: BackgroundJob | None = None
        #: The files that a comparison uses besides the open one, by name.
        self.more_files: dict[str, Path] = {}
        self.test_options = EvaluationOptions()
        self.drawing.clear()
        self.choices: dict[str, SchemeChoice] = {}
        # Each of these has an entry for each tab.
        self.runs: dict[str, list[Run]] = defaultdict(list)
        self.messages: dict[str, list[Message]] = defaultdict(list)
        self.views: dict[str, dict[str, str]] = defaultdict(dict)

    def warm_up(self) -> None:
        """Load Matplotlib and the classifiers before the first request needs them."""
        histogram(load_wine(), 0)
        attempt(scheme_menu, "classifier", "nominal")

    def close(self) -> None:
        self.run_worker.close()
        self.drawing.worker.close()
        self.files.remove()

    def perform(self, tab: str, action: Callable[[], Any]) -> list[Message]:
        """Do what the user asked, and keep its notes, warnings and error for the tab to show."""
        messages = self.messages[tab] = self._with_short_paths(attempt(action).messages)
        if self.refused and not self.refused.tab:
            self.refused, self.messages[tab] = self.refused._replace(tab=tab, cause=tuple(messages[-1:])), messages[:-1]
        return messages

    def _with_short_paths(self, messages: Iterable[Message]) -> list[Message]:
        return list(dict.fromkeys(Message(kind, self.files.shorten_paths(text)) for kind, text in messages))

    @property
    def data(self) -> OpenedData:
        if self.opened is None:
            raise OptionError("There is no data yet. Open a file in Preprocess, or load Wine.")
        return self.opened

    def open(self, path: Path, typed: dict[str, str]) -> None:
        """Open a file. The test set is dropped, since it might share rows with the new data."""
        self.refused = RefusedFile(path, False, typed)
        self.change_data(OpenedData.read(path, typed))
        self.refused, self.last_version = None, 1
        self.messages.clear()
        for tab in ("preprocess", "visualize"):
            self.views.pop(tab, None)

    def change_data(self, opened: OpenedData) -> None:
        """Put other rows or attributes in place, and end the work that was under way on the old ones."""
        if self.filtering:
            self.filtering.stop()
        self.opened, self.filtering, self.mistyped_reading = opened, None, None
        self.drawing.clear()
        self.histogram.cache_clear()
        if self.test_options.kind == "test set" and not opened.test:
            self.test_options = replace(self.test_options, kind=EvaluationOptions.kind)

    def next_version_path(self) -> Path:
        """Where the open data is written when it is changed, such as wine-v2.arff."""
        name = versions.versioned_name(self.data.original.path, f"v{self.last_version + 1}")
        return self.files.new_path(name)

    def add_version(self, opened: OpenedData) -> None:
        self.change_data(opened)
        self.last_version += 1

    def collect_filtered(self) -> None:
        """If a filter has ended, show its messages and put its output in place."""
        if (job := self.filtering) and not job.busy:
            self.filtering, self.messages["preprocess"] = None, self._with_short_paths(job.attempt.messages)
            if job.attempt.value and not job.stopped:
                self.add_version(job.attempt.value)

    def open_test(self, path: Path, typed: dict[str, str]) -> None:
        """As on the command line, the reading options hold for both files."""
        opened = self.data
        if opened.parts and filecmp.cmp(path, opened.parts[1][0], shallow=False):
            raise OptionError(
                f"{path.name} was split from {opened.path.name}, which still holds its rows. Press Use in Classify in "
                "Preprocess, so that only the training part is learnt from."
            )
        self.refused = RefusedFile(path, True, typed)
        if opened.before:
            self.opened = versions.with_later_test(opened, path, opened.original.typed | typed)
        else:
            self.opened = (opened if typed == opened.typed else opened.read_again(typed)).with_test(path)
        self.refused, self.test_options = None, replace(self.test_options, kind="test set")

    def choose_class(self, number: str) -> None:
        """Make the attribute with this number, counted from 1, the class."""
        opened = self.data
        index = int(number) - 1
        if index != opened.data.class_index:
            self.opened = opened.with_class(opened.data.names[index])
