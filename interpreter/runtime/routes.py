"""Which statement follows which, and where each jump lands, worked out once for each program."""

from collections.abc import Callable
from typing import Final

from zxbas.interpreter import costs
from zxbas.interpreter.reports import Code
from zxbas.interpreter.runtime.steps import (
    COMMAND_LINE,
    OFF_THE_END,
    UNKNOWN_COST,
    Built,
    Ending,
    Landing,
    Line,
    Step,
)
from zxbas.interpreter.state.program import EditLine, Program
from zxbas.interpreter.syntax.static_cost import cost_of_passing

_FIRST_DIRECT_LINE: Final = 0x8000


class Routes:
    def __init__(
        self, program: Program, edit_line: EditLine, build: Callable[[bytes], Built]
    ) -> None:
        self._program, self._edit_line, self._build = program, edit_line, build
        self.landings: dict[int, Landing] = {}  # by place
        self._lines: dict[int, Line] = {}  # by address
        self.priced: set[Step] = set()  # those whose cost is remembered
        self._command, self._command_line = b"", Line(COMMAND_LINE, text=b"")

    def forget(self) -> None:
        """The program has changed."""
        self.landings.clear()
        self._lines.clear()
        self.forget_costs()

    def forget_costs(self) -> None:
        for step in self.priced:
            step.cost = UNKNOWN_COST
        self.priced.clear()

    def command_line(self) -> Line:
        if self._command != self._edit_line.command:
            self._command = self._edit_line.command
            self._command_line = Line(COMMAND_LINE, text=self._command)
        return self._command_line

    def line_at(self, address: int) -> Line | None:
        line = self._lines.get(address)
        if line is None and (number := self._program.number_at(address)) is not None:
            line = self._lines[address] = Line(
                number, address, self._program.text_from(address + 4)
            )
        return line

    def prepare(self, step: Step) -> None:
        if step.is_prepared:
            return
        step.is_prepared = True
        line = step.line
        if not line.steps:
            step.following = step.next_line = OFF_THE_END
            return
        step.built = built = self._build(step.text)
        step.following = self._first_step(line, step.index + 1)
        if built.node.may_end_line:
            step.next_line = self._first_step(self._line_after(line), 0)

    def land(self, place: int) -> Landing:
        landing = self.landings.get(place)
        if landing is not None:
            return landing
        number, statement = place >> 8, place & 255
        cost = costs.JUMP
        if number >= _FIRST_DIRECT_LINE:
            line: Line | None = self.command_line()
        else:
            address, passed = self._program.address_of(number)
            line, cost = self.line_at(address), cost + costs.LINE_PASSED * passed
            if statement and (not line or line.number != number):
                return Landing(place, Ending(Code.STATEMENT_LOST), cost)
            statement = statement or 1
        if not line:
            return Landing(place, Ending(Code.OK), cost)
        if not 0 < statement <= len(line.steps) + 1:
            return Landing(place, Ending(Code.STATEMENT_LOST, line, statement - 1), cost)
        for step in line.steps[: statement - 1]:
            cost += cost_of_passing(step.text)
        landing = Landing(place, self._first_step(line, statement - 1), cost)
        if number < _FIRST_DIRECT_LINE:  # a direct command does not last long enough
            self.landings[place] = landing
        return landing

    def find_again(self, step: Step) -> Step:
        """The step that now stands where one stood before `forget`."""
        if not step.text or step.is_in_no_line:
            return step
        line = self.command_line() if step.is_direct else self.line_at(step.line.address)
        index = step.index
        is_renumbered = not line or line.number != step.line.number
        if index and is_renumbered and self._program.memory.startswith(step.text, step.start):
            # The ROM reads a line's number once, as it starts the line.
            address = step.line.address
            line = Line(step.line.number, address, self._program.text_from(address + 4))
        return self._first_step(line, index)

    def after_line(self, line: Line) -> Step:
        return self._first_step(line, len(line.steps))

    def _line_after(self, line: Line) -> Line | None:
        if line.number == COMMAND_LINE:
            return None
        return self.line_at(self._program.address_after(line.address))

    def _first_step(self, line: Line | None, index: int) -> Step:
        """The first statement with something in it, from here on."""
        while line is not None:
            steps = line.steps
            while index < len(steps):
                if not steps[index].is_empty:
                    return steps[index]
                index += 1
            if (following := self._line_after(line)) is None:
                return Ending(None, line, len(steps))
            line, index = following, 0
        return OFF_THE_END
