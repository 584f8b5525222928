"""The shapes of characters: from the font, the block graphics or the user-defined graphics."""

import re
from functools import cache, lru_cache
from typing import Final

from zxbas.display.screen.display_file import BLOCK, Shapes, blocks_of
from zxbas.display.screen.font import FONT_ADDRESS, block_glyph, glyph
from zxbas.display.screen.layout import COLUMNS, PIXELS, SCREEN_END
from zxbas.interpreter import costs
from zxbas.interpreter.hardware.memory import MEMORY_SIZE, load_rom, read_word
from zxbas.interpreter.reports import NeedsRomError
from zxbas.interpreter.state.free_memory import FreeMemory
from zxbas.interpreter.state.program import Program
from zxbas.interpreter.state.system_variables import AFTER_SPACE, CHARS, KSTATE, UDG

SPACE: Final = 32
RUN: Final = re.compile(rb"[ -\xa4]{1,%d}" % COLUMNS)

_FIRST_BLOCK: Final = 128
_FIRST_GRAPHIC: Final = 144
_BLOCK_CODES: Final = bytes(range(_FIRST_BLOCK, _FIRST_GRAPHIC))
_BLOCKS: Final = {code: bytearray(block_glyph(code)) for code in _BLOCK_CODES}
_BUILT_IN: Final = {code: bytearray(glyph(code)) for code in range(SPACE, _FIRST_BLOCK)} | _BLOCKS
_BUILT_IN_CHARS: Final = FONT_ADDRESS - 256
_LAST_SHAPE: Final = MEMORY_SIZE - 8

# For each value of FLAGS, what is left there by a space, another character, and a block graphic.
_AFTER_SPACE: Final = [flags | AFTER_SPACE for flags in range(256)]
_AFTER_CHARACTER: Final = [flags & ~AFTER_SPACE for flags in range(256)]
_AFTER_BLOCK: Final = list(range(256))


class Run:
    """Up to a row of characters, with no control code or keyword among them."""

    def __init__(self, text: bytes) -> None:
        self.text, self.count = text, len(text)
        others = text if text.isascii() else text.translate(None, _BLOCK_CODES)
        self.cost = costs.CHARACTER * len(text) + costs.BLOCK_GRAPHIC * (len(text) - len(others))
        self.flags = (
            (_AFTER_SPACE if others[-1] == SPACE else _AFTER_CHARACTER) if others else _AFTER_BLOCK
        )
        # In the ROM's font, if it has no user-defined graphic.
        self.shapes = [_BUILT_IN[code] for code in text] if others.isascii() else None
        self.blocks = blocks_of(self.shapes) if self.shapes and len(text) >= BLOCK else None


@lru_cache(maxsize=4096)
def run_of(text: bytes) -> Run:
    """Programs print the same few strings again and again."""
    return Run(text)


@cache
def run_of_one(code: int) -> Run:
    return run_of(bytes([code]))


@lru_cache(maxsize=4096)
def as_run(text: bytes) -> Run | None:
    return run_of(text) if RUN.fullmatch(text) else None


class Font:
    """Where CHARS and UDG say that the shapes are."""

    def __init__(self, program: Program, free_memory: FreeMemory) -> None:
        self._memory, self._program, self._free_memory = program.memory, program, free_memory
        self.read()

    def read(self) -> None:
        """Something else may have changed the system variables."""
        self._characters = read_word(self._memory, CHARS)
        self._graphics = read_word(self._memory, UDG) - 8 * _FIRST_GRAPHIC
        self.is_built_in = self._characters == _BUILT_IN_CHARS
        self._fixed = _BUILT_IN if self.is_built_in else _BLOCKS

    def shapes_of(self, run: Run) -> Shapes:
        shapes, first, last = [], self._free_memory.stack.top, _LAST_SHAPE
        for code in run.text:
            if code in self._fixed:
                shapes.append(self._fixed[code])
                continue
            at = (self._characters if code < _FIRST_BLOCK else self._graphics) + 8 * code
            if at < first or at > last:
                at &= 0xFFFF
                first, last = self._shapes_around(at)
            shapes.append(self._memory[at : at + 8])
        return shapes

    def _shapes_around(self, at: int) -> tuple[int, int]:
        """The first and last address of a shape in the part of memory that has this one."""
        if at < FONT_ADDRESS:
            load_rom(self._memory)
        program, free_memory = self._program, self._free_memory
        for start, end in (
            (free_memory.stack.top, MEMORY_SIZE),
            (0 if at < FONT_ADDRESS else FONT_ADDRESS, PIXELS),
            (SCREEN_END, KSTATE),
            (program.start, program.end),
            free_memory.gap(),
        ):
            if start <= at <= end - 8:
                return start, end - 8
        raise NeedsRomError("a character's shape is in memory that BASIC is changing")
