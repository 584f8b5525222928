"""Which engine runs a statement. This is the list of what the tree-walker does not do.

A few things show only as a statement runs, and raise `NeedsRomError` where they are met: PEEK and
POKE of the ROM's working memory, USR inside FN, VAL or DATA, very deep or long calls, the last
bytes of free memory, a tape block over BASIC's memory, and whatever crashes a Spectrum.
"""

from zxbas.interpreter.channels import streams
from zxbas.interpreter.hardware.memory import read_word
from zxbas.interpreter.nodes import flow
from zxbas.interpreter.rom import transfer
from zxbas.interpreter.rom.basic_in_use import BASIC_128, basic_in_use
from zxbas.interpreter.rom.registers import IFF, IM, IYH, SP, pair
from zxbas.interpreter.rom.state import RomState
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.steps import Ending, ForTheRom, Step
from zxbas.interpreter.state.system_variables import (
    AUTOMATIC_LISTING,
    DEFADD,
    ERR_NR,
    ERR_SP,
    FLAGX,
    IN_INPUT,
    SCRATCH,
    TV_FLAG,
)
from zxbas.interpreter.syntax.scanner import scan
from zxbas.interpreter.syntax.tokens import TOKENS

_LOOK_AHEAD = 8  # statements
_OTHERWISE_ON_128K = ("IN", "OUT", "LPRINT", "LLIST", "COPY", "#", "NEW")
_BRANCHES = (flow.GoTo, flow.If, flow.Return, flow.Stop)


def reason_in_state(context: Context, state: RomState) -> str:
    """States that keep the ROM in charge until they end. The tree-walker never starts one."""
    memory, registers = context.memory, state.registers
    basic = basic_in_use(state.hardware_128, memory)
    if basic is BASIC_128 and not state.holds_memory:
        return ""  # its own editor takes no spelt keywords, so the prompt is always ours
    if registers[IM] == 2:
        return "an interrupt routine is in use"
    if basic is not BASIC_128 and not streams.are_standard(memory):
        return "the program has a channel of its own"
    if memory[DEFADD + 1] or memory[FLAGX] & IN_INPUT or memory[TV_FLAG] & AUTOMATIC_LISTING:
        return "the ROM's flags have been changed"
    if not state.holds_memory:
        return ""
    if not registers[IFF] or pair(registers, IYH) != ERR_NR:
        return "machine code has left interrupts off, or moved IY"
    pointer = registers[SP]
    if not pointer == read_word(memory, ERR_SP) == context.stack.pointer:
        return "the machine stack or ERR_SP has been moved"
    if read_word(memory, pointer) != basic.error_return:
        return "the program traps its own errors"
    return "" if transfer.has_usual_layout(context) else "BASIC's areas have been moved"


def reason_in_statement(context: Context, state: RomState, step: Step) -> str:
    if not context.program.is_sound or context.variables.is_damaged:
        return "a line or a variable is damaged"
    if context.program.is_miscounted:
        return "a string holds a code that the ROM takes for a hidden number"
    if context.clock.statements < state.kept_until:
        return "the program uses the ROM's working memory"
    if context.free_memory.is_tight():
        return "memory is all but full"
    return reason_in_text(context, step)


def reason_in_text(context: Context, step: Step) -> str:
    if isinstance(step.built.node, ForTheRom):  # USR, nonsense, or a statement that is in no line
        return step.built.node.why
    if not context.program.may_read_scratch or not step.built.assigns:
        return ""
    if step.sets_scratch is None:
        step.sets_scratch = TOKENS["LET"] in step.text and _leads_to_a_reader(context, step)
    return "what follows may read DEST" if step.sets_scratch else ""


def reason_in_command(state: RomState, stored: bytes) -> str:
    """For a command from outside, which the tree-walker runs where it can, even on a 128K."""
    if state.hardware_128 and any(lexeme.kind in _OTHERWISE_ON_128K for lexeme in scan(stored)):
        return "only a 128K's own ROM can do that"
    return ""


def _leads_to_a_reader(context: Context, step: Step) -> bool:
    """`LET a$=a$` before USR or PEEK is the usual way to tell them where a variable is."""
    for _ in range(_LOOK_AHEAD):
        if isinstance(step.built.node, flow.GoTo) and step.built.node.known_target:
            step = context.routes.land(step.built.node.known_target).step
        elif isinstance(step.built.node, _BRANCHES):
            return False
        else:
            step = step.next_line if isinstance(step.built.node, flow.Rem) else step.following
        if isinstance(step, Ending):
            return False
        context.routes.prepare(step)
        if step.assigns:
            return False
        if isinstance(step.built.node, ForTheRom) or _peeks_at_scratch(step.text):
            return True
    return False


def _peeks_at_scratch(text: bytes) -> bool:
    return TOKENS["PEEK"] in text and any(
        lexeme.kind == "LITERAL" and lexeme.value in SCRATCH and lexeme.value > DEFADD
        for lexeme in scan(text)
    )
