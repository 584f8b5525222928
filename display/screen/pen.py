"""What drawing does to the bytes of the screen, in one setting of the colours, OVER and INVERSE."""

from functools import cache
from typing import Final

from zxbas.display.screen.layout import COLUMNS

# The bits of a style.
OVER: Final = 1
INVERSE: Final = 4
INK_CONTRASTS: Final = 16
PAPER_CONTRASTS: Final = 64
PLOTTING: Final = OVER | INVERSE  # those that matter to a pixel

_MOST_PENS: Final = 4096  # that are remembered

_EVERY_BYTE: Final = int.from_bytes(bytes(range(256)))
_ONES: Final = int.from_bytes(bytes([1]) * 256)
_WITH_CONTRASTING_PAPER: Final = bytes(old & 0xC7 | (0 if old & 4 else 0x38) for old in range(256))
_WITH_CONTRASTING_INK: Final = bytes(old & 0xF8 | (0 if old & 32 else 7) for old in range(256))


def _table(kept: int, flipped: int) -> bytes:
    return (_EVERY_BYTE & kept * _ONES ^ flipped * _ONES).to_bytes(256)


@cache
def plotter_of(bits: int, style: int) -> bytes:
    """For each byte of pixels, what plotting these of them makes of it."""
    return _table(255 if style & OVER else 255 - bits, 0 if style & INVERSE else bits)


@cache
def _plotters(style: int) -> list[list[int]]:
    """As lists, which CPython indexes more quickly than bytes."""
    return [list(plotter_of(128 >> bit, style)) for bit in range(8)] * COLUMNS


@cache
def _stretches(attribute: int) -> list[bytearray]:
    return [bytearray([attribute]) * count for count in range(COLUMNS + 1)]


class Pen:
    """An attribute, the mask of its bits that are transparent, and a style. It never changes."""

    def __init__(self, attribute: int, mask: int, style: int) -> None:
        self.attribute, self.mask, self.style = attribute, mask, style
        self.stored = bytearray((attribute, mask, style))
        self.is_over, self.is_inverse = bool(style & OVER), bool(style & INVERSE)
        self.plotters = _plotters(style & PLOTTING)  # by a pixel's x
        # For each attribute that a cell may have, what drawing leaves there.
        brush = _table(mask, attribute & ~mask)
        if style & PAPER_CONTRASTS:
            brush = brush.translate(_WITH_CONTRASTING_PAPER)
        self.brush = brush.translate(_WITH_CONTRASTING_INK) if style & INK_CONTRASTS else brush
        self.solid = _stretches(self.brush[0])  # by a count of cells, if there is no mask
        # Pens that have been made from this one, by whatever number its user gives the change.
        self.variants: dict[int, Pen] = {}


_pens: Final[dict[int, Pen]] = {}


def pen_of(attribute: int, mask: int, style: int) -> Pen:
    key = attribute << 16 | mask << 8 | style
    if (pen := _pens.get(key)) is None:
        if len(_pens) >= _MOST_PENS:
            for old in [*_pens.values()]:
                old.variants.clear()
            _pens.clear()
        pen = _pens[key] = Pen(attribute, mask, style)
    return pen
