"""What happens to each code that is sent to the current channel."""

from typing import Final

from zxbas.display.screen.display_file import DisplayFile
from zxbas.display.screen.layout import COLUMNS, ROWS
from zxbas.display.screen.pen import OVER, pen_of
from zxbas.interpreter import costs
from zxbas.interpreter.channels import printer, streams
from zxbas.interpreter.channels.glyphs import RUN, SPACE, Font, as_run, run_of, run_of_one
from zxbas.interpreter.channels.streams import (
    PRINTS,
    SCREEN_STREAM,
    WANTS_PARAMETER,
    WANTS_TWO_PARAMETERS,
)
from zxbas.interpreter.channels.text_screen import (
    LEFT_EDGE,
    LINE_FULL,
    TOP_LINE,
    TextScreen,
    spaces_to,
)
from zxbas.interpreter.hardware.clock import Clock
from zxbas.interpreter.hardware.memory import read_word, write_word
from zxbas.interpreter.hardware.outputs import Output
from zxbas.interpreter.reports import BasicError, Code, NeedsRomError
from zxbas.interpreter.state.colours import Colours, flashing
from zxbas.interpreter.state.control_codes import AT, COMMA, ENTER, INK, LEFT, RIGHT, TAB
from zxbas.interpreter.state.system_variables import (
    AFTER_SPACE,
    CLEAR_AFTER_KEY,
    COORDS,
    CURCHL,
    DF_SZ,
    FLAGS,
    FLAGS2,
    KEYBOARD_CHANNEL,
    LISTING_SHOWN,
    LOWER_SCREEN,
    NEW_KEY,
    P_POSN,
    S_POSN,
    SCR_CT,
    TO_PRINTER,
    TV_FLAG,
    TVDATA,
)
from zxbas.interpreter.syntax import tokens

_KEYBOARD: Final = ord("K")
_SCREEN: Final = ord("S")
_PRINTER: Final = ord("P")
_LAST_CHANNEL: Final = 0xFFFF - streams.LETTER


