"""What follows an attribute's name: its type, labels or date pattern, and weight."""

from collections import Counter
from dataclasses import replace

from arffkit.dataset.attribute import DEFAULT_DATE_FORMAT, Attribute
from arffkit.errors import did_you_mean
from arffkit.formats.arff.numbers import weight_of
from arffkit.formats.arff.problems import Log, ParseError, shown
from arffkit.formats.arff.tokens import printable, text_of

_NUMERIC = ("numeric", "real", "integer")
_TYPES = (*_NUMERIC, "string", "date", "relational")


def declared(name: str, tokens: list[str], line: str, log: Log) -> Attribute:
    if not tokens:
        raise ParseError(
            "it has no type. Add numeric, string, date or a list of labels such as {yes,no}, after a space."
        )
    if tokens[0] == "{":
        labels = _labels(tokens, line, log)
        return _weighted(Attribute(name, "nominal", labels), tokens[len(labels) + 2 :], log)
    word, rest = text_of(tokens[0], log).lower(), tokens[1:]
    if word in _NUMERIC:
        return _weighted(Attribute(name), rest, log)
    if word == "date":
        from arffkit.formats.arff.dates import date_format

        has_pattern = bool(rest) and rest[0] != "{"
        pattern = text_of(rest[0], log) if has_pattern else DEFAULT_DATE_FORMAT
        return _weighted(Attribute(name, "date", date_format=date_format(pattern).pattern), rest[has_pattern:], log)
    if word in _TYPES:
        return _weighted(Attribute(name, "string" if word == "string" else "relational"), rest, log)
    if word.partition("[")[0] in _NUMERIC:
        log.weka_only("Weka refuses a range that touches the type, as KEEL writes it. Put a space before the [.")
        return Attribute(name)
    raise ParseError(f"{shown(tokens[0])} is not a type.{_type_cure(word, tokens, line)}")


def _type_cure(word: str, tokens: list[str], line: str) -> str:
    is_bare_list = len(tokens) > 1 and "," in line and not {"{", *_TYPES} & {token.lower() for token in tokens}
    if is_bare_list:
        labels = [label for token in tokens[word == "nominal" :] if (label := token.strip("[]()"))]
        return f" Put a list of labels in braces: {shown('{' + printable(','.join(labels)) + '}')}."
    return (
        f"{did_you_mean(word[:20], _TYPES)} Use numeric, string, date or a list of labels such as {{yes,no}}, "
        "and put a name that holds a space in quotes."
    )


def _weighted(attribute: Attribute, rest: list[str], log: Log) -> Attribute:
    if rest and rest[0] == "{":
        return replace(attribute, weight=weight_of(rest[:3], log))
    if rest and rest[0][0] not in "[(":  # a range, such as [1,10], is common and harmless
        log.ambiguity(
            f"{shown(printable(' '.join(rest)))} is ignored. Put a name or a date pattern in quotes to keep it."
        )
    return attribute


def _labels(tokens: list[str], line: str, log: Log) -> tuple[str, ...]:
    end = tokens.index("}") if "}" in tokens else len(tokens)
    labels = tuple(text_of(token, log) for token in tokens[1:end])
    if end == len(tokens):
        cure = "A % starts a comment, so put a label that holds one in quotes." if "%" in line else ""
        raise ParseError(f"the list of labels has no closing }}. {cure or 'Keep the whole list on one line.'}")
    if len(set(labels)) < len(labels):
        repeated = Counter(labels).most_common(1)[0][0]
        raise ParseError(f"the label {shown(repeated)} is listed twice. Keep one, and quote labels that hold a space.")
    if 0 < line.count(",") < len(labels) - 1:
        log.ambiguity(
            f"spaces separate labels as commas do, which makes {len(labels)}. Quote labels that hold a space."
        )
    return labels
