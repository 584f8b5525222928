"""The line editor of the lower screen, for INPUT and for the prompt."""

import re

from zxbas.interpreter import costs
from zxbas.interpreter.channels.dialogue import Dialogue
from zxbas.interpreter.channels.glyphs import SPACE, as_run, run_of, run_of_one
from zxbas.interpreter.channels.text_screen import LINE_FULL
from zxbas.interpreter.hardware import keyboard
from zxbas.interpreter.hardware.key_input import Asking
from zxbas.interpreter.hardware.waiting import Waiting
from zxbas.interpreter.reports import BasicError, Code
from zxbas.interpreter.state.colours import flashing
from zxbas.interpreter.state.control_codes import FLASH, INK, PAPER
from zxbas.interpreter.state.system_variables import (
    AFTER_SPACE,
    CAPS_LOCK,
    CLEAR_AFTER_KEY,
    ECHO_E,
    FLAGS,
    FLAGS2,
    MODE,
    S_POSNL,
    TV_FLAG,
)
from zxbas.interpreter.syntax.spelling import keyword_code

_GRAPHICS_MODE = 2
_CAPITALS_CURSOR, _LETTERS_CURSOR = b"CL"
_LOWER_LINE, _ECHO_LINE = S_POSNL + 1, ECHO_E + 1
_EDITOR = Asking.EDITOR  # a member of an enum is slow to look up
_LONGEST_LINE = 16384
_LAST_WORDS = re.compile(rb"(?:([A-Za-z]+ )?([A-Za-z]+\$?|#)|(<=|>=|<>)) ?$")
_ONE_POSITION = re.compile(rb"[\x10-\x15].|.", re.DOTALL)
_LEAVING_KEYS = (keyboard.ENTER, keyboard.EDIT, keyboard.UP, keyboard.DOWN, keyboard.ESCAPE)


