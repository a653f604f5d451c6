"""The schemes and their options, as text."""

from collections.abc import Iterable, Iterator

from arffkit.reports.columns import wrapped_columns
from arffkit.schemes import registry
from arffkit.schemes.options import Option
from arffkit.schemes.scheme import Scheme
from arffkit.schemes.specs import kind_named_by, make_scheme
from arffkit.schemes.weka_names import weka_kind

_SCIKIT_ROW = ("sklearn.MODULE.CLASS", "cart", "Any scikit-learn classifier or regressor; cart is its decision tree.")
_PRESET_NOTE = (
    "svm and linear-svm add -Z, which scales the inputs to [0, 1]; Weka's names have Weka's defaults.\n"
    "For a numeric class, svm and linear-svm are LibSVM's epsilon-SVR, and tree is M5P.\n"
)


def schemes_text(wanted: str | None) -> str:
    """All the schemes, those of one kind, or the options of the one that a spec names."""
    if wanted is None:
        return catalogue_text(registry.SCHEMES)
    if kinds := [kind for kind in registry.SCHEMES if wanted.lower() in (kind, f"{kind}s", f"{kind}es")]:
        return catalogue_text(kinds)
    last_name = wanted.strip().partition(" ")[0].rpartition(".")[2]
    return options_text(make_scheme(kind_named_by(wanted) or weka_kind(last_name) or "classifier", wanted))


def catalogue_text(kinds: Iterable[str]) -> str:
    tables = "\n".join(map(_kind_table, kinds))
    return f"{tables}\n`arffkit schemes NAME` lists a scheme's options.\n"


def _kind_table(kind: str) -> str:
    schemes = [scheme_class() for scheme_class in registry.scheme_classes(kind)]
    rows = [(kind.capitalize(), "Short names", "What it is")]
    rows += [(scheme.name, ", ".join(preset_names(scheme)), scheme.summary) for scheme in schemes]
    if kind == "classifier":
        return f"{wrapped_columns([*rows, _SCIKIT_ROW])}\n{_PRESET_NOTE}"
    return wrapped_columns([(name, summary) for name, _, summary in rows])


def preset_names(scheme: Scheme) -> list[str]:
    presets = registry.presets_of(scheme.kind).items()
    return [name for name, preset in presets if preset.spec.split()[0] == scheme.name]


def options_text(scheme: Scheme) -> str:
    heading = f"{scheme.summary}\n\nScheme: {scheme.scheme}\n\n"
    rows = list(_option_rows(scheme, ""))
    if not rows:
        return f"{heading}It has no options.\n"
    table = wrapped_columns([("Option", "Weka's flag", "Default", "Meaning"), *rows])
    return f"{heading}{table}\nSet one with --set NAME=VALUE, or write its flag after the {scheme.kind}'s name.\n"


def _option_rows(scheme: Scheme, path: str) -> Iterator[tuple[str, str, str, str]]:
    """A row for each option, followed by those of the scheme that it holds."""
    for option in scheme.options():
        value = scheme.value_of(option.name)
        flag = f"{option.flag} (sets {option.values.text(not option.default)})" if option.is_switch else option.flag
        yield path + option.name, flag, option.values.text(value) or "none", meaning(option)
        if isinstance(value, Scheme):
            yield from _option_rows(value, f"{path}{option.name}.")


def meaning(option: Option) -> str:
    """The option's help, and what it allows."""
    allowed = "" if option.is_switch else option.values.describe()
    return f"{option.help} {allowed and f'{allowed[0].upper()}{allowed[1:]}.'}".strip()
