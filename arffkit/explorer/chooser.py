"""The schemes that a tab has chosen. Its template shows each with the macros of chooser.html."""

from flask import request

from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.matrices import with_matrices
from arffkit.explorer.tabs import class_kind, state, this_tab

CLASSIFIER = SchemeChoice("classifier", "svm")


def chosen(first: SchemeChoice) -> SchemeChoice:
    """What this tab now has in the place where it began with `first`, as it applies to the open file's class."""
    return state.choices.get(_place(first), first).for_class(class_kind())


def apply_chooser(first: SchemeChoice) -> None:
    """Keep what the form changed in that place."""
    choose(chosen(first).sent_in(with_matrices(request.form)))


def choose(choice: SchemeChoice) -> None:
    state.choices[_place(choice)] = choice


def _place(choice: SchemeChoice) -> str:
    return f"{this_tab()} {choice.kind}"
