"""A trained model as text and as plain data."""

from typing import Any

from arffkit.dataset.attribute import Attribute
from arffkit.errors import listed
from arffkit.reports.columns import on_one_line, text_columns
from arffkit.saving.fitted import Fitted


def model_text(model: Fitted) -> str:
    """The scheme, the training header, and the model as the Explorer prints it."""
    header = model.header
    facts = [("Scheme:", model.options.weka_line), ("Relation:", on_one_line(header.relation))]
    facts += [] if header.class_index is None else [("Class:", on_one_line(header.class_attribute.name))]
    facts.append(("Attributes:", str(len(header.attributes))))
    attributes = text_columns([["", on_one_line(item.name), _type_text(item)] for item in header.attributes])
    indented = "".join(f"{'':12}{line}" for line in attributes.splitlines(keepends=True))
    lines = "".join(f"{name:14}{value}\n" for name, value in facts)
    return (
        f"=== Model information ===\n\n{lines}{indented}\n"
        f"=== {model.options.kind.capitalize()} model ===\n\n{model.text()}\n"
    )


def _type_text(attribute: Attribute) -> str:
    return f"{{{listed(map(on_one_line, attribute.labels))}}}" if attribute.is_nominal else attribute.kind


def model_dict(model: Fitted) -> dict[str, Any]:
    header = model.header
    attributes = [
        {"name": item.name, "type": item.kind, **({"labels": list(item.labels)} if item.is_nominal else {})}
        for item in header.attributes
    ]
    target = None if header.class_index is None else header.class_attribute.name
    return {
        "scheme": model.scheme,
        "relation": header.relation,
        "class": target,
        "attributes": attributes,
        "model": model.text(),
    }
