"""The chooser's forms, for every kind of scheme."""

import pytest

from arffkit.explorer.choice import SchemeChoice
from arffkit.explorer.menus import menu_specs, scheme_menu
from arffkit.schemes.registry import SCHEMES


def controls(choice):
    """What a browser would send for the menu and the options."""
    form = {f"{choice.prefix}spec": choice.entry}
    for field in choice.fields.values():
        form |= {field.name: field.text} if field.members is None else {}
        for member in field.members or []:
            form |= controls(member)
    return form


def send(choice, changes=None):
    return choice.sent_in({"choice": choice.packed, "scheme": choice.line, **controls(choice), **(changes or {})})


def classifier(spec):
    return SchemeChoice("classifier", spec)


@pytest.mark.parametrize("kind", SCHEMES)
def test_an_untouched_form_changes_no_option(kind):
    for spec in menu_specs(kind):
        choice = SchemeChoice(kind, spec)
        assert (send(choice), choice.entry, choice.is_changed) == (choice, spec, False)
        assert SchemeChoice(kind, choice.line).scheme.scheme == choice.scheme.scheme


def test_every_form_can_be_drawn(forms):
    forms.post("wine")
    every_filter = " ".join(f"-F {spec}" for spec in menu_specs("filter"))
    for spec in [*menu_specs("classifier"), f'FilteredClassifier -F "MultiFilter {every_filter}"']:
        assert classifier(spec).scheme.summary in forms.post("classify", choice=classifier(spec).packed)


def test_the_menus_are_grouped_as_wekas_are():
    menu = scheme_menu("classifier", "numeric")
    assert list(menu) == ["short names", "bayes", "functions", "lazy", "meta", "rules", "trees"]
    assert {("J48", "J48", False), ("M5P", "M5P", True)} <= set(menu["trees"])
    assert "supervised.Discretize" in [item.spec for item in scheme_menu("filter")["supervised / attribute"]]


def test_a_pasted_scheme_has_its_real_defaults():
    pasted = send(classifier("svm"), {"scheme": "weka.classifiers.trees.J48 -C 0.1 -M 5"})
    assert (pasted.entry, pasted.is_changed) == ("J48", True)
    assert [pasted.fields[name].default for name in ("confidence", "min_leaf")] == ["0.25", "2"]
    assert send(pasted, {"set.min_leaf": ""}).line == "J48 -C 0.1 -M 2"
    assert send(pasted, {"defaults": ""}).line == "J48 -C 0.25 -M 2"


def test_a_wrong_value_costs_no_other_setting():
    wrong = send(classifier("svm"), {"set.kernel": "poly", "set.degree": "5", "set.C": "-1"})
    assert "C (-C) must be" in wrong.problem
    assert [name for name, field in wrong.fields.items() if field.is_wrong] == ["C"]
    mended = send(wrong, {"scheme": wrong.line.replace("-C 1.0", "-C 2")}).scheme
    assert (mended.kernel, mended.degree, mended.C) == ("poly", 5, 2)


def test_the_form_can_override_the_polynomial_kernels_constant():
    poly = classifier("svm").with_setting("kernel", "poly")
    assert poly.fields["coef0"].text == "1"
    assert poly.with_setting("coef0", "0").scheme.coef0 == 0
    assert poly.with_setting("kernel", "rbf").settings == {}


def test_the_options_fit_the_class():
    svm, tree = classifier("svm").with_setting("C", "3"), classifier("tree").with_setting("confidence", "0.1")
    assert "probability" in svm.fields and "epsilon" not in svm.fields
    svm, tree = svm.for_class("numeric"), tree.for_class("numeric")
    assert "epsilon" in svm.fields and "probability" not in svm.fields
    assert (svm.scheme.svm_type, svm.scheme.C, tree.scheme.name, tree.problem) == ("epsilon-SVR", 3, "M5P", "")


def test_a_scheme_inside_a_scheme_has_its_own_form():
    choice = classifier("AdaBoostM1")
    for change in ({"estimator.spec": "SMO"}, {"estimator.kernel.spec": "RBFKernel"}, {"estimator.set.C": "4"}):
        choice = send(choice, change)
    choice = send(choice, {"estimator.kernel.set.gamma": "2"})
    assert choice.scheme.short_scheme == 'AdaBoostM1 -W SMO -- -C 4.0 -K "RBFKernel -G 2.0"'
    assert send(choice, {"estimator.spec": "OneR"}).settings == {"estimator": "OneR"}
    scikit = send(send(choice, {"estimator.spec": "cart"}), {"estimator.set.max_depth": "2"})
    assert scikit.settings == {"estimator": "cart", "estimator.max_depth": "2"}


def test_a_list_of_schemes_grows_and_shrinks():
    choice = SchemeChoice("filter", 'MultiFilter -F Normalize -F "Discretize -B 3"')
    for change in ({"set.filters": "Remove"}, {"filters.3.set.attributes": "2"}, {"filters.1.remove": ""}):
        choice = send(choice, change)
    assert choice.scheme.short_scheme == 'MultiFilter -F "Discretize -B 3" -F "Remove -R 2"'
