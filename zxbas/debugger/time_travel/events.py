"""Everything that can be done to a machine from outside. History logs these and replays them."""

from copy import copy
from math import prod
from typing import NamedTuple, Protocol

from zxbas.debugger.values import rows_of
from zxbas.interpreter import (
    ESCAPE,
    Array,
    Asking,
    Keys,
    KeySource,
    LiveKeys,
    Machine,
    ScriptedKeys,
    Text,
)
from zxbas.interpreter.numbers.five_byte import Number


class Event(Protocol):
    def apply(self, machine: Machine) -> Exception | None:
        """Act on the machine, and return what went wrong, since a replay must not raise it."""


def _scripted(machine: Machine) -> ScriptedKeys:
    keys = machine.key_source
    assert isinstance(keys, ScriptedKeys | LiveKeys)
    return keys.script if isinstance(keys, LiveKeys) else keys


def _live(machine: Machine) -> LiveKeys:
    assert isinstance(machine.key_source, LiveKeys)
    return machine.key_source


class TakeOver(NamedTuple):
    """From here on, the keys come from this source."""

    keys: KeySource

    def apply(self, machine: Machine) -> None:
        machine.key_source = copy(self.keys)


class AddKeys(NamedTuple):
    codes: tuple[int, ...]
    replace: bool = False

    def apply(self, machine: Machine) -> None:
        _scripted(machine).add_keys(self.codes, self.replace)


class Hold(NamedTuple):
    keys: Keys

    def apply(self, machine: Machine) -> None:
        _scripted(machine).hold(machine, self.keys)


class Press(NamedTuple):
    name: int
    keys: Keys

    def apply(self, machine: Machine) -> None:
        _live(machine).press(self.name, self.keys)


class Release(NamedTuple):
    name: int | None = None

    def apply(self, machine: Machine) -> None:
        _live(machine).release(machine, self.name)


class Type(NamedTuple):
    codes: tuple[int, ...]

    def apply(self, machine: Machine) -> None:
        _live(machine).type(self.codes)


class ForgetTyping(NamedTuple):
    def apply(self, machine: Machine) -> None:
        _live(machine).forget_typing()


class Break(NamedTuple):
    def apply(self, machine: Machine) -> None:
        if machine.asking in (Asking.EDITOR, Asking.ANY_KEY):
            _live(machine).type((ESCAPE,))
        else:
            _live(machine).forget_typing()
            machine.press_break()


class InsertTape(NamedTuple):
    blocks: tuple[bytes, ...]

    def apply(self, machine: Machine) -> None:
        machine.insert_tape(self.blocks)


class Command(NamedTuple):
    stored: bytes

    def apply(self, machine: Machine) -> Exception | None:
        return machine.run_command(self.stored)


class PokeBytes(NamedTuple):
    address: int
    values: bytes

    def apply(self, machine: Machine) -> None:
        for address, value in enumerate(self.values, self.address):
            machine.poke(address, value)


class SetVariable(NamedTuple):
    name: str
    value: Number | Array | Text

    def apply(self, machine: Machine) -> Exception | None:
        name, value, variables = self.name, self.value, machine.variables
        # What keeps its shape is changed in place, as a waiting INPUT may yet store there.
        if (
            isinstance(value, Array)
            and name in variables.arrays
            and variables.arrays[name].sizes == value.sizes
        ):
            for index, cell in enumerate(value.cells):
                variables.arrays[name].store(index, cell)
        elif (
            isinstance(value, Text)
            and (old := variables.strings.get(name))
            and old.sizes
            and old.sizes[:-1] == value.sizes[:-1]
        ):
            width = old.sizes[-1]
            rows = rows_of(value) if value.sizes else [value.characters]
            old.characters = b"".join(row[:width].ljust(width) for row in rows)
        elif name in variables.numbers and isinstance(value, int | float):
            variables.numbers[name] = value
        else:
            return self._create(machine)
        return machine.variables_changed()

    def _create(self, machine: Machine) -> Exception | None:
        name, value = self.name, self.value
        size = (
            len(value.characters)
            if isinstance(value, Text)
            else 5 * prod(getattr(value, "sizes", ()))
        )
        if machine.free_bytes() < size + len(name) + 16:
            return ValueError(f"a 48K Spectrum has no room for this {name}")
        machine.variables.remove(name)
        machine.variables.add(name, value.copy() if isinstance(value, Array | Text) else value)
        return machine.variables_changed()
