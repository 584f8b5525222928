"""The five-byte values that the editor hides in a line as it accepts it."""

import re
from bisect import bisect_left
from functools import lru_cache

from zxbas.interpreter.numbers.decimal import from_digits
from zxbas.interpreter.numbers.five_byte import Number, encode
from zxbas.interpreter.reports import BasicError, Code
from zxbas.interpreter.syntax.scanner import GAP, NAME, PASSED_OVER, STRING
from zxbas.interpreter.syntax.tokens import HIDDEN_NUMBER

# Spaces may follow the point, the digits after it, the E and its sign, but not a whole digit.
_DECIMAL = (
    rb"(?=[0-9]|\." + GAP + rb"[0-9])(?P<whole>[0-9]*+)"
    rb"(?:\." + GAP + rb"(?P<fraction>(?:[0-9]" + GAP + rb")*+))?"
    rb"(?:[Ee]" + GAP + rb"(?P<sign>[-+]?)" + GAP + rb"(?P<exponent>[0-9]++))?"
)
_BINARY = rb"\xc4(?P<bits>(?:" + GAP + rb"[01])*+)"
_LITERAL = re.compile(rb"(?:" + _DECIMAL + rb"|" + _BINARY + rb")" + GAP, re.DOTALL)
_PIECE = re.compile(
    rb"\xea.*|(?P<definition>\xce[^(]*+\([^)]*+\))|"
    + rb"|".join((STRING, NAME, PASSED_OVER, rb"(?P<literal>" + _LITERAL.pattern + rb")")),
    re.DOTALL,
)
_PARAMETER = rb"[A-Za-z](?:" + GAP + rb"\$)?(?=" + GAP + rb"[,)])"
_EXPONENT_BEGUN = re.compile(rb"[Ee]" + GAP + rb"[-+]?" + GAP, re.DOTALL)
_SPACING = re.compile(GAP, re.DOTALL)
_MARK = bytes([HIDDEN_NUMBER])


class LiteralTooBigError(BasicError):
    def __init__(self, start: int, end: int) -> None:
        super().__init__(Code.NUMBER_TOO_BIG, "this number is too big for a Spectrum")
        self.start, self.end = start, end


def hidden_parts(typed: bytes) -> list[tuple[int, bytes]]:
    """Where the editor inserts six bytes in a line, and which. Those already there are kept."""
    parts = []
    for piece in _PIECE.finditer(typed):
        end = piece.end()
        if piece["literal"] and typed[end : end + 1] != _MARK:
            try:
                parts.append((end, _MARK + encode(literal_value(piece[0]))))
            except BasicError:
                raise LiteralTooBigError(*piece.span()) from None
        elif piece["definition"] and _MARK not in piece[0]:
            for parameter in re.compile(_PARAMETER, re.DOTALL).finditer(typed, piece.start(), end):
                # The room for an argument is left holding whatever the move passed through it.
                at = parameter.end()
                stale = (typed[at + 1 : at + 5] + b"\r\x80\0\0")[:4] + parameter[0][-1:]
                parts.append((at, _MARK + stale))
    return parts


def with_hidden_numbers(typed: bytes) -> bytes:
    stored, done = bytearray(), 0
    for at, hidden in hidden_parts(typed):
        stored += typed[done:at] + hidden
        done = at
    return bytes(stored) + typed[done:]


def typed_offset(typed: bytes, stored_offset: int) -> int:
    """Where a byte of `with_hidden_numbers(typed)` came from."""
    starts = _hidden_starts(typed)
    passed = bisect_left(starts, stored_offset)
    if not passed:
        return stored_offset
    return max(starts[passed - 1], stored_offset - 6) - 6 * (passed - 1)


def past_empty_exponent(typed: bytes, at: int) -> int:
    """The ROM takes an E that touches a number for its exponent, then misses the digits."""
    if begun := _EXPONENT_BEGUN.match(typed, at):
        for piece in _PIECE.finditer(typed, 0, at):
            is_open = piece["fraction"] is not None or piece.end("whole") == at
            if piece.end() == at and is_open and piece["exponent"] is None:
                return begun.end()
    return at


@lru_cache(maxsize=16)  # a long line is asked about again and again
def _hidden_starts(typed: bytes) -> list[int]:
    return [at + 6 * count for count, (at, _) in enumerate(hidden_parts(typed))]


@lru_cache(maxsize=4096)
def literal_value(digits: bytes) -> Number:
    """The value that the editor gives a decimal or BIN literal."""
    literal = _LITERAL.fullmatch(digits)
    if not literal:
        raise BasicError(Code.NONSENSE, "this is not a number")
    parts = {
        name: _SPACING.sub(b"", part).decode() for name, part in literal.groupdict(b"").items()
    }
    if literal["bits"] is None:
        exponent = int(parts["sign"] + (parts["exponent"].lstrip("0")[:4] or "0"))
        return from_digits(parts["whole"], parts["fraction"], exponent)
    value = int("0" + parts["bits"], 2)
    if value > 65535:
        raise BasicError(Code.NUMBER_TOO_BIG, "BIN takes at most 16 digits")
    return value
