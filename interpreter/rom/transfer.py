"""Writing the tree-walker's state into memory as the ROM keeps it, and reading it back."""

from zxbas.interpreter.hardware.memory import MEMORY_SIZE, read_word, write_block, write_word
from zxbas.interpreter.rom.basic_in_use import (
    BASIC_128,
    FLAGS3,
    NOT_EDITING,
    Basic,
    basic_in_use,
    enter_basic,
)
from zxbas.interpreter.rom.registers import HALT, IFF, IYH, PC, SP, A, B, H, set_pair
from zxbas.interpreter.rom.state import RomState
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.memory_map import position_variables
from zxbas.interpreter.runtime.steps import COMMAND_LINE, Line, Step
from zxbas.interpreter.state import variables_area
from zxbas.interpreter.state.system_variables import (
    CH_ADD,
    E_LINE,
    ERR_NR,
    ERR_SP,
    FLAGS,
    FRAMES,
    K_CUR,
    MEM,
    MEMBOT,
    NEWPPC,
    NXTLIN,
    PPC,
    PROGRAM_START,
    RAMTOP,
    RUNNING,
    STKBOT,
    STKEND,
    SUBPPC,
    WORKSP,
)
from zxbas.interpreter.syntax.scanner import skip_spaces, split_statements
from zxbas.interpreter.syntax.tokens import ENTER

_END_OF_VARIABLES = bytes([variables_area.END_MARKER])
_END_OF_EDIT_LINE = bytes([ENTER, variables_area.END_MARKER])


def write_state(context: Context, memory: bytearray, step: Step, area: bytes, basic: Basic) -> None:
    """As at the start of a statement. `area` is the variables."""
    write_variables(context, memory, area)
    write_position(context, memory, step)
    write_frames(context, memory)
    context.stack.write(memory, basic.error_return)
    write_word(memory, ERR_SP, context.stack.pointer)
    write_word(memory, MEM, MEMBOT)
    memory[FLAGS] |= RUNNING


def write_variables(context: Context, memory: bytearray, area: bytes) -> None:
    write_block(memory, context.program.end, area + _END_OF_VARIABLES)
    write_word(memory, E_LINE, context.program.end + len(area) + 1)
    write_edit_line(memory, context.edit_line.command)


def write_edit_line(memory: bytearray, text: bytes) -> None:
    end = read_word(memory, E_LINE) + len(text)
    write_block(memory, end - len(text), text + _END_OF_EDIT_LINE)
    write_word(memory, K_CUR, end)
    for pointer in WORKSP, STKBOT, STKEND:
        write_word(memory, pointer, end + len(_END_OF_EDIT_LINE))


def write_position(context: Context, memory: bytearray, step: Step) -> None:
    for address, value in position_variables(context, step):
        memory[address : address + len(value)] = value
    write_word(memory, CH_ADD, _keyword_address(memory, step))


def stand_at_statement(memory: bytearray, state: RomState) -> None:
    """Set the Z80 as it is when the ROM has found the statement that memory points to."""
    registers, keyword = state.registers, read_word(memory, CH_ADD)
    basic = basic_in_use(state.hardware_128, memory)
    registers[PC], registers[SP] = basic.statement_found, read_word(memory, ERR_SP)
    registers[A], registers[B], registers[IFF], registers[HALT] = memory[keyword], 0, 1, 0
    set_pair(registers, H, keyword)
    set_pair(registers, IYH, ERR_NR)
    if state.hardware_128:
        state.hardware_128 = enter_basic(basic, state.hardware_128, memory)


def stand_at_prompt(memory: bytearray, state: RomState) -> None:
    """After `stand_at_statement`, go on to where a report leaves the ROM."""
    basic = basic_in_use(state.hardware_128, memory)
    state.registers[PC] = basic.prompt
    state.registers[SP] += 2
    if basic is BASIC_128:
        memory[FLAGS3] &= ~NOT_EDITING
        state.registers[SP] = read_word(memory, RAMTOP) + 1 & 0xFFFF


def write_frames(context: Context, memory: bytearray) -> None:
    memory[FRAMES : FRAMES + 3] = context.clock.frames.to_bytes(3, "little")


def read_state(context: Context, known_area: bytes | None) -> bytes:
    """Take up the program, the variables and FRAMES. Returns the variables' bytes."""
    memory = context.memory
    context.program.refresh()
    context.console.forget()
    start, edit_line = context.program.end, read_word(memory, E_LINE)
    area = bytes(memory[start : edit_line - 1 if edit_line > start else MEMORY_SIZE])
    if known_area is None:
        context.variables.become(variables_area.decode(area))
    elif area != known_area:
        variables_area.update(context.variables, known_area, area)
    context.clock.set_frames(int.from_bytes(memory[FRAMES : FRAMES + 3], "little"))
    context.last_jump = read_word(memory, NEWPPC) << 8
    return area


def read_stack_and_command(context: Context, stack_pointer: int) -> None:
    context.stack.read(context.memory, stack_pointer & 0xFFFF)
    context.edit_line.command = read_edit_line(context.memory)


def read_edit_line(memory: bytearray) -> bytes:
    end = max(read_word(memory, WORKSP) - len(_END_OF_EDIT_LINE), 0)
    return bytes(memory[read_word(memory, E_LINE) : end])


def has_usual_layout(context: Context) -> bool:
    """Whether program, variables and edit line follow each other, as `write_state` puts them."""
    end = context.program.end + context.variables.size
    tail = _END_OF_VARIABLES + context.edit_line.command + _END_OF_EDIT_LINE
    return (
        context.program.start >= PROGRAM_START
        and end + 1 == read_word(context.memory, E_LINE)
        and end + len(tail) == read_word(context.memory, WORKSP) < context.stack.pointer
        and context.memory.startswith(tail, end)
    )


def step_arrived_at(context: Context) -> Step:
    """The statement that the ROM is about to run. One that is in no line is made up."""
    memory = context.memory
    number, statement = read_word(memory, PPC), memory[SUBPPC]
    keyword = read_word(memory, CH_ADD)
    step = context.routes.land(number << 8 | statement).step
    if step.text and step.place == number << 8 | statement:
        if step.is_direct:
            next_line = read_word(memory, WORKSP) - 1
        else:
            next_line = context.program.address_after(step.line.address)
        if (keyword, read_word(memory, NXTLIN)) == (_keyword_address(memory, step), next_line):
            return step
    start, end = next(split_statements(memory, keyword))
    return Step(Line(number), statement, start, bytes(memory[start:end]))


def step_in_hand(context: Context) -> Step:
    """The statement that the ROM is part of the way through."""
    place = read_word(context.memory, PPC) << 8 | context.memory[SUBPPC]
    step = context.routes.land(place).step
    return step if step.place == place else Step(Line(place >> 8), place & 255)


def _keyword_address(memory: bytearray, step: Step) -> int:
    line = read_word(memory, E_LINE) if step.line.number == COMMAND_LINE else 0
    return line + step.start + skip_spaces(step.text)
