"""Cut stored BASIC into statements, and a statement into the grammar's terminals."""

import re
from collections.abc import Iterator
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from zxbas.interpreter.numbers.five_byte import Number, decode
from zxbas.interpreter.syntax.tokens import ENTER, FIRST_TOKEN, KEYWORDS, TOKENS, TOKENS_OF_128K

# Between tokens the ROM passes over spaces and control codes, with their parameters.
_SPACE = rb"[ \x00-\x0c\x0f\x18-\x1f]|[\x10-\x15].|[\x16\x17].."
GAP = rb"(?:" + _SPACE + rb")*+"
PASSED_OVER = rb"(?:" + _SPACE + rb"|\x0e.{5})"
NAME = rb"[A-Za-z](?:" + PASSED_OVER + rb"*+[A-Za-z0-9])*+"
STRING = rb'"(?:[^"\r]++|"")*+"'
_DIGITS = rb"(?:[0-9\xc4]|\.(?=" + GAP + rb"[0-9\x0e]))[^\x0e]*+"

_PASSED_OVER = re.compile(PASSED_OVER + rb"*+", re.DOTALL)
_STATEMENT = re.compile(rb'(?:[^":\xcb\r\x0e]++|"[^"\r]*+"?|\x0e.{0,5})*+', re.DOTALL)
# A line ends at the first 13 that is not in a hidden number, and most have only one.
LINE = re.compile(rb'[^\r]*+(?<=[^\x0e]{5})|(?:[^"\r\x0e]++|"[^"\r]*+"?|\x0e.{0,5})*+', re.DOTALL)
# EACH-STMT, $198B, which counts statements, takes a 14 for a hidden number even in a string.
_COUNTED = re.compile(
    rb'(?:[^":\xcb\r\x0e]++|"(?:[^"\r\x0e]|\x0e.{0,5})*+"?|\x0e.{0,5})*+', re.DOTALL
)
QUOTE_IN_A_NUMBER = re.compile(rb'\x0e.{0,4}"', re.DOTALL)
_LEXEME = re.compile(
    PASSED_OVER + rb"*+(?:"
    rb"(" + _DIGITS + rb"\x0e.{5})"
    rb"|([A-Za-z]" + PASSED_OVER + rb"*+\$)"
    rb"|(" + NAME + rb")"
    rb"|(" + STRING + rb")"
    rb"|(.))",
    re.DOTALL,
)
_USUAL = re.compile(
    rb"(?:" + STRING + rb"|\xea.*"  # REM
    rb"|" + _DIGITS + rb"\x0e(?:\0[\0\xff]|[^\0].)..."
    rb"|[A-Za-z][A-Za-z0-9 ]*+(?!" + PASSED_OVER + rb"++[A-Za-z0-9])"
    rb"|[\x10-\x15].|[\x16\x17]..|[^\x0e0-9A-Za-z\xc4])*+",
    re.DOTALL,
)
_LITERAL, _STRING_NAME, _NAME, _STRING = 1, 2, 3, 4
_SYMBOLS = [*map(chr, range(FIRST_TOKEN - 2)), *TOKENS_OF_128K, *KEYWORDS]


class Lexeme(NamedTuple):
    """`kind` is a keyword, a symbol, or LITERAL, STRING, LETTER, NAME or STRING_NAME."""

    kind: str
    value: Number | bytes | str
    start: int
    end: int


def skip_spaces(text: bytes | bytearray, at: int = 0) -> int:
    """Where the next thing that the ROM would read begins."""
    match = _PASSED_OVER.match(text, at)
    return match.end() if match else at


def split_statements(text: bytes | bytearray, at: int = 0) -> Iterator[tuple[int, int]]:
    """The start and end of each statement up to ENTER. THEN ends one, and belongs to it."""
    while match := _STATEMENT.match(text, at):
        end = match.end()
        separator = text[end] if end < len(text) else ENTER
        yield at, end + (separator == TOKENS["THEN"])
        if separator == ENTER:
            return
        at = end + 1


@lru_cache(maxsize=20_000)
def statements_in(line: bytes) -> list[tuple[int, bytes]]:
    """Each one's start and text. Checking a line and running it both need them."""
    return [(start, line[start:end]) for start, end in split_statements(line)]


def is_miscounted(line: bytes) -> bool:
    """Whether a jump or a search would miss one of a line's statements, or find a false one."""
    if not QUOTE_IN_A_NUMBER.search(line):
        return False
    for start, _ in list(split_statements(line))[:-1]:
        if line[skip_spaces(line, start) :].startswith(bytes([TOKENS["REM"]])):
            break
        run, counted = _STATEMENT.match(line, start), _COUNTED.match(line, start)
        if run and counted and run.end() != counted.end():
            return True
    return False


def has_odd_bytes(text: bytes) -> bool:
    """A small integer with a wrong sign byte, a 14 after no digits, or a code inside a name."""
    return not _USUAL.fullmatch(text)


def is_blank(text: bytes) -> bool:
    return skip_spaces(text) == len(text) and not has_odd_bytes(text)


def scan(text: bytes) -> list[Lexeme]:
    lexemes, at = [], 0
    while match := _LEXEME.match(text, at):
        group = match.lastindex or 0
        found, (start, at) = match[group], match.span(group)
        value: Number | bytes | str
        if group == _LITERAL:
            kind, value = "LITERAL", decode(found[-5:])
        elif group == _STRING_NAME:
            kind, value = "STRING_NAME", intern(chr(found[0] | 32) + "$")
        elif group == _NAME:
            letters = found if found.isalnum() else _PASSED_OVER.sub(b"", found)
            value = intern(letters.decode().lower())  # a dict finds the same object soonest
            kind = "LETTER" if len(value) == 1 else "NAME"
        elif group == _STRING:
            kind, value = "STRING", found[1:-1].replace(b'""', b'"')
        else:
            kind = value = _SYMBOLS[found[0]]
        lexemes.append(Lexeme(kind, value, start, at))
        if kind == "REM":
            break
    return lexemes
