"""How much of the 48K is in use, so that report 4 comes where the ROM gives it."""

from collections.abc import Callable
from typing import Final

from zxbas.display.screen.layout import PIXELS
from zxbas.interpreter import costs
from zxbas.interpreter.hardware.clock import Clock
from zxbas.interpreter.hardware.memory import MEMORY_SIZE
from zxbas.interpreter.reports import BasicError, Code, NeedsRomError
from zxbas.interpreter.state.go_sub_stack import GoSubStack
from zxbas.interpreter.state.program import EditLine, Program
from zxbas.interpreter.state.system_variables import KSTATE
from zxbas.interpreter.state.variables import Variables

STACK_MARGIN: Final = 256  # how far the calculator stack and the machine stack reach at work

# The ROM keeps 80 bytes spare, and has a few return addresses on its stack when it looks.
_SPARE: Final = 80 + 12
_DOUBT: Final = 120  # `free` is right to within this
_TIGHT: Final = 300
_UNCONTENDED: Final = 32768


class FreeMemory:
    def __init__(
        self,
        clock: Clock,
        program: Program,
        variables: Variables,
        edit_line: EditLine,
        stack: GoSubStack,
    ) -> None:
        self._clock, self._program, self._variables = clock, program, variables
        self._edit_line, self.stack = edit_line, stack
        self.on_tight: Callable[[], None] = lambda: None
        self.nesting = 0  # what calls of FN and VAL have put on the machine stack
        self._workspace = 0  # strings made by the current statement
        self._statement = -1

    def workspace(self) -> int:
        return self._workspace if self._statement == self._clock.statements else 0

    def workspace_end(self) -> int:
        # The edit line has an ENTER and an end marker, and the variables have an end marker too.
        end = self._program.end + self._variables.size + len(self._edit_line.command) + 3
        return end + self._workspace if self._statement == self._clock.statements else end

    def byte_cost(self) -> int:
        """What it costs to move a byte among the variables. The display slows the first 16K."""
        middle = self._program.end + self._variables.size // 2
        return costs.CONTENDED_BYTE_MOVED if middle < _UNCONTENDED else costs.BYTE_MOVED

    def free(self) -> int:
        return self.stack.pointer - self.nesting - self.workspace_end() - _SPARE

    def is_tight(self) -> bool:
        """Whether any statement might run out, by the few bytes that it needs for itself."""
        return self.free() < _TIGHT

    def gap(self) -> tuple[int, int]:
        """The start and end of what neither of the ROM's stacks can reach."""
        return self.workspace_end() + STACK_MARGIN, self.stack.pointer - STACK_MARGIN

    def is_spare(self, start: int, end: int) -> bool:
        """Whether BASIC keeps nothing in these bytes, unless it is the picture."""
        if PIXELS <= start <= end <= KSTATE or self.stack.top <= start <= end <= MEMORY_SIZE:
            return True
        first, last = self.gap()
        return first <= start <= end <= last

    def require(self, size: int) -> None:
        left = self.free() - size
        if left < _TIGHT:
            self.on_tight()
            if -_DOUBT < left < _DOUBT:
                raise NeedsRomError("memory is all but full")
            if left <= 0:
                raise BasicError(Code.OUT_OF_MEMORY, self.shortage() or f"no room for {size} bytes")

    def shortage(self) -> str:
        """The usual cause of report 4, if it is the cause."""
        count = len(self.stack.returns)
        return f"{count} GO SUBs have not returned" if count > 1000 else ""

    def reserve(self, size: int) -> None:
        """Take workspace, which is kept until the statement ends."""
        self.require(size)
        if self._statement != self._clock.statements:
            self._statement, self._workspace = self._clock.statements, 0
        self._workspace += size

    def end_statement(self) -> None:
        self._workspace = self.nesting = 0
