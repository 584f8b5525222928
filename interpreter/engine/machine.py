"""One Spectrum, as everything outside the interpreter sees it."""

from collections.abc import Mapping
from copy import copy
from typing import Final, Protocol

from zxbas.display.screen.display_file import DrawingObserver
from zxbas.interpreter.channels import typed_lines
from zxbas.interpreter.engine import direct_commands, editing, prompt
from zxbas.interpreter.engine.loop import Loop, Watcher
from zxbas.interpreter.graphics.timed_drawing import TimedDrawing
from zxbas.interpreter.hardware.clock import NEVER, Clock
from zxbas.interpreter.hardware.hardware_128 import shown_display_file
from zxbas.interpreter.hardware.key_input import Asking, KeyInput, Question, Reply
from zxbas.interpreter.hardware.waiting import Stop, Task
from zxbas.interpreter.nodes import builder
from zxbas.interpreter.reports import BasicError, NeedsRomError, Report, UnsupportedError
from zxbas.interpreter.rom import images
from zxbas.interpreter.rom.machine_image import MachineImage
from zxbas.interpreter.runtime import power_on
from zxbas.interpreter.runtime.context import Context
from zxbas.interpreter.runtime.expression import Value
from zxbas.interpreter.runtime.steps import HALTED, Step
from zxbas.interpreter.state.system_variables import FLAGS2, LAST_K, LISTING_SHOWN, with_caps_lock
from zxbas.interpreter.state.variables import Variables
from zxbas.interpreter.syntax.hidden_numbers import with_hidden_numbers
from zxbas.interpreter.syntax.vocabulary import Vocabulary

# A member of an enum is slow to look up.
_SEED: Final = Asking.SEED
_CLOCK: Final = Asking.CLOCK


class KeySource(Protocol):
    """Whoever is at the keys. A snapshot takes a shallow copy, so its values must never change."""

    uses_prompt: bool  # after a report, keys go to the Spectrum's prompt

    def answer(self, machine: "Machine", question: Question) -> Reply: ...


class InputObserver(Protocol):
    """Is told of all that goes into a machine, just before it does."""

    def answered(self, question: Question, given: Reply) -> None: ...

    def break_pressed(self) -> None: ...

    def tape_inserted(self, blocks: tuple[bytes, ...]) -> None: ...


