"""The whole state of a machine, at any moment but the middle of a tree-walker's statement."""

from copy import copy
from dataclasses import fields
from functools import cache
from typing import Any

from zxbas.interpreter.engine.machine import Machine
from zxbas.interpreter.hardware.memory import ROM_SIZE


@cache
def _names_in(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def _values_of(part: Any) -> list[tuple[str, object]]:
    return [
        (name, value[:] if isinstance(value := getattr(part, name), list) else value)
        for name in _names_in(part.__class__)
    ]


class Snapshot:
    """Besides memory, variables and keys, state is the fields of the dataclasses in `state`."""

    def __init__(self, machine: Machine) -> None:
        self._parts = [_values_of(part) for part in machine.state]
        self._ram = machine.memory[ROM_SIZE:]
        self._variables = machine.variables.copy()
        self._key_source = copy(machine.key_source)
        # About how many bytes of the host's memory this holds.
        self.size = len(self._ram) + 8 * self._variables.size + 40 * len(machine.returns) + 4096

    def restore(self, machine: Machine) -> None:
        machine.abandon_statement()
        machine.memory[ROM_SIZE:] = self._ram
        machine.program.refresh()
        machine.variables.become(self._variables)
        machine.key_source = copy(self._key_source)
        for part, values in zip(machine.state, self._parts, strict=True):
            for name, value in values:
                if isinstance(value, list):
                    getattr(part, name)[:] = value  # others hold the list
                else:
                    setattr(part, name, value)
        machine.restored()
