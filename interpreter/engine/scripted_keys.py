"""Keys from a script, each pressed when the program asks for one."""

from functools import cache
from typing import Final

from zxbas.interpreter.engine.machine import Machine
from zxbas.interpreter.hardware.key_input import KEY_WAITS, NO_REPLY, Asking, Question, Reply
from zxbas.interpreter.hardware.keyboard import CHARACTER_KEYS, NO_KEYS, Keys, code_of
from zxbas.interpreter.state.system_variables import LAST_K, with_caps_lock

EMPTY_POLLS: Final = 3  # a poll finds no key this often before the next one goes down
HELD_STATEMENTS: Final = 12  # and it stays down for this many statements after the current one
# A member of an enum is slow to look up, and games poll all the time.
_POLL: Final = Asking.POLL
_PORT: Final = Asking.PORT
_PAUSE: Final = Asking.PAUSE
_TIMED_PAUSE: Final = Asking.TIMED_PAUSE
_NO_KEY_FOR_NOW: Final = Reply(stands=True)
_STILL_DOWN: Final = {code: Reply(keys) for code, keys in CHARACTER_KEYS.items()}


@cache
def _typed(code: int) -> Reply:
    return Reply(NO_KEYS, code)


class ScriptedKeys:
    # Without slots, a snapshot's copy makes CPython slower to find each of these.
    __slots__ = (
        "_down_until", "_empty_polls", "_next_seed", "_pressed", "_script", "_still_down", "_taken",
        "held",
    )  # fmt: skip
    uses_prompt = False

    def __init__(self, seed: int | None = None) -> None:
        """A compiled class can only be copied if it needs no arguments."""
        self.held = NO_KEYS  # until they are released, whatever the script does
        self._next_seed = seed
        self._script: tuple[int, ...] = ()
        self._taken = self._empty_polls = 0
        self._still_down, self._down_until = NO_REPLY, -1
        self._pressed: int | None = None

    @property
    def keys_left(self) -> int:
        return len(self._script) - self._taken

    def add_keys(self, codes: tuple[int, ...], replace: bool = False) -> None:
        self._script, self._taken = (() if replace else self._script[self._taken :]) + codes, 0

    def hold(self, machine: Machine, keys: Keys) -> None:
        """Put exactly these keys down."""
        self._pressed = code_of(keys) if keys - self.held else self._pressed if keys else None
        if keys - self.held and self._pressed is not None:
            machine.memory[LAST_K] = with_caps_lock(self._pressed, machine.memory)
        self.held = keys

    def answer(self, machine: Machine, question: Question) -> Reply:
        reason = question.reason
        if reason is _POLL or reason is _PORT:
            if machine.counts.statements <= self._down_until:
                return Reply(self._still_down.down | self.held) if self.held else self._still_down
            if self.held:
                return Reply(self.held, stands=True)
            if reason is _PORT:
                return _NO_KEY_FOR_NOW
            self._empty_polls += 1
            if self._empty_polls <= EMPTY_POLLS:
                return NO_REPLY
            if self._taken == len(self._script) and self._pressed is None:
                return _NO_KEY_FOR_NOW
            code = self._take(machine, True)
            is_down = machine.counts.statements <= self._down_until
            return Reply(self._still_down.down, code) if is_down else NO_REPLY
        if reason is _TIMED_PAUSE:
            code, self._pressed = self._pressed, None
            return NO_REPLY if code is None else _typed(code)
        if reason in KEY_WAITS:
            self._pressed = None if question.is_first else self._pressed
            code = self._take(machine, reason is _PAUSE)
            return NO_REPLY if code is None else _typed(code)
        if reason is Asking.SCAN:
            # A script's key is let go after some statements, which machine code would never reach.
            return Reply(self.held)
        if reason is Asking.SEED and (seed := self._next_seed) is not None:
            self._next_seed = seed + 1 & 0xFFFF
            return Reply(number=seed)
        return NO_REPLY

    def _take(self, machine: Machine, stays_down: bool) -> int | None:
        if self._pressed is not None:
            pressed, self._pressed = self._pressed, None
            return pressed
        if self._taken == len(self._script):
            return None
        code = self._script[self._taken]
        self._taken += 1
        self._empty_polls = 0
        self._down_until = -1
        if stays_down:
            self._still_down = _STILL_DOWN.get(code, NO_REPLY)
            self._down_until = machine.counts.statements + HELD_STATEMENTS
        return code
