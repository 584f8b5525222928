"""Spectrum time, which is counted in T-states."""

from dataclasses import dataclass
from typing import Final

SECOND: Final = 3_500_000
FRAME: Final = 69_888
SCAN_LINE: Final = 224
NEVER: Final = 1 << 60
WAKING: Final = 100  # passes after every wait, so that no two stopping points share a time

_FLASH_FRAMES: Final = 16


@dataclass(slots=True, eq=False, repr=False)
class Clock:
    now: int = 0
    idle: int = 0  # the part of it spent waiting for a person
    frames_offset: int = 0
    statements: int = 0  # begun so far; direct commands do not count
    rom_statements: int = 0  # those of them that the ROM ran
    passed_over: int = 0  # and those in the turns of an idle loop that did not have to be run

    # Running totals for a profile, which are complete only over a statement that is watched.
    line_search: int = 0
    variable_search: int = 0
    # At the last report: the count of statements, and the time that was not idle.
    halted: tuple[int, int] = (-1, 0)

    @property
    def frames(self) -> int:
        """FRAMES, which follows from the time."""
        return self.now // FRAME + self.frames_offset & 0xFFFFFF

    def set_frames(self, frames: int) -> None:
        self.frames_offset = frames - self.now // FRAME


def next_frame(time: int, count: int = 1) -> int:
    """When the interrupt will have come `count` more times."""
    return (time // FRAME + count) * FRAME


def is_flashed(time: int) -> bool:
    return bool(time // FRAME & _FLASH_FRAMES)
