"""Handing a statement to the ROM, and taking the machine back at the next."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

from zxbas.interpreter.hardware.clock import NEVER
from zxbas.interpreter.hardware.memory import ROM_SIZE, read_word, write_block, write_word
from zxbas.interpreter.hardware.outputs import Notice
from zxbas.interpreter.hardware.waiting import Stop
from zxbas.interpreter.reports import BasicError, Code, Report
from zxbas.interpreter.rom import images, transfer
from zxbas.interpreter.rom.basic_in_use import BASIC_128, Basic, basic_in_use, leave_128_editor
from zxbas.interpreter.rom.forced_reports import force_report, leave_editor
from zxbas.interpreter.rom.machine_image import MachineImage
from zxbas.interpreter.rom.registers import PC, SP, H, set_pair
from zxbas.interpreter.rom.state import Arrival, RomState
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.steps import HALTED, Ending, Line, Step
from zxbas.interpreter.state import system_variables as system
from zxbas.interpreter.state import variables_area
from zxbas.interpreter.state.go_sub_stack import END_MARKER
from zxbas.interpreter.syntax.basic_128 import NEEDS_128K, uses_of_128k

if TYPE_CHECKING:
    from zxbas.interpreter.rom.runner import Runner

_TRAP_LENGTH = 3  # of `LD HL,STMT-RET`, the instruction at which each statement is caught


class HandOver:
    """Between two calls, the machine's own memory is the one that counts, and not the Z80's."""

    def __init__(self, context: Context) -> None:
        self._context, self._memory = context, context.memory
        self.state = RomState()
        self.most_outputs = NEVER  # see Machine.run
        self._runner: Runner | None = None
        self._variables: bytes | None = None  # in the ROM's form, as both engines last had them

    @property
    def is_running(self) -> bool:
        """Whether the ROM has begun something and not finished it."""
        return self.state.running_since is not None

    @property
    def _basic(self) -> Basic:
        return basic_in_use(self.state.hardware_128, self._memory)

    # To the ROM

    def begin(self, step: Step) -> None:
        """Set a statement up for `run`. The trap's instruction is done here, to get past it."""
        if not self.state.holds_memory:
            self._write_state(step)
        if not self.state.hardware_128:
            self._tell_of_128k_basic(step)
        set_pair(self.state.registers, H, self._basic.statement_done)
        self._start_at(self._basic.statement_found + _TRAP_LENGTH)

    def _tell_of_128k_basic(self, step: Step) -> None:
        """The 48K's ROM is about to say only that it is nonsense."""
        for use in uses_of_128k(step.text):
            if use.is_refused_by_48k:
                notice = Notice(self._context.clock.now, NEEDS_128K.format(use.feature))
                self._context.outputs.append(notice)

    def _write_state(self, step: Step) -> None:
        self._variables = variables_area.encode(self._context.variables)
        transfer.write_state(self._context, self._memory, step, self._variables, self._basic)
        transfer.stand_at_statement(self._memory, self.state)

    def _start_at(self, address: int) -> None:
        state = self.state
        state.registers[PC], state.is_at_trap = address, False
        state.holds_memory, state.running_since = True, self._context.clock.now
        if self._runner:
            self._runner.start_statement()

    # And back

    def run(self, deadline: int, unshown: Container[int]) -> Stop | Report | None:
        """None means that the machine stands before its next step, as the tree-walker leaves it.

        A report whose code is in `unshown` is raised as a `BasicError`, and not printed.
        """
        state = self.state
        if self._runner is None or not self._runner.has_paging_of(state):
            from zxbas.interpreter.rom.runner import Runner  # noqa: PLC0415 (for a quicker start)

            self._runner = Runner(self._context, state)
        transfer.write_frames(self._context, self._memory)
        arrival = self._runner.run(deadline, self.most_outputs, unshown)
        self._read_state()
        if isinstance(arrival, Stop):  # the time is up, or it waits
            return arrival
        self.abandon()
        if arrival is Arrival.STATEMENT:
            self._come_to_statement()
            return None
        error_pointer = state.registers[SP] - 2  # the way to a report was the address there
        if arrival is Arrival.PROMPT:
            self._come_to_prompt(error_pointer)
            return self._runner.report or Stop.IDLE
        self._come_to_unshown_report(error_pointer)
        return None

    def _read_state(self) -> None:
        self._variables = transfer.read_state(self._context, self._variables)

    def _come_to_statement(self) -> None:
        transfer.read_stack_and_command(self._context, self.state.registers[SP])
        self._context.next = transfer.step_arrived_at(self._context)

    def _come_to_prompt(self, error_pointer: int) -> None:
        memory, state, stack = self._memory, self.state, self._context.stack
        if state.hardware_128 and self._basic is BASIC_128:
            state.hardware_128 = leave_128_editor(state.hardware_128, memory)
            # Unlike a 48K, it forgets its GO SUBs, and starts a command below one return address.
            stack.top, stack.returns[:] = read_word(memory, system.RAMTOP) - 2, []
            write_block(memory, stack.top, bytes([END_MARKER]))
        else:
            stack.read(memory, error_pointer & 0xFFFF)
        self._read_state()
        self.let_go()
        self._context.next = HALTED

    def _come_to_unshown_report(self, error_pointer: int) -> None:
        context, memory = self._context, self._memory
        transfer.read_stack_and_command(context, error_pointer)
        self.let_go()
        if code := memory[system.ERR_NR] + 1 & 255:
            raise BasicError(self._basic.report_code(code))
        context.next = Ending(None, Line(read_word(memory, system.PPC)), memory[system.SUBPPC])

    def abandon(self) -> None:
        """The statement that was running is over."""
        self.state.end_statement()
        self._context.abandon_statement()

    def let_go(self) -> None:
        """The tree-walker is about to go on, so what memory says of the variables will go stale."""
        self.state.holds_memory = False

    # Other things for `run` to do

    def give_report(self, code: int) -> None:
        """Stop the statement that is running, or else after the one that ran last."""
        context, memory, state = self._context, self._memory, self.state
        if not state.holds_memory:
            self._write_state(context.current)
        elif not self.is_running:
            # The ROM has gone on to the next statement, which is where CONTINUE will go.
            memory[system.NEWPPC : system.NSPPC + 1] = memory[system.PPC : system.SUBPPC + 1]
            write_word(memory, system.PPC, context.current.line.number)
            memory[system.SUBPPC] = context.current.place & 255
        force_report(memory, state.registers, state, code)
        self._start_at(state.registers[PC])

    def open_prompt(self) -> None:
        """The 48K's, since 128 BASIC's editor takes no spelt keywords from us."""
        self._context.edit_line.command = b""
        if self.state.hardware_128:
            self._memory[system.FLAGS] &= ~system.IN_128_BASIC
        self._write_state(self._context.current)
        transfer.stand_at_prompt(self._memory, self.state)
        self.state.is_at_prompt = True
        self._start_at(self.state.registers[PC])

    def resume(self, image: MachineImage) -> None:
        """Go on from an image. One that was taken at the prompt stands at ours."""
        context, memory, state = self._context, self._memory, self.state
        images.load_image(context, state, image)
        self._variables, self._runner, context.next = None, None, HALTED
        if images.was_at_prompt(memory, state):
            leave_editor(memory)
            self._come_to_prompt(read_word(memory, system.ERR_SP))
            return
        self._read_state()
        transfer.read_stack_and_command(context, read_word(memory, system.ERR_SP))
        context.current, context.next = transfer.step_in_hand(context), Ending(Code.OK)
        self._start_at(state.registers[PC])
        state.is_at_trap = state.registers[PC] == self._basic.statement_found
        state.in_machine_code = not state.is_at_trap

    # Changes that the debugger makes while the ROM holds the memory

    def lay_out(self, step: Step, hold: bool) -> None:
        """Put the state in memory, and at the start of a statement leave it there for the ROM."""
        self._write_state(step)
        self.state.holds_memory = hold and bool(step.text)

    def poke(self, address: int, value: int) -> None:
        if address >= ROM_SIZE:
            transfer.write_frames(self._context, self._memory)
            self._context.display_file.poke(address, value)
            self._read_state()
        if self.state.holds_memory and not self.is_running:
            self._come_to_statement()

    def write_variables(self) -> bool:
        """False, with the change undone, if they cannot be moved just now."""
        context, memory = self._context, self._memory
        old, new = self._variables or b"", variables_area.encode(context.variables)
        self._variables = new
        if new == old:
            return True
        if len(new) == len(old):
            memory[context.program.end : context.program.end + len(new)] = new
        elif self.is_running or context.next.is_in_no_line:
            self._read_state()
            return False
        else:
            transfer.write_variables(context, memory, new)
            transfer.write_position(context, memory, context.next)
        return True

    def restored(self) -> None:
        """The debugger has wound the machine back."""
        is_held = self.state.holds_memory
        self._variables = variables_area.encode(self._context.variables) if is_held else None
        self._runner = None if self.is_running else self._runner
