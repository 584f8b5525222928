"""A person at a real keyboard, whose keys arrive between statements."""

from copy import copy
from typing import NamedTuple, Self

from zxbas.interpreter.engine.machine import Machine
from zxbas.interpreter.engine.scripted_keys import ScriptedKeys
from zxbas.interpreter.engine.turns import STEADY, TurnCounter
from zxbas.interpreter.hardware.clock import FRAME, NEVER
from zxbas.interpreter.hardware.key_input import KEY_WAITS, POLLS, Asking, Question, Reply
from zxbas.interpreter.hardware.keyboard import ALL_KEYS, ENTER, ESCAPE, NO_KEYS, Keys
from zxbas.interpreter.state.system_variables import LAST_K

# A PC's tap can be shorter than any finger on rubber keys. It is kept until a poll has seen it for
# _SHORTEST_TAP, or for _PATIENCE if nothing looks.
_SHORTEST_TAP, _PATIENCE = 4 * FRAME, 25 * FRAME
_MOST_TYPED_AHEAD = 65536
_NOT_YET = Reply(until=NEVER)


class _Press(NamedTuple):
    name: int
    keys: Keys
    expires: int = NEVER
    seen: bool = False
    released: bool = False


class LiveKeys:
    """The program takes the keys of `script` first, as in `zxbas run`. The prompt takes none.

    If the keys are steady, they do not change in the first fifth of a second of a turn. A recorded
    game then plays the same however often its loop polls.
    """

    uses_prompt = True

    def __init__(
        self, seed: int | None, script: tuple[int, ...] = (), is_steady: bool = False
    ) -> None:
        self.script = ScriptedKeys(seed)
        self.script.add_keys(script)
        self._presses: tuple[_Press, ...] = ()
        self._typed: tuple[int, ...] = ()
        self._held_back: tuple[int, ...] = ()  # the rest of a paste, while a line is mended
        self._last_key: int | None = None  # not yet in LAST_K
        self._polled = False  # since a key was last taken
        self._is_steady, self._turn, self._down = is_steady, TurnCounter(), NO_KEYS
        self._is_key_early = False  # it came in a steady turn, and is for the next

    def __copy__(self) -> Self:
        """A snapshot's copy must not move on with this one's script."""
        replica = type(self).__new__(type(self))
        vars(replica).update(vars(self), script=copy(self.script))
        return replica

    # What the person does

    def press(self, name: int, keys: Keys) -> None:
        """A key of the host, known by `name` until it is released, holds these keys down."""
        held = (press for press in self._presses if press.name != name or press.released)
        self._presses = (*held, _Press(name, keys))[-16:]

    def release(self, machine: Machine, name: int | None) -> None:
        """Let one key go, or all of them."""
        self._presses = tuple(
            press._replace(released=True, expires=min(press.expires, machine.clock + _PATIENCE))
            if name in (None, press.name)
            else press
            for press in self._presses
        )

    def type(self, codes: tuple[int, ...]) -> None:
        self._typed = (self._typed + codes)[:_MOST_TYPED_AHEAD]
        self._last_key = codes[-1] if codes else self._last_key

    def forget_typing(self) -> None:
        self._typed, self._turn = (), TurnCounter()

    # What the machine asks

    def answer(self, machine: Machine, question: Question) -> Reply:
        reason = question.reason
        if reason in POLLS:
            scripted = self.script.answer(machine, question)
            down, code = self._poll(machine, reason)
            code = scripted.code if code is None else code
            is_still = not (self._is_steady or self._presses or code is not None)
            return Reply(down | scripted.down, code, stands=scripted.stands and is_still)
        if reason is Asking.KEY_INPUT or reason is Asking.TAPE:
            return _NOT_YET  # the interrupt's scan of the keys serves KEY-INPUT
        if reason in KEY_WAITS:
            return self._wait(machine, question)
        if reason is Asking.TIMED_PAUSE and not self.script.keys_left:
            return Reply(code=self._take(Asking.PAUSE))
        if reason is Asking.POKE and question.address == LAST_K and not self._is_key_early:
            self._last_key = None
        return self.script.answer(machine, question)

    def _wait(self, machine: Machine, question: Question) -> Reply:
        # Keys that steered a game must not spill into the next question, nor stale ones answer it.
        if question.is_first and (self._polled or question.reason is Asking.ANY_KEY):
            self._typed = ()
        if question.is_refused:
            self._held_back, self._typed = self._held_back + self._typed, ()
        if self.script.keys_left and not machine.is_at_prompt:
            code = self.script.answer(machine, question).code
        elif (code := self._take(question.reason)) in (ENTER, ESCAPE):
            self._held_back, self._typed = (), self._held_back + self._typed
        if code is None:
            return _NOT_YET
        self._turn = TurnCounter()
        return Reply(ALL_KEYS.get(code, NO_KEYS), code)

    def _take(self, reason: Asking) -> int | None:
        if not self._typed:
            return None
        code, self._typed = self._typed[0], self._typed[1:]
        if reason is Asking.PAUSE:
            if self._polled:
                code, self._typed = (code, *self._typed)[-1], ()
            self._presses = (
                tuple(p for p in self._presses[:-1] if not p.released) + self._presses[-1:]
            )
        else:
            spent = (press for press in self._presses if not press.released)
            self._presses = tuple(press._replace(seen=True, expires=0) for press in spent)
        self._last_key, self._polled = None, False
        return code

    def _poll(self, machine: Machine, reason: Asking) -> tuple[Keys, int | None]:
        if self._is_steady:
            self._turn = turn = self._turn.after_poll(machine, reason)
            if turn.part or (turn.polls > 1 and machine.clock < turn.began + STEADY):
                self._is_key_early = self._last_key is not None
                return self._down, None
        code, self._last_key, self._is_key_early = self._last_key, None, False
        if reason is not Asking.USR or self._is_steady:
            self._polled = True
            self._typed = self._typed[-1:]  # the Spectrum remembers one key, and that ends a PAUSE
            self._down = self._keys_down(machine.clock) if self._presses else NO_KEYS
        return self._down, code

    def _keys_down(self, clock: int) -> Keys:
        presses = [press for press in self._presses if not press.released or press.expires > clock]
        # Taps that were stretched take turns, so that they do not look like a chord.
        shown = [press for press in presses if press.released][:1] or presses
        self._presses = tuple(
            press._replace(seen=True, expires=clock + _SHORTEST_TAP)
            if not press.seen and any(press is other for other in shown)
            else press
            for press in presses
        )
        return NO_KEYS.union(*(press.keys for press in shown))
