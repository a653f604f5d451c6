"""The menu of each kind of scheme. It comes from the registry, and is grouped by package as Weka's is."""

from functools import cache
from typing import NamedTuple

from arffkit.schemes.registry import SCHEMES, presets_of, scheme_class, short_name


class MenuItem(NamedTuple):
    spec: str
    text: str
    #: Whether it can take the class. As in Weka, one that cannot is grey, and may still be chosen.
    suits: bool = True


@cache
def scheme_menu(kind: str, class_kind: str = "nominal") -> dict[str, list[MenuItem]]:
    """The items under each heading. Schemes that all share one package have no heading."""
    packages = {weka_class: weka_class.split(".")[2:-1] for weka_class in SCHEMES[kind]}
    is_grouped = len(set(map(tuple, packages.values()))) > 1
    menu: dict[str, list[MenuItem]] = {}
    for weka_class in sorted(packages, key=str.lower):
        name = short_name(kind, weka_class)
        item = MenuItem(name, name, _suits(kind, weka_class, class_kind))
        menu.setdefault(" / ".join(packages[weka_class]) if is_grouped else "", []).append(item)
    presets = _presets(kind, class_kind)
    return {"short names": presets, **menu} if presets else menu


def menu_specs(kind: str) -> list[str]:
    return [item.spec for items in scheme_menu(kind).values() for item in items]


def _presets(kind: str, class_kind: str) -> list[MenuItem]:
    """The short names that are more than another name for a scheme."""
    items = []
    for name, preset in presets_of(kind).items():
        if preset.numeric_spec or " " in preset.spec:
            meant = (class_kind == "numeric" and preset.numeric_spec) or preset.spec
            items.append(
                MenuItem(name, f"{meant.rpartition('.')[2] if meant.startswith('sklearn.') else meant} ({name})")
            )
    return items


def _suits(kind: str, weka_class: str, class_kind: str) -> bool:
    return kind != "classifier" or scheme_class(kind, weka_class).default_for(class_kind) is not None