class Editor:
    def __init__(self, dialogue: Dialogue, text: bytes = b"", cursor: int = 0) -> None:
        self.dialogue, self.console, self.memory = (
            dialogue,
            dialogue.console,
            dialogue.console.memory,
        )
        self.text, self.cursor = bytearray(text), cursor
        self.fault: int | None = None  # where the flashing ? stands
        dialogue.keys.start_asking()

    def replace(self, text: bytes, cursor: int = 0) -> None:
        self.text, self.cursor = bytearray(text), cursor
        self.memory[MODE] = 0  # as CLEAR-SP, $1097, does

    def edit(self) -> Waiting[int]:
        """Take keys until one comes that only the caller can act on, and return that."""
        memory = self.memory
        if self.console.letter_of(self.console.channel) != "K":
            raise BasicError(Code.INVALID_DEVICE, "this stream has no keyboard")
        while True:
            if not memory[TV_FLAG] & CLEAR_AFTER_KEY:
                self.show()
            key = yield from self.dialogue.read_key(_EDITOR)
            if key is None:
                continue
            self.dialogue.click()
            if key in _LEAVING_KEYS:
                return key
            self._act_on(key)

    def _act_on(self, key: int) -> None:
        if key == keyboard.RIGHT:
            self.cursor = min(self.cursor + 1, len(self.text))
        elif key in (keyboard.LEFT, keyboard.DELETE):
            if self.cursor:
                *_, last = _ONE_POSITION.finditer(self.text[: self.cursor])
                if key == keyboard.LEFT:
                    self.cursor = last.start()
                else:  # of a colour, only the control code goes
                    del self.text[last.start()]
                    self.cursor -= 1
        elif key == keyboard.MAKE_KEYWORD:
            self._make_keyword()
        elif key < keyboard.CAPS_LOCK_KEY:
            self._insert(FLASH + key // 2, key & 1)
        elif key < 32:
            self._insert(INK if key & 8 else PAPER, key & 7)
        else:
            self._insert(self._in_mode(key))

    def _in_mode(self, key: int) -> int:
        """In graphics mode a person's letters and digits are graphics. A script gives codes."""
        if self.memory[MODE] == _GRAPHICS_MODE and self.dialogue.keys.uses_prompt:
            if ord("a") <= key | 32 <= ord("u"):
                return 144 + (key | 32) - ord("a")
            if ord("1") <= key <= ord("8"):
                return 128 + (key & 7)
        return key

    def _insert(self, *codes: int) -> None:
        self.memory[MODE] &= ~1
        if len(self.text) < _LONGEST_LINE:
            self.text[self.cursor : self.cursor] = codes
            self.cursor += len(codes)

    def _make_keyword(self) -> None:
        words = _LAST_WORDS.search(bytes(self.text[: self.cursor][-32:]))
        if not words:
            return
        for start in words.start(), words.start(words.lastindex or 0):
            spelling = words.string[start:]
            if code := keyword_code(spelling.decode()):
                self.cursor -= len(spelling)
                del self.text[self.cursor : self.cursor + len(spelling)]
                self._insert(code)
                return

    def _cursor_letter(self) -> int:
        mode = self.memory[MODE]
        if mode:
            return _CAPITALS_CURSOR + (mode << 1 | mode >> 7) & 255
        return _CAPITALS_CURSOR if self.memory[FLAGS2] & CAPS_LOCK else _LETTERS_CURSOR

    def show(self) -> None:
        """Print the line over its last showing, and come back to where it starts."""
        memory, letter = self.memory, self._cursor_letter()
        column, line = memory[S_POSNL], memory[_LOWER_LINE]
        if end := self._print_in_one_row(letter):
            memory[ECHO_E], memory[_ECHO_LINE] = end, line
        else:
            end_column, end_line = self._print([(self.cursor, letter)])
            self.console.screen.move_to(line, column)
            memory[ECHO_E], memory[_ECHO_LINE] = end_column, end_line

    def leave_on_screen(self) -> None:
        end = self._print_in_one_row(None)
        column, line = (end, self.memory[_LOWER_LINE]) if end else self._print([])
        self.console.screen.move_to(line, column)

    def _print_in_one_row(self, letter: int | None) -> int:
        """Most answers are a few characters, and showing them is half of what INPUT costs.

        This leaves the position alone. It returns the column where it ends, or 0 to leave all to
        `_print`.
        """
        memory, console, screen = self.memory, self.console, self.console.screen
        text, column, cell = bytes(self.text), memory[S_POSNL], screen.cell_in_lower()
        length, old_end = len(text), memory[ECHO_E]
        end = column - length if letter is None else column - length - 1
        run = as_run(text) if end >= LINE_FULL else None  # a long line must not fill its cache
        if (
            cell < 0
            or end < LINE_FULL
            or memory[_ECHO_LINE] != memory[_LOWER_LINE]
            or old_end < LINE_FULL
            or self.fault is not None
            or not console.is_on_screen
            or (length and run is None)
            or (letter is not None and memory[MODE] > _GRAPHICS_MODE)
        ):
            return 0
        console.colours.reset_temporary()
        pen, split = console.colours.pen, length if letter is None else self.cursor
        console.clock.now += costs.CHARACTER_LISTED * length
        memory[FLAGS] |= AFTER_SPACE
        if run is not None and split:
            screen.put(cell, run if split == length else run_of(text[:split]), pen)
        if letter is not None:
            screen.put(cell + split, run_of_one(letter), flashing(pen))
            if split < length:
                screen.put(cell + split + 1, run_of(text[split:]), pen)
        if old_end < end:
            screen.put(cell + column - end, run_of(b" " * (end - old_end)), pen)
        return end

    def _print(self, marks: list[tuple[int, int]]) -> tuple[int, int]:
        """With flashing characters at some offsets. Returns the column and line where it ends."""
        memory, console, text, done = self.memory, self.console, bytes(self.text), 0
        console.colours.reset_temporary()
        old_end = memory[_ECHO_LINE], memory[ECHO_E]
        if self.fault is not None:
            fault, self.fault = min(self.fault, len(text)), None
            marks.insert(fault > self.cursor, (fault, ord("?")))
        console.clock.now += costs.CHARACTER_LISTED * len(text)
        memory[FLAGS] |= AFTER_SPACE
        try:
            for at, character in marks:
                if at > done:
                    console.write(text[done:at])
                console.put_flashing(character)
                done = at
            if done < len(text):
                console.write(text[done:])
            column, line = memory[S_POSNL], memory[_LOWER_LINE]
            console.colours.reset_temporary()
            while (memory[_LOWER_LINE], memory[S_POSNL]) > old_end:
                if not console.put_character(SPACE):
                    break
        except BasicError:  # what does not fit on the screen is not shown
            console.forget()  # the cursor may have left its P_FLAG there, as in the ROM
            return memory[S_POSNL], memory[_LOWER_LINE]
        return column, line
