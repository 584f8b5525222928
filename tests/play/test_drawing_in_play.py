"""A session shows a long statement as it goes, and memory as it is when it stops."""

from pathlib import Path

import pytest
from PIL import Image

from zxbas.interpreter import SpeakerMove, Stop

NOUGHT = "10 CIRCLE 128,88,60"  # 0.7 s


def ink_in(display_file):
    return int.from_bytes(display_file[:4096]).bit_count()


def share_shown(person):
    return ink_in(person.session.picture.display_file) / ink_in(person.machine.display_file)


def seconds_to_finish(person):
    start = person.now
    person.wait(0.1)
    while share_shown(person) < 1:
        person.wait(0.02)
    return person.now - start


def test_a_circle_goes_round_before_its_report_is_told(play):
    person, stops, shares = play(NOUGHT), [], []
    person.session.on_stop = stops.append
    for _ in range(6):
        person.wait(0.1)
        shares.append(share_shown(person))
    assert shares == sorted(shares) and len(set(shares)) > 3 and shares[-1] < 1
    assert not stops and "0 OK" not in person.text
    person.wait(0.5)
    assert stops == [Stop.REPORT] and "0 OK" in person.text and share_shown(person) == 1


def test_a_lower_speed_and_slow_motion_slow_it(play):
    usual = seconds_to_finish(play(NOUGHT))
    assert seconds_to_finish(play(NOUGHT, speed=0.5)) == pytest.approx(2 * usual, rel=0.1)
    person = play(NOUGHT + ": STOP")
    person.session.pause()
    person.session.is_slow = True
    assert seconds_to_finish(person) == pytest.approx(4 * usual, rel=0.1)
    person.wait(1)
    assert "STOP" in person.text


def test_slow_motion_draws_it_again_after_a_step_back(play):
    person = play(NOUGHT + ": PAUSE 0")
    person.wait(1.5)
    person.session.pause()
    person.session.debugger.rewind(0)
    person.session.is_slow = True
    assert seconds_to_finish(person) > 2


def test_pausing_shows_memory_as_it_is(play):
    person = play(NOUGHT + ": PAUSE 0")
    person.wait(0.4)
    assert share_shown(person) < 1
    person.session.pause()
    person.wait(0.02)
    assert share_shown(person) == 1


def test_a_step_does_not_wait_for_the_drawing_and_a_breakpoint_does(play):
    person = play(NOUGHT + "\n20 CIRCLE 128,100,50\n30 STOP")
    session = person.session
    session.debugger.break_at("30")
    session.debugger.aim_at_next()
    person.wait(0.02)
    assert session.is_paused and share_shown(person) == 1
    session.resume()
    person.wait(0.4)
    assert not session.is_paused and share_shown(person) < 1
    person.wait(0.6)
    assert session.is_paused and session.debugger.position == (30, 1)


def test_a_change_of_speed_goes_on_from_what_is_shown(play):
    person = play(NOUGHT)
    person.wait(0.4)
    before = share_shown(person)
    person.session.pace.change(-1)
    person.wait(0.2)
    assert before < share_shown(person) < 0.8


def test_full_speed_makes_no_timed_drawing(play):
    person, outputs = play(NOUGHT + ": BORDER 2", speed=float("inf")), []
    person.session.on_sound = outputs.append
    person.wait(0.02)
    assert share_shown(person) == 1 and person.session.picture.border == 2 and not outputs


@pytest.mark.parametrize(("speed", "moves"), [(1, 3), (4, 3), (float("inf"), 0)])
def test_the_speaker_moves_at_any_speed_that_is_heard(play, speed, moves):
    person, outputs = play("10 OUT 254,23: OUT 254,22: OUT 254,7: OUT 254,23", speed=speed), []
    person.session.on_sound = outputs.append
    person.wait(0.2)
    assert sum(isinstance(output, SpeakerMove) for output in outputs) == moves


def test_a_loading_screen_comes_in_as_from_tape(play):
    Path("title.scr").write_bytes(title := bytes([85]) * 6144 + bytes([14]) * 768)
    person = play("#! screen title.scr\n10 PAUSE 0")
    person.wait(0.1)
    assert set(person.session.picture.stripes) == {2, 5}
    person.wait(0.6)
    picture = person.session.picture
    assert set(picture.stripes) == {1, 6}
    assert picture.display_file[:2048] == title[:2048]
    assert picture.display_file[4096:] == bytes(2048) + bytes([56]) * 768
    person.wait(0.8)
    assert person.session.picture == (title, 7, False, b"")


def test_a_screenshot_has_the_stripes_that_were_shown(play):
    person = play("10 PAUSE 1: BORDER 2: BORDER 6: BORDER 4: BORDER 7: GO TO 10")
    person.wait(0.5)
    stripes = person.session.picture.stripes
    person.press("ctrl+p")
    with Image.open("game.png") as image:
        assert stripes and bytes(image.getpixel((0, 2 * y)) for y in range(240)) == stripes
