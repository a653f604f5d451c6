"""`replay`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from arffkit.controls import control
from arffkit.errors import ArffkitError, DataError, OptionError, counted
from arffkit.evaluation.training_data import Names, as_list
from arffkit.formats.files import as_dataset
from arffkit.formats.options import ReadOptions
from arffkit.formats.source import Source, title_of
from arffkit.replays.comparing import Findings, compare_runs
from arffkit.replays.parts import MODEL, REPORT
from arffkit.replays.preparing import NO_CLASS, Prepared, filter_classes, filtered, pending_filters
from arffkit.replays.reading import SavedRun, read_runs, runs_in
from arffkit.replays.results import Replay, ReplayedRun
from arffkit.replays.tabs import Call, Choices, calls_for, needs_test_set, schemes_of
from arffkit.runtime.threads import using_jobs
from arffkit.schemes.specs import own_schemes_only
from arffkit.schemes.values import Whole, checked
from arffkit.scoring.costs import cost_matrix


def replay(
    output: Source,
    train: Any,
    test: Any = None,
    *,
    class_attribute: str | int | None = None,
    seed: int = 1,
    preserve_order: bool = False,
    ignore: Names = None,
    costs: Any = None,
    run: int | None = None,
    output_encoding: str | None = None,
    reading: ReadOptions | None = None,
    jobs: int | None = None,
) -> Replay:
    """Run a saved output of the Weka Explorer again, and compare the figures. The result's `matches` is the verdict.

    `output` is a path or an open file, from any tab. `train` and `test` are each a Dataset, a DataFrame or a path.
    The filters in the output's relation name are applied first, unless the data has had them.
    `class_attribute`, `seed`, `preserve_order`, `ignore` and `costs` supply what the output does not record.
    `run` picks one of several runs, from 1. A run that cannot be replayed keeps its error; it raises only if all fail.
    """
    saved = dict(enumerate(read_runs(output, output_encoding), 1))
    if run is not None:
        run = checked("--run", run, Whole(1, len(saved)))
        saved = {run: saved[run]}
    if test is not None and not any(map(needs_test_set, saved.values())):
        raise OptionError(f"{title_of(output)}: no run was tested on a supplied set. Leave out {control('--test')}.")
    choices = Choices(class_attribute, seed, preserve_order, tuple(as_list(ignore)), cost_matrix(costs))
    given = Prepared(train, test, as_dataset(train, reading), reading or ReadOptions(), [])
    runs, errors = [], []
    for number, each in saved.items():
        blank = ReplayedRun(number, each.line, _title(each), Findings())
        try:
            with using_jobs(jobs), own_schemes_only():
                runs.append(_replayed(each, blank, given, choices))
        except ArffkitError as error:
            errors.append(type(error)(f"{title_of(output)}, line {each.line}: {error}"))
            runs.append(replace(blank, error=str(error)))
    if len(errors) == len(runs):
        raise errors[0]
    return Replay(tuple(runs))


def _title(run: SavedRun) -> str:
    name = (run.value("Scheme") or run.value("Evaluator") or "no scheme").strip().split(" ")[0].rpartition(".")[2]
    return ", ".join(filter(None, (name, run.mode.partition(":")[0])))


def _replayed(run: SavedRun, blank: ReplayedRun, given: Prepared, choices: Choices) -> ReplayedRun:
    """The first reading of the output that matches, or else the likeliest."""
    first = None
    for prepared, call in _readings(run, given, choices):
        outcome = _compared(run, blank, prepared, call)
        if outcome.matches:
            return outcome
        if first is None and call.assumes_class:
            raise OptionError(
                f"The output does not name its class, and the last attribute, {call.keywords['class_attribute']!r}, "
                f"gives {counted(len(outcome.differences), 'difference')}. "
                f"Say which attribute it is with {control('--class')}."
            )
        first = first or outcome
    return first or blank


def _readings(run: SavedRun, given: Prepared, choices: Choices) -> Iterator[tuple[Prepared, Call]]:
    """Each data set and call that the output may stand for. If there are none, it raises the first reason."""
    schemes, filters = schemes_of(run), pending_filters(run.value("Relation"), given.data)
    given = given if needs_test_set(run) else given._replace(test=None)
    tried: list[Prepared] = []
    errors = []
    for class_name in filter_classes(run, given.data, choices.class_attribute) if filters else [NO_CLASS]:
        try:
            prepared = filtered(given, filters, class_name) if filters else given
            calls = calls_for(run, schemes, prepared, choices)
        except ArffkitError as error:  # Another class may suit the filters.
            errors.append(error)
            continue
        if not any(_same_data(prepared, earlier) for earlier in tried):
            tried.append(prepared)
            yield from ((prepared, call) for call in calls)
    if not tried:
        raise errors[0]


def _same_data(first: Prepared, second: Prepared) -> bool:
    one, other = first.data, second.data
    if one.attributes != other.attributes or one.is_sparse or other.is_sparse:
        return False
    return one.values.tobytes() == other.values.tobytes() and one.weights.tobytes() == other.weights.tobytes()


def _compared(run: SavedRun, blank: ReplayedRun, prepared: Prepared, call: Call) -> ReplayedRun:
    result = call.run()
    findings = compare_runs(run, runs_in(str(result))[0], MODEL if call.command == "eval" else REPORT)
    if not findings.compared.keys() - {MODEL}:
        raise DataError("The run ends before its results, so there is nothing to compare. Copy the whole output.")
    commands = (*prepared.commands, call.command_line())
    return replace(blank, findings=findings, commands=commands, result=result, advice=_advice(run, call, findings))


def _advice(run: SavedRun, call: Call, findings: Findings) -> str:
    """What the output leaves open, and so may explain a difference. None of it changes a classifier's model."""
    if any(difference.where == MODEL for difference in findings.differences):
        return ""
    if call.command == "eval" and "percentage_split" in call.keywords:
        cures = f"{control('--seed')} or {control('--preserve-order')}"
        return f"An output does not record how the rows were shuffled. If that was changed, use {cures}."
    if call.command == "eval" and "folds" in call.keywords:
        return f"An output does not record the seed of the folds. If it was another, give it with {control('--seed')}."
    if call.command == "cluster" and not run.names:
        return f"This output omits its attributes. If some were ignored, name them with {control('--ignore')}."
    return ""
