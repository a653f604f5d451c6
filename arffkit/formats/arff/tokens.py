"""Lines into tokens, and tokens to and from the text that they stand for. A token keeps its quotes."""

import re
from collections.abc import Iterator

from arffkit.formats.arff.problems import Log, ParseError, shown
from arffkit.formats.source import decoding_cure

QUOTES = "'\""
BRACES = ("{", "}")
MISSING = "?"

TOKEN = re.compile(
    r"""[^\x00-\x20,%{}'"]+
      | '[^'\\\r\n]*(?:\\.[^'\\\r\n]*)*'?
      | "[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"?
      | [{}]
      | %.*""",
    re.VERBOSE | re.DOTALL,
)
_BEYOND_SPLIT = re.compile(r"""[\x00-\x08\x0e-\x1b%'"]""")
_UNDECODED = re.compile("[\ud800-\udfff]")

_COMMON_ESCAPES = (("\\n", "\n"), ("\\'", "'"), ('\\"', '"'), ("\\t", "\t"), ("\\r", "\r"), ("\\%", "%"))
_ESCAPE = re.compile(r"\\(?:((?:u[0-9a-fA-F]{4})(?:\\u[0-9a-fA-F]{4})*)|([0-3][0-7]{0,2}|[4-7][0-7]?)|(.))", re.DOTALL)
_CONTROLS = {"a": "\a", "b": "\b", "f": "\f", "v": "\v"}

_NEEDS_QUOTES = re.compile(r"""[\x00-\x20,'"%{}\\]""")
_RARE_CONTROL = re.compile(r"[\x00-\x1f]")


def tokenize(line: str) -> list[str]:
    """The tokens of one line, without its comment."""
    if line.isascii() and not _BEYOND_SPLIT.search(line):
        return line.replace(",", " ").replace("{", " { ").replace("}", " } ").split()
    tokens = TOKEN.findall(line)
    if tokens and tokens[-1][0] == "%":
        tokens.pop()
    return tokens


def numbered_lines(data: bytes, first: int) -> Iterator[tuple[int, str]]:
    """Each line with its number. Inside quotes, a backslash before the line end joins the next line on."""
    joined: list[str] = []
    quote = ""
    for number, raw in enumerate(data.splitlines(keepends=True), first):
        line = raw.decode("utf-8", "surrogateescape")
        quote = _open_quote(quote + line) if line[-2:-1] == "\\" else ""
        if quote:
            joined.append(line)
        elif joined:
            yield number - len(joined), "".join(joined) + line
            joined = []
        else:
            yield number, line
    if joined:
        yield number + 1 - len(joined), "".join(joined)


def _open_quote(line: str) -> str:
    last = (tokenize(line) or [" "])[-1]
    return last[0] if last[0] in QUOTES and last[-1] in "\r\n" else ""


def require_closed(token: str) -> None:
    if token[0] in QUOTES:
        body = token[1:-1]
        if len(token) < 2 or token[-1] != token[0] or (len(body) - len(body.rstrip("\\"))) % 2:
            raise ParseError(
                f"the quote that opens {shown(token)} is never closed. Close it on the same line. "
                "An apostrophe in a value needs quotes and a backslash, as in 'O\\'Brien'."
            )


def require_decoded(text: str) -> None:
    try:
        text.encode()
    except UnicodeError:
        raise ParseError(
            f"{shown(printable(text))} holds bytes that are not valid in the encoding, which by default is UTF-8. "
            + decoding_cure()
        ) from None


def printable(text: str) -> str:
    """With U+FFFD for each byte that could not be decoded."""
    return _UNDECODED.sub("\ufffd", text)


def text_of(token: str, log: Log) -> str:
    """The text that a name or a value stands for."""
    require_decoded(token)
    if token[0] not in QUOTES:
        if token in BRACES:
            raise ParseError(f"found {token!r} where a name or value belongs. Put text that holds a brace in quotes.")
        return token
    require_closed(token)
    body = token[1:-1]
    return "\\".join([_unescaped(piece, log) for piece in body.split("\\\\")]) if "\\" in body else body


def _unescaped(piece: str, log: Log) -> str:
    """Decode text that holds no escaped backslash."""
    for escape, character in _COMMON_ESCAPES:
        piece = piece.replace(escape, character)
        if "\\" not in piece:
            return piece
    return _ESCAPE.sub(lambda escape: _rare_escape(escape, log), piece)


def _rare_escape(escape: re.Match[str], log: Log) -> str:
    units, octal, other = escape.groups()
    if not units:
        return chr(int(octal, 8)) if octal else _CONTROLS.get(other, other)
    try:
        text = bytes.fromhex(escape[0].replace("\\u", "")).decode("utf-16-be")
    except UnicodeError:
        raise ParseError(f"\\{units[:30]} is half of a character. Write the character itself.") from None
    log.weka_only(f"Weka does not decode \\{units[:5]}, and reads it as {units[:5]}. Write the character itself.")
    return text


def token_of(text: str) -> str:
    """A name or a value as it is written, in quotes if it needs them."""
    if text and text != MISSING and not _NEEDS_QUOTES.search(text):
        return text
    text = text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t")
    return "'" + _RARE_CONTROL.sub(lambda control: f"\\{ord(control[0]):03o}", text) + "'"
