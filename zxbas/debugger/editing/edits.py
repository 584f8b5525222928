"""Making edits to the running program, and making them again after going back to before them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from zxbas.debugger.breakpoint_table import BreakpointTable
from zxbas.debugger.editing.sources import (
    changed_lines,
    is_same_program,
    source_for,
    with_stored_lines,
    with_text,
)
from zxbas.debugger.expressions import CommandError, explained
from zxbas.debugger.following import Reload
from zxbas.debugger.listing_view import ListingView
from zxbas.debugger.positions import Position
from zxbas.debugger.time_travel.events import InsertTape
from zxbas.debugger.time_travel.history import History
from zxbas.interpreter import ROM_SIZE, Edited, Machine, line_headings, split_lines
from zxbas.interpreter.syntax.tokens import LAST_LINE
from zxbas.listing.line_changes import with_lines
from zxbas.listing.model_choice import refused_by_48k
from zxbas.listing.source import Source
from zxbas.problems import LoadError

_CARRIED = (
    "You have gone back to before your edit. The edit is kept, and the later moves are forgotten"
)
_NOT_CARRIED = (
    "You have gone back to another program than the one that you edited. A restart runs yours"
)
_NEEDS_128K = "That line needs a 128K. Restart, or replay your moves, to change to one"
_LEAVES_SNAPSHOT = "From now on, a restart or a replay will RUN the program, without the snapshot"


class ChangeProgram(NamedTuple):
    """An event for the history."""

    program: bytes
    moved: Mapping[int, int]
    waiting: int

    def apply(self, machine: Machine) -> Exception | None:
        return machine.change_program(*self)


class _Version(NamedTuple):
    clock: int
    programs_played: int
    before: Source
    after: Source
    was_carried: bool = False


class Edits:
    """`listing.source` is the game as it was last edited."""

    def __init__(self, history: History, listing: ListingView, table: BreakpointTable) -> None:
        self._history, self._machine = history, history.machine
        self._listing, self._table = listing, table
        self.on_edit: Callable[[Source, Source], None] = lambda before, after: None
        self.on_message: Callable[[str], None] = lambda message: None
        self._versions: list[_Version] = []
        self._programs_played = self._machine.programs_played  # when the text was last right
        self._known: tuple[Source, bytes, Source] | None = None

    @property
    def source(self) -> Source:
        """The game, with a text for the program that is in memory. NEW does not take that away."""
        source = self._listing.source
        program = bytes(self._machine.program) or source.program
        if not self._known or self._known[0] is not source or self._known[1] != program:
            self._known = source, program, self._source_for(program)
        return self._known[2]

    @property
    def in_memory(self) -> Source:
        """What a numbered line goes into. After NEW, as at the prompt, that is an empty program."""
        is_new = self._machine.is_at_prompt and not bytes(self._machine.program)
        return self._source_for(b"") if is_new else self.source

    def _source_for(self, program: bytes) -> Source:
        was_loaded = self._machine.programs_played != self._programs_played
        ram = bytes(self._machine.memory[ROM_SIZE:])
        return source_for(self._listing.source, program, was_loaded, ram)

    def with_line(self, number: int, statements: str) -> Source:
        """What a numbered line would make of the game."""
        if number > LAST_LINE:
            raise CommandError(f"line numbers end at {LAST_LINE}")
        source = self.in_memory
        try:
            return with_text(source, with_lines(source, {number: statements}))
        except LoadError as error:
            errors = (problem for problem in error.problems if problem.severity == "error")
            raise CommandError(next(errors).message) from None

    def rewrites(self, after: Source, position: Position) -> bool:
        """Whether an edit changes or deletes a statement."""
        return self._reload(self.source, after).unchanged(position) is None

    def make(self, before: Source, after: Source) -> None:
        if after.program != before.program or not bytes(self._machine.program):
            self._change_machine(before, after)
        self._note(self._machine.clock, before, after, self._reload(before, after))

    def note_typed(self, typed: Edited) -> None:
        """A line was entered at the Spectrum's own prompt, so the machine has it already."""
        if not typed.after:
            return
        before = self._source_for(typed.before)
        after = with_stored_lines(before, typed.after, changed_lines(typed.before, typed.after))
        self._note(typed.clock, before, after, self._reload(before, after))

    def carry_back(self, before_changing: Callable[[], None]) -> None:
        """The run has been wound back, perhaps to before some edits."""
        machine, versions = self._machine, self._versions
        later = [version for version in versions if version.clock > machine.clock]
        if not later:
            return
        before, after = later[0].before, later[-1].after
        if all(version.before.program == version.after.program for version in later):
            return
        programs = bytes(machine.program), *(version.after.program for version in later)
        blocks = dict(zip(before.tape, after.tape))
        if (tape := tuple(blocks.get(block, block) for block in machine.tape)) != machine.tape:
            before_changing()
            self._history.apply(InsertTape(tape))
        elif all(
            version.programs_played == machine.programs_played
            and is_same_program(program, version.before.program, with_pokes=False)
            for program, version in zip(programs, later)
        ):
            before_changing()
            self._change_machine(before, after)
        else:
            self.on_message(_NOT_CARRIED)
            return
        carried = later[-1]._replace(clock=machine.clock, before=before, was_carried=True)
        versions[-len(later) :] = [carried]
        if not later[-1].was_carried:
            self.on_message(_CARRIED)

    def _reload(self, before: Source, after: Source) -> Reload:
        old, new = (ListingView(each, self._machine, each.program) for each in (before, after))
        return Reload(old, new)

    def _change_machine(self, before: Source, after: Source) -> None:
        machine, reload = self._machine, self._reload(before, after)
        moved = {
            position.packed: reload.going_on_from(position).packed
            for position in map(Position.unpack, machine.places_in_use())
            if position.line in before.lines and position.statement
        }
        waiting = (reload.unchanged(Position(*machine.current.position)) or Position(0, 0)).packed
        program = _with_pokes(after.program, before.program, bytes(machine.program))
        if failure := self._history.apply(ChangeProgram(program, moved, waiting)):
            raise explained(failure)

    def _note(self, clock: int, before: Source, after: Source, reload: Reload) -> None:
        self._programs_played = self._machine.programs_played
        self._versions.append(_Version(clock, self._programs_played, before, after))
        earlier = self._listing.source
        self._listing.show(after)
        self.on_edit(before, after)
        for message in self._table.follow(reload):
            self.on_message(message)
        if after.model > earlier.model:
            self.on_message(_NEEDS_128K)
        elif after.asked_model == 48:
            for line, why in sorted(refused_by_48k(after.program) - refused_by_48k(before.program)):
                self.on_message(f"Line {line}: {why}")
        if earlier.image and not after.image:
            self.on_message(_LEAVES_SNAPSHOT)


def _with_pokes(new: bytes, old: bytes, held: bytes) -> bytes:
    """The new program, with what the running one has POKEd into lines that were not edited."""
    program, old_lines, held_lines = bytearray(new), dict(split_lines(old)), dict(split_lines(held))
    for number, start, end in line_headings(new, 0, len(new)):
        stored, poked = new[start + 4 : end], held_lines.get(number, b"")
        if stored == old_lines.get(number) and len(stored) == len(poked):
            program[start + 4 : end] = poked
    return bytes(program)
