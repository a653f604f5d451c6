"""Checking a training file and a test file, alone and together."""

import os
from collections.abc import Iterator, Sequence
from itertools import islice

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.errors import listed
from arffkit.formats.arff.problems import Diagnostic, shown
from arffkit.formats.atomic import FilePath
from arffkit.formats.check.findings import MOST_LISTED
from arffkit.formats.check.single import Verdict, check_file, convert_command
from arffkit.formats.options import ReadOptions


def check_files(train: FilePath, test: FilePath | None, options: ReadOptions) -> list[Verdict]:
    """A verdict on each file and, if both have a sound header, one on the pair."""
    verdicts = [check_file(path, options) for path in (train, test) if path is not None]
    if test is None:
        return verdicts
    title = f"{os.fspath(train)} and {os.fspath(test)}"
    if not all(verdict.attributes for verdict in verdicts):
        advice = (
            f"To give a test set the training file's header, convert it with {control('--like', os.fspath(train))}."
        )
        return [*verdicts, Verdict(False, f"{title}: not compared, since both need a sound ARFF header.", [advice])]
    found = islice(_differences(verdicts[0].attributes, verdicts[1].attributes), MOST_LISTED + 1)
    details = [
        f"{os.fspath(test)}, {Diagnostic(verdicts[1].lines.get(place), name, text)}" for place, name, text in found
    ]
    if not details:
        return [*verdicts, Verdict(True, f"{title}: Weka finds their headers compatible.")]
    if len(details) > MOST_LISTED:
        details[-1] = f"The list stops at {MOST_LISTED} differences."
    command = convert_command(test, "_matched", options, "--like", os.fspath(train))
    details.append(f"To write the test set under the training header: {command}")
    return [*verdicts, Verdict(False, f"{title}: Weka would say that they are not compatible.", details)]


def _differences(train: Sequence[Attribute], test: Sequence[Attribute]) -> Iterator[tuple[int, str, str]]:
    """Each as a position in the test header, an attribute's name and a text."""
    wanted, names = {attribute.name: attribute for attribute in train}, {attribute.name for attribute in test}
    for place, attribute in enumerate(train):
        if attribute.name not in names:
            yield min(place, len(test) - 1), attribute.name, f"it is missing. Add it as attribute {place + 1}."
    # Order is judged among the attributes that both have, so that one gap does not displace all the rest.
    order = iter([name for name in wanted if name in names])
    for place, attribute in enumerate(test):
        if attribute.name not in wanted:
            yield place, attribute.name, "the training file does not have it. Remove or rename it."
            continue
        if (due := next(order)) != attribute.name:
            yield place, attribute.name, f"the training file has {shown(due)} here. Use the same order."
        for text in _unlike(wanted[attribute.name], attribute):
            yield place, attribute.name, text


def _unlike(wanted: Attribute, found: Attribute) -> Iterator[str]:
    if wanted.kind != found.kind:
        yield f"it is {found.kind} here and {wanted.kind} in the training file. Give both the same type."
    elif wanted.inner:
        yield from (f"in its bags, {shown(name)}: {text}" for _, name, text in _differences(wanted.inner, found.inner))
    elif wanted.labels != found.labels:
        causes = [
            f"only the {file} file has {listed(map(shown, sorted(labels)))}"
            for file, labels in (
                ("training", {*wanted.labels} - {*found.labels}),
                ("test", {*found.labels} - {*wanted.labels}),
            )
            if labels
        ]
        yield f"{', and '.join(causes) or 'its labels are in another order'}. Declare the same list in both."
