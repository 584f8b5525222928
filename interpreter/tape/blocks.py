"""Tape blocks as the ROM writes them: a flag, the bytes, and a checksum."""

from __future__ import annotations

import struct
from enum import IntEnum
from typing import NamedTuple

HEADER_FLAG, DATA_FLAG = 0, 255
HEADER_LENGTH, NAME_LENGTH = 17, 10
NO_AUTOSTART = 32768

_HEADER = struct.Struct("<B10sHHH")


class Kind(IntEnum):
    PROGRAM = 0
    NUMBERS = 1
    CHARACTERS = 2
    CODE = 3


class Header(NamedTuple):
    kind: int
    name: bytes
    length: int
    start: int  # the address of code, or the line at which a program starts
    program_length: int = 32768  # without its variables

    def block(self) -> bytes:
        fields = self._replace(name=self.name[:NAME_LENGTH].ljust(NAME_LENGTH))
        return make_block(HEADER_FLAG, _HEADER.pack(*fields))

    @property
    def autostart(self) -> int | None:
        return self.start if self.start < 16384 else None


def checksum(data: bytes) -> int:
    """XOR of the bytes. Folding one long number in half again and again is far the quickest."""
    total, length = int.from_bytes(data), len(data)
    while length > 1:
        length = (length + 1) // 2
        total = total >> 8 * length ^ total & (1 << 8 * length) - 1
    return total


def make_block(flag: int, contents: bytes) -> bytes:
    return b"%c%b%c" % (flag, contents, flag ^ checksum(contents))


def holds(block: bytes, flag: int, length: int) -> bool:
    """Whether the ROM would read this many bytes from a block without an error."""
    return len(block) >= length + 2 and block[0] == flag and not checksum(block[: length + 2])


def header_of(block: bytes) -> Header | None:
    if not holds(block, HEADER_FLAG, HEADER_LENGTH):
        return None
    return Header(*_HEADER.unpack_from(block, 1))


def program_blocks(
    name: bytes, program: bytes, variables: bytes = b"", autostart: int | None = None
) -> tuple[bytes, bytes]:
    start = NO_AUTOSTART if autostart is None else autostart
    header = Header(Kind.PROGRAM, name, len(program) + len(variables), start, len(program))
    return header.block(), make_block(DATA_FLAG, program + variables)
