"""Scheme lines parse back, for every scheme and at any depth."""

from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arffkit import OptionError, make_learner
from arffkit.learners.rules.zero_r import ZeroR
from arffkit.schemes import registry
from arffkit.schemes.grammar import join_words, split_words
from arffkit.schemes.nesting import Nested, NestedLast, Repeated
from arffkit.schemes.options import option
from arffkit.schemes.specs import make_scheme
from arffkit.schemes.values import Choice, Real, Reals, Switch, Whole
from arffkit.schemes.weka_names import weka_kind
from tests.registered import ALL_SCHEMES


@dataclass(frozen=True)
class Committee(ZeroR):
    """Holds schemes in all three ways."""

    weka_class = "weka.classifiers.meta.Committee"

    base: object = option("-W", "J48", NestedLast("classifier"), "")
    chair: object = option("-M", "ZeroR", Nested("classifier"), "")
    voters: tuple = option("-B", ("ZeroR",), Repeated(Nested("classifier")), "")


@pytest.fixture(autouse=True, scope="module")
def _with_committee():
    find = registry.scheme_class
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(registry.SCHEMES["classifier"], Committee.weka_class, "")
        patch.setattr(
            registry, "scheme_class", lambda kind, name: Committee if "Committee" in name else find(kind, name)
        )
        yield


def values(kind, depth, default):
    """Allowed values of an option. A kind of value that is not listed here keeps its default."""
    match kind:
        case Switch():
            return st.booleans()
        case Choice():
            return st.sampled_from(kind.names)
        case Whole():
            return st.integers(kind.least, kind.most)
        case Real():
            return st.floats(max(kind.above, kind.least, -1e30), min(kind.below, kind.most, 1e30))
        case Reals():
            return st.lists(values(kind.each, depth, None), max_size=3)
        case Repeated() if depth and isinstance(kind.each, Nested):
            return st.lists(values(kind.each, depth, None), min_size=kind.least, max_size=2)
        case Nested() if depth:
            classes = registry.scheme_classes(kind.kind)
            return st.sampled_from(classes).flatmap(lambda scheme_class: schemes(scheme_class, depth - 1))
    return st.just(default)


@st.composite
def schemes(draw, scheme_class, depth):
    """A scheme with some options changed. A change that the others forbid is passed over."""
    scheme = scheme_class()
    for item in scheme.options():
        if isinstance(item.values, Nested | Repeated) or draw(st.booleans()):
            value = draw(values(item.values, depth, item.default))
            if (scheme.name, item.name, value) == ("Logistic", "decimals", 2):  # Weka's own line leaves this out
                continue
            try:
                scheme = scheme.with_settings({item.name: value})
            except OptionError:
                continue
    return scheme


def assert_parses_back(scheme):
    for line in (scheme.scheme, scheme.weka_line, scheme.short_scheme):
        assert make_scheme(scheme.kind, line) == scheme


@pytest.mark.parametrize("scheme", ALL_SCHEMES, ids=lambda scheme: scheme.name)
@given(data=st.data())
def test_a_scheme_line_parses_back(scheme, data):
    assert_parses_back(data.draw(schemes(type(scheme), 2)))


@given(data=st.data())
def test_a_line_nested_three_deep_parses_back(data):
    scheme = data.draw(schemes(Committee, 1))
    for way in data.draw(st.lists(st.sampled_from(["base", "chair", "voters"]), min_size=2, max_size=2)):
        scheme = Committee().with_settings({way: scheme})
    assert_parses_back(scheme)


@given(st.lists(st.text(" \t\n\"'\\%au\x1e-", max_size=6)))
def test_words_survive_joining(words):
    assert split_words(join_words(words)) == words


def test_each_level_of_quoting_is_wekas():
    inner = Committee(chair='LibSVM -W "1 2"')
    line = Committee(voters=[inner, "ZeroR"]).scheme
    assert line.startswith('weka.classifiers.meta.Committee -M "weka.classifiers.rules.ZeroR " -B "weka.classifiers.m')
    assert r" -W \\\"1.0 2.0\\\" -seed 1\" -B \"weka.classifiers.rules.ZeroR \" -W " in line
    assert line.endswith('-B "weka.classifiers.rules.ZeroR " -W weka.classifiers.trees.J48 -- -C 0.25 -M 2')


def test_single_quotes_group_only_around_a_whole_word():
    assert split_words(r"""-B 'J48 -U' it's 'a'b "x"y C:\new""") == [
        "-B",
        "J48 -U",
        "it's",
        "'a'b",
        "x",
        "y",
        r"C:\new",
    ]


def test_paths_reach_into_lists_and_flags_after_dashes_reach_the_default_base():
    settings = {"voters": "J48 -U; svm", "voters.2.kernel": "poly", "voters__1__min_leaf": 3}
    committee = make_learner("Committee -- -M 7", settings)
    assert committee.short_scheme == 'Committee -B "J48 -U -M 3" -B "LibSVM -K 1 -R 1.0 -Z" -W J48 -- -M 7'
    assert committee.value_of("voters.1.min_leaf") == 3
    with pytest.raises(OptionError, match="names nothing in a list of 2"):
        committee.with_settings({"voters.3.C": 1})


@pytest.mark.parametrize("scheme", ALL_SCHEMES, ids=lambda scheme: scheme.name)
def test_declarations_are_consistent(scheme):
    assert scheme.weka_class in registry.SCHEMES[scheme.kind]
    assert weka_kind(type(scheme).__name__)
    assert scheme.summary.endswith(".")
    tried = {**{item.name: item.stops for item in scheme.options()}, **scheme.usual_grid()}
    for name, stops in tried.items():
        assert len({scheme.with_settings({name: value}).scheme for value in stops}) == len(stops)
