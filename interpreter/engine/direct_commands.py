"""Things done to a stopped machine from outside: expressions, commands, POKEs and BREAK."""

from dataclasses import replace
from functools import lru_cache

from zxbas.interpreter.engine.loop import Loop
from zxbas.interpreter.engine.prompt import run_next
from zxbas.interpreter.hardware.clock import NEVER, SECOND
from zxbas.interpreter.hardware.memory import ROM_SIZE
from zxbas.interpreter.hardware.waiting import Stop
from zxbas.interpreter.nodes.builder import build_formula
from zxbas.interpreter.reports import BasicError, Code, NeedsRomError, UnsupportedError
from zxbas.interpreter.rom import choice, images
from zxbas.interpreter.runtime import memory_map
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.expression import Formula, Value
from zxbas.interpreter.runtime.steps import COMMAND_LINE, HALTED
from zxbas.interpreter.syntax.parser import parse_expression

_LONGEST_COMMAND = 600 * SECOND
_JUMPED = (Stop.LIMIT, Stop.REPORT, Stop.IDLE)


@lru_cache(maxsize=256)
def _formula(stored: bytes) -> Formula:
    return build_formula(parse_expression(stored))


def evaluate(context: Context, loop: Loop, stored: bytes) -> Value:
    """Work an expression out and leave no trace: not in RND or the clock."""
    memory, time, keys = bytes(context.memory), context.clock.now, context.keys
    waiting = keys.asking, context.console.held, context.deck.wanted
    context.outside_view = lambda address: look_at(context, loop, address)
    try:
        return _formula(stored).node.evaluate(context)
    except NeedsRomError as need:
        raise UnsupportedError(f"{need.why}, which could disturb the program") from None
    finally:
        context.memory[:], context.clock.now = memory, time
        context.abandon_expression()
        keys.asking, context.console.held, context.deck.wanted = waiting
        context.outside_view = None


def look_at(context: Context, loop: Loop, address: int) -> int:
    """What PEEK would give, without disturbing anything."""
    is_unusual = address < ROM_SIZE or loop.rom.state.holds_memory
    if is_unusual or memory_map.is_working_memory(context, address):
        return images.memory_image(context, loop.rom.state)[address]
    return memory_map.look_at(context, address)


def poke(context: Context, loop: Loop, address: int, value: int) -> None:
    if not loop.rom.state.holds_memory:
        try:
            memory_map.poke(context, address, value)
            return
        except NeedsRomError:
            loop.rom.lay_out(context.current if loop.task else context.next, hold=not loop.task)
    loop.rom.poke(address, value)


def press_break(context: Context, loop: Loop) -> None:
    """Stop a program that is not asking for a key."""
    if context.next is HALTED:
        return
    is_loading = context.deck.wanted is not None
    code = Code.BREAK_CONT_REPEATS if is_loading else Code.BREAK_INTO_PROGRAM
    if loop.rom.is_running or (loop.rom.state.holds_memory and loop.is_held()):
        context.abandon_statement()
        loop.rom.give_report(code)
    else:
        loop.stop_with(code)


def run_command(context: Context, loop: Loop, stored: bytes) -> Exception | None:
    """Run a direct command and come back to where the program stood. Returns what went wrong.

    A command that jumps into the program stops there, and abandons a statement that was waiting.
    After a GO SUB, the RETURN comes back to the start of that statement.
    """
    rom, outcome, console = loop.rom, loop.outcome, context.console
    current, following, command = context.current, context.next, context.edit_line.command
    task, watcher, channel, resume_at = loop.task, loop.watcher, console.channel, outcome.resume_at
    waiting = context.keys.asking, console.held, context.deck.wanted, context.started
    is_rom_busy = rom.is_running or (rom.state.holds_memory and loop.is_held())
    if is_rom_busy and (why := choice.reason_in_command(rom.state, stored)):
        return UnsupportedError(f"{why}, and the ROM is busy with the program")
    state = replace(rom.state)
    is_unfinished = (task or rom.is_running) and following is not HALTED

    loop.task = loop.watcher = None
    rom.abandon()
    run_next(context, stored)
    outcome.resume_at = current if is_unfinished else following
    stop, failure = _run_from_outside(context, loop, may_use_rom=not is_rom_busy)
    loop.watcher = watcher
    if stop in _JUMPED:
        if not any(place >> 8 == COMMAND_LINE for place in context.stack.returns[-1:]):
            outcome.resume_at = None
        if task:
            task.close()
        return None

    loop.abandon_statement()
    rom.let_go()
    context.edit_line.command = command
    context.current, context.next = current, context.routes.find_again(following)
    loop.task, outcome.resume_at = task, resume_at
    context.keys.asking, console.held, context.deck.wanted, context.started = waiting
    if is_unfinished or task:
        console.select(channel)
    if is_unfinished and task:
        context.checkpoint.take(current)  # afresh, so that the command is never undone
    if is_rom_busy:
        vars(rom.state).update(vars(state))
        if not rom.write_variables():
            return UnsupportedError(VARIABLES_IN_USE)
    return failure


VARIABLES_IN_USE = "the ROM is using the variables just now, so none can be made or change its size"


def _run_from_outside(
    context: Context, loop: Loop, may_use_rom: bool
) -> tuple[Stop, Exception | None]:
    deadline, limit = context.clock.now + _LONGEST_COMMAND, context.clock.statements
    loop.is_outside_command, loop.rom.most_outputs = True, NEVER
    try:
        while True:
            try:
                stop = loop.advance(deadline, limit)
                break
            except NeedsRomError as need:
                if not may_use_rom:
                    why = f"{need.why}, and the ROM is busy with the program"
                    return Stop.RETURNED, UnsupportedError(why)
                loop.rom.begin(context.current)
    except BasicError as error:
        return Stop.RETURNED, error
    finally:
        loop.is_outside_command = False
    if stop is Stop.RETURNED or stop in _JUMPED:
        return stop, None
    return Stop.RETURNED, UnsupportedError(
        "that was stopped, since it waits for a key or a tape, or takes too long; "
        "put it in a numbered line"
    )
