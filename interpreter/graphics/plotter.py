"""Points and straight lines in BASIC's coordinates, and reading the screen back."""

from typing import Final

from zxbas.display.screen.display_file import INVERT, DisplayFile, line_pixels
from zxbas.display.screen.font import FONT_ADDRESS
from zxbas.display.screen.layout import ATTRIBUTES, CELL_STRIDE, THIRD, WIDTH
from zxbas.interpreter import costs
from zxbas.interpreter.hardware.clock import Clock
from zxbas.interpreter.hardware.memory import load_rom, read_word
from zxbas.interpreter.reports import BasicError, Code
from zxbas.interpreter.state.colours import Colours
from zxbas.interpreter.state.system_variables import CHARS, COORDS

TOP: Final = 175
_FONT_CHARACTERS: Final = 96


def _off_screen(x: int, y: int) -> BasicError:
    return BasicError(Code.INTEGER_OUT_OF_RANGE, f"the point {x},{y} is off the screen")


class Plotter:
    def __init__(self, display_file: DisplayFile, colours: Colours, clock: Clock) -> None:
        self._colours = colours
        self._display_file, self.memory, self.clock = display_file, display_file.memory, clock

    def plot(self, x: int, y: int) -> None:
        memory = self.memory
        memory[COORDS], memory[COORDS + 1] = x, y & 255
        if not 0 <= y <= TOP:
            raise _off_screen(x, y)
        self._display_file.plot(x, TOP - y, self._colours.pen)
        self.clock.now += costs.PIXEL

    def line(self, across: int, up: int) -> None:
        """Draw from the last point plotted, and stop with a report at the screen's edge."""
        memory = self.memory
        x, y = memory[COORDS], memory[COORDS + 1]
        if y > TOP or not (0 <= x + across < WIDTH and 0 <= y + up <= TOP):
            self._line_to_the_edge(across, up)
            return
        pixels = self._display_file.line(x, TOP - y, across, -up, self._colours.pen)
        self.clock.now += costs.PIXEL * pixels
        memory[COORDS], memory[COORDS + 1] = x + across, y + up

    def _line_to_the_edge(self, across: int, up: int) -> None:
        x, y = self.memory[COORDS], self.memory[COORDS + 1]
        for offset in line_pixels(0, abs(across), abs(up)):
            rise, run = divmod(offset, WIDTH)
            to_x, to_y = x + (run if across > 0 else -run), y + (rise if up > 0 else -rise)
            if not 0 <= to_x < WIDTH:
                raise _off_screen(to_x, to_y)
            self.plot(to_x, to_y - 256 if to_y > 255 else to_y)

    def point(self, x: int, y: int) -> int:
        if y > TOP:
            raise _off_screen(x, y)
        return self._display_file.point(x, TOP - y)

    # ATTR and SCREEN$ check no range. A large column is mixed into the row's bits.

    def attribute(self, row: int, column: int) -> int:
        return self.memory[ATTRIBUTES + (row & 24) * 32 + ((row & 7) * 32 ^ column)]

    def character(self, row: int, column: int) -> bytes:
        """The first character of the current font that a cell shows, plain or inverse."""
        memory = self.memory
        top = 0x4000 + (row & 24) * 256 + ((row & 7) * 32 ^ column)
        rows = memory[top : top + THIRD : CELL_STRIDE]
        first = read_word(memory, CHARS) + 256 & 0xFFFF
        if first < FONT_ADDRESS:
            load_rom(memory)
        font = memory[first : first + 8 * _FONT_CHARACTERS]
        index = min(_index_in(font, rows), _index_in(font, rows.translate(INVERT)))
        self.clock.now += costs.SHAPE_COMPARED * index
        return bytes((32 + index,)) if index < _FONT_CHARACTERS else b""


def _index_in(font: bytearray, rows: bytearray) -> int:
    at = font.find(rows)
    while at > 0 and at % 8:
        at = font.find(rows, at + 1)
    return at // 8 if at >= 0 else _FONT_CHARACTERS
