"""Starting afresh: switching on, NEW and CLEAR."""

from zxbas.display.screen.font import FONT_ADDRESS, glyph
from zxbas.interpreter.channels import printer, streams
from zxbas.interpreter.channels.text_screen import LEFT_EDGE
from zxbas.interpreter.hardware.memory import MEMORY_SIZE, ROM_SIZE, read_word, write_word
from zxbas.interpreter.reports import BasicError, Code
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.steps import HALTED
from zxbas.interpreter.state import system_variables as system
from zxbas.interpreter.state.go_sub_stack import END_MARKER
from zxbas.interpreter.state.system_variables import PROGRAM_START
from zxbas.interpreter.state.variables import Variables

FIRST_RAMTOP = 65367

_BLACK_ON_WHITE = 0x38
_COPYRIGHT = b"\x7f 1982 Sinclair Research Ltd"
_FIRST_BYTES = {
    system.KSTATE: bytes([255, 0, 0, 0, 255]),
    system.LAST_K: bytes([13, 35, 5]),
    system.STRMS: streams.INITIAL_STREAMS,
    system.ERR_NR: bytes([255, 0xCC]),
    system.BORDCR: bytes([_BLACK_ON_WHITE]),
    system.ATTR_P: bytes([_BLACK_ON_WHITE]),
    system.DF_SZ: bytes([2]),
    system.CHANNELS: streams.INITIAL_CHANNELS,
}
_FIRST_WORDS = {
    system.CHARS: FONT_ADDRESS - 256,
    system.CHANS: system.CHANNELS,
    system.PROG: PROGRAM_START,
    system.VARS: PROGRAM_START,
    system.DATADD: PROGRAM_START - 1,
    system.MEM: system.MEMBOT,
}


def switch_on(context: Context) -> None:
    memory = context.memory
    memory[ROM_SIZE:] = bytes(MEMORY_SIZE - ROM_SIZE)
    memory[FIRST_RAMTOP + 1 :] = b"".join(glyph(code) for code in b"ABCDEFGHIJKLMNOPQRSTU")
    write_word(memory, system.UDG, FIRST_RAMTOP + 1)
    write_word(memory, system.RAMTOP, FIRST_RAMTOP)
    write_word(memory, system.P_RAMT, 0xFFFF)
    memory[system.RASP] = 64
    new(context)


def new(context: Context) -> None:
    """Wipe everything up to RAMTOP."""
    memory = context.memory
    kept = {
        at: read_word(memory, at) for at in (system.RAMTOP, system.P_RAMT, system.RASP, system.UDG)
    }
    top = max(kept[system.RAMTOP], PROGRAM_START)
    memory[ROM_SIZE:top] = bytes(top - ROM_SIZE)
    for address, values in _FIRST_BYTES.items():
        memory[address : address + len(values)] = values
    for address, value in (_FIRST_WORDS | kept).items():
        write_word(memory, address, value)
    context.program.refresh()
    context.console.forget()
    context.variables.become(Variables())
    _set_ramtop(context, top)
    context.next, context.last_jump = HALTED, 0
    context.ula.set_border(7, context.clock.now)
    context.clock.set_frames(0)
    printer.move_to(memory, LEFT_EDGE)
    context.console.clear()
    context.console.write(_COPYRIGHT)
    memory[system.TV_FLAG] |= system.CLEAR_AFTER_KEY


def clear(context: Context, ramtop: int) -> None:
    memory = context.memory
    ramtop = ramtop or read_word(memory, system.RAMTOP)
    context.variables.become(Variables())
    context.console.clear()
    lowest = context.free_memory.workspace_end() + 51
    if not lowest <= ramtop <= read_word(memory, system.P_RAMT):
        raise BasicError(Code.RAMTOP_NO_GOOD, f"{ramtop} is below {lowest}")
    _set_ramtop(context, ramtop)


def _set_ramtop(context: Context, ramtop: int) -> None:
    write_word(context.memory, system.RAMTOP, ramtop)
    context.memory[ramtop] = END_MARKER
    context.stack.top = ramtop
    context.stack.returns.clear()
