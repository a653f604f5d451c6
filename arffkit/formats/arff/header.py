"""Reading the lines from the top of a file to @data."""

from dataclasses import dataclass, field, replace

from arffkit.dataset.attribute import DEFAULT_DATE_FORMAT, Attribute
from arffkit.errors import did_you_mean
from arffkit.formats.arff.limits import MOST_ATTRIBUTES, MOST_NESTING
from arffkit.formats.arff.numbers import weight_of
from arffkit.formats.arff.problems import Flaw, Log, shown
from arffkit.formats.arff.tokens import QUOTES, TOKEN, legible, require_decoded, text_of, token_of, tokenize

_NUMERIC = ("numeric", "real", "integer")
_TYPES = (*_NUMERIC, "string", "date", "relational")
_KEYWORDS = ("@relation", "@attribute", "@end", "@data")


@dataclass
class _Level:
    """The attributes of the file, or of a bag whose @end is still to come."""

    bag: Attribute | None = None
    attributes: list[Attribute] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


class HeaderReader:
    """Feed it lines until `done`."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.relation: str | None = None
        self.done = False
        #: What stands after @data on its line, which is the first row.
        self.rest = ""
        #: The positions of attributes whose declarations are broken. Their values are not judged.
        self.broken: set[int] = set()
        self._comments: list[str] = []
        self._levels = [_Level()]
        self._count = 0

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        return tuple(self._levels[0].attributes)

    @property
    def description(self) -> str:
        return legible("\n".join(self._comments))

    def feed(self, number: int, line: str) -> None:
        self.log.line, self.log.attribute = number, None
        if number == 1 and line.startswith("\ufeff"):
            self.log.weka_only("Weka refuses a file that starts with a byte order mark. Save it as plain UTF-8.")
            line = line[1:]
        if tokens := tokenize(line):
            try:
                self._declare(tokens, line)
            except Flaw as flaw:
                self.log.error(flaw)
        elif self.relation is None and "%" in line:
            self._comments.append(line.partition("%")[2].rstrip("\r\n").removeprefix(" "))

    def _declare(self, tokens: list[str], line: str) -> None:
        keyword = tokens[0].strip(QUOTES).lower()
        if self.relation is None:
            self._start(keyword, tokens, line)
        if keyword == "@attribute":
            self._attribute(tokens[1:], line)
        elif keyword == "@data":
            self._data(tokens[1:])
        elif keyword == "@end" and len(self._levels) > 1:
            self._end(tokens[1:])
        elif self.relation is None:
            self._relation(tokens[1:], line)
        else:
            raise Flaw(
                f"expected @attribute or @data, found {shown(legible(line.strip()))}.{_nearest_keyword(keyword)} "
                "Keep each declaration on one line, put @data above the rows, and start a comment with %."
            )

    def _start(self, keyword: str, tokens: list[str], line: str) -> None:
        if keyword == "@relation":
            return
        self.relation = ""
        if keyword == "@attribute":
            self.log.error("there is no @relation line. Add one, such as @relation data, above the attributes.")
            return
        self.relation = None
        require_decoded(tokens[0])
        raise Flaw(
            f"expected @relation, found {shown(legible(line.strip()))}.{_nearest_keyword(keyword)} Start a comment "
            "with %. If the file is not ARFF, give it its own extension, such as .csv; if it is UTF-16, use --encoding."
        )

    def _relation(self, tokens: list[str], line: str) -> None:
        self.relation = ""
        if not tokens:
            raise Flaw("@relation has no name. Add one, as in @relation data.")
        if len(tokens) == 1:
            self.relation = text_of(tokens[0], self.log)
            return
        spans = [match.span() for match in TOKEN.finditer(line)]
        self.relation = line[spans[1][0] : spans[len(tokens)][1]].rstrip()
        require_decoded(self.relation)
        self.log.weka_only(f"Weka refuses a relation name of several words. Write {token_of(self.relation[:200])}.")

    def _attribute(self, tokens: list[str], line: str) -> None:
        level, name = self._levels[-1], tokens[0] if tokens else ""
        self._count += 1
        if self._count > MOST_ATTRIBUTES:
            raise self.log.fatal(f"there are more attributes than the limit of {MOST_ATTRIBUTES:,}. Keep fewer.")
        try:
            if not tokens:
                raise Flaw("@attribute has no name. Write a name and a type, as in @attribute age numeric.")
            name = self.log.attribute = text_of(name, self.log)
            attribute = _typed(name, tokens[1:], line, self.log)
        except Flaw as flaw:
            self.log.error(flaw)
            self.broken.add(len(self._levels[0].attributes))
            attribute = Attribute(name, "string")
        if name in level.names:
            self.log.error("an earlier attribute has the same name. Rename one of them.")
        level.names.add(name)
        if attribute.kind != "relational":
            level.attributes.append(attribute)
        elif len(self._levels) > MOST_NESTING:
            raise self.log.fatal(f"bags are nested deeper than the limit of {MOST_NESTING}. Close each with @end.")
        else:
            self._levels.append(_Level(attribute))

    def _end(self, tokens: list[str]) -> None:
        level = self._levels.pop()
        assert level.bag is not None
        self._levels[-1].attributes.append(replace(level.bag, inner=tuple(level.attributes)))
        self.log.attribute = level.bag.name
        if not tokens or text_of(tokens[0], self.log).lower() != level.bag.name.lower():
            self.log.error(f"the bag is not closed. Put @end {token_of(level.bag.name)} after its attributes.")
        elif not level.attributes:
            self.log.error("the bag has no attributes. Declare at least one before @end.")

    def _data(self, tokens: list[str]) -> None:
        while len(self._levels) > 1:
            self._end([])
        if not self._levels[0].attributes:
            raise self.log.fatal("no attribute is declared. Add a line such as @attribute age numeric for each column.")
        self.done, self.rest = True, " ".join(tokens)


def _nearest_keyword(word: str) -> str:
    return "" if word in _KEYWORDS else did_you_mean(word[:20], _KEYWORDS)


def _typed(name: str, tokens: list[str], line: str, log: Log) -> Attribute:
    if not tokens:
        raise Flaw("it has no type. Add numeric, string, date or a list of labels such as {yes,no}, after a space.")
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
    raise Flaw(
        f"{shown(tokens[0])} is not a type.{did_you_mean(word[:20], _TYPES)} Use numeric, string, date or a list of "
        "labels such as {yes,no}, and put a name that holds a space in quotes."
    )


def _weighted(attribute: Attribute, rest: list[str], log: Log) -> Attribute:
    if rest and rest[0] == "{":
        return replace(attribute, weight=weight_of(rest[:3], log))
    if rest and rest[0][0] not in "[(":  # a range, such as [1,10], is common and harmless
        log.doubt(f"{shown(legible(' '.join(rest)))} is ignored. Put a name or a date pattern in quotes to keep it.")
    return attribute


def _labels(tokens: list[str], line: str, log: Log) -> tuple[str, ...]:
    end = tokens.index("}") if "}" in tokens else len(tokens)
    labels = tuple(text_of(token, log) for token in tokens[1:end])
    if end == len(tokens):
        cure = "A % starts a comment, so put a label that holds one in quotes." if "%" in line else ""
        raise Flaw(f"the list of labels has no closing }}. {cure or 'Keep the whole list on one line.'}")
    if len(set(labels)) < len(labels):
        from collections import Counter

        repeated = Counter(labels).most_common(1)[0][0]
        raise Flaw(f"the label {shown(repeated)} is listed twice. Keep one, and quote labels that hold a space.")
    if 0 < line.count(",") < len(labels) - 1:
        log.doubt(f"spaces separate labels as commas do, which makes {len(labels)}. Quote labels that hold a space.")
    return labels
