"""Comparing classifiers, as Weka's Experimenter does."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, Unpack

from arffkit.controls import control
from arffkit.dataset.folds import Fold, experimenter_split, unstratified_split
from arffkit.errors import DataError, OptionError
from arffkit.evaluation.task import Task, TaskOptions, make_task
from arffkit.experiments.experiment import Experiment, MetricNames
from arffkit.experiments.jobs import Job, Outcome
from arffkit.experiments.scores import Score, against, held_out_score, resampled_score
from arffkit.experiments.workers import working
from arffkit.filters.base import filter_specs
from arffkit.learners.base import Learner, behind_filters, make_learner
from arffkit.schemes.specs import presets_for
from arffkit.schemes.values import Whole, checked
from arffkit.scoring.measures import Measure

USUAL_CLASSIFIERS = ("svm", "linear-svm", "j48", "rf", "adaboost")
USUAL_REGRESSORS = ("LinearRegression", "svm", "M5P", "rf")
MOST_RUNS = 1000
#: Folds are drawn once for all classifiers if they list no more rows than this in all.
_MOST_KEPT_ROWS = 1_000_000
#: Trees on no more values than this are done in seconds, so little is lost if their cells finish together.
_MOST_SHARED_VALUES = 50_000


class BaseComparison(Experiment):
    """A planned comparison, with the arguments of `compare`. `arffkit.Comparison` adds its views."""

    kind = "comparison"

    def __init__(
        self,
        classifiers: Any = None,
        train: Any = None,
        test: Any = None,
        *,
        runs: int | None = None,
        filters: Any = None,
        metric: MetricNames = None,
        **options: Unpack[TaskOptions],
    ) -> None:
        sources, source_names = _listed(train, "data set")
        self.filters = filter_specs(filters)
        tasks, self.learners, self.names = line_up(classifiers, sources, test, filters, options)
        super().__init__(tasks, self.learners, metric)
        self.datasets = source_names or _dataset_names(tasks)
        self.mode, self.size = tasks[0].mode, len(tasks) * len(self.names) * len(self.measures)
        #: Whether each score is a mean over runs, or else comes from one set of test rows.
        self.repeated = self.mode.resamples and not self.mode.preserve_order
        if runs is not None and not self.repeated:
            raise OptionError(
                f"Only cross-validation or a shuffled split can be repeated. Leave out {control('--runs')}."
            )
        self.runs = checked("--runs", 10 if runs is None else runs, Whole(1, MOST_RUNS)) if self.repeated else 1
        self._finished: list[Score] = []

    @property
    def cells(self) -> list[Score]:
        """Data set by data set, then classifier by classifier, and then in the order of the metrics."""
        return list(self._finished)

    def scores(self, measure: Measure) -> list[Score]:
        """The cells of one metric."""
        return [cell for cell in self.cells if cell.metric == measure.name]

    def tally(self, classifier: str, measure: Measure) -> tuple[int, int, int]:
        """On how many data sets it wins, ties and loses against the first. As in Weka, a score with no mark ties."""
        verdicts = [cell.verdict for cell in self.scores(measure) if cell.classifier == classifier and not cell.error]
        wins, losses = verdicts.count("better"), verdicts.count("worse")
        return wins, len(verdicts) - wins - losses, losses

    def _folds(self, task: Task) -> Iterator[Fold]:
        mode, train = task.mode, task.train
        for seed in range(mode.seed, mode.seed + self.runs):
            if self.repeated and mode.kind == "percentage split":
                if task.class_kind == "nominal":
                    yield experimenter_split(train.classes, len(task.labels), mode.percent, seed)
                else:
                    yield unstratified_split(len(train), mode.percent, seed)
            else:
                yield from replace(mode, seed=seed).draw(train, task.test)

    def _jobs(self, groups: list[list[Learner]]) -> Iterator[Job]:
        for number, task in enumerate(self.tasks):
            is_small = len(task.train) * self.runs * self.mode.fold_count <= _MOST_KEPT_ROWS
            kept = list(self._folds(task)) if is_small and len(groups) > 1 else []
            for group in groups:
                yield from (Job(number, group, fold, runs=self.runs) for fold in kept or self._folds(task))

    def _fill(self, scheduler: str | None) -> None:
        # Filters are the same for all classifiers, so these share a job, in which each fold is filtered once.
        each = self.runs * self.mode.fold_count
        together = self.filters or (not scheduler and self._is_small_trees())
        groups = [self.learners] if together else [[learner] for learner in self.learners]
        jobs = self._jobs(groups)
        self._finished = []
        with working(self.tasks, jobs, each * len(self.tasks) * len(groups), scheduler) as outcomes:
            for task, dataset in zip(self.tasks, self.datasets, strict=True):
                by_learner = (own for _ in groups for own in zip(*islice(outcomes, each), strict=True))
                self._add_dataset(task, dataset, by_learner)

    def _is_small_trees(self) -> bool:
        """Small trees share a fold's ranked columns, and one learner's Python can run during another's kernels."""
        is_small = all(len(task.train) * len(task.train.attributes) <= _MOST_SHARED_VALUES for task in self.tasks)
        return is_small and self.runs >= len(self.learners) and all(map(_grows_trees, self.learners))

    def _add_dataset(self, task: Task, dataset: str, by_learner: Iterator[Sequence[Outcome]]) -> None:
        bases: list[Score] = []
        for name, learner, outcomes in zip(self.names, self.learners, by_learner, strict=True):
            scores = self._scores(Score(dataset, name, learner.scheme, metric=""), outcomes, task)
            if bases and self.mode.kind != "training set":
                scores = list(map(against, scores, bases, self.measures))
            self._finished += scores
            bases = bases or scores

    def _scores(self, blank: Score, outcomes: Sequence[Outcome], task: Task) -> list[Score]:
        """A score for each metric, all from the same predictions."""
        if error := next((outcome.error for outcome in outcomes if outcome.error), None):
            return [replace(blank, metric=measure.name, error=error) for measure in self.measures]
        folds = [(own.tested, own.tested.score(task.test, costs=task.costs)) for own in outcomes if own.tested]
        blank = replace(blank, warnings=tuple(dict.fromkeys(text for tested, _ in folds for text in tested.warnings)))
        score_of = resampled_score if self.repeated else held_out_score
        return [score_of(replace(blank, metric=measure.name), folds, task, measure) for measure in self.measures]


