"""Passing over the turns of a loop that only waits, such as `10 IF INKEY$="" THEN GO TO 10`.

A turn that asks nothing, gives nothing out and ends in the state in which it began will be repeated
exactly. So its time and its statements are added up, and it is not run. The same goes for a FOR
loop with nothing in it, where only the count changes.
"""

from collections.abc import Callable
from typing import Final

from zxbas.interpreter.hardware.clock import SECOND
from zxbas.interpreter.hardware.waiting import Stop
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.steps import UNKNOWN_COST, Step
from zxbas.interpreter.state import variables_area
from zxbas.interpreter.state.system_variables import KSTATE, PROGRAM_START

_FIRST_GAP: Final = 128  # statements between two looks. It doubles with each that fails
_LONGEST_TURN: Final = 1000  # statements
_MOST_VISITS: Final = 4  # to one statement in a turn
_LONGEST_LEAP: Final = 600 * SECOND  # so that a run with no end still takes time
_SYSTEM_VARIABLES: Final = slice(KSTATE, PROGRAM_START)


class IdleLoops:
    def __init__(self, context: Context, run: Callable[[int, int], Stop | None]) -> None:
        """`run` is the inner loop, given a deadline and a limit. It must not admit `awaited`."""
        self._context, self._clock, self._run = context, context.clock, run
        self.awaited: Step | None = None
        self._gap = self._due = self._dealings = 0

    def start(self) -> None:
        """For each slice of a run. A busy program is not looked at afresh in every one."""
        self._gap = max(self._gap // 2, _FIRST_GAP)
        self._wait()

    def run(self, deadline: int, limit: int) -> Stop | None:
        """The inner loop, with a look now and then. Statements that a look takes are really run."""
        while True:
            stop = self._run(deadline, min(limit, self._due))
            if stop or self._clock.statements < self._due or (stop := self._look(deadline, limit)):
                return stop

    def _look(self, deadline: int, limit: int) -> Stop | None:
        stop = None
        if self._count_through_delay(deadline, limit):
            self._gap = _FIRST_GAP
        elif self._dealings == self._count_dealings() and not self._has_unseen_dealings():
            self._gap *= 2
            stop, length = self._find_turn(deadline, limit)
            if length:
                stop = self._repeat(length, deadline, limit)
        self._wait()
        return stop

    def _wait(self) -> None:
        self._due, self._dealings = self._clock.statements + self._gap, self._count_dealings()

    def _count_dealings(self) -> int:
        return self._context.keys.questions + len(self._context.outputs)

    def _has_unseen_dealings(self) -> bool:
        """Only a viewer is told of drawing by outputs. Any other observer must see every turn."""
        return self._context.display_file.observer is not None and not self._context.ula.is_viewed

    def _count_through_delay(self, deadline: int, limit: int) -> bool:
        """For the NEXT of an empty loop, which has just gone back to itself."""
        context, step = self._context, self._context.next
        name, landing = step.variable, step.landing
        if step is not context.current or step.cost == UNKNOWN_COST or not name or not landing:
            return False
        value, (last, stride, body) = context.numbers[name], context.loops[name]
        is_whole = type(value) is int and type(last) is int and type(stride) is int
        if not is_whole or not stride or body != landing.place:
            return False
        most = int((last - value) // stride)
        turns = self._pass_over(
            step.cost + landing.cost, 1, deadline, min(limit, self._clock.statements + most)
        )
        context.numbers[name] = value + turns * stride
        return True

    def _find_turn(self, deadline: int, limit: int) -> tuple[Stop | None, int]:
        """How many statements lead back to this one with the same `_outline`. 0 if none do."""
        context, began = self._context, self._clock.statements
        first, outline = context.next, self._outline()
        limit = min(limit, began + _LONGEST_TURN)
        for _ in range(_MOST_VISITS):
            before = self._clock.statements
            stop = self._run(deadline, min(before + 1, limit))
            if stop or self._clock.statements == before:
                return stop, 0
            # The inner loop now has to ask before it runs this statement again, and is refused.
            first.cost, self.awaited = UNKNOWN_COST, first
            try:
                stop = self._run(deadline, limit)
            finally:
                self.awaited = None
            if stop or context.next is not first:
                return stop, 0
            if self._outline() == outline:
                return None, self._clock.statements - began
        return None, 0

    def _repeat(self, length: int, deadline: int, limit: int) -> Stop | None:
        """Run one more turn. If that changes nothing, pass over the rest."""
        clock, state = self._clock, self._state()
        began, end = clock.now, clock.statements + length
        stop = self._run(deadline, min(end, limit))
        if not stop and clock.statements == end and self._state() == state:
            self._pass_over(clock.now - began, length, deadline, limit)
            self._gap = _FIRST_GAP
        return stop

    def _pass_over(self, time: int, length: int, deadline: int, limit: int) -> int:
        """As many turns as there is room for, each of this time and length. Returns how many."""
        clock = self._clock
        room = min(deadline - clock.now, _LONGEST_LEAP)
        turns = max(min(room // time, (limit - clock.statements) // length), 0)
        clock.now += turns * time
        clock.statements += turns * length
        clock.passed_over += turns * length
        self._context.started += turns * time
        return turns

    def _outline(self) -> tuple[object, ...]:
        """The part of the state that is quick to take, and that most turns change."""
        context = self._context
        return self._count_dealings(), context.numbers.copy(), context.memory[_SYSTEM_VARIABLES]

    def _state(self) -> tuple[object, ...]:
        """All that a statement can change, but for the clock."""
        context = self._context
        return (
            *(self._count_dealings(), context.next, context.last_jump, len(context.deck.blocks)),
            *(context.ula.border, context.ula.speaker, context.stack.top, context.stack.returns[:]),
            *(variables_area.encode(context.variables), bytes(context.memory)),
        )
