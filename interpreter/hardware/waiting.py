"""Waiting for keys and for time.

A statement that may wait is a generator, a `Task`. It yields what it waits for, and is asked again
whenever the machine next runs. Time passes between any two yields, unless the second repeats the
first, so the clock alone names each point at which the machine can stop.
"""

from collections.abc import Generator
from enum import Enum, auto
from typing import Final, TypeVar

from zxbas.interpreter.hardware.clock import NEVER, WAKING, Clock, next_frame
from zxbas.interpreter.hardware.key_input import Asking, KeyInput
from zxbas.interpreter.hardware.keyboard import ESCAPE
from zxbas.interpreter.reports import BasicError, Code


class Stop(Enum):
    """Why the machine has stopped running."""

    TIME = auto()
    LIMIT = auto()  # of statements
    WATCHER = auto()
    KEY = auto()
    TAPE = auto()
    REPORT = auto()
    RETURNED = auto()  # from a subroutine that was called from outside
    IDLE = auto()  # there is nothing to run


Result = TypeVar("Result")
Wait = Stop | int  # a key, a tape, or a time
Waiting = Generator[Wait, None, Result]
Task = Generator[Wait, None, None]

# A member of an enum is slow to look up.
_PAUSE: Final = Asking.PAUSE
_TIMED_PAUSE: Final = Asking.TIMED_PAUSE


def sleep_until(clock: Clock, time: int) -> Task:
    while clock.now < time:
        yield time
    clock.now += WAKING


def end_of_wait(now: int, keys: KeyInput, wait: Stop, deadline: int) -> tuple[int, Stop]:
    """Until when time may pass in a wait for a key or a tape, and why a run would stop there."""
    until = keys.until if wait is Stop.KEY else keys.ask(Asking.TAPE).until
    end = min(until, deadline)
    return 0 if end == NEVER else end, Stop.TIME if now < until < NEVER else wait


def pause(clock: Clock, keys: KeyInput, frames: int) -> Task:
    end = next_frame(clock.now, frames)
    yield from sleep_until(clock, next_frame(clock.now))
    if frames:
        while (given := keys.ask(_TIMED_PAUSE, 0, frames)).code is None and clock.now < end:
            yield given.until if clock.now < given.until < end else end
    else:
        while (given := keys.wait(_PAUSE)).code is None:
            yield Stop.KEY
    clock.now += WAKING
    if not frames and given.code == ESCAPE:
        raise BasicError(Code.BREAK_INTO_PROGRAM)
