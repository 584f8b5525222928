"""What a stopped program holds, in the form that every front end shows."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product
from typing import NamedTuple

from zxbas.debugger.listing_view import ListingView
from zxbas.debugger.positions import Position
from zxbas.debugger.values import rows_of, shortened, shown
from zxbas.interpreter import (
    DATADD,
    HALTED,
    Machine,
    Step,
    Value,
    Variables,
    line_headings,
    read_word,
)
from zxbas.interpreter.numbers.five_byte import Number, exact_value
from zxbas.listing.writer import line_text

_GO_SUB = re.compile(r"(?i)^GO *SUB *")


class ForLoop(NamedTuple):
    name: str
    value: Number
    limit: Number
    step: Number
    position: Position  # of its FOR
    place: str  # the same, as its author knows it

    def __str__(self) -> str:
        step = f" STEP {shown(self.step)}" * (self.step != 1)
        return f"{self.name}={shown(self.value)} TO {shown(self.limit)}{step}, from {self.place}"


class DataItem(NamedTuple):
    line: int
    text: str
    place: str

    def __str__(self) -> str:
        return f"{self.text}, in {'line ' * self.place.isdigit()}{self.place}"


class StackFrame(NamedTuple):
    """Where a subroutine stands, and its name: what follows GO SUB in the call."""

    position: Position
    name: str


def position_of(machine: Machine) -> Position | None:
    """The statement that is waiting, or else the one that runs next."""
    if machine.next is HALTED:
        return None
    return Position(*(machine.current if machine.is_mid_statement else machine.next).position)


def last_begun(machine: Machine, announced: Step) -> Step:
    """At the program's end, `current` may be the empty place that the report names instead."""
    return machine.current if machine.current.text else announced


def time_in_rom(machine: Machine) -> int:
    """How long the ROM, or machine code that it called, has run without a wait or a statement."""
    since = machine.in_machine_code_since
    return 0 if since is None else machine.clock - since


def _before(packed: int) -> Position:
    line, statement = Position.unpack(packed)
    return Position(line, statement - 1)


def go_subs(machine: Machine) -> list[Position]:
    """Each GO SUB that has not returned, the latest first."""
    return [_before(packed) for packed in reversed(machine.returns)]


def call_stack(
    machine: Machine, listing: ListingView, top: Position, most: int | None = None
) -> list[StackFrame]:
    """From the top, which is `Debugger.position`, down to the main program."""
    positions = [top, *go_subs(machine), None]
    frames = []
    for position, call in islice(pairwise(positions), most):
        assert position
        called = _GO_SUB.sub("", listing.statement_text(*call)) if call else "main"
        frames.append(
            StackFrame(position, f"GO SUB {called}" if called[:1].isdigit() else called or "GO SUB")
        )
    return frames


def open_loops(machine: Machine, listing: ListingView) -> list[ForLoop]:
    """The ROM never closes a loop, so these are the ones that have not passed their limits."""
    loops = (
        ForLoop(
            name,
            exact_value(machine.variables.numbers[name]),
            exact_value(limit),
            exact_value(step),
            _before(body),
            listing.place_of(*_before(body)),
        )
        for name, (limit, step, body) in machine.variables.loops.items()
    )
    return [
        loop
        for loop in loops
        if (loop.value <= loop.limit if loop.step >= 0 else loop.value >= loop.limit)
    ]


def next_data(machine: Machine, listing: ListingView) -> DataItem | None:
    program = machine.program
    if not (found := machine.next_data(read_word(machine.memory, DATADD))):
        return None
    first, end = found
    lines = (
        n
        for n, start, stop in line_headings(machine.memory, program.start, program.end)
        if start < end < stop
    )
    line, text = next(lines, 0), line_text(bytes(machine.memory[first:end]))
    return DataItem(line, text.strip(), listing.place_of(line))


def parts_of(variables: Variables, name: str) -> Iterator[tuple[str, Value]]:
    """Each element of an array by name, or a simple variable by itself."""
    values: Sequence[Value]
    sizes: tuple[int, ...] = ()
    if name in variables.numbers:
        values = [variables.numbers[name]]
    elif name in variables.arrays:
        sizes, values = variables.arrays[name].sizes, variables.arrays[name].cells
    elif name in variables.strings:
        text = variables.strings[name]
        sizes = text.sizes[:-1]
        values = list(rows_of(text)) if text.sizes else [text.characters]
    else:
        return
    for subscripts, value in zip(
        product(*(range(1, size + 1) for size in sizes)), values, strict=True
    ):
        yield (
            f"{name.removesuffix('()')}({','.join(map(str, subscripts))})" if sizes else name,
            value,
        )


def shape_of(variables: Variables, name: str) -> str | None:
    """The sizes of an array that has parts, as in its DIM."""
    array = variables.arrays.get(name) or variables.strings.get(name)
    if not array or len(array.sizes) < 1 + (name in variables.strings):
        return None
    return f"{name.removesuffix('()')}({','.join(map(str, array.sizes))})"


def summary_of(variables: Variables, name: str, width: int = 60) -> str:
    """As many whole values as fit. Only a first string that is too long by itself is cut."""
    values = [value for _, value in islice(parts_of(variables, name), max(width, 1))]
    texts = [shown(value) for value in values]
    if len(text := ", ".join(texts)) <= width:
        return text
    for count in range(len(texts) - 1, 0, -1):
        if len(text := ", ".join([*texts[:count], "..."])) <= width:
            return text
    return shortened(values[0], width) if len(texts[0]) > width and name[-1] == "$" else "..."


def changes(
    before: Variables, after: Variables, names: tuple[str, ...] | None = None
) -> dict[str, Value]:
    """The variables and elements that differ, with their new values."""
    changed: dict[str, Value] = {}
    for name in after.search_costs if names is None else names:
        tables = zip(
            (before.numbers, before.arrays, before.strings),
            (after.numbers, after.arrays, after.strings),
            strict=True,
        )
        if any(old.get(name) != new.get(name) for old, new in tables):  # type: ignore[attr-defined]
            old_parts = dict(parts_of(before, name))
            changed |= {
                part: value for part, value in parts_of(after, name) if old_parts.get(part) != value
            }
    return changed