def _grows_trees(scheme: Any) -> bool:
    """Whether it is a tree learner, or a wrapper of nothing else."""
    members, weka_class = list(scheme.members()), getattr(scheme, "weka_class", "")
    return all(map(_grows_trees, members)) if members else weka_class.startswith("weka.classifiers.trees.")


def line_up(
    classifiers: Any, sources: list[Any], test: Any, filters: Any, options: TaskOptions
) -> tuple[list[Task], list[Learner], list[str]]:
    """A task for each data set, and the classifiers behind the filters, with their names. None means the usual ones."""
    specs, names = ([], []) if classifiers is None else _listed(classifiers, "classifier")
    # The learners guide how the data is read, and then the class decides which of them are meant.
    guides = [behind_filters(make_learner(spec), filters) for spec in specs or USUAL_CLASSIFIERS]
    tasks = _tasks(sources, test, guides, options)
    specs = specs or list(USUAL_CLASSIFIERS if tasks[0].class_kind == "nominal" else USUAL_REGRESSORS)
    with presets_for(tasks[0].class_kind):
        learners = [make_learner(spec) for spec in specs]
    names = names or distinct_names(list(map(classifier_name, specs, learners)))
    return tasks, [behind_filters(learner, filters) for learner in learners], names


def classifier_name(spec: Any, learner: Learner) -> str:
    """The spec as it was typed, unless that has Weka's long names."""
    return spec if isinstance(spec, str) and "." not in spec.split()[0] else learner.short_scheme


def _tasks(sources: list[Any], test: Any, learners: Sequence[Learner], options: TaskOptions) -> list[Task]:
    if test is not None and len(sources) > 1:
        raise OptionError("A test set belongs to one training set. Give one data set, or cross-validate.")
    first, *others = tasks = [make_task(source, test, learners, **options) for source in sources]
    for other in others:
        if other.class_kind != first.class_kind:
            raise DataError(
                f"The class is {first.class_kind} in {first.train.title} but {other.class_kind} in "
                f"{other.train.title}, so their scores cannot share a table. Compare on each kind by itself."
            )
    return tasks


def _listed(given: Any, noun: str) -> tuple[list[Any], list[str]]:
    """One item, a list of them or a dictionary that names them, as the items and any names."""
    items = list(
        given.values() if isinstance(given, Mapping) else given if isinstance(given, list | tuple) else [given]
    )
    if not items:
        raise OptionError(f"There is no {noun} to compare. Give at least one.")
    return items, list(map(str, given)) if isinstance(given, Mapping) else []


def distinct_names(names: Sequence[str]) -> list[str]:
    numbers = [names[: place + 1].count(name) for place, name in enumerate(names)]
    return [name if number == 1 else f"{name} ({number})" for name, number in zip(names, numbers, strict=True)]


def _dataset_names(tasks: Sequence[Task]) -> list[str]:
    """File names, which unlike relation names tell data sets apart; with their folders where they must be."""
    short = [Path(task.train.source).stem or task.train.title for task in tasks]
    return short if len(set(short)) == len(short) else distinct_names([task.train.title for task in tasks])
