"""PEEK and POKE, over state that is partly held outside memory."""

from typing import Final

from zxbas.display.screen.font import FONT_ADDRESS
from zxbas.interpreter.channels.streams import MUTED, PRINTS, SCREEN_CHANNEL
from zxbas.interpreter.hardware import keyboard
from zxbas.interpreter.hardware.key_input import Asking
from zxbas.interpreter.hardware.memory import ROM_SIZE, load_rom, read_word
from zxbas.interpreter.reports import NeedsRomError
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.steps import Step
from zxbas.interpreter.state import variables_area
from zxbas.interpreter.state.program import is_sound
from zxbas.interpreter.state.system_variables import (
    CHANNELS,
    CHANS,
    CHARS,
    E_LINE,
    FRAMES,
    KSTATE,
    LAST_K,
    NEWPPC,
    NSPPC,
    NXTLIN,
    PPC,
    PROG,
    SCR_CT,
    SCRATCH,
    STRMS,
    SUBPPC,
    VARS,
)

HELD_KEY: Final = KSTATE + 4
NO_JUMP: Final = 255  # in NSPPC

# What the ROM leaves in its working memory depends on the statements before, so it runs these many.
_STATEMENTS_AFTER_SCRATCH: Final = 100
_STEERING: Final = frozenset(
    [SUBPPC, *range(STRMS, CHARS)]
    + [word + half for word in (PPC, VARS, CHANS, PROG, NXTLIN, E_LINE) for half in (0, 1)]
)
# The system variables that are only bytes in memory.
_ORDINARY: Final = frozenset(range(KSTATE, CHANNELS)).difference(
    SCRATCH, _STEERING, [LAST_K], range(NEWPPC, NSPPC + 1), range(FRAMES, FRAMES + 3)
)


def peek(context: Context, address: int) -> int:
    if context.outside_view is not None:
        return context.outside_view(address)
    if FONT_ADDRESS <= address < KSTATE or address >= context.stack.top:
        return context.memory[address]
    if address < FONT_ADDRESS:
        load_rom(context.memory)
    elif address == LAST_K:
        context.keys.poll()
        return context.memory[LAST_K]
    elif address == HELD_KEY:
        return keyboard.scanned_key(context.keys.ask(Asking.SCAN).down)
    elif FRAMES <= address < FRAMES + 3:
        return (context.keys.ask(Asking.CLOCK, address).number or 0) >> 8 * (address - FRAMES) & 255
    elif address not in _ORDINARY and address != context.program.end + context.variables.size:
        _keep_off_working_memory(context, address)
    return look_at(context, address)


def look_at(context: Context, address: int) -> int:
    """What PEEK would give outside the ROM's working memory, without disturbing anything."""
    offset = address - context.program.end
    if 0 <= offset <= context.variables.size:
        return variables_area.byte_at(context.variables, offset)
    if FRAMES <= address < FRAMES + 3:
        return context.clock.frames >> 8 * (address - FRAMES) & 255
    if NEWPPC <= address < E_LINE + 2:
        for start, value in position_variables(context, context.current):
            if start <= address < start + len(value):
                return value[address - start]
    return context.memory[address]


def poke(context: Context, address: int, value: int) -> None:
    if address < KSTATE:
        if address >= ROM_SIZE:
            context.display_file.poke(address, value)
        return
    if address >= context.stack.top:
        context.memory[address] = value
        return
    if address in _ORDINARY:
        context.memory[address] = value
        if address != SCR_CT:  # games POKE that before every PRINT
            context.console.forget()
        return
    first, end = context.free_memory.gap()
    if first <= address < end:
        context.memory[address] = value
        return
    _keep_off_working_memory(context, address)
    program = context.program
    if address in _STEERING or (CHANNELS <= address < program.start and not _mutes(address, value)):
        raise NeedsRomError(f"POKE {address} steers the ROM")
    if program.start <= address < program.end:
        _poke_program(context, address, value)
    elif 0 <= address - program.end < context.variables.size:
        _poke_variables(context, address - program.end, value)
    elif NEWPPC <= address <= NSPPC:
        _poke_jump(context, address, value)
    elif FRAMES <= address < FRAMES + 3:
        context.keys.ask(Asking.POKE, address, value)
        shift = 8 * (address - FRAMES)
        context.clock.set_frames(context.clock.frames & ~(255 << shift) | value << shift)
    else:
        if address == LAST_K:
            context.keys.ask(Asking.POKE, address, value)
        context.memory[address] = value
        if address == SCREEN_CHANNEL:
            context.console.forget()


def position_variables(context: Context, step: Step) -> list[tuple[int, bytes]]:
    """The system variables that say where the ROM is, as they stand during a statement."""
    edit_line = context.program.end + context.variables.size + 1
    if step.is_direct or step.is_in_no_line:
        next_line = edit_line + len(context.edit_line.command) + 1
    else:
        next_line = context.program.address_after(step.line.address)
    return [
        (NEWPPC, _word(context.last_jump >> 8) + bytes([NO_JUMP])),
        (PPC, _word(step.line.number) + bytes([step.place & 255])),
        (NXTLIN, _word(next_line)),
        (E_LINE, _word(edit_line)),
    ]


def _word(value: int) -> bytes:
    return (value & 0xFFFF).to_bytes(2, "little")


def is_working_memory(context: Context, address: int) -> bool:
    """The ROM's scratch variables, its workspace and stacks, and all within their reach."""
    return address in SCRATCH or (
        address >= context.program.end + context.variables.size
        and not context.free_memory.is_spare(address, address + 1)
    )


def _keep_off_working_memory(context: Context, address: int) -> None:
    if is_working_memory(context, address):
        raise NeedsRomError(f"{address} is in the ROM's working memory", _STATEMENTS_AFTER_SCRATCH)


def _mutes(address: int, value: int) -> bool:
    """POKE 23739,111 and its undoing, which every other loader has."""
    return address == SCREEN_CHANNEL and value in (MUTED & 255, PRINTS & 255)


def _poke_program(context: Context, address: int, value: int) -> None:
    program, line = context.program, context.current.line
    changed = bytearray(bytes(program))
    changed[address - program.start] = value
    if not is_sound(bytes(changed)):
        raise NeedsRomError("this POKE damages a line")
    if 0 < line.address + 2 <= address < program.address_after(line.address):
        raise NeedsRomError("this POKE changes the line that is running")
    ends_line = context.next is context.current.following and (
        context.next.line is not line or not context.next.text
    )
    context.memory[address] = value
    program.refresh()
    if ends_line:  # a line that was empty, or hidden by its number, may now come next
        context.next = context.routes.after_line(line)


def _poke_variables(context: Context, offset: int, value: int) -> None:
    old = variables_area.encode(context.variables)
    new = old[:offset] + bytes([value]) + old[offset + 1 :]
    variables_area.update(context.variables, old, new)
    if context.variables.is_damaged:
        context.variables.become(variables_area.decode(old))
        raise NeedsRomError("this POKE damages a variable")


def _poke_jump(context: Context, address: int, value: int) -> None:
    jump = bytearray(_word(context.last_jump >> 8) + bytes([NO_JUMP]))
    jump[address - NEWPPC] = value
    context.last_jump = read_word(jump, 0) << 8
    if jump[NSPPC - NEWPPC] < 128:
        context.jump(context.routes.land(context.last_jump | value))
