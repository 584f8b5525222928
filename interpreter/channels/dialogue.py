"""The screen and the keyboard together: taking a key, and asking before a scroll."""

from zxbas.interpreter import costs
from zxbas.interpreter.channels.console import Console
from zxbas.interpreter.channels.streams import OWN_LOWER_STREAM, OWN_SCREEN_STREAM
from zxbas.interpreter.hardware.beeper import period_of
from zxbas.interpreter.hardware.clock import WAKING
from zxbas.interpreter.hardware.key_input import Asking, KeyInput
from zxbas.interpreter.hardware.keyboard import CAPS_LOCK_KEY, ESCAPE, EXTEND, GRAPHICS
from zxbas.interpreter.hardware.outputs import Output, Tone
from zxbas.interpreter.hardware.ports import Ula
from zxbas.interpreter.hardware.waiting import Stop, Task, Waiting
from zxbas.interpreter.reports import BasicError, Code, NeedsRomError
from zxbas.interpreter.state.colours import border_colour
from zxbas.interpreter.state.system_variables import (
    CAPS_LOCK,
    CLEAR_AFTER_KEY,
    FLAGS2,
    MODE,
    PIP,
    TV_FLAG,
)
from zxbas.interpreter.syntax.tokens import TOKENS

_REFUSALS = (ord(" "), ord("n"), ord("N"), TOKENS["STOP"], ESCAPE)
_COLOUR_KEYS = (*range(CAPS_LOCK_KEY), *range(16, 32))
_CLICK_PERIOD = period_of(200)


class Dialogue:
    def __init__(self, console: Console, keys: KeyInput, ula: Ula, outputs: list[Output]) -> None:
        self.console, self.keys, self._ula, self._outputs = console, keys, ula, outputs
        self._memory, self._clock = console.memory, console.clock

    def read_key(self, asking: Asking) -> Waiting[int | None]:
        """A key as the keyboard's channel gives it. One that only changes the mode is None."""
        memory = self._memory
        while (code := self.keys.wait(asking).code) is None:
            yield Stop.KEY
        self._clock.now += WAKING
        if memory[TV_FLAG] & CLEAR_AFTER_KEY:
            self.console.clear_lower()
        if code == CAPS_LOCK_KEY:
            memory[FLAGS2] ^= CAPS_LOCK
        elif code in (EXTEND, GRAPHICS):
            mode = code - EXTEND + 1
            memory[MODE] = 0 if memory[MODE] == mode else mode
        else:
            return code
        return None

    def click(self) -> None:
        now, length = self._clock.now, self._memory[PIP]
        self._outputs.append(Tone(now, _CLICK_PERIOD, length + 1, True))
        self._ula.set_border(border_colour(self._memory), now)
        self._clock.now = now + costs.KEY_EDITED + _CLICK_PERIOD * length

    def ask_for_any_key(self, message: bytes) -> Waiting[int]:
        self.console.open_stream(OWN_LOWER_STREAM)
        self.console.write(message)
        self._memory[TV_FLAG] |= CLEAR_AFTER_KEY
        self.keys.start_asking()
        code = yield from self.read_key(Asking.ANY_KEY)
        if code is None or code in _COLOUR_KEYS:
            raise NeedsRomError("this key shows the edit line, or counts as two")
        return code

    def ask_to_scroll(self) -> Task:
        """Print whatever the console holds back, a screenful at a time."""
        console = self.console
        while console.held is not None:
            text, console.held = console.held, None
            pen = console.colours.pen
            if (yield from self.ask_for_any_key(b"scroll?")) in _REFUSALS:
                raise BasicError(Code.BREAK_CONT_REPEATS)
            console.open_stream(OWN_SCREEN_STREAM)
            console.colours.use(pen)
            console.screen.may_scroll = True
            console.write(text)

    def print_text(self, text: bytes) -> Task:
        self.console.write(text)
        yield from self.ask_to_scroll()
