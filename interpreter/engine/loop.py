"""The loop that takes each statement to one engine or the other."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Protocol

from zxbas.interpreter import costs
from zxbas.interpreter.engine.ending import show_report
from zxbas.interpreter.engine.idle_loops import IdleLoops
from zxbas.interpreter.engine.inner_loop import price, run_steps
from zxbas.interpreter.hardware.key_input import KeyInput
from zxbas.interpreter.hardware.waiting import Stop, Task, end_of_wait
from zxbas.interpreter.reports import BasicError, Code, NeedsRomError, Report
from zxbas.interpreter.rom import choice
from zxbas.interpreter.rom.hand_over import HandOver
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.steps import (
    COMMAND_LINE,
    HALTED,
    UNKNOWN_COST,
    Ending,
    Landing,
    Step,
)
from zxbas.interpreter.state.system_variables import ERR_NR


class Watcher(Protocol):
    def wants(self, step: Step) -> bool:
        """Whether to be told of this statement. The answer is kept until `Machine.watch`."""

    def stops_before(self, step: Step) -> bool:
        """The machine has arrived at a statement that is wanted."""


@dataclass(eq=False, repr=False)
class Outcome:
    report: Report | None = None
    resume_at: Step | None = None  # where to go when a command from outside is done


class Loop:
    def __init__(self, context: Context, keys: KeyInput, prompt: Callable[[], Task]) -> None:
        self._context, self._clock, self._keys, self._prompt = context, context.clock, keys, prompt
        self.rom, self.outcome = HandOver(context), Outcome()
        self.task: Task | None = None  # the rest of a statement of the tree-walker's
        self._idle = IdleLoops(context, self._run_steps)

        # These are for the caller, and never change what a program does.
        self.visited: set[int] = set()
        self.watcher: Watcher | None = None
        self.prefers_rom = False
        self.is_outside_command = (
            False  # running a command from outside, whose errors are not shown
        )
        self._reason_in_state: str | None = None

    def run(self, deadline: int, limit: int) -> Stop:
        while True:
            try:
                return self.advance(deadline, limit)
            except BasicError as error:
                if stop := self.stop_with(error.code, error.detail):
                    return stop

    def advance(self, deadline: int, limit: int) -> Stop:
        """`run`, for a caller that deals with errors itself."""
        self._reason_in_state, has_moved = None, False
        # The caller may have written to memory, or pressed a key.
        self._context.console.forget()
        self._keys.ask_afresh()
        self._idle.start()
        while True:
            try:
                stop = self._go_on(deadline, limit, has_moved)
            except NeedsRomError as need:
                self._start_afresh(need)
                stop = None
            if stop:
                return stop
            has_moved = True

    def abandon_statement(self) -> None:
        if self.task:
            self.task.close()
        self.task = None
        self.rom.abandon()
        self._keys.drop_given_back()

    def stop_with(self, code: int, detail: str = "") -> Stop | None:
        """None means that the ROM is to give the report, when the machine next runs."""
        context = self._context
        self.abandon_statement()
        self.rom.let_go()
        report = Report(code, *context.current.position, detail)
        try:
            show_report(context, report)
        except (BasicError, NeedsRomError):  # there is no proper screen to show it on
            self.rom.give_report(code)
            return None
        return self._halt(report)

    def forget_outcome(self) -> None:
        self.outcome.report = self.outcome.resume_at = None

    def is_held(self) -> bool:
        """Whether the ROM has stopped at a statement that only it can go on from."""
        self._reason_in_state = None
        return self._context.next.is_in_no_line or bool(self._reason_in_machine())

    def _reason_in_machine(self) -> str:
        if self._reason_in_state is None:
            self._reason_in_state = choice.reason_in_state(self._context, self.rom.state)
        return self._reason_in_state

    def _go_on(self, deadline: int, limit: int, has_moved: bool) -> Stop | None:
        """Finish the statement in hand, or begin the next."""
        context, clock = self._context, self._clock
        if self.rom.is_running:
            return self._run_rom(deadline)
        if self.task:
            return Stop.TIME if clock.now >= deadline else self.resume(self.task, deadline)
        step = context.next
        if isinstance(step, Ending):
            return self._end_at(step)
        if step is HALTED:
            return self._halt(None) if has_moved else self._open_prompt()
        context.routes.prepare(step)
        watched = self.watcher is not None and self.watcher.wants(step)
        if watched and has_moved and self.watcher and self.watcher.stops_before(step):
            return Stop.WATCHER
        if clock.statements >= limit and not step.is_direct:
            return Stop.LIMIT
        if clock.now >= deadline:
            return Stop.TIME
        why = self._reason_for_rom(step)
        if not step.is_direct:
            clock.statements += 1
            self.visited.add(step.place)
        context.current, context.next, context.started = step, step.following, clock.now
        if why:
            self._begin_on_rom()
            return None
        task = self._walk(step, watched)
        return (task and self.resume(task, deadline)) or self._idle.run(deadline, limit)

    def _run_steps(self, deadline: int, limit: int) -> Stop | None:
        return run_steps(self._context, deadline, limit, self)

    def admits(self, step: Step) -> bool:
        """Whether the inner loop may run a statement whose cost it does not know."""
        routes = self._context.routes
        # Whatever would give every statement to the ROM also makes all costs be forgotten.
        if not routes.priced or step.is_direct or not step.text or step is self._idle.awaited:
            return False
        routes.prepare(step)
        if self.watcher is not None and self.watcher.wants(step):
            return False
        if choice.reason_in_text(self._context, step):
            return False
        self.visited.add(step.place)
        return True

    def _reason_for_rom(self, step: Step) -> str:
        if self.is_outside_command:  # it is for the statement itself to find any other reason
            return choice.reason_in_command(self.rom.state, step.text)
        if self.prefers_rom:
            return "the caller asks for it"
        state = self.rom.state
        if state.hardware_128:
            return "a 128K's own ROM runs every statement"
        return self._reason_in_machine() or choice.reason_in_statement(self._context, state, step)

    def _walk(self, step: Step, watched: bool) -> Task | None:
        """Run a statement the slow way."""
        context, clock, variables = self._context, self._clock, self._context.variables
        self.rom.let_go()
        built = step.built
        if step.is_direct or watched:
            finding = variables.cost_of_finding(built.numbers)
            cost = built.cost + finding + (0 if step.index else costs.LINE_STARTED)
            if step.is_direct:
                # These go by the count of statements, which stands still.
                context.abandon_expression()
                self._keys.start_journal()
            else:
                others = variables.cost_of_finding(built.static_cost.others)
                clock.variable_search += finding + others
        else:
            cost = price(context, step) if step.cost == UNKNOWN_COST else step.cost
        if built.changes:
            context.checkpoint.take(step)
        clock.now += cost
        outcome = built.node.execute(context)
        if isinstance(outcome, Landing):
            context.jump(outcome)
            return None
        return outcome

    def resume(self, task: Task, deadline: int) -> Stop | None:
        """Go on with a statement that can wait. None means that it has finished."""
        clock, self.task = self._clock, task
        for wait in task:
            if isinstance(wait, int):
                if wait > clock.now:
                    clock.now = max(clock.now, deadline) if wait > deadline else wait
                if clock.now >= deadline:
                    return Stop.TIME
                continue
            end, stop = end_of_wait(clock.now, self._keys, wait, deadline)
            if end <= clock.now:
                return stop
            clock.idle += end - clock.now
            clock.now = end
            if end >= deadline:
                return stop
        self.task = None
        return None

    # The ROM

    def _start_afresh(self, need: NeedsRomError) -> None:
        context, has_waited = self._context, self.task is not None
        is_prompt = has_waited and context.next is HALTED
        if not is_prompt:
            context.checkpoint.undo(context.current)
        if self.task:
            self.task.close()
        self.task = None
        context.abandon_statement()
        if is_prompt:
            self.rom.open_prompt()
            return
        context.outputs[:] = [out for out in context.outputs if out.clock <= context.started]
        if not has_waited:  # or else the time has been seen to pass
            self._clock.now = context.started
        if need.statements:
            self.rom.state.kept_until = self._clock.statements + need.statements
            context.routes.forget_costs()
        if self.is_outside_command:
            raise need
        self._begin_on_rom()

    def _begin_on_rom(self) -> None:
        self._clock.rom_statements += not self._context.current.is_direct
        self.rom.begin(self._context.current)

    def _run_rom(self, deadline: int) -> Stop | None:
        unshown: Container[int] = () if self.outcome.resume_at is None else (Code.OK,)
        outcome = self.rom.run(deadline, range(256) if self.is_outside_command else unshown)
        if self.rom.is_running:
            assert isinstance(outcome, Stop)
            return outcome
        self._reason_in_state = None
        self._keys.drop_given_back()
        if outcome is not None:
            return self._halt(outcome if isinstance(outcome, Report) else None)
        if self.outcome.resume_at is None:
            self.outcome.report = None  # the ROM's own prompt may have started this
        return None

    # Between programs

    def _open_prompt(self) -> Stop | None:
        if not self._keys.uses_prompt:
            return Stop.IDLE
        if self._reason_in_machine():
            self.rom.open_prompt()
        else:
            self.task = self._prompt()
        return None

    def _end_at(self, ending: Ending) -> Stop | None:
        context, outcome = self._context, self.outcome
        if outcome.resume_at and ending.line.number == COMMAND_LINE and ending.code is None:
            context.next, outcome.resume_at = context.routes.find_again(outcome.resume_at), None
            return Stop.RETURNED
        if ending.has_place:
            context.current = ending
        code = context.memory[ERR_NR] + 1 & 255 if ending.code is None else ending.code
        return self.stop_with(code)

    def _halt(self, report: Report | None) -> Stop:
        self.outcome.report, self.outcome.resume_at = report, None
        self._context.next, self._context.edit_line.command = HALTED, b""
        self.rom.state.kept_until = 0
        clock = self._clock
        if clock.halted[0] != clock.statements:
            clock.halted = clock.statements, clock.now - clock.idle
        return Stop.REPORT if report else Stop.IDLE
