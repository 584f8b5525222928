"""The program's bytes in memory, and the direct command that is held outside it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final

from zxbas.interpreter.hardware.memory import read_word, write_word
from zxbas.interpreter.state.system_variables import DEFADD, PROG, SCRATCH, VARS
from zxbas.interpreter.syntax.scanner import (
    LINE,
    QUOTE_IN_A_NUMBER,
    is_miscounted,
    skip_spaces,
    split_statements,
)
from zxbas.interpreter.syntax.tokens import ENTER, TOKENS

_HIDDEN_NUMBER: Final = re.compile(rb"\x0e(.{5})", re.DOTALL)
_PARAMETERS: Final = re.compile(rb"\xce(?:\x0e.{5}|[^)])*+", re.DOTALL)
_USR: Final = re.compile(rb'%c(?! *")' % TOKENS["USR"])  # not USR "a"
# A hidden number that is a scratch variable's address, or in the full form near one.
_SCRATCH_NUMBER: Final = re.compile(
    rb"\x0e(?:\0\0[%b]\x5c|\x8f[\x38\x39])"
    % re.escape(bytes(address & 255 for address in SCRATCH if address > DEFADD))
)


def line_headings(program: bytes | bytearray, at: int, end: int) -> Iterator[tuple[int, int, int]]:
    """Each line's number, address and end, going by the lengths that the lines give."""
    while at + 4 < end and program[at] < 64:
        following = at + 4 + read_word(program, at + 2)
        yield program[at] << 8 | program[at + 1], at, min(following, end)
        at = following


def split_lines(program: bytes) -> list[tuple[int, bytes]]:
    """Each line's number and stored text, with its ENTER."""
    return [(n, program[at + 4 : end]) for n, at, end in line_headings(program, 0, len(program))]


def join_line(number: int, stored: bytes) -> bytes:
    return number.to_bytes(2) + len(stored).to_bytes(2, "little") + stored


def is_sound(program: bytes) -> bool:
    """Whether each line's length leads to its ENTER, and the last one to the program's end."""
    at, end = 0, len(program)
    while at + 4 < end:
        length = program[at + 2] + 256 * program[at + 3]
        at += 4 + length
        if not length or at > end or program[at - 1] != ENTER:
            return False
    return at == end


def _storage_in(program: bytes) -> Iterator[tuple[int, int]]:
    """Where bytes change and mean nothing: the arguments in a DEF FN, and the text of a REM."""
    for _, at, end in line_headings(program, 0, len(program)):
        for start, _ in split_statements(program, at + 4):
            keyword = skip_spaces(program, start)
            if keyword >= end:
                break
            if program[keyword] == TOKENS["REM"]:
                yield keyword + 1, max(end - 1, keyword + 1)
                break
            if parameters := _PARAMETERS.match(program, keyword, end):
                slots = _HIDDEN_NUMBER.finditer(program, keyword, parameters.end())
                yield from (slot.span(1) for slot in slots)


@dataclass(slots=True, eq=False, repr=False)
class EditLine:
    command: bytes = b""


class Program:
    def __init__(self, memory: bytearray) -> None:
        self.memory = memory
        self.on_change: Callable[[], None] = lambda: None
        self.start = self.end = 0
        self.is_sound, self.is_miscounted, self.may_read_scratch = True, False, False
        self._text = b""
        self._index: tuple[list[int], list[int]] | None = None
        self._storage: list[tuple[int, int]] | None = None

    def __bytes__(self) -> bytes:
        return bytes(self.memory[self.start : self.end])

    def refresh(self) -> None:
        """Take up whatever has changed in memory."""
        start, end = read_word(self.memory, PROG), read_word(self.memory, VARS)
        if (start, end) == (self.start, self.end) and self._means_the_same():
            return
        self.start, self.end = start, end
        self._text, self._index, self._storage = bytes(self), None, None
        self.is_sound = start <= end and is_sound(self._text)
        self.is_miscounted = any(map(is_miscounted, self._lines_with(QUOTE_IN_A_NUMBER)))
        may_peek = TOKENS["PEEK"] in self._text and _SCRATCH_NUMBER.search(self._text)
        self.may_read_scratch = bool(may_peek or _USR.search(self._text))
        self.on_change()

    def _means_the_same(self) -> bool:
        if self.memory.startswith(self._text, self.start):
            return True
        if self._storage is None:
            self._storage = list(_storage_in(self._text))
        now = self.memory[self.start : self.end]
        for start, end in self._storage:
            now[start:end] = self._text[start:end]
        if now != self._text:
            return False
        self._text = bytes(self)
        return True

    def replace(self, program: bytes) -> None:
        """The caller has seen that there is room."""
        self.memory[self.start : self.start + len(program)] = program
        write_word(self.memory, VARS, self.start + len(program))
        self.refresh()

    def address_of(self, number: int) -> tuple[int, int]:
        """The address of the first line numbered at least this, and how many lines come before."""
        highest, addresses = self._lines()
        passed = bisect_left(highest, number)
        return addresses[passed], passed

    def _lines(self) -> tuple[list[int], list[int]]:
        """The highest number up to each line; and each line's address, and then the end."""
        if self._index is None:
            # The search goes by lengths alone, so it passes even a number that ends a listing.
            memory, at, top = self.memory, self.start, 0
            highest, addresses = [], []
            while at + 4 < self.end:
                top = max(top, memory[at] << 8 | memory[at + 1])
                highest.append(top)
                addresses.append(at)
                at += 4 + memory[at + 2] + 256 * memory[at + 3]
            self._index = highest, [*addresses, self.end]
        return self._index

    def _lines_with(self, pattern: re.Pattern[bytes]) -> list[bytes]:
        found = [self.start + match.start() for match in pattern.finditer(self._text)]
        addresses = self._lines()[1] if found else []
        after = {bisect_right(addresses, at) for at in found} - {0}
        return [bytes(self.memory[addresses[n - 1] + 4 : addresses[n]]) for n in after]

    def number_at(self, address: int) -> int | None:
        """The number of the line that starts at an address, if one does."""
        if address + 4 >= self.end or self.memory[address] >= 64:
            return None
        return self.memory[address] << 8 | self.memory[address + 1]

    def address_after(self, address: int) -> int:
        """Where the line after this one starts."""
        return address + 4 + self.memory[address + 2] + 256 * self.memory[address + 3]

    def text_from(self, address: int) -> bytes:
        """As in the ROM, a line ends at its first ENTER, whatever its length says."""
        return LINE.match(self.memory, address)[0]  # type: ignore[index]
