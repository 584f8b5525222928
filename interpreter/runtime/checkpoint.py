"""Undoing a statement that finds, part of the way through, that it needs the ROM."""

from typing import Final

from zxbas.display.screen.layout import PIXELS
from zxbas.interpreter.hardware.key_input import KeyInput
from zxbas.interpreter.runtime.node import Changes
from zxbas.interpreter.runtime.steps import HALTED, Step
from zxbas.interpreter.state.system_variables import KSTATE, LAST_K, PROGRAM_START
from zxbas.interpreter.state.variables import Variables
from zxbas.interpreter.tape.deck import Deck

_ANYTHING: Final = Changes.ANYTHING.value


class Checkpoint:
    """All that a statement may change, as it was. Keys and tape blocks are given back."""

    def __init__(self, memory: bytearray, variables: Variables, keys: KeyInput, deck: Deck) -> None:
        self._memory, self._variables, self._keys, self._deck = memory, variables, keys, deck
        now, before = memoryview(memory)[:PROGRAM_START], memoryview(bytearray(PROGRAM_START))
        starts = PROGRAM_START, KSTATE, PIXELS, PIXELS  # for each of the `Changes`
        self._areas = [now[start:] for start in starts]
        self._copies = [before[start:] for start in starts]
        self._old_variables: Variables | None = None
        self._step = HALTED

    def take(self, step: Step) -> None:
        self._step = step
        changes = step.built.changes
        self._copies[changes][:] = self._areas[changes]
        if changes == _ANYTHING:
            self._old_variables = self._variables.copy(step.built.assigns)
            self._deck.taken = ()

    def undo(self, step: Step) -> None:
        self._keys.give_back()
        if not step.built.changes:
            return
        assert step is self._step, "this statement was begun without its checkpoint"
        last_key = self._memory[LAST_K]
        self._areas[step.built.changes][:] = self._copies[step.built.changes]
        self._memory[LAST_K] = last_key
        if step.built.changes == _ANYTHING and self._old_variables:
            self._variables.become(self._old_variables)
            self._deck.wind_back()
