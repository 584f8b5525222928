"""The ZX Printer's one-line buffer. No printer is attached, so its paper is only an output."""

from zxbas.display.screen.layout import COLUMNS, PIXEL_ROWS, PIXELS
from zxbas.interpreter import costs
from zxbas.interpreter.channels.glyphs import Run, run_of
from zxbas.interpreter.channels.text_screen import LEFT_EDGE, LINE_FULL, TextScreen
from zxbas.interpreter.hardware.memory import write_word
from zxbas.interpreter.hardware.outputs import Output, Printed
from zxbas.interpreter.reports import NeedsRomError
from zxbas.interpreter.state.system_variables import (
    FLAGS,
    FLAGS2,
    P_POSN,
    PR_CC,
    PRINTER_BUFFER,
    PRINTER_BUFFER_USED,
    TO_PRINTER,
)

_BUFFER_SIZE, _COPIED_ROWS = 256, 176


def move_to(memory: bytearray, column: int) -> None:
    memory[P_POSN] = column & 255
    write_word(memory, PR_CC, PRINTER_BUFFER + (LEFT_EDGE - column & 255))


class Printer:
    def __init__(self, screen: TextScreen, outputs: list[Output]) -> None:
        self._screen, self._memory, self._outputs = screen, screen.memory, outputs

    def print_run(self, run: Run, advance: bool = True) -> int:
        """Print as many characters as fit in the buffer, and say how many."""
        memory = self._memory
        if memory[P_POSN] == LINE_FULL:
            self.feed_line()
        # The buffer's page is read from PR_CC, so a POKE there makes LPRINT draw on the screen.
        page, column = 256 * memory[PR_CC + 1], memory[PR_CC]
        if not PIXELS <= page <= PRINTER_BUFFER:
            raise NeedsRomError("the printer's buffer has been moved")
        text = run.text[: min(memory[P_POSN] - LINE_FULL & 255, COLUMNS - column % COLUMNS)]
        starts = [page + (column + row & 255) for row in range(0, _BUFFER_SIZE, COLUMNS)]
        self._screen.put_rows(starts, run_of(text))
        memory[FLAGS2] |= PRINTER_BUFFER_USED
        if advance:
            memory[P_POSN] = memory[P_POSN] - len(text) & 255
            write_word(memory, PR_CC, page + column + len(text))
        return len(text)

    def feed_line(self) -> None:
        self._print(bytes(self._memory[PRINTER_BUFFER : PRINTER_BUFFER + _BUFFER_SIZE]))

    def copy_screen(self) -> None:
        self._print(b"".join(self._memory[at : at + COLUMNS] for at in PIXEL_ROWS[:_COPIED_ROWS]))

    def _print(self, dots: bytes) -> None:
        memory, screen = self._memory, self._screen
        self._outputs.append(Printed(screen.clock.now, dots))
        screen.clock.now += costs.PRINTER_LINE
        memory[PRINTER_BUFFER : PRINTER_BUFFER + _BUFFER_SIZE] = bytes(_BUFFER_SIZE)
        memory[FLAGS2] &= ~PRINTER_BUFFER_USED
        memory[PR_CC] = 0
        if memory[FLAGS] & TO_PRINTER:
            move_to(memory, LEFT_EDGE)
        else:
            # The ROM resets the position of whatever is in use, so after COPY it is off the screen.
            screen.move_to(0, LEFT_EDGE)
