"""A real 48K Spectrum: the ROM that SkoolKit carries, on its Z80 simulator, with contended memory.

The run is watched through breakpoints: an instruction is swapped for RST 0, where the simulator
stops, and the time that this costs is given back. Keys follow the rules of zxbas's key scripts.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from skoolkit import ROM48, CCMIOSimulator
from skoolkit.simutils import IFF, PC, SP, A, B, C, D, E, F, IXh, IXl, T, from_memory

from zxbas.debugger.values import all_values
from zxbas.display.screen.layout import PIXELS, SCREEN_END
from zxbas.interpreter import read_word
from zxbas.interpreter.engine.scripted_keys import EMPTY_POLLS, HELD_STATEMENTS
from zxbas.interpreter.hardware import keyboard
from zxbas.interpreter.hardware.clock import SECOND
from zxbas.interpreter.hardware.ports import value_of
from zxbas.interpreter.reports import Report
from zxbas.interpreter.runtime.steps import COMMAND_LINE, reported_line
from zxbas.interpreter.state import system_variables as system
from zxbas.interpreter.state import variables_area
from zxbas.interpreter.tape.blocks import holds, make_block
from zxbas.listing.key_script import read_script
from zxbas.listing.source import Source
from zxbas.parts.settings import command

ROM = Path(ROM48).read_bytes()
AFTER_EDITOR = 0x12B4

_RST_0, _X_PTR = 0xC7, 23647


@dataclass
class Outcome:
    status: str = ""
    report: str | None = None
    statements: int = 0
    seconds: float = 0
    border: int = 7
    variables: dict[str, Any] = field(default_factory=dict)
    screen: bytes = b""
    saved: list[bytes] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)  # the T-state at which each statement began


class RomSpectrum:
    def __init__(self) -> None:
        self._z80 = from_memory(CCMIOSimulator, list(ROM) + [0] * 49152, {"PC": 0}, {"iff": 0})
        self._z80.set_tracer(self)
        self.border = 7  # the simulator reads this too
        self.memory, self._registers = self._z80.memory, self._z80.registers
        self._outcome = Outcome()
        self._traps: dict[int, Callable[[], object]] = {}
        self._down, self._down_until, self._empty_polls = keyboard.NO_KEYS, -1, 0
        self._refused = False
        self._watch({0x12A6: self._skip_listing, 0x12B1: self._at_prompt, 0x12BD: self._refuse})
        self._go(10)

    def accepts(self, line: bytes) -> bool:
        """Type a line in, with its keywords as tokens and no hidden numbers."""
        self._refused = False
        self._enter(line, 10)
        self._poke(_X_PTR, bytes(2))
        return not self._refused

    def type_in(self, source: Source) -> None:
        for line in sorted(source.lines.values(), key=lambda line: line.written.first.number):
            if not self.accepts(b"%d%s" % (line.number, line.spelt.typed)):
                raise ValueError(f"the ROM refuses line {line.number} of {source.file}")

    @property
    def program(self) -> bytes:
        return bytes(self.memory[self._word(system.PROG) : self._word(system.VARS)])

    def run(
        self, keys: str = "", seed: int = 1, limit: int = 100_000, tape: tuple[bytes, ...] = ()
    ) -> Outcome:
        """RUN; with nothing typed in, first LOAD "" from the tape."""
        self._keys, self._seed, self._limit, self._tape = (
            list(read_script(keys)),
            seed,
            limit,
            list(tape),
        )
        self._watch({
            0x1B3D: self._statement, 0x1304: self._report, 0x10AF: self._wait_for_key,
            0x1F49: self._pause, 0x2646: self._poll, 0x34A8: self._port_in, 0x34AF: self._peek,
            0x1E56: self._randomize, 0x0556: self._load_block, 0x04C2: self._save_block,
        })  # fmt: skip
        outcome, loads = self._outcome, not self.program
        if loads:
            self._enter(command("LOAD", '""'), 600)
        if not loads or (not outcome.statements and str(outcome.report).startswith("0 OK")):
            self._enter(command("RUN"), 3600)
        outcome.seconds = (self._registers[T] - outcome.starts[0]) / SECOND if outcome.starts else 0
        outcome.screen, outcome.border = bytes(self.memory[PIXELS:SCREEN_END]), self.border
        area = bytes(self.memory[self._word(system.VARS) : self._word(system.E_LINE) - 1])
        outcome.variables = all_values(variables_area.decode(area))
        return outcome

    # The simulator's hooks

    def read_port(self, registers: Any, port: int) -> int:
        # The interrupt's own scan sees no key, so that time plays no part.
        return value_of(port, self._held() if registers[IFF] else keyboard.NO_KEYS)

    def write_port(self, registers: Any, port: int, value: int, *_: int) -> None:
        if not port & 1:
            self.border = value & 7

    # Breakpoints

    def _watch(self, traps: dict[int, Callable[[], object]]) -> None:
        self._traps |= traps
        for address in traps:
            self.memory[address] = _RST_0

    def _execute(self, operations: int, deadline: int) -> None:
        self._z80.trace(self._registers[PC], 0, operations, deadline, True, *[None] * 5)

    def _go(self, seconds: int) -> None:
        registers, outcome = self._registers, self._outcome
        deadline, outcome.status = registers[T] + seconds * SECOND, ""
        while not outcome.status:
            self._execute(0, deadline)
            address = -1 if registers[PC] else self._pop() - 1
            if address not in self._traps:
                raise RuntimeError("the real Spectrum hangs or resets")
            registers[PC] = address
            registers[T] -= 11
            self._traps[address]()
            if registers[PC] == address and not outcome.status:
                self.memory[address] = ROM[address]
                self._execute(1, 0)
                self.memory[address] = _RST_0

    def _word(self, address: int) -> int:
        return read_word(self.memory, address)

    def _pair(self, high: int, low: int) -> int:
        return int(256 * self._registers[high] + self._registers[low])

    def _pop(self) -> int:
        self._registers[SP] += 2
        return self._word(self._registers[SP] - 2)

    def _poke(self, start: int, values: bytes) -> None:
        for address, value in enumerate(values, start):
            self.memory[address] = value

    def set_edit_line(self, line: bytes) -> None:
        start = self._word(system.E_LINE)
        self._poke(start, line + b"\r\x80")
        self._poke(system.K_CUR, (start + len(line)).to_bytes(2, "little"))  # as typing leaves it
        for pointer in system.WORKSP, system.STKBOT, system.STKEND:
            self._poke(pointer, (start + len(line) + 2).to_bytes(2, "little"))

    def _enter(self, line: bytes, seconds: int) -> None:
        self.set_edit_line(line)
        self.memory[system.LAST_K] = keyboard.ENTER
        self._registers[PC], self._outcome.report = AFTER_EDITOR, None
        self._go(seconds)

    def _skip_listing(self) -> None:
        self._registers[PC] = 0x12A9

    def _at_prompt(self) -> None:
        self._outcome.status = "report" if self._outcome.report else "waiting"

    def _refuse(self) -> None:
        self._refused = True

    # The running program

    def _statement(self) -> None:
        outcome = self._outcome
        if self._word(system.PPC) == COMMAND_LINE or not self.memory[system.FLAGS] & 128:
            return
        if outcome.statements == self._limit:
            outcome.status = "limit"
            return
        if not outcome.statements:
            self._poke(system.FRAMES, bytes(3))
        outcome.statements += 1
        outcome.starts.append(self._registers[T])

    def _report(self) -> None:
        code, line = self.memory[system.ERR_NR] + 1 & 255, reported_line(self._word(system.PPC))
        self._outcome.report = str(Report(code, line, self.memory[system.SUBPPC]))

    def _randomize(self) -> None:
        self._registers[B], self._registers[C] = divmod(self._seed, 256)
        self._seed, self._registers[PC] = self._seed + 1 & 0xFFFF, 0x1E5A

    # Keys

    def _held(self) -> keyboard.Keys:
        return self._down if self._outcome.statements <= self._down_until else keyboard.NO_KEYS

    def _take_key(self, hold: bool) -> bool:
        if not self._keys:
            return False
        code = self._keys.pop(0)
        self.memory[system.LAST_K] = system.with_caps_lock(code, self.memory)
        self._down, self._empty_polls = keyboard.CHARACTER_KEYS.get(code, keyboard.NO_KEYS), 0
        self._down_until = self._outcome.statements + HELD_STATEMENTS if hold else -1
        return True

    def _wait_for_key(self, hold: bool = False) -> None:
        if self._take_key(hold):
            self.memory[system.FLAGS] |= system.NEW_KEY
        else:
            self._outcome.status = "waiting"

    def _pause(self) -> None:
        if not self._pair(B, C):
            self._wait_for_key(hold=True)

    def _poll(self) -> None:
        if self._outcome.statements > self._down_until:
            self._empty_polls += 1
            if self._empty_polls > EMPTY_POLLS:
                self._take_key(hold=True)

    def _port_in(self) -> None:
        if not self._registers[C] & 1:
            self._poll()

    def _peek(self) -> None:
        address = self._pair(B, C)
        if address == system.LAST_K:
            self._poll()
        elif address in self._traps:
            self._registers[A] = ROM[address]
            self._registers[PC] += 1

    # The tape, whose blocks move at once

    def _save_block(self) -> None:
        start = self._pair(IXh, IXl)
        contents = bytes(self.memory[start : start + self._pair(D, E)])
        self._outcome.saved.append(make_block(self._registers[A], contents))
        self._end_block()

    def _load_block(self) -> None:
        if not self._tape:
            self._outcome.status = "waiting"
            return
        block, registers = self._tape.pop(0), self._registers
        start, length = self._pair(IXh, IXl), self._pair(D, E)
        is_good, contents = holds(block, registers[A], length), block[1 : 1 + length]
        if not registers[F] & 1:
            is_good &= contents == bytes(self.memory[start : start + length])
        elif block[0] == registers[A]:
            self._poke(start, contents)
        registers[F] = registers[F] & 254 | is_good
        self._end_block()

    def _end_block(self) -> None:
        self.border = self.memory[system.BORDCR] >> 3 & 7
        self._registers[PC] = self._pop()


def run_on_rom(
    source: Source,
    keys: str = "",
    seed: int = 1,
    limit: int = 100_000,
    tape: tuple[bytes, ...] = (),
) -> Outcome:
    machine = RomSpectrum()
    machine.type_in(source)
    return machine.run(keys, seed, limit, tape or source.tape)