class Machine:
    """The caller owns the loop: `run` goes on for a budget, and says why it stopped."""

    def __init__(self, key_source: KeySource) -> None:
        # Its counts are of idle time, the ROM's statements, and time spent searching.
        self.counts = self._clock = Clock()
        self._keys = KeyInput(self._answer, self._clock)
        self.key_source = key_source
        self.input_observers: list[InputObserver] = []
        self._context = context = Context(self._keys, self._clock, builder)
        self._loop = loop = Loop(context, self._keys, self._take_command)
        # All that a snapshot must keep, besides memory, variables and the key source.
        self.state: tuple[object, ...] = (
            *(context, context.clock, context.ula, context.deck, context.edit_line, context.stack),
            *(loop.outcome, loop.rom.state),
        )
        self.memory, self.outputs = context.memory, context.outputs
        self._viewers: set[object] = set()
        self.program, self.variables = context.program, context.variables
        self.returns = context.stack.returns  # the GO SUB stack, as places
        self.visited = loop.visited
        power_on.switch_on(context)

    # Running

    def run(self, deadline: int = NEVER, limit: int = NEVER, most_outputs: int = NEVER) -> Stop:
        """Run until the clock reaches `deadline`, or `limit` statements have been begun in all.

        Machine code can move the speaker 300,000 times a second. So it stops early, as if for time,
        once more than `most_outputs` are waiting to be taken.
        """
        self._loop.rom.most_outputs = most_outputs
        return self._loop.run(deadline, limit)

    def watch(self, watcher: Watcher | None) -> None:
        """Calling this again makes the machine ask afresh which statements are wanted."""
        self._loop.watcher = watcher
        self._context.routes.forget_costs()

    def prefer_rom(self, prefers: bool = True) -> None:
        """Give the ROM every statement from here on, or only those that need it."""
        self._loop.prefers_rom = prefers
        self._context.routes.forget_costs()

    def prepare(self, step: Step) -> None:
        """Fill in what a step assigns."""
        self._context.routes.prepare(step)

    # Where it stands

    @property
    def current(self) -> Step:
        return self._context.current

    @property
    def next(self) -> Step:
        return self._context.next

    @property
    def is_mid_statement(self) -> bool:
        """The prompt counts as one."""
        return self._loop.task is not None or self._loop.rom.is_running

    @property
    def can_be_saved(self) -> bool:
        """In a `Snapshot`."""
        return self._loop.task is None

    @property
    def is_at_prompt(self) -> bool:
        return self._context.next is HALTED

    @property
    def shows_listing(self) -> bool:
        """The one that the prompt puts up by itself."""
        return bool(self.memory[FLAGS2] & LISTING_SHOWN)

    @property
    def asking(self) -> Asking | None:
        return self._keys.asking

    @property
    def wanted_on_tape(self) -> bytes | None:
        return self._context.deck.wanted

    @property
    def in_machine_code_since(self) -> int | None:
        """While the ROM has a statement in hand: when that began, called USR, or last waited."""
        return self._loop.rom.state.running_since

    @property
    def report(self) -> Report | None:
        return self._loop.outcome.report

    @property
    def watcher(self) -> Watcher | None:
        return self._loop.watcher

    # Time

    @property
    def clock(self) -> int:
        return self._clock.now

    @clock.setter
    def clock(self, time: int) -> None:
        self._clock.now = time

    def idle(self, time: int) -> None:
        """For a key source that takes this long over an answer. No interrupt comes meanwhile."""
        self._clock.now += time
        self._clock.idle += time

    @property
    def frames(self) -> int:
        return self._clock.frames

    @frames.setter
    def frames(self, frames: int) -> None:
        self._clock.set_frames(frames)

    @property
    def statements(self) -> int:
        return self._clock.statements

    # What is plugged in

    @property
    def sound_chip(self) -> bytes:
        """Its registers. A 48K has none."""
        hardware = self._loop.rom.state.hardware_128
        return hardware.chip if hardware else b""

    @property
    def model(self) -> int:
        return 128 if self._loop.rom.state.hardware_128 else 48

    @property
    def key_source(self) -> KeySource:
        return self._key_source

    @key_source.setter
    def key_source(self, source: KeySource) -> None:
        self._key_source, self._keys.uses_prompt = source, source.uses_prompt

    def _answer(self, question: Question) -> Reply:
        given = self._key_source.answer(self, question)
        self._keys.questions += 1
        if given.stands and not self.input_observers:
            self._keys.let_stand(question, given.down)
        else:
            self._keys.ask_afresh()
        code = given.code
        if code is not None:
            code = with_caps_lock(code, self.memory)
            if code != given.code:
                given = Reply(given.down, code, given.number, given.until)
        elif (question.reason is _SEED or question.reason is _CLOCK) and given.number is None:
            given = Reply(given.down, None, self.frames, given.until)
        elif not self.input_observers:
            return given
        for observer in self.input_observers:
            observer.answered(question, given)
        if code is not None and code < 256:
            self.memory[LAST_K] = code
        return given

    @property
    def tape(self) -> tuple[bytes, ...]:
        return self._context.deck.blocks

    @tape.setter
    def tape(self, blocks: tuple[bytes, ...]) -> None:
        self._context.deck.blocks = blocks

    # What the television shows

    @property
    def display_file(self) -> bytes:
        return shown_display_file(self.memory, self._loop.rom.state.hardware_128)

    @property
    def programs_played(self) -> int:
        """From tape. While this stays the same, neither LOAD nor MERGE has changed the program."""
        return self._context.deck.programs

    @property
    def border(self) -> int:
        return self._context.ula.border

    def add_viewer(self, viewer: object) -> None:
        """While there is one, drawing, the border and the speaker's moves are among `outputs`."""
        if not self._viewers:
            self.observe_drawing(TimedDrawing(self.memory, self._clock, self.outputs))
            self._context.ula.is_viewed = True
        self._viewers.add(viewer)

    def remove_viewer(self, viewer: object) -> None:
        self._viewers.discard(viewer)
        if not self._viewers:
            self.observe_drawing(None)
            self._context.ula.is_viewed = False

    def observe_drawing(self, observer: DrawingObserver | None) -> None:
        """For a machine that has no viewer."""
        self._context.display_file.observer = observer

    # Looking, which disturbs nothing

    def look_at(self, address: int) -> int:
        return direct_commands.look_at(self._context, self._loop, address)

    def memory_image(self) -> bytes:
        """All 64K as a program would see it."""
        return bytes(images.memory_image(self._context, self._loop.rom.state))

    def image(self) -> MachineImage:
        """For another emulator. A statement of the tree-walker's that is waiting starts again."""
        is_waiting = self._loop.task is not None and not self.is_at_prompt
        return images.machine_image(
            self._context, self._loop.rom.state, self.current if is_waiting else self.next
        )

    def evaluate(self, stored: bytes) -> Value:
        source, observers = self._key_source, self.input_observers
        self._key_source, self.input_observers = copy(source), []
        self._keys.ask_afresh()
        try:
            return direct_commands.evaluate(self._context, self._loop, stored)
        finally:
            self._key_source, self.input_observers = source, observers
            self._keys.ask_afresh()

    def free_bytes(self) -> int:
        return max(self._context.free_memory.free(), 0)

    def next_data(self, address: int) -> tuple[int, int] | None:
        """Where the item of DATA after an address starts and ends, if there is one."""
        try:
            item, end, _ = self._context.searches.data_after(address)
        except (BasicError, NeedsRomError):
            return None
        return end - item.length, end

    def vocabulary(self) -> Vocabulary:
        """The names that the program and its variables use."""
        return typed_lines.vocabulary_of(self.program, self.variables)

    def stored_form(self, text: str) -> bytes:
        """Statements that are spelt out, as the editor would store them."""
        return with_hidden_numbers(typed_lines.with_tokens(self.program, self.variables, text))

    # Changing it

    def load(self, program: bytes, variables: Variables | None = None) -> None:
        """Put a program in memory, as typing it in would."""
        prompt.replace_program(self._context, program, variables)

    def places_in_use(self) -> set[int]:
        return editing.places_in_use(self._context, self._loop)

    def change_program(
        self, program: bytes, moved: Mapping[int, int], waiting: int
    ) -> Exception | None:
        """In the middle of a run. Returns what went wrong."""
        return editing.change_program(self._context, self._loop, program, moved, waiting)

    def clear(self, ramtop: int) -> None:
        power_on.clear(self._context, ramtop)

    def become_128k(self, loads_tape: bool) -> None:
        """At the prompt of 128 BASIC, or else with the Tape Loader chosen from the menu."""
        from zxbas.interpreter.rom.boot_128 import booted_128k  # noqa: PLC0415 (for a quicker start)

        self.resume(booted_128k(loads_tape))
        if not loads_tape:
            self._context.console.clear()

    def resume(self, image: MachineImage) -> None:
        """Go on from where an image was taken. That may be the prompt."""
        self.abandon_statement()
        self._loop.rom.resume(image)

    def start_command(self, stored: bytes) -> None:
        """As if it had been typed at the prompt."""
        self.abandon_statement()
        self._loop.rom.let_go()
        self._loop.forget_outcome()
        prompt.start_command(self._context, stored)

    def run_command(self, stored: bytes) -> Exception | None:
        """Run one to its end beside the program. Returns what went wrong."""
        return direct_commands.run_command(self._context, self._loop, stored)

    def poke(self, address: int, value: int) -> None:
        direct_commands.poke(self._context, self._loop, address, value)

    def variables_changed(self) -> Exception | None:
        """To be called after `variables` has been changed from outside."""
        if self._loop.rom.state.holds_memory and not self._loop.rom.write_variables():
            return UnsupportedError(direct_commands.VARIABLES_IN_USE)
        return None

    def insert_tape(self, blocks: tuple[bytes, ...]) -> None:
        for observer in self.input_observers:
            observer.tape_inserted(blocks)
        self.tape = blocks

    def press_break(self) -> None:
        for observer in self.input_observers:
            observer.break_pressed()
        direct_commands.press_break(self._context, self._loop)

    def abandon_statement(self) -> None:
        self._loop.abandon_statement()

    def restored(self) -> None:
        """For `Snapshot`."""
        self._context.next = self._context.routes.find_again(self.next)
        self._context.console.forget()
        self._loop.rom.restored()

    def _take_command(self) -> Task:
        stored = yield from prompt.take_command(self._context)
        self._loop.forget_outcome()
        prompt.start_command(self._context, stored)
