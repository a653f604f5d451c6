"""Opening files and samples, and reading them with other options."""

import re
from pathlib import Path

from flask import Blueprint, request

from arffkit.dataset.samples import SAMPLES, load_sample
from arffkit.errors import OptionError, note
from arffkit.explorer.opened import reading_fields_in
from arffkit.explorer.tabs import action, state, uploaded, uploads
from arffkit.formats.files import write_data

handlers = Blueprint("opening", __name__)


@action(handlers, "/open", on_any_data=True)
def open_files() -> None:
    """Open one file, or a training and a test file."""
    paths = uploads("file")
    if len(paths) > 2:
        raise OptionError(
            f"That is {len(paths)} files. Open one, or a training and a test file together. "
            "To compare classifiers on more, press Add files… in Experiment."
        )
    if not paths:
        return
    train, *tests = sorted(paths, key=_likeness_to_training, reverse=True)
    state.open(train, {})
    for test in tests:
        state.open_test(test, {})
        note(f"{train.name} is the training data, and {test.name} is the Supplied test set.")


def _likeness_to_training(path: Path) -> tuple[bool, bool, int]:
    """The names decide. Where they do not, the larger file is the training data."""
    name = path.name.lower()
    return "train" in name, not re.search(r"(?<![a-z])test", name), path.stat().st_size


@action(handlers, f"/<any({', '.join(map(repr, SAMPLES))}):name>", on_any_data=True)
def open_sample(name: str) -> None:
    state.open(sample_file(name), {})


def sample_file(name: str) -> Path:
    data, path = load_sample(name), state.files.new_path(f"{name}.arff")
    write_data(data, path)
    return path


@action(handlers, "/read")
def read_again() -> None:
    """Read the file that was opened with the reading options. The form keeps what was typed if that fails."""
    opened = state.data
    typed = state.mistyped_reading = reading_fields_in(request.form)
    state.change_data(opened.original.read_again(typed))
    if opened.before:
        note(f"{state.data.path.name} was read again, without the changes that were made to it.")


@action(handlers, "/retry", on_any_data=True, then=lambda: state.refused.tab if state.refused else "preprocess")
def retry() -> None:
    """Try a refused file with other reading options, or a new copy of it."""
    refused, typed, corrected = state.refused, reading_fields_in(request.form), uploaded("corrected")
    if not refused or "dismiss" in request.form:
        state.refused = None
    elif corrected or typed != refused.typed:
        (state.open_test if refused.is_test else state.open)(corrected or refused.path, typed)
    else:
        note(f"The page has only its copy of {refused.path.name}. If you corrected it, press Choose it again….")
