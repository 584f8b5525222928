"""The permanent and temporary colours, as the system variables hold them."""

from functools import lru_cache
from typing import Final

from zxbas.display.screen import pen as styles
from zxbas.display.screen.pen import INK_CONTRASTS, PAPER_CONTRASTS, Pen, pen_of
from zxbas.interpreter.reports import BasicError, Code
from zxbas.interpreter.state.control_codes import BRIGHT, FLASH, INK, INVERSE, PAPER
from zxbas.interpreter.state.system_variables import (
    ATTR_P,
    ATTR_T,
    BORDCR,
    LOWER_SCREEN,
    MASK_P,
    MASK_T,
    P_FLAG,
    TV_FLAG,
)

_TRANSPARENT: Final = 8
_CONTRAST: Final = 9
# P_FLAG pairs its bits: the temporary one, then the permanent one above it.
_PERMANENT_BITS: Final = 0xAA
_FOR_DRAWING: Final = -1
_TEMPORARY: Final = slice(ATTR_T, P_FLAG + 1)


class Colours:
    """Every change is written to memory at once. The pens only save reading it back.

    A pen's variants are numbered by a control code and its value, or else by BORDCR. The one
    for drawing has a number of its own.
    """

    def __init__(self, memory: bytearray) -> None:
        self._memory = memory
        self.pen = self.permanent = pen_of(0, 0, 0)

    def read(self) -> None:
        """Something else may have changed the system variables."""
        memory = self._memory
        self.pen = pen_of(memory[ATTR_T], memory[MASK_T], memory[P_FLAG])
        style = memory[P_FLAG] & _PERMANENT_BITS
        self.permanent = pen_of(memory[ATTR_P], memory[MASK_P], style | style >> 1)

    def use(self, pen: Pen) -> None:
        self.pen, self._memory[_TEMPORARY] = pen, pen.stored

    def set_temporary(self, code: int, value: int) -> None:
        variants, change = self.pen.variants, 256 * code + value
        if (pen := variants.get(change)) is None:
            pen = variants[change] = _with_colour(self.pen, code, value)
        self.pen, self._memory[_TEMPORARY] = pen, pen.stored

    def reset_temporary(self) -> None:
        pen = self.permanent
        if self._memory[TV_FLAG] & LOWER_SCREEN:
            border, variants = self._memory[BORDCR], pen.variants
            if border not in variants:
                variants[border] = pen_of(border, 0, pen.style & _PERMANENT_BITS)
            pen = variants[border]
        if pen is not self.pen:
            self.pen, self._memory[_TEMPORARY] = pen, pen.stored

    def start_from_upper_screen(self) -> None:
        self._memory[TV_FLAG] &= ~LOWER_SCREEN
        self.reset_temporary()

    def start_drawing(self) -> None:
        self._memory[TV_FLAG] &= ~LOWER_SCREEN
        variants = self.permanent.variants
        if (pen := variants.get(_FOR_DRAWING)) is None:
            pen = variants[_FOR_DRAWING] = _for_drawing(self.permanent)
        self.pen, self._memory[_TEMPORARY] = pen, pen.stored

    def make_permanent(self) -> None:
        self.permanent = pen = _as_permanent(self.pen)
        self._memory[ATTR_P], self._memory[MASK_P] = pen.attribute, pen.mask
        if pen is not self.pen:
            self.use(pen)


def _for_drawing(pen: Pen) -> Pen:
    """Drawing changes only the ink of a cell, unless its statement says otherwise."""
    return pen_of(pen.attribute, pen.mask | 0xF8, pen.style & ~PAPER_CONTRASTS)


@lru_cache(maxsize=256)
def flashing(pen: Pen) -> Pen:
    """For the cursor."""
    return pen_of(pen.attribute | 128, pen.mask & 127, 0)


@lru_cache(maxsize=256)
def _as_permanent(pen: Pen) -> Pen:
    temporary = pen.style & ~_PERMANENT_BITS
    return pen_of(pen.attribute, pen.mask, temporary | temporary << 1)


def _with_colour(pen: Pen, code: int, value: int) -> Pen:
    attribute, mask, style = pen.attribute, pen.mask, pen.style
    if code <= PAPER:
        _check(value, value <= _CONTRAST)
        bits, flag = (7, INK_CONTRASTS) if code == INK else (0x38, PAPER_CONTRASTS)
        if value < _TRANSPARENT:
            attribute = attribute & ~bits | 9 * value & bits
        elif value == _CONTRAST:
            attribute = _switched(attribute, bits, not attribute & 0x24 & ~bits)
        mask = _switched(mask, bits, value >= _TRANSPARENT)
        style = _switched(style, flag, value == _CONTRAST)
    elif code <= BRIGHT:
        _check(value, value in (0, 1, _TRANSPARENT))
        bits = 128 if code == FLASH else 64
        attribute = _switched(attribute, bits, value == 1)
        mask = _switched(mask, bits, value == _TRANSPARENT)
    else:
        _check(value, value <= 1)
        flag = styles.INVERSE if code == INVERSE else styles.OVER
        style = _switched(style, flag, value == 1)
    return pen_of(attribute, mask, style)


def set_border(memory: bytearray, colour: int) -> None:
    _check(colour, colour <= 7)
    memory[BORDCR] = colour << 3 | (0 if colour & 4 else 7)


def border_colour(memory: bytearray) -> int:
    """What the ROM puts back after a note or a tape block."""
    return memory[BORDCR] >> 3 & 7


def _switched(byte: int, bits: int, on: bool) -> int:
    return byte | bits if on else byte & ~bits


def _check(value: int, allowed: bool) -> None:
    if not allowed:
        raise BasicError(Code.INVALID_COLOUR, f"{value} is too large here")
