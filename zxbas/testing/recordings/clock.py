"""Replay FRAMES by the ticks that passed, so that a changed POKE of it shows."""

from typing import NamedTuple

from zxbas.interpreter import FRAMES, Asking, Question
from zxbas.testing.recordings.game import VERSION, RecordedGame

FRAMES_MASK = 0xFFFFFF


def poked(frames: int, question: Question) -> int:
    shift = 8 * (question.address - FRAMES)
    return frames & ~(255 << shift) | question.value << shift


class ReplayedClock(NamedTuple):
    told: int  # FRAMES as the program last read or left it
    real: int  # and as it really was then
    taken: int = 0  # of the recording's ticks

    def after(
        self, game: RecordedGame, question: Question, real: int
    ) -> tuple["ReplayedClock", int]:
        """With what FRAMES is taken to be, just before this PEEK or POKE."""
        ticks, taken, is_poke = game.ticks, self.taken, question.reason is Asking.POKE
        if game.version < VERSION:
            if is_poke or taken >= len(ticks):
                return self, real
            byte = Question(question.reason, question.address, ticks[taken] & 255)
            return self._replace(taken=taken + 1), poked(real, byte)
        # A POKE may have been added or deleted since, and the readings must still match up.
        passed = 0 if taken < len(ticks) else real - self.real
        while taken < len(ticks) and ticks[taken] < 0 and not (is_poke and taken > self.taken):
            passed, taken = passed - 1 - ticks[taken], taken + 1
        if taken < len(ticks) and not is_poke:
            passed, taken = passed + ticks[taken], taken + 1
        frames = self.told + passed & FRAMES_MASK
        if is_poke:
            return ReplayedClock(poked(frames, question), poked(real, question), taken), frames
        return ReplayedClock(frames, real, taken), frames
