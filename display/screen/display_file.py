"""The display file: the 6,912 bytes of memory that hold the screen, and drawing in them."""

from collections.abc import Sequence
from functools import cache
from typing import Final, Protocol

from zxbas.display.screen.layout import (
    ATTRIBUTES,
    CELL_STRIDE,
    COLUMNS,
    HEIGHT,
    PIXEL_ROWS,
    PIXELS,
    ROWS,
    SCREEN_END,
    THIRD,
    WIDTH,
    cell_address,
)
from zxbas.display.screen.pen import PLOTTING, Pen, plotter_of

Shapes = list[bytearray]  # the eight rows of each character
Blocks = list[tuple[int, memoryview]]  # each with the number of its first character
BLOCK: Final = 8

_LONG_LINE: Final = 8  # a longer line is not all in one byte
INVERT: Final = bytes(range(255, -1, -1))
_ROW_OF: Final = [bytearray([value]) * COLUMNS for value in range(256)]
_BLANK: Final = bytearray(8)
_TOPS: Final = [cell_address(row, column) for row in range(ROWS) for column in range(COLUMNS)]
_CELLS: Final = [slice(top, top + THIRD, CELL_STRIDE) for top in _TOPS]
_WORDS: Final = [slice(top >> 3, top + THIRD >> 3, CELL_STRIDE >> 3) for top in _TOPS]
_COLUMN_OF: Final = [x >> 3 for x in range(WIDTH)]
_ATTRIBUTE_ROWS: Final = [ATTRIBUTES + COLUMNS * (y >> 3) for y in range(HEIGHT)]
_number_in: Final = int.from_bytes

# The pixels are 24 planes of 256 bytes, each with one pixel row of eight rows of cells. These pick
# out the last row of cells in some of the planes, eight bytes of it at a time.
_LAST_ROWS: Final = [
    tuple(slice(32 * first + word, 32 * end, 32) for first, end in ((0, 16), (7, 23), (16, 24)))
    for word in range(28, 32)
]
_BLANK_WORDS: Final = memoryview(bytes(64)).cast("Q")


def blocks_of(shapes: Shapes) -> Blocks:
    """Eight characters at a time are one write, of a word for each pixel row. The last overlap."""
    starts = [*range(0, len(shapes) - BLOCK, BLOCK), len(shapes) - BLOCK]
    bitmaps = [(start, b"".join(shapes[start : start + BLOCK])) for start in starts]
    return [
        (start, memoryview(b"".join([bitmap[row::8] for row in range(8)])).cast("Q"))
        for start, bitmap in bitmaps
    ]