class Console:
    """The channel in use. Its state is in the system variables, but for `held`."""

    def __init__(
        self, display_file: DisplayFile, font: Font, clock: Clock, outputs: list[Output]
    ) -> None:
        self.memory, self.clock = display_file.memory, clock
        self.colours = Colours(self.memory)
        self.screen = TextScreen(display_file, font, self.colours, clock)
        self.printer = printer.Printer(self.screen, outputs)
        self.held: bytes | None = None  # what is still to print once scroll? is answered
        # These save looking at the system variables again.
        self.is_on_screen = False  # the channel is known to put its next character on the screen
        self.is_usual = False  # as `start_printing` last found

    def forget(self) -> None:
        """Something else may have changed the system variables or the channels."""
        self.is_on_screen = self.is_usual = False
        self.colours.read()
        self.screen.font.read()

    # Channels

    def channel_of(self, stream: int) -> int:
        return streams.channel_of(self.memory, stream)

    @property
    def channel(self) -> int:
        return min(read_word(self.memory, CURCHL), _LAST_CHANNEL)

    def letter_of(self, channel: int) -> str:
        return chr(self.memory[channel + streams.LETTER])

    def open_stream(self, stream: int) -> None:
        self.select(streams.channel_of(self.memory, stream))

    def reselect(self) -> None:
        if self.is_usual:
            self.colours.reset_temporary()
        else:
            self.select(self.channel)

    def select(self, channel: int) -> None:
        memory = self.memory
        self.is_on_screen = self.is_usual = False
        memory[CURCHL], memory[CURCHL + 1] = channel & 255, channel >> 8
        memory[FLAGS2] &= ~KEYBOARD_CHANNEL
        letter = memory[channel + streams.LETTER]
        if letter == _SCREEN:
            memory[TV_FLAG] &= ~LOWER_SCREEN
        elif letter == _KEYBOARD:
            memory[TV_FLAG] |= LOWER_SCREEN
            memory[FLAGS2] |= KEYBOARD_CHANNEL
            memory[FLAGS] &= ~NEW_KEY
        else:
            memory[FLAGS] |= TO_PRINTER if letter == _PRINTER else 0
            return
        memory[FLAGS] &= ~TO_PRINTER
        self.colours.reset_temporary()

    def start_printing(self, stream: int) -> bool:
        """Returns whether this goes to the upper screen, with nothing unusual about that."""
        if stream != SCREEN_STREAM or not self.is_usual:
            channel = streams.channel_of(self.memory, stream)
            self.select(channel)
            is_screen = stream == SCREEN_STREAM and self.memory[channel + streams.LETTER] == _SCREEN
            self.is_usual = is_screen and self._is_ready() and self.screen.is_usual()
        self.colours.reset_temporary()  # which the printer's channel does not do by itself
        return self.is_usual

    # Clearing

    def clear(self) -> None:
        self._clear_all_lines()
        self.clear_lower()

    def clear_upper(self) -> None:
        self._open_lower()
        self._clear_all_lines()

    def _clear_all_lines(self) -> None:
        memory = self.memory
        write_word(memory, COORDS, 0)
        memory[FLAGS2] &= ~LISTING_SHOWN
        self._open_afresh(streams.OWN_SCREEN_STREAM)
        self.screen.clear_lines(ROWS)
        memory[SCR_CT] = 1
        self.screen.move_to(TOP_LINE, LEFT_EDGE)

    def clear_lower(self) -> None:
        memory = self.memory
        memory[TV_FLAG] = memory[TV_FLAG] & ~CLEAR_AFTER_KEY | LOWER_SCREEN
        self.screen.clear_lower()
        self._open_lower()

    def _open_lower(self) -> None:
        self._open_afresh(streams.OWN_LOWER_STREAM)
        self.screen.move_to(TOP_LINE - 1, LEFT_EDGE)

    def _open_afresh(self, stream: int) -> None:
        """The channel forgets any parameter that it was waiting for."""
        channel = streams.channel_of(self.memory, stream)
        self.select(channel)
        write_word(self.memory, channel, PRINTS)
        self.is_on_screen = not self.memory[FLAGS] & TO_PRINTER

    def start_input(self) -> None:
        self.channel_of(streams.INPUT_STREAM)  # it must be open, though INPUT goes on to another
        self.clear_lower()
        self.memory[TV_FLAG] = LOWER_SCREEN

    def end_input(self) -> None:
        memory = self.memory
        column, line = memory[S_POSN : S_POSN + 2]
        if line <= memory[DF_SZ]:
            column, line = LEFT_EDGE, memory[DF_SZ]
        memory[SCR_CT] = TOP_LINE + 1 - line & 255
        memory[TV_FLAG] &= ~LOWER_SCREEN
        self.screen.move_to(line, column)
        self.clear_lower()

    # Printing

    def write(self, text: bytes) -> None:
        run = as_run(text) if len(text) <= COLUMNS and self.is_on_screen else None
        if run is None:
            self._write_codes(text)
        elif (done := self.screen.print_run(run)) < run.count:
            if done:
                self._write_codes(text[done:])
            else:
                self._hold(text)

    def _write_codes(self, text: bytes) -> None:
        at, end = 0, len(text)
        while at < end:
            if self.held is not None:
                self.held += text[at:]
                return
            code, done = text[at], 1
            if not (self.is_on_screen or self._is_ready()):
                self._take_parameter(code)
            elif SPACE <= code < tokens.FIRST_TOKEN:
                run = run_of(RUN.match(text, at)[0])  # type: ignore[index]
                done = (
                    self.screen.print_run(run) if self.is_on_screen else self.printer.print_run(run)
                )
            elif INK <= code < AT and at + 1 < end:  # the commonest control needs no detour
                self.memory[TVDATA], done = code, 2
                self._obey_embedded(code, text[at + 1], 0)
            else:
                done = self._print_code(code)
            if not done:
                self._hold(b"")
            at += done

    def new_line(self) -> None:
        if not self.is_on_screen:
            self.write(bytes([ENTER]))
            return
        self.clock.now += costs.NEW_LINE
        if not self.screen.new_line():
            self._hold(bytes([ENTER]))

    def set_colour(self, code: int, value: int) -> None:
        self.clock.now += costs.CONTROL_CODE
        if self.is_on_screen or self._is_ready():
            self.colours.set_temporary(code, value)
        else:
            self.write(bytes((code, value)))

    def at(self, row: int, column: int) -> None:
        self.clock.now += costs.POSITION_CODE
        if self.is_on_screen and column < COLUMNS:
            self.screen.at(row, column)
        elif self._is_ready():
            self._at(row, column)
        else:
            self.write(bytes((AT, row, column)))

    def tab(self, column: int) -> None:
        self.clock.now += costs.POSITION_CODE
        if self.is_on_screen or self._is_ready():
            self._tab(column & 255)
        else:
            self.write(bytes((TAB, column & 255, column >> 8)))

    def _hold(self, text: bytes) -> None:
        self.held, self.is_on_screen, self.is_usual = text, False, False

    def _is_ready(self) -> bool:
        """Whether the channel will print its next code, and not take it as a parameter."""
        memory = self.memory
        channel = memory[CURCHL] + 256 * memory[CURCHL + 1]
        if channel == 0xFFFF or memory[channel] + 256 * memory[channel + 1] != PRINTS:
            return False
        self.is_on_screen = not memory[FLAGS] & TO_PRINTER
        return True

    def put_flashing(self, character: int) -> None:
        """The cursor, or the ? that marks a fault."""
        pen = self.colours.pen
        self.colours.use(flashing(pen))
        if not self._print_code(character):  # past the channel, wherever that points
            self._hold(bytes([character]))
        self.colours.use(pen)

    def put_character(self, code: int, advance: bool = True) -> bool:
        device = self.printer if self.memory[FLAGS] & TO_PRINTER else self.screen
        return bool(device.print_run(run_of_one(code), advance))

    def _print_code(self, code: int) -> bool:
        """False means that scroll? must be asked first."""
        if SPACE <= code < tokens.FIRST_TOKEN:
            return self.put_character(code)
        memory = self.memory
        if code == ENTER:
            self.clock.now += costs.NEW_LINE
            if not memory[FLAGS] & TO_PRINTER:
                return self.screen.new_line()
            self.printer.feed_line()
        elif code == COMMA:
            self._tab(self._column() - 2 & 16)
        elif code >= tokens.FIRST_TOKEN:
            self._print_keyword(code)
        elif INK <= code <= TAB:
            memory[TVDATA], self.is_on_screen, self.is_usual = code, False, False
            write_word(
                memory, self.channel, WANTS_TWO_PARAMETERS if code >= AT else WANTS_PARAMETER
            )
        elif code == LEFT:
            self._move_left()
        elif code == RIGHT:
            # The ROM prints a space OVER the cell, and forgets to store the new position.
            pen = self.colours.pen
            self.colours.use(pen_of(pen.attribute, pen.mask, OVER))
            printed = self.put_character(SPACE, advance=False)
            self.colours.use(pen)
            return printed
        else:
            return self.put_character(ord("?"))
        return True

    def _print_keyword(self, code: int) -> None:
        self.clock.now += costs.KEYWORD_PASSED * (code - tokens.FIRST_TOKEN)
        before = tokens.has_leading_space(code) and not self.memory[FLAGS] & AFTER_SPACE
        spelt = " " * before + tokens.keyword_of(code) + " " * tokens.has_trailing_space(code)
        self.write(spelt.encode())

    def _take_parameter(self, value: int) -> None:
        memory, channel = self.memory, self.channel
        routine = read_word(memory, channel)
        if routine == WANTS_TWO_PARAMETERS:
            memory[TVDATA + 1] = value
            write_word(memory, channel, WANTS_PARAMETER)
        elif routine == WANTS_PARAMETER:
            write_word(memory, channel, PRINTS)
            code = memory[TVDATA]
            self._obey_embedded(code, memory[TVDATA + 1] if code >= AT else value, value)
        elif routine != streams.MUTED:
            raise NeedsRomError(f"this channel prints through the routine at {routine}")

    def _obey_embedded(self, code: int, first: int, second: int) -> None:
        self.clock.now += costs.EMBEDDED_COLOUR if code < AT else costs.EMBEDDED_POSITION
        if code < AT:
            self.colours.set_temporary(code, first)
        elif code == AT:
            self._at(first, second)
        else:
            self._tab(first)

    def _column(self) -> int:
        return self.memory[P_POSN] if self.memory[FLAGS] & TO_PRINTER else self.screen.position()[1]

    def _tab(self, column: int) -> None:
        if spaces := spaces_to(column, self._column()):
            self.memory[FLAGS] |= AFTER_SPACE
            self.write(spaces)

    def _at(self, row: int, column: int) -> None:
        if column >= COLUMNS:
            raise BasicError(Code.INTEGER_OUT_OF_RANGE, f"column {column} is outside 0 to 31")
        if not self.memory[FLAGS] & TO_PRINTER:
            self.screen.at(row, column)
        else:
            printer.move_to(self.memory, LEFT_EDGE - column)

    def _move_left(self) -> None:
        if self.memory[FLAGS] & TO_PRINTER:
            printer.move_to(self.memory, min(self._column() + 1, LEFT_EDGE))
            return
        line, column = self.screen.position()
        if column != LEFT_EDGE:
            self.screen.move_to(line, column + 1)
        elif line != TOP_LINE - 1:  # the ROM stops one line too soon, and not at the top
            self.screen.move_to(line + 1, LINE_FULL + 1)
            self.is_usual = False
