"""The debugger that every front end drives. It has no user interface."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from zxbas.debugger.breakpoint_table import BreakpointTable
from zxbas.debugger.breakpoints import Breakpoint, DataBreakpoint, split_provisos
from zxbas.debugger.editing.edits import Edits
from zxbas.debugger.editing.sources import with_text
from zxbas.debugger.expressions import CommandError, TypedExpression, explained, stored_command
from zxbas.debugger.following import Reload
from zxbas.debugger.inspection import position_of, time_in_rom
from zxbas.debugger.listing_view import ListingView
from zxbas.debugger.positions import Position
from zxbas.debugger.profile import Profiler, profiler_of_past
from zxbas.debugger.start import switch_on
from zxbas.debugger.stop_reasons import (
    ErrorReport,
    GoalReached,
    Hit,
    ProgramEnded,
    StartReached,
    StopReason,
)
from zxbas.debugger.time_travel import events
from zxbas.debugger.time_travel.history import History
from zxbas.debugger.time_travel.origins import Past, PastStop
from zxbas.debugger.time_travel.search import require_past
from zxbas.interpreter import (
    FRAME,
    HALTED,
    NEVER,
    SECOND,
    Code,
    KeySource,
    Machine,
    Step,
    Stop,
    Value,
    Watcher,
)
from zxbas.listing.source import Source
from zxbas.problems import Problem

Goal = Callable[[Step], bool]

_ASKED_FOR = Code.BREAK_INTO_PROGRAM, Code.BREAK_CONT_REPEATS, Code.STOP_IN_INPUT  # with Esc
_LONG_CALL = SECOND  # before that, the ROM itself may be half way through moving the variables
_MOST_STATEMENTS_REPLAYED = 100_000  # for a live profile; after a longer game it starts afresh


class Debugger:
    """Never blocks: set a goal, then `run` for as many budgets as it takes.

    `reasons` says why the program stands still. It is empty after a budget or a wait.
    """

    def __init__(
        self, source: Source, key_source: KeySource, frames: int = 0, keep_history: bool = True
    ) -> None:
        self.machine: Machine = switch_on(source, key_source, frames)
        self.started = self.machine.clock
        self.history = History(self.machine, keep_history)
        self.listing = ListingView(source, self.machine)
        self.breakpoints = BreakpointTable(self.machine, self.listing, self._watch_as_needed)
        self.past = Past(self.history, self.listing, self.breakpoints)
        self.edits = Edits(self.history, self.listing, self.breakpoints)
        self.watches: list[TypedExpression] = []
        self.reasons: tuple[StopReason, ...] = ()
        self.profiler: Profiler | None = None
        self.on_interference: Callable[[], None] = lambda: None  # before a command or an edit
        self._observers: list[Watcher] = []
        self._goal: Goal | None = None

    @property
    def source(self) -> Source:
        """The whole game, with its edits."""
        return self.listing.source

    def inherit(self, earlier: Debugger) -> list[str]:
        """Keep the breakpoints and watches of the run that this replaces. Tells of any lost."""
        table, points = self.breakpoints, earlier.breakpoints.at_statements
        self.watches, table.on_log = earlier.watches, earlier.breakpoints.on_log
        is_edited = points and self.source.text != earlier.source.text
        reload = Reload(earlier.listing, self.listing) if is_edited else None
        return table.take_over(earlier.breakpoints, reload)

    # As the machine's watcher

    def wants(self, step: Step) -> bool:
        return (
            any(observer.wants(step) for observer in self._observers)
            or (not step.is_direct and bool(self._goal))
            or self.breakpoints.wants(step)
        )

    def stops_before(self, step: Step) -> bool:
        for observer in self._observers:
            if observer.wants(step):
                observer.stops_before(step)
        if step.is_direct:
            return False
        self.reasons = tuple(self.breakpoints.hits_before(step))
        if self._goal and self._goal(step):
            self.reasons += (GoalReached(),)
        return bool(self.reasons)

    def _watch_as_needed(self) -> None:
        is_needed = self._goal or self._observers or self.breakpoints
        if is_needed or self.machine.watcher:
            self.machine.watch(self if is_needed else None)

    def add_observer(self, observer: Watcher) -> None:
        """It is told of each statement that it wants, and cannot stop the program."""
        self._observers.append(observer)
        self._watch_as_needed()

    def remove_observer(self, observer: Watcher) -> None:
        self._observers.remove(observer)
        self._watch_as_needed()

    def start_profiling(self) -> Profiler:
        """A profile that keeps itself up to date, at some cost in speed."""
        if not self.profiler:
            is_short = (
                self.history.keeps and 0 < self.machine.statements < _MOST_STATEMENTS_REPLAYED
            )
            self.profiler = profiler_of_past(self.history) if is_short else Profiler(self.machine)
            self.add_observer(self.profiler)
        return self.profiler

    def stop_profiling(self) -> None:
        if self.profiler:
            self.remove_observer(self.profiler)
        self.profiler = None

    # Where it stands

    @property
    def position(self) -> Position | None:
        """What waits or runs next; after an error, the statement that failed."""
        failed = Position(*self.machine.current.position)
        return position_of(self.machine) or (failed if self.failure() else None)

    @property
    def reason(self) -> str:
        """The breakpoints and changes among `reasons`, in words."""
        return "; ".join(str(reason) for reason in self.reasons if isinstance(reason, Hit))

    @property
    def has_met_goal(self) -> bool:
        return GoalReached() in self.reasons

    def failure(self) -> Problem | None:
        """Where and why the program has stopped with an error, if it has."""
        machine = self.machine
        if machine.next is not HALTED or not (machine.report and machine.report.is_error):
            return None
        _, line, statement, detail = machine.report
        message = f"{machine.report}: {detail}" if detail else str(machine.report)
        label = self.listing.label_over(line)
        return Problem(
            self.source.file,
            f"{message} (in {label})" if label else message,
            self.source.spot_of(line, statement, bytes(machine.program)),
        )

    @property
    def inputs(self) -> list[Path | None]:
        """The program's files, over which nothing may be written."""
        return [self.source.path, *(part.path for part in self.source.parts)]

    def evaluate(self, text: str) -> Value:
        """The program does not notice, even of RND."""
        return self.listing.expression(text).value(self.machine)

    # Forwards

    @property
    def has_goal(self) -> bool:
        return self._goal is not None

    def aim(self, goal: Goal | None) -> None:
        self._goal = goal
        self._watch_as_needed()

    def aim_at_next(self, count: int = 1) -> None:
        """Finishing a statement that waits counts as one."""
        end = self.machine.statements + count - self.machine.is_mid_statement
        self.aim(lambda step: self.machine.statements >= end)

    def aim_over(self) -> None:
        depth = len(self.machine.returns)
        self.aim(lambda step: len(self.machine.returns) <= depth)

    def aim_out(self) -> None:
        depth = len(self.machine.returns)
        if not depth:
            raise CommandError("the program is not in a subroutine")
        self.aim(lambda step: len(self.machine.returns) < depth)

    def aim_at(self, text: str) -> None:
        """At a place, written as for `break_at`."""
        table = BreakpointTable(self.machine, self.listing, lambda: None)
        table.add(self._read_breakpoint(text))
        self.aim(lambda step: bool(table.hits_before(step)))

    def arrive(self) -> bool:
        """Whether a breakpoint stops the program where it stands.

        `run` always moves first, so a host that starts without stopping asks this once.
        """
        step = self.machine.next
        is_ready = step is not HALTED and not self.machine.is_mid_statement and not step.is_direct
        self.reasons = tuple(self.breakpoints.hits_before(step)) if is_ready else ()
        return bool(self.reasons)

    def run(self, deadline: int = NEVER, limit: int = NEVER) -> Stop:
        """Until the clock reaches `deadline`, or `limit` statements have been begun in all."""
        self.reasons = ()
        if self.profiler and not self.history.is_in_the_past:
            self.profiler.follow_new_future()
        run = self._run_watching_data if self.breakpoints.on_data else self.history.run
        stop = run(deadline, limit)
        if stop is Stop.REPORT:
            failure, report = self.failure(), self.machine.report
            self.reasons = (
                (ErrorReport(failure),) if failure else (ProgramEnded(report),) if report else ()
            )
        if self._goal and stop in (Stop.WATCHER, Stop.REPORT):
            self.aim(None)
        return stop

    def _run_watching_data(self, deadline: int, limit: int) -> Stop:
        """Machine code may never come to a statement, so a long call is looked at every frame."""
        machine = self.machine
        while True:
            pause = max(_LONG_CALL - time_in_rom(machine), FRAME)
            until = min(deadline, machine.clock + pause)
            stop = self.history.run(until, limit)
            if stop not in (Stop.TIME, Stop.KEY, Stop.TAPE):
                return stop
            if time_in_rom(machine) >= _LONG_CALL and (hits := self.breakpoints.changes()):
                self.reasons = tuple(hits)
                return Stop.WATCHER
            waits_for_ever = stop is not Stop.TIME and deadline == NEVER
            if waits_for_ever or not until <= machine.clock < deadline:
                return stop

    # Backwards

    def rewind(self, statements: int) -> None:
        """To when this many statements had run, such as an `Origin`'s `after`."""
        require_past(self.history)
        self.aim(None)
        is_kept = statements >= self.history.earliest
        self.reasons = (GoalReached() if is_kept else StartReached(),)
        if (statements := max(statements, self.history.earliest)) < self.machine.statements:
            self.history.rewind(statements)
            self.edits.carry_back(self.on_interference)
            self.breakpoints.forget_changes()

    def step_back(self, count: int = 1) -> None:
        self.rewind(self.machine.statements - count)

    def run_back(self, found: PastStop | None = None) -> None:
        """To the last breakpoint or the start. `past.last_stop` finds that in slices."""
        statements, reasons = found or self.past.last_stop().finish()
        self.rewind(statements)
        self.reasons = reasons

    # Breakpoints, as a person types them

    def _read_breakpoint(self, text: str) -> Breakpoint:
        place, condition, hit_count = split_provisos(text)
        return Breakpoint(self.listing.read_place(place), condition, hit_count)

    def break_at(self, text: str, log_message: str = "") -> Breakpoint:
        """From `650`, `@loop hit 3` or `310:2 if mv=0`."""
        return self.breakpoints.add(self._read_breakpoint(text)._replace(log_message=log_message))

    def break_on_change(self, text: str) -> DataBreakpoint:
        """From `b()`, `23624` or `lives if lives<2`."""
        return self.breakpoints.add_data(DataBreakpoint(*split_provisos(text)))

    # Changing things

    def apply(self, event: events.Event) -> None:
        """Do something to the machine. In the past, this starts a new future."""
        with self.breakpoints.overlooking_changes():
            failure = self.history.apply(event)
        if failure:
            raise explained(failure)

    def command(self, text: str) -> None:
        """Run a direct command. One that jumps stops where it lands."""
        if stored := stored_command(self.machine, text, self.listing.labels):
            self.on_interference()
            self.apply(events.Command(stored))

    def edit(self, text: str) -> None:
        """Replace the whole listing, and go on from here. LoadError changes nothing."""
        if text != self.edits.source.text:
            self._take_edit(self.edits.source, with_text(self.edits.source, text))

    def edit_line(self, number: int, statements: str) -> bool:
        """Add or replace a line; with no statements, delete it. False if nothing changes."""
        before, after = self.edits.in_memory, self.edits.with_line(number, statements)
        if is_change := after.text != before.text:
            self._take_edit(before, after)
        return is_change

    def _take_edit(self, before: Source, after: Source) -> None:
        self.on_interference()
        if before.program not in (b"", after.program) and self._must_begin_again(after):
            goal = self._goal
            self.step_back()
            self.aim(goal)
            before = self.edits.source
        with self.breakpoints.overlooking_changes():
            self.edits.make(before, after)

    def _must_begin_again(self, edited: Source) -> bool:
        """Whether the current statement has failed, or cannot be finished as it was begun."""
        machine, position = self.machine, self.position
        if not position or machine.current.is_direct:
            return False
        if machine.is_at_prompt:
            return bool(machine.report and machine.report.code not in _ASKED_FOR)
        is_on_rom = machine.in_machine_code_since is not None
        return machine.is_mid_statement and (is_on_rom or self.edits.rewrites(edited, position))

    def assign(self, name: str, expression: str) -> None:
        """Give a variable, or an element such as `b(5)`, the value of a BASIC expression."""
        self.listing.expression(expression)  # so that it cannot hold a second statement
        self.command(f"LET {name}={expression}")
