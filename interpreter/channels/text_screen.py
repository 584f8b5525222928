"""The print positions of the upper and lower screens, and their scrolling and clearing.

As in the ROM, positions count from the far corner: `line` is 24 at the top, and `column` is 33 at
the left edge and 1 once a line is full.
"""

from typing import Final

from zxbas.display.screen.display_file import DisplayFile
from zxbas.display.screen.layout import (
    ATTRIBUTES,
    CELL_STRIDE,
    CELLS,
    COLUMNS,
    PIXELS,
    ROWS,
    SCREEN_END,
    THIRD,
    attribute_address,
    cell_address,
)
from zxbas.display.screen.pen import Pen
from zxbas.interpreter import costs
from zxbas.interpreter.channels.glyphs import Font, Run, run_of
from zxbas.interpreter.hardware.clock import Clock
from zxbas.interpreter.reports import BasicError, Code, NeedsRomError
from zxbas.interpreter.state.colours import Colours
from zxbas.interpreter.state.system_variables import (
    ATTR_P,
    BORDCR,
    DF_CC,
    DF_CCL,
    DF_SZ,
    ECHO_E,
    FLAGS,
    LOWER_SCREEN,
    S_POSN,
    S_POSNL,
    SCR_CT,
    TV_FLAG,
)

TOP_LINE: Final = 24
LEFT_EDGE: Final = 33
LINE_FULL: Final = 1
LOWER_LINES: Final = 2  # unless the lower screen has grown

_LINE: Final = S_POSN + 1
_LOWER_LINE: Final = S_POSNL + 1
_ECHO_LINE: Final = ECHO_E + 1
_DF_CC_HIGH: Final = DF_CC + 1
_DF_CCL_HIGH: Final = DF_CCL + 1
_COLUMNS: Final = [LEFT_EDGE - low % COLUMNS for low in range(256)]  # by the low byte of an address
_ROWS: Final = [cell_address(TOP_LINE - line, 0) for line in range(256)]
_OFFSETS: Final = [LEFT_EDGE - column & 255 for column in range(256)]
# For each page of memory, the cell whose top pixel row starts it. Far below 0 if there is none.
_FIRST_CELLS: Final = [
    (page - PIXELS) // 8 if page in range(PIXELS, ATTRIBUTES, THIRD) else -CELLS
    for page in range(0, 65536, 256)
]


def spaces_to(target: int, column: int) -> bytes:
    """What TAB prints. Its target counts from the left, and the column does not."""
    return b" " * ((target + column - 1) % COLUMNS)


