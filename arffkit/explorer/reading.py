"""The form for how to read a file. Its fields, help and parsing are those of the command line's options."""

from collections.abc import Mapping
from typing import Any

import click

from arffkit.cli.options import class_option, reading_options
from arffkit.formats.options import ReadOptions


@click.command()
@class_option
@reading_options
def _parser(class_attribute: str | None, reading: ReadOptions) -> tuple[ReadOptions, str | None]:
    return reading, class_attribute


FIELDS: list[Any] = _parser.params


def typed_in(form: Mapping[str, str]) -> dict[str, str]:
    return {field.name: form[field.name] for field in FIELDS if form.get(field.name)}


def parsed(typed: Mapping[str, str]) -> tuple[ReadOptions, str | None]:
    """The reading options and the class. Several texts for missing have commas between them."""
    words = []
    for field in (field for field in FIELDS if field.name in typed):
        text = typed[field.name]
        if field.is_flag:
            words += field.opts if text == "yes" else field.secondary_opts
        else:
            parts = map(str.strip, text.split(",")) if field.name == "missing" else [text]
            words += [f"{field.opts[0]}={part}" for part in parts]
    return _parser.main(words, "explore", standalone_mode=False)
