import numpy as np
import pytest

from zxbas.display.sound import SAMPLE_RATE
from zxbas.interpreter import SECOND, SpeakerMove, Tone
from zxbas.television.sound import Sound

TICK = SECOND // 50
NOTE = Tone(SECOND // 100, SECOND // 440, 200)


def sound_of(*outputs):
    sound = Sound()
    for output in outputs:
        sound.take(output)
    return sound


def played(sound, ticks, speed=1, start=0):
    pieces = [sound.play_until(start + n * TICK, speed, b"") for n in range(1, ticks + 1)]
    return np.frombuffer(b"".join(pieces), "<i2").astype(int)


def pitch_of(samples):
    return np.abs(np.fft.rfft(samples, SAMPLE_RATE)).argmax()


def test_a_note_played_in_ticks_has_no_seams_and_ends_without_a_click():
    live = played(sound := sound_of(NOTE), 50)
    whole = np.frombuffer(sound_of(NOTE).samples(0, SECOND, SAMPLE_RATE), "<i2")
    assert np.abs(live - whole[: len(live)]).max() <= 1 < live.max()
    assert sound.is_silent and len(live) < 0.6 * SAMPLE_RATE and abs(live[-1]) <= 1


@pytest.mark.parametrize("speed", [0.5, 1, 4])
def test_the_pitch_follows_the_speed(speed):
    assert pitch_of(played(sound_of(NOTE), 30, speed)) == pytest.approx(440 * speed, rel=0.01)


def test_moves_of_the_speaker_make_a_note():
    moves = [SpeakerMove(n * SECOND // 2000) for n in range(400)]
    assert pitch_of(played(sound_of(*moves), 20)) == 1000


def test_a_long_note_goes_on_after_a_stretch_that_was_too_fast_to_hear():
    sound = sound_of(NOTE._replace(cycles=4400))
    assert not sound.play_until(5 * SECOND, float("inf"), b"")
    assert pitch_of(played(sound, 25, start=5 * SECOND)) == 440


def test_going_back_drops_the_old_note_and_keeps_the_new():
    played(sound := sound_of(NOTE._replace(cycles=4400)), 25)
    sound.take(Tone(100, SECOND // 1000, 300))
    assert pitch_of(played(sound, 25)) == 1000 and sound.is_silent