class TextScreen:
    def __init__(
        self, display_file: DisplayFile, font: Font, colours: Colours, clock: Clock
    ) -> None:
        self.display_file, self.memory, self.clock = display_file, display_file.memory, clock
        self.colours, self.font = colours, font
        self.may_scroll = False  # scroll? has just been answered

    def position(self) -> tuple[int, int]:
        """The line and column of the half that is in use."""
        position = S_POSNL if self.memory[TV_FLAG] & LOWER_SCREEN else S_POSN
        return self.memory[position + 1], self.memory[position]

    def print_run(self, run: Run, advance: bool = True) -> int:
        """Print as many characters as fit on the line, and say how many. None if scroll? is due."""
        memory = self.memory
        if is_lower := memory[TV_FLAG] & LOWER_SCREEN:
            position, pointer, pointer_high = S_POSNL, DF_CCL, _DF_CCL_HIGH
        else:
            position, pointer, pointer_high = S_POSN, DF_CC, _DF_CC_HIGH
        column = memory[position]
        if column == LEFT_EDGE or column == LINE_FULL:  # noqa: SIM109 (quicker)
            if not self.start_line(memory[position + 1] - (column == LINE_FULL)):
                return 0
            column = LEFT_EDGE
        low, count = memory[pointer], run.count
        cell = _FIRST_CELLS[memory[pointer_high]] + low
        if cell < 0 or _COLUMNS[low] != column:
            count = 1
            self._print_astray(run_of(run.text[:1]), low + 256 * memory[pointer_high])
        elif count < column:
            self.put(cell, run, self.colours.pen)
        else:
            count = column - 1
            self.put(cell, run_of(run.text[:count]), self.colours.pen)
        if advance:
            memory[position] = column - count & 255
            low += count
            if low > 255:
                low -= 256
                memory[pointer_high] += 1
            memory[pointer] = low
            if is_lower:
                memory[ECHO_E], memory[_ECHO_LINE] = memory[S_POSNL], memory[_LOWER_LINE]
        return count

    def put(self, cell: int, run: Run, pen: Pen) -> None:
        """Print characters that fit in their row, and leave the position alone."""
        if run.shapes is not None and self.font.is_built_in:
            self.display_file.put_text(cell, run.shapes, run.blocks, pen)
        else:
            self.display_file.put_text(cell, self.font.shapes_of(run), None, pen)
        self.memory[FLAGS] = run.flags[self.memory[FLAGS]]
        self.clock.now += run.cost

    def put_rows(self, starts: list[int], run: Run) -> None:
        """The same without colour, and with each of the eight pixel rows at its own address."""
        self.display_file.put_rows(starts, self.font.shapes_of(run), self.colours.pen)
        self.memory[FLAGS] = run.flags[self.memory[FLAGS]]
        self.clock.now += run.cost

    def _print_astray(self, character: Run, address: int) -> None:
        """A POKE can put the print position between two cells."""
        starts = [*range(address, address + THIRD, CELL_STRIDE)]
        if address < PIXELS or starts[-1] >= SCREEN_END:
            raise NeedsRomError("the print position is outside the display file")
        self.put_rows(starts, character)
        attribute = attribute_address(starts[-1])
        self.display_file.poke(attribute, self.colours.pen.brush[self.memory[attribute]])

    def is_usual(self) -> bool:
        """Whether the upper screen has its usual size, and the next character has a cell in it."""
        memory = self.memory
        line, column = memory[_LINE], memory[S_POSN]
        return (
            memory[DF_SZ] == LOWER_LINES <= line <= TOP_LINE
            and LINE_FULL <= column <= LEFT_EDGE
            and memory[DF_CC] + 256 * memory[_DF_CC_HIGH] == _ROWS[line] + LEFT_EDGE - column
        )

    def cell_in_lower(self) -> int:
        """Where the lower screen's next character goes, or -1 if that takes more working out."""
        memory = self.memory
        row, column = memory[_LOWER_LINE] + memory[DF_SZ] - ROWS, memory[S_POSNL]
        is_in_cell = (
            memory[TV_FLAG] & LOWER_SCREEN
            and 0 < row <= memory[DF_SZ] < ROWS
            and LINE_FULL < column <= LEFT_EDGE
            and memory[DF_CCL] + 256 * memory[_DF_CCL_HIGH] == _ROWS[row] + LEFT_EDGE - column
        )
        return COLUMNS * (TOP_LINE - row) + LEFT_EDGE - column if is_in_cell else -1

    def new_line(self) -> bool:
        """False means that scroll? must be asked first."""
        memory = self.memory
        line = memory[_LINE]
        if memory[TV_FLAG] & LOWER_SCREEN or line <= memory[DF_SZ] or self.may_scroll:
            position = _LOWER_LINE if memory[TV_FLAG] & LOWER_SCREEN else _LINE
            if not self.start_line(memory[position]):
                return False
            self.move_to(memory[position] - 1, LEFT_EDGE)
        else:
            self.move_in_upper(line - 1, LEFT_EDGE)
        return True

    def at(self, row: int, column: int) -> None:
        memory = self.memory
        if row > ROWS - 2:
            raise BasicError(Code.INTEGER_OUT_OF_RANGE, f"row {row} is outside 0 to 21")
        if memory[TV_FLAG] & LOWER_SCREEN:
            self.start_line(TOP_LINE - row, LEFT_EDGE - column)
        elif row + memory[DF_SZ] >= ROWS:
            raise BasicError(Code.OUT_OF_SCREEN, f"row {row} is in the lower screen")
        else:
            self.move_in_upper(TOP_LINE - row, LEFT_EDGE - column)

    def move_to(self, line: int, column: int) -> None:
        memory = self.memory
        line, column = line & 255, column & 255
        if memory[TV_FLAG] & LOWER_SCREEN:
            address = _ROWS[line + memory[DF_SZ] - ROWS & 255] + _OFFSETS[column]
            memory[ECHO_E] = memory[S_POSNL] = column
            memory[_ECHO_LINE] = memory[_LOWER_LINE] = line
            memory[DF_CCL], memory[_DF_CCL_HIGH] = address & 255, address >> 8
        else:
            self.move_in_upper(line, column)

    def move_in_upper(self, line: int, column: int) -> None:
        memory = self.memory
        memory[S_POSN] = column
        memory[_LINE] = line
        address = _ROWS[line] + _OFFSETS[column]
        memory[DF_CC] = address & 255
        memory[_DF_CC_HIGH] = address >> 8

    def start_line(self, line: int, column: int = LEFT_EDGE) -> bool:
        """Move to a line, scrolling if need be. False means that scroll? must be asked first."""
        memory = self.memory
        if memory[TV_FLAG] & LOWER_SCREEN:
            self.grow_lower(line)
            self.move_to(line, column)
            return True
        if line <= memory[DF_SZ] or self.may_scroll:
            if not self.may_scroll:
                if line < memory[DF_SZ]:
                    raise BasicError(
                        Code.OUT_OF_SCREEN, "the print position is in the lower screen"
                    )
                memory[SCR_CT] = memory[SCR_CT] - 1 & 255
                if not memory[SCR_CT]:
                    memory[SCR_CT] = TOP_LINE - line & 255
                    return False
            self.may_scroll = False
            self.scroll_upper()
            line = memory[DF_SZ] + 1 & 255
        self.move_in_upper(line, column)
        return True

    def scroll(self, lines: int) -> None:
        """Move this many lines at the bottom up by one."""
        self.clock.now += costs.LINE_SCROLLED * lines
        self.display_file.scroll(max(ROWS - 1 - lines, 0), self._paper())

    def clear_lines(self, lines: int) -> None:
        """Blank this many lines at the bottom."""
        if not 0 < lines <= ROWS:
            raise NeedsRomError(f"clearing a lower screen of {lines} lines goes astray in the ROM")
        self.clock.now += costs.LINE_CLEARED * lines
        self.display_file.clear_rows(ROWS - lines, self._paper())

    def clear_lower(self) -> None:
        """Blank the lower screen, and give all but two of its lines back to the upper one."""
        memory = self.memory
        self.clear_lines(memory[DF_SZ])
        end = SCREEN_END - LOWER_LINES * COLUMNS
        # With one line the ROM's count wraps round, and it colours the pixels as well.
        if extra_lines := memory[DF_SZ] - LOWER_LINES & 255:
            self.display_file.fill(max(end - COLUMNS * extra_lines, PIXELS), end, memory[ATTR_P])
            memory[DF_SZ] = LOWER_LINES

    def _paper(self) -> int:
        return self.memory[BORDCR if self.memory[TV_FLAG] & LOWER_SCREEN else ATTR_P]

    def scroll_upper(self) -> None:
        memory = self.memory
        # The new line comes out of the lower screen, so the two change colours.
        size = memory[DF_SZ]
        new = ATTRIBUTES + COLUMNS * ((ROWS - 1 - size) % ROWS)
        self.clock.now += costs.LINE_SCROLLED * (ROWS - 1)
        self.display_file.scroll(0, memory[new + COLUMNS if size else ATTR_P])
        self.display_file.fill(new, new + COLUMNS, self._paper())

    def grow_lower(self, line: int) -> None:
        memory = self.memory
        if line < 2:
            raise BasicError(Code.OUT_OF_SCREEN, "the lower screen cannot grow any more")
        missing = TOP_LINE + 1 - line - memory[DF_SZ]
        if missing <= 0:
            return
        for _ in range(missing):
            lines = memory[DF_SZ]
            memory[DF_SZ] += 1
            if memory[DF_SZ] >= memory[_LINE]:
                memory[_LINE] += 1
                lines = ROWS
            self.scroll(lines)
        memory[TV_FLAG] &= ~LOWER_SCREEN
        self.move_to(memory[_LINE], memory[S_POSN])
        memory[TV_FLAG] |= LOWER_SCREEN
