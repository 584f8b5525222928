"""All that the machine gives out, each with its time in T-states. The caller drains these."""

from typing import NamedTuple


class Drawn(NamedTuple):
    """Neighbouring cells in one third of the screen, as a write left them. Only for a viewer."""

    clock: int  # when the first appears
    interval: int  # until each of the others does
    first: int  # counting along the rows, from 0 to 767
    pixels: bytes  # the top row of every cell, then the second, and so on
    attributes: bytes
    is_sampled: bool = False  # from memory, whenever the ROM happened to be stopped
    row_interval: int = 0  # CLS and scrolls do one pixel row at a time, and the colours at `clock`


class BorderChanged(NamedTuple):
    """Only for a viewer."""

    clock: int
    colour: int


class Tone(NamedTuple):
    """A square wave."""

    clock: int
    period: int
    cycles: int
    is_key_click: bool = False


class SpeakerMove(NamedTuple):
    """The speaker was switched by OUT. Only for a viewer."""

    clock: int


class ChipWrite(NamedTuple):
    """A register of the 128K's sound chip was set."""

    clock: int
    register: int
    value: int


class Printed(NamedTuple):
    """Rows of dots on the printer's paper, 32 bytes each."""

    clock: int
    dots: bytes


class Saved(NamedTuple):
    """Tape blocks, each with its flag and checksum."""

    clock: int
    blocks: tuple[bytes, ...]


class Notice(NamedTuple):
    """Something that the person should be told once."""

    clock: int
    text: str


class Edited(NamedTuple):
    """A line was entered or deleted at the prompt. These are the whole program."""

    clock: int
    before: bytes
    after: bytes


class Refused(NamedTuple):
    """The prompt has put its flashing ? in a line. `statements` are as typed, after any number."""

    clock: int
    number: int
    statements: str


Output = (
    Drawn
    | BorderChanged
    | Tone
    | SpeakerMove
    | ChipWrite
    | Printed
    | Saved
    | Notice
    | Edited
    | Refused
)