@cache
def _pixels_below(first_row: int) -> list[tuple[slice, bytearray]]:
    """The stretches of memory that hold the rows from this one down, with as many zeros."""
    whole_thirds = PIXELS + -(-first_row // 8) * THIRD
    tops = range(cell_address(first_row, 0), whole_thirds, CELL_STRIDE)
    stretches = [(top, top + COLUMNS * (-first_row & 7)) for top in tops]
    stretches.append((whole_thirds, ATTRIBUTES))
    return [(slice(start, end), bytearray(end - start)) for start, end in stretches]


def _xor(a: bytearray, b: bytearray) -> bytes:
    return (_number_in(a) ^ _number_in(b)).to_bytes(len(a))


class DrawingObserver(Protocol):
    """Is told of each write just after it. Cells count from 0, and pixels as 256 * y + x."""

    def printed(self, first: int, count: int, only_ink: bytes | None = None) -> None:
        """`only_ink` has eight rows for each cell, if the characters were printed OVER them."""

    def plotted(self, pixels: Sequence[int]) -> None:
        """One point, or one straight line."""

    def poked(self, address: int) -> None: ...

    def cleared(self, first_row: int) -> None: ...

    def scrolled(self, first_row: int) -> None: ...

    def changed(self, before: bytes, after: bytes, by_rom: bool = False) -> None:
        """For a block of bytes or the ROM's drawing, of which only the result can be seen."""


class DisplayFile:
    """Draws straight into memory."""

    def __init__(self, memory: bytearray) -> None:
        self.memory = memory
        self._words = memoryview(memory)[PIXELS:ATTRIBUTES].cast("Q")
        self._shifted_words = [memoryview(memory)[n : n + ATTRIBUTES].cast("Q") for n in range(8)]
        self._words_from_second_row = self._words[4:]
        self._last_rows = [[self._words[part] for part in parts] for parts in _LAST_ROWS]
        self.observer: DrawingObserver | None = None

    def put_text(self, first: int, shapes: Shapes, blocks: Blocks | None, pen: Pen) -> None:
        """Print in neighbouring cells of one row. `blocks` may hold the same shapes."""
        memory, count, cell = self.memory, len(shapes), first
        if pen.is_inverse:
            shapes, blocks = [shape.translate(INVERT) for shape in shapes], None
        if pen.is_over:
            for shape in shapes:
                if shape != _BLANK:
                    memory[_CELLS[cell]] = _xor(memory[_CELLS[cell]], shape)
                cell += 1
        elif count == 1:
            memory[_CELLS[cell]] = shapes[0]
        elif blocks is None:
            for shape in shapes:
                memory[_CELLS[cell]] = shape
                cell += 1
        else:
            for start, block in blocks:
                self._shifted_words[first + start & 7][_WORDS[first + start]] = block
        at = ATTRIBUTES + first
        if count == 1:
            memory[at] = pen.brush[memory[at]]
        elif pen.mask:
            memory[at : at + count] = memory[at : at + count].translate(pen.brush)
        else:
            memory[at : at + count] = pen.solid[count]
        if self.observer:
            self.observer.printed(first, count, b"".join(shapes) if pen.is_over else None)

    def put_rows(self, starts: list[int], shapes: Shapes, pen: Pen) -> None:
        """Print without colour, with each of the eight pixel rows at an address of its own."""
        memory, count, bitmap = self.memory, len(shapes), bytearray().join(shapes)
        if pen.is_inverse:
            bitmap = bitmap.translate(INVERT)
        for index, at in enumerate(starts):
            row = bitmap[index::8]
            memory[at : at + count] = _xor(memory[at : at + count], row) if pen.is_over else row
            if self.observer and at < SCREEN_END:
                for address in range(at, at + count):
                    self.observer.poked(address)

    def plot(self, x: int, y: int, pen: Pen) -> None:
        memory, column = self.memory, x >> 3
        at = PIXEL_ROWS[y] + column
        memory[at] = pen.plotters[x][memory[at]]
        at = _ATTRIBUTE_ROWS[y] + column
        memory[at] = pen.brush[memory[at]]
        if self.observer:
            self.observer.plotted([WIDTH * y + x])

    def line(self, x: int, y: int, across: int, down: int, pen: Pen) -> int:
        """Draw from a pixel, which is itself left alone. Returns how many were plotted."""
        memory, width, height = self.memory, abs(across), abs(down)
        if not height and width > _LONG_LINE:
            self._level_line(x + 1 if across > 0 else x + across, width, y, pen)
        elif not width and height > _LONG_LINE:
            self._upright_line(x, y + 1 if down > 0 else y + down, height, pen)
        else:
            self._any_line(x, y, across, down, pen)
            left, top = x if across > 0 else x + across, y if down > 0 else y + down
            first = _ATTRIBUTE_ROWS[top] + (left >> 3)
            around = memory[first : _ATTRIBUTE_ROWS[top + height] + (left + width >> 3) + 1]
            if around.translate(pen.brush) != around:
                self._colour_line(x, y, across, down, pen)
        if self.observer:
            self.observer.plotted(line_pixels(WIDTH * y + x, across, down))
        return width if width > height else height

    def _any_line(self, x: int, y: int, across: int, down: int, pen: Pen) -> None:
        memory, dx, dy = self.memory, -1 if across < 0 else 1, -1 if down < 0 else 1
        rows, plotters = PIXEL_ROWS, pen.plotters
        width, height = across * dx, down * dy
        # The ROM steps aside whenever a running sum of the shorter side passes the longer one.
        if height > width:
            total, column, plotter = height // 2, _COLUMN_OF[x], plotters[x]
            for row in rows[y + 1 : y + 1 + down] if down > 0 else rows[y + down : y][::-1]:
                total += width
                if total >= height:
                    total -= height
                    x += dx
                    column, plotter = _COLUMN_OF[x], plotters[x]
                at = row + column
                memory[at] = plotter[memory[at]]
        else:
            total, row = width // 2, rows[y]
            for to in range(x + dx, x + dx + across, dx):
                total += height
                if total >= width:
                    total -= width
                    y += dy
                    row = rows[y]
                at = row + _COLUMN_OF[to]
                memory[at] = plotters[to][memory[at]]

    def _colour_line(self, x: int, y: int, across: int, down: int, pen: Pen) -> None:
        """A line's cells are those of its first and last pixel in each band of eight it crosses."""
        memory, length = self.memory, max(abs(across), abs(down))
        start, way = (y, down) if abs(down) > abs(across) else (x, across)
        edge = 8 - (start & 7) if way > 0 else (start & 7) + 1  # the first step in a new band
        steps = [1, *range(edge, length, 8), *range(edge - 1 or 8, length, 8), length]
        for pixel in line_pixels(WIDTH * y + x, across, down, steps if length else []):
            at = _ATTRIBUTE_ROWS[pixel >> 8] + _COLUMN_OF[pixel & 255]
            memory[at] = pen.brush[memory[at]]

    def _level_line(self, x: int, width: int, y: int, pen: Pen) -> None:
        memory, last, style = self.memory, x + width - 1, pen.style & PLOTTING
        left, right = PIXEL_ROWS[y] + (x >> 3), PIXEL_ROWS[y] + (last >> 3)
        memory[left] = plotter_of(255 >> (x & 7), style)[memory[left]]
        memory[left + 1 : right] = memory[left + 1 : right].translate(plotter_of(255, style))
        memory[right] = plotter_of(0x7F80 >> (last & 7) & 255, style)[memory[right]]
        cells = slice(_ATTRIBUTE_ROWS[y] + (x >> 3), _ATTRIBUTE_ROWS[y] + (last >> 3) + 1)
        memory[cells] = memory[cells].translate(pen.brush)

    def _upright_line(self, x: int, y: int, height: int, pen: Pen) -> None:
        memory, column, plotter = self.memory, x >> 3, pen.plotters[x]
        for row in PIXEL_ROWS[y : y + height]:
            at = row + column
            memory[at] = plotter[memory[at]]
        bottom = _ATTRIBUTE_ROWS[y + height - 1] + column
        cells = slice(_ATTRIBUTE_ROWS[y] + column, bottom + 1, COLUMNS)
        memory[cells] = memory[cells].translate(pen.brush)

    def poke(self, address: int, value: int) -> None:
        self.memory[address] = value
        if self.observer and address < SCREEN_END:
            self.observer.poked(address)

    def write(self, start: int, contents: bytes) -> None:
        memory = self.memory
        before = bytes(memory[PIXELS:SCREEN_END]) if self.observer else b""
        memory[start : start + len(contents)] = contents
        if self.observer:
            self.observer.changed(before, bytes(memory[PIXELS:SCREEN_END]))

    def fill(self, start: int, end: int, value: int) -> None:
        self.write(start, bytes([value]) * (end - start))

    def point(self, x: int, y: int) -> int:
        return self.memory[PIXEL_ROWS[y] + (x >> 3)] >> (7 - (x & 7)) & 1

    def clear_rows(self, first: int, attribute: int) -> None:
        """Blank every row of cells from this one down."""
        memory = self.memory
        for pixels, blank in _pixels_below(first):
            memory[pixels] = blank
        memory[ATTRIBUTES + COLUMNS * first : SCREEN_END] = _ROW_OF[attribute] * (ROWS - first)
        if self.observer:
            self.observer.cleared(first)

    def scroll(self, first: int, attribute: int) -> None:
        """Move every row of cells below `first` up by one, and blank the bottom row."""
        memory = self.memory
        if first:
            for row in first, *range((first | 7) + 1, ROWS, 8):  # the highest in each third
                start = cell_address(row, 0)
                for top in range(start, start + THIRD, CELL_STRIDE):
                    end = (top | CELL_STRIDE - 1) + 1
                    below = end - CELL_STRIDE + THIRD
                    rising = memory[below : below + COLUMNS] if below < ATTRIBUTES else _ROW_OF[0]
                    memory[top:end] = memory[top + COLUMNS : end] + rising
        else:
            # One move does seven rows in eight. Each plane's first row lands last in the plane
            # before it, and is fetched from there by the plane a third higher.
            self._words[:-4] = self._words_from_second_row
            for upper_thirds, fetched, lowest_third in self._last_rows:
                upper_thirds[:] = fetched
                lowest_third[:] = _BLANK_WORDS
        top = ATTRIBUTES + COLUMNS * first
        memory[top:SCREEN_END] = memory[top + COLUMNS : SCREEN_END] + _ROW_OF[attribute]
        if self.observer:
            self.observer.scrolled(first)


def line_pixels(start: int, across: int, down: int, steps: list[int] | None = None) -> list[int]:
    """Those that `DisplayFile.line` plots, in order, as 256 * y + x. `steps` picks some, from 1."""
    major, minor = abs(across), abs(down)
    along, aside = 1 if across > 0 else -1, WIDTH if down > 0 else -WIDTH
    if minor > major:
        major, minor, along, aside = minor, major, aside, along
    return [
        start + step * along + (major // 2 + step * minor) // major * aside
        for step in (range(1, major + 1) if steps is None else steps)
    ]
