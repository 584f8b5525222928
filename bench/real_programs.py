"""Race zxbas against the ROM on any programs: python -m bench.real_programs FOLDER

Each is played with made-up keys. The ROM's time is the game's Spectrum time, less its PAUSEs and
BEEPs, at the rate that SkoolKit's C simulator shows on one loop just before each run of zxbas.
"""

import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.figures import Figure, report
from bench.speed import IS_COMPILED, ready_to_run, rom_seconds
from zxbas import Spectrum
from zxbas.debugger.start import switch_on
from zxbas.interpreter import FRAME, SECOND, Asking, Machine, Question, Reply, ScriptedKeys, Tone
from zxbas.media import loader
from zxbas.problems import LoadError

_YARDSTICK = Path(__file__).with_name("programs") / "loop4.bas"
_ROUNDS, _MOST_KEYS, _MOST_STATEMENTS = 3, 120, 50_000
_SHORTEST, _LONGEST = 5 * SECOND, 120 * SECOND
_LEAST_MEAN, _LEAST = (40, 8) if IS_COMPILED else (14, 3)


class _Improviser:
    """Writes its script as it goes: digits for a number, or else keys that the program tests."""

    uses_prompt = False

    def __init__(self) -> None:
        self._script, self.codes = ScriptedKeys(1), b""
        self.pauses: dict[int, int] = {}  # frames, by the count of statements
        self._random = Random(1)

    def answer(self, machine: Machine, question: Question) -> Reply:
        if question.reason is Asking.TIMED_PAUSE:
            self.pauses[machine.statements] = question.value
        elif not self._script.keys_left and len(self.codes) < _MOST_KEYS:
            self._add_key(machine, question.reason)
        return self._script.answer(machine, question)

    def _add_key(self, machine: Machine, reason: Asking) -> None:
        choices = b"".join(re.findall(rb'[=\xc9] *"([0-9a-mo-z])"', bytes(machine.program)))
        is_number = reason is Asking.EDITOR and not all("$" in n for n in machine.current.assigns)
        codes = bytes([self._random.choice(b"123456789" if is_number else choices or b"158py")])
        if reason is Asking.EDITOR:
            codes += b"\r"
        elif reason not in (Asking.ANY_KEY, Asking.PAUSE, Asking.POLL):
            return
        self.codes += codes
        self._script.add_keys(tuple(codes))


class _Played(NamedTuple):
    keys: str
    statements: int
    busy_seconds: float


def _play(file: Path) -> _Played | None:
    """None for one that is too short to time, or in which the ROM has a share."""
    player = _Improviser()
    try:
        machine = switch_on(loader.load(file), player)
    except LoadError:
        return None
    started = machine.clock
    machine.run(started + _LONGEST, _MOST_STATEMENTS)
    notes = sum(out.period * out.cycles for out in machine.outputs if isinstance(out, Tone))
    busy = machine.clock - started - notes - FRAME * sum(player.pauses.values())
    if busy < _SHORTEST or machine.counts.rom_statements:
        return None
    return _Played(player.codes.decode().replace("\r", "\n"), machine.statements, busy / SECOND)


def _race(file: Path, played: _Played, simulator_rate: Callable[[], float]) -> tuple[float, bool]:
    """How many times as fast zxbas is, and whether it passed over any turn of an idle loop."""
    rates, ours = [], []
    for _ in range(_ROUNDS):
        rates.append(simulator_rate())
        zx = Spectrum.load(file)
        started = time.process_time()
        zx.run(played.keys, played.statements)
        ours.append(time.process_time() - started)
        if zx.statements != played.statements:
            raise SystemExit(f"{file} went another way when it was played again: {zx!r}")
    return played.busy_seconds / max(rates) / min(ours), zx.debugger.machine.counts.passed_over > 0


def figures(folder: Path) -> Iterator[Figure]:
    memory, yardstick, ratios = ready_to_run(_YARDSTICK), Spectrum.load(_YARDSTICK), []
    never_idle: list[float] = []
    yardstick.run()
    for file in sorted(folder.rglob("*")):
        if file.suffix.lower() in (".bas", ".tap", ".tzx") and (played := _play(file)):
            ratio, idles = _race(file, played, lambda: yardstick.seconds / rom_seconds(memory))
            ratios.append(ratio)
            never_idle += [] if idles else [ratio]
            yield Figure(file.name, ratio, "x", least=_LEAST)
    if not ratios:
        raise SystemExit(f"no BASIC program in {folder} works for five seconds")
    mean = statistics.geometric_mean(ratios)
    yield Figure(f"geometric mean of {len(ratios)}", mean, "x", least=_LEAST_MEAN)
    if never_idle:
        mean = statistics.geometric_mean(never_idle)
        yield Figure(
            f"the same of the {len(never_idle)} with no idle loop", mean, "x", least=_LEAST
        )


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(report(figures(Path(sys.argv[1]))))
