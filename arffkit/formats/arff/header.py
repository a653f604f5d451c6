"""Reading the lines from the top of a file to @data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain

from arffkit.controls import control
from arffkit.dataset.attribute import Attribute
from arffkit.errors import did_you_mean
from arffkit.formats.arff import keel
from arffkit.formats.arff.declarations import declared
from arffkit.formats.arff.problems import Log, ParseError, shown
from arffkit.formats.arff.tokens import QUOTES, TOKEN, printable, require_decoded, text_of, token_of, tokenize
from arffkit.formats.source import MOST_ATTRIBUTES, MOST_NESTING

_KEYWORDS = ("@relation", "@attribute", "@end", "@data")


@dataclass
class _Level:
    """The attributes of the file, or of a bag whose @end is still to come."""

    bag: Attribute | None = None
    attributes: list[Attribute] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


class HeaderReader:
    """Call `read` until it has found @data."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.relation: str | None = None
        #: The line of each attribute.
        self.lines: list[int] = []
        #: What stands after @data on its line, and the lines that were given along with it.
        self.first_rows: Iterable[tuple[int, str]] = ()
        #: The positions of attributes whose declarations are broken. Their values are not judged.
        self.broken: set[int] = set()
        self.roles = keel.Roles()
        self._comments: list[str] = []
        self._levels = [_Level()]
        self._count = 0
        self._after_stray_line = False

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        return tuple(self._levels[0].attributes)

    @property
    def description(self) -> str:
        return printable("\n".join(self._comments))

    def read(self, lines: Iterator[tuple[int, str]]) -> bool:
        for number, line in lines:
            self._line(number, line)
            if self.first_rows:
                self.first_rows = chain(self.first_rows, lines)
                return True
        return False

    def _line(self, number: int, line: str) -> None:
        self.log.line, self.log.attribute = number, None
        if number == 1 and line.startswith("\ufeff"):
            self.log.weka_only("Weka refuses a file that starts with a byte order mark. Save it as plain UTF-8.")
            line = line[1:]
        if tokens := tokenize(line):
            try:
                self._declare(tokens, line)
            except ParseError as error:
                self.log.error(error)
        elif self.relation is None and "%" in line:
            self._comments.append(line.partition("%")[2].rstrip("\r\n").removeprefix(" "))

    def _declare(self, tokens: list[str], line: str) -> None:
        keyword = tokens[0].strip(QUOTES).lower()
        after_stray_line, self._after_stray_line = self._after_stray_line, False
        if keyword == "@relation" and self.relation is None:
            self._relation(tokens[1:], line)
        elif keyword == "@attribute":
            self._attribute(tokens[1:], line)
        elif keyword == "@data":
            self._data(tokens[1:])
        elif keyword in keel.KEYWORDS:
            self.log.weka_only(f"Weka refuses {keyword}, which belongs to KEEL's format. Remove the line.")
            self.roles.declare(keyword, [text_of(token, self.log) for token in tokens[1:]], self.attributes)
        elif keyword == "@end" and len(self._levels) > 1:
            self._end(tokens[1:])
        else:
            self._after_stray_line = True
            if not after_stray_line or keyword.startswith("@"):  # a run of stray lines is one problem
                require_decoded(tokens[0])
                raise ParseError(_stray_line(keyword, line, self.relation is None))

    def _relation(self, tokens: list[str], line: str) -> None:
        self.relation = ""
        if not tokens:
            raise ParseError("@relation has no name. Add one, as in @relation data.")
        if len(tokens) == 1:
            self.relation = text_of(tokens[0], self.log)
            return
        spans = [match.span() for match in TOKEN.finditer(line)]
        self.relation = line[spans[1][0] : spans[len(tokens)][1]].rstrip()
        require_decoded(self.relation)
        self.log.weka_only(f"Weka refuses a relation name of several words. Write {token_of(self.relation[:200])}.")

    def _attribute(self, tokens: list[str], line: str) -> None:
        level, name = self._levels[-1], tokens[0] if tokens else ""
        if self.relation is None:
            self.relation = ""
            self.log.error("there is no @relation line. Add one, such as @relation data, above the attributes.")
        self._count += 1
        if self._count > MOST_ATTRIBUTES:
            raise self.log.fatal(f"there are more attributes than the limit of {MOST_ATTRIBUTES:,}. Keep fewer.")
        try:
            if not tokens:
                raise ParseError("@attribute has no name. Write a name and a type, as in @attribute age numeric.")
            name = self.log.attribute = text_of(name, self.log)
            attribute = declared(name, tokens[1:], line, self.log)
        except ParseError as error:
            self.log.error(error)
            self.broken.add(len(self._levels[0].attributes))
            attribute = Attribute(name, "string")
        if name in level.names:
            self.log.error("an earlier attribute has the same name. Rename one of them.")
        level.names.add(name)
        if level.bag is None:
            self.lines.append(self.log.line)
        if attribute.kind != "relational":
            level.attributes.append(attribute)
        elif len(self._levels) > MOST_NESTING:
            raise self.log.fatal(f"bags are nested deeper than the limit of {MOST_NESTING}. Close each with @end.")
        else:
            self._levels.append(_Level(attribute))

    def _end(self, tokens: list[str]) -> None:
        level = self._levels.pop()
        assert level.bag is not None
        if not level.attributes:
            self.broken.add(len(self._levels[0].attributes))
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
        self.first_rows = [(self.log.line, " ".join(tokens))]


def _stray_line(word: str, line: str, is_first: bool) -> str:
    found = f"found {shown(printable(line.strip()))}.{'' if word in _KEYWORDS else did_you_mean(word[:20], _KEYWORDS)}"
    if is_first:
        return (
            f"expected @relation, {found} Start a comment with %. If the file is not ARFF, give it its own "
            f"extension, such as .csv; if it is UTF-16, use {control('--encoding', 'utf-16')}."
        )
    return (
        f"expected @attribute or @data, {found} "
        "Keep each declaration on one line, put @data above the rows, and start a comment with %."
    )
