"""A loop that is passed over ends as it does when every statement is watched, to the T-state."""

import pytest

from tests.interpreter.test_shortcuts import WatchingAll
from tests.rom.results import both_results, result_of
from zxbas import Spectrum

IDLE = {
    "a wait for a key": '10 IF INKEY$="" THEN GO TO 10',
    "a key into a string": '10 LET k$=INKEY$: LET j$=k$: IF k$<>"z" THEN GO TO 10',
    "one statement": "10 GO TO 10",
    "a game that stands still": '10 PRINT AT 3,4;"a": GO SUB 90: PRINT AT 3,4;" ": GO TO 10\n'
    "90 FOR i=1 TO 3: LET n=IN 31: NEXT i: RETURN",
    "delays": "10 FOR i=1 TO 2000: NEXT i: FOR i=900 TO -2000 STEP -3: NEXT i: LET n=n+1: GO TO 10",
    "two states in turn": "10 LET n=1-n: GO TO 10",
}
# Each of these is like an idle loop but for one thing.
BUSY = {
    "an array": "5 DIM a(2)\n10 LET a(1)=a(1)+1: GO TO 10",
    "a string": '5 LET a$=""\n10 LET a$=a$+"x": GO TO 10',
    "memory": "10 POKE 40000,PEEK 40000+1-(255 AND PEEK 40000=254): GO TO 10",
    "a delay in fractions": "10 FOR i=1 TO 900 STEP .5: NEXT i: LET n=n+1: GO TO 10",
    "a delay to the last small integer": "10 FOR i=64000 TO 65535 STEP 2: NEXT i: GO TO 10",
    "the seed": "10 IF RND>.9995 THEN STOP\n20 GO TO 10",
    "the print position": '10 POKE 23692,255: PRINT "a";: GO TO 10',
    "the stack": "10 GO SUB 10",
    "the clock": "10 IF PEEK 23673<3 THEN GO TO 10",
    "a pause": "10 PAUSE 1: GO TO 10",
    "a note": "10 BEEP .01,0: GO TO 10",
    "paper": '10 LPRINT "a": GO TO 10',
}


def run(listing, watcher, **limits):
    zx = Spectrum.from_source(f"1 LET n=0\n{listing}")
    zx.debugger.machine.watch(watcher)
    zx.run(**limits)
    return result_of(zx), zx.seconds, zx.position, zx.notes, zx.debugger.machine.memory_image()


@pytest.mark.parametrize("limits", [{"max_statements": 3001}, {"seconds": 17.01}], ids=str)
@pytest.mark.parametrize("name", IDLE | BUSY)
def test_a_loop_ends_as_if_every_turn_were_run(name, limits):
    listing = (IDLE | BUSY)[name]
    assert run(listing, None, **limits) == run(listing, WatchingAll(), **limits)


@pytest.mark.parametrize("name", IDLE)
def test_an_idle_loop_is_not_run(name):
    zx = Spectrum.from_source(f"1 LET n=0\n{IDLE[name]}")
    zx.run(max_statements=100_000)
    assert zx.debugger.machine.counts.passed_over > 80_000


def test_the_last_turn_to_draw_a_cell_is_found():
    zx = Spectrum.from_source('10 PRINT AT 0,0;"a"\n20 GO TO 10')
    zx.run(max_statements=3000)
    assert zx.who_drew_cell(0, 0).after == 2998


def test_a_key_ends_the_wait_and_a_step_goes_back_into_it():
    listing = '10 IF INKEY$="" THEN GO TO 10\n20 PRINT "done"'
    zx = Spectrum.from_source(listing)
    zx.run(max_statements=100_000)
    waited = zx.seconds
    zx.run("a")
    assert result_of(zx)["text"] == both_results(listing, "a")[1]["text"]
    zx.debugger.rewind(100_000)
    assert zx.seconds == waited
