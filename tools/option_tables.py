"""The manual's tables of options and grids. A page asks for one by a comment: `<!-- generated: options of J48 -->`."""

from arffkit.experiments.grid import value_text
from arffkit.reports.catalogue import meaning
from arffkit.schemes.registry import scheme_classes
from arffkit.schemes.specs import make_own_scheme


def section(request):
    if request == "usual grids":
        return _grids()
    name, _, other = request.removeprefix("options of ").partition(" beyond ")
    shown = {option.name for option in make_own_scheme(other).options()} if other else set()
    return _options([option for option in make_own_scheme(name).options() if option.name not in shown])


def _table(heading, rows):
    lines = [heading, ["---"] * len(heading), *rows]
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def _options(options):
    rows = [
        [f"`{item.name}`", f"`{item.flag}`", item.values.text(item.default) or "none", meaning(item)]
        for item in options
    ]
    return _table(["Option", "Flag", "Default", "Meaning"], rows)


def _grids():
    learners = [learner_class() for learner_class in scheme_classes("classifier")]
    rows = [
        [learner.name, "; ".join(f"`{name}` {', '.join(map(value_text, values))}" for name, values in grid.items())]
        for learner in learners
        if (grid := learner.usual_grid())
    ]
    return _table(["Classifier", "What `sweep` tries with no `--grid`"], rows)
