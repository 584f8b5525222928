"""The program's statements as the machine walks through them.

A *place* is a line and statement in one number, `line << 8 | statement`. Statement 0 means the
start of that line or of the next that exists, as for GO TO.
"""

from __future__ import annotations

from abc import abstractmethod
from typing import Any, Final

from zxbas.interpreter import costs
from zxbas.interpreter.hardware.waiting import Task
from zxbas.interpreter.reports import Code, NeedsRomError
from zxbas.interpreter.runtime.expression import NumberExpression
from zxbas.interpreter.runtime.node import Node
from zxbas.interpreter.syntax.scanner import is_blank, statements_in
from zxbas.interpreter.syntax.static_cost import StaticCost

COMMAND_LINE: Final = 0xFFFE  # the line number of a direct command
UNKNOWN_COST: Final = 1 << 28  # overruns any budget, so that the machine stops to look at the step


def reported_line(number: int) -> int:
    return number if number < 0x8000 else 0


class Statement(Node):
    may_end_line = False  # whether it can pass over the rest of its line

    @abstractmethod
    def execute(self, context: Any) -> Landing | Task | None:
        """Returns where it jumps to, or the rest of itself if it may have to wait.

        It is given the `Context`, which holds statements and so cannot be imported here.
        """


class ForTheRom(Statement):
    def __init__(self, why: str) -> None:
        self.why = why

    def execute(self, context: Any) -> None:
        raise NeedsRomError(self.why)


class Built:
    """All that follows from a statement's text alone."""

    def __init__(
        self, node: Statement, static_cost: StaticCost, assigns: tuple[str, ...] = ()
    ) -> None:
        self.node, self.static_cost, self.assigns = node, static_cost, assigns
        self.cost = costs.STATEMENT + static_cost.t_states  # besides finding its variables
        self.numbers = static_cost.numbers
        self.changes = 0  # the value of a `Changes`, which is quicker to test
        # For the inner loop.
        self.shortcut = node  # does the same as the node
        self.shortcut_changes = False
        self.is_final = True  # what its expressions change never has to be undone


_UNBUILT: Final = Built(
    ForTheRom("the ROM has been sent to a statement that is in no line"), StaticCost(0)
)


class Step:
    """One statement. All but its text and place is filled in when it is first reached."""

    def __init__(self, line: Line, number: int, start: int = 0, text: bytes = b"") -> None:
        self.line = line
        self.place = line.number << 8 | number & 255
        self.index = number - 1  # in its line
        self.is_direct = line.number == COMMAND_LINE
        self.start = start
        self.text = text
        self.is_empty = not text or (text[0] <= 32 and is_blank(text))
        self.cost = UNKNOWN_COST
        self.built = _UNBUILT
        self.is_prepared = False
        self.sets_scratch: bool | None = None  # for a later statement to read; None until asked
        self.following = self.next_line = self
        # For the inner loop's shortcuts.
        self.expression: NumberExpression | None = None
        self.variable: str | None = None
        self.landing: Landing | None = None

    @property
    def assigns(self) -> tuple[str, ...]:
        return self.built.assigns

    @property
    def position(self) -> tuple[int, int]:
        return reported_line(self.line.number), self.place & 255

    @property
    def is_in_no_line(self) -> bool:
        return not self.line.steps


class Line:
    def __init__(self, number: int, address: int = -4, text: bytes | None = None) -> None:
        """The line whose four-byte heading is at an address, or else a direct command."""
        self.number, self.address = number, address
        self.steps: list[Step] = []
        for start, statement in () if text is None else statements_in(text):
            self.steps.append(Step(self, len(self.steps) + 1, address + 4 + start, statement))


class Landing:
    """Where a jump to a place arrives."""

    def __init__(self, place: int, step: Step, cost: int) -> None:
        self.place, self.step = place, step
        self.cost = cost  # with the ROM's search for the statement


class Ending(Step):
    """Where the program stops. Without a line, the report names the last statement that ran.

    Without a code it has run off the end, and gives whatever report ERR_NR holds.
    """

    def __init__(self, code: Code | None, line: Line | None = None, number: int = 0) -> None:
        super().__init__(line or Line(0), number)
        self.code, self.has_place = code, line is not None


OFF_THE_END: Final = Ending(None)
HALTED: Final = Step(Line(0), 1)  # next after a report, when nothing is
