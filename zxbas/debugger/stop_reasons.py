"""Why the debugger has stopped the program."""

from dataclasses import dataclass

from zxbas.debugger.breakpoints import Breakpoint, DataBreakpoint
from zxbas.debugger.values import shown
from zxbas.interpreter import Array, Report, Text, Value
from zxbas.problems import Problem

WatchedValue = Value | Array | Text | None


@dataclass
class BreakpointHit:
    breakpoint: Breakpoint

    def __str__(self) -> str:
        return f"breakpoint {self.breakpoint}"


@dataclass
class ValueChanged:
    breakpoint: DataBreakpoint
    before: WatchedValue
    after: WatchedValue

    def __str__(self) -> str:
        before, after = _described(self.before), _described(self.after)
        values = f" from {before} to {after}" if before and after else ""
        return f"{self.breakpoint.watched} changed{values}"


@dataclass
class GoalReached:
    """A step has ended, forwards or backwards, or the place of `until` has come."""


@dataclass
class StartReached:
    """Going back has come to the earliest moment that history holds."""


@dataclass
class ErrorReport:
    """The program has failed. Its variables and its GO SUB stack are still there."""

    problem: Problem


@dataclass
class ProgramEnded:
    """With report 0 or 9."""

    report: Report


Hit = BreakpointHit | ValueChanged
StopReason = Hit | GoalReached | StartReached | ErrorReport | ProgramEnded


def _described(value: WatchedValue) -> str:
    """Nothing for an array, which is too long to show."""
    if isinstance(value, Text):
        return shown(value.characters) if len(value.sizes) < 2 else ""
    return "unset" if value is None else "" if isinstance(value, Array) else shown(value)
