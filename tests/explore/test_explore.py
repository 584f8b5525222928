"""`zxbas explore`."""

import os
import subprocess
from functools import partial
from pathlib import Path
from unittest.mock import Mock

import pytest

from tests.command_line import ZXBAS, call
from tests.testing.edits import listing_of
from zxbas import Spectrum
from zxbas.commands import explore as command
from zxbas.explore.explorer import Explorer
from zxbas.explore.suite import explore
from zxbas.explore.survivors import SurvivorSearch


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch, folder):
    """Only the count of work ends a search, so a busy computer changes nothing."""
    monkeypatch.setattr(command, "explore", partial(explore, clock=lambda: 0))


def explored(listing, seconds=0.2, *options):
    Path("game.bas").write_text(listing, encoding="utf-8")
    done = call("explore", "game.bas", "--seconds", seconds, *options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def replayed(pattern="*"):
    for path in sorted(Path("explored").glob(f"{pattern}.zxrec")):
        zx = Spectrum.load(path)
        zx.run()
        assert not zx.difference
        yield zx


def files(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.mark.parametrize("closed", [["stdout"], ["stdout", "stderr"]], ids=" and ".join)
def test_every_recording_is_written_though_nobody_reads_the_output(closed):
    for name in "a", "b":
        Path(f"{name}.bas").write_text("30 PRINT 1/0\n")
    Path("bad.bas").write_text("10 PRNIT")
    reading, writing = os.pipe()
    os.close(reading)
    command = [*ZXBAS, "explore", ".", "--seconds", "2"]
    subprocess.run(command, timeout=120, check=False, **dict.fromkeys(closed, writing))
    os.close(writing)
    assert {f"{name}.error-6-30-1.zxrec" for name in "ab"} < files("explored").keys()


def test_three_in_a_row_is_played_to_every_ending_and_its_slip_is_found():
    assert "101 of 101 statements" in explored(listing_of("three-in-a-row"), 2)
    assert {str(zx.report) for zx in replayed()} >= {
        "9 STOP statement, 310:3",
        "9 STOP statement, 330:3",
        "9 STOP statement, 390:3",
        "2 Variable not found, 250:1",
    }
    rows = Path("explored/game.error-2-250-1.zxrec").read_text().splitlines()
    assert [len(row) for row in rows if row.startswith("keys")] == [len(r"keys x\n")]


def test_meteor_is_played_to_a_gem_a_rock_and_game_over_and_survives_its_refactoring():
    explored(listing_of("meteor"), 0.7)
    table = call("test", "--coverage").stdout
    assert "34/34" in table and "@land" not in table  # every line, and both kinds of landing
    Path("game.bas").write_text(listing_of("meteor-refactored"))
    assert call("test").returncode == 0
    Path("game.bas").write_text(listing_of("meteor").replace("sc+10", "sc+20"))
    assert call("test").returncode == 1


def test_snapshots_open_one_lock_after_another():
    locks = "".join(
        f'{10 * n} INPUT a$: IF a$<>"{word}" THEN STOP\n'
        for n, word in enumerate(["open", "sesame", "north", "lamp", "xyzzy", "plugh"], 1)
    )
    secret = "70 RANDOMIZE: LET s=INT (RND*9999): INPUT g: IF g=s THEN PRINT 1/0"
    assert "6 Number too big, 70:5" in explored(locks + secret, 0.5)


def test_an_error_in_an_action_game_is_cut_down():
    explored(
        '10 LET x=3\n20 LET x=x+(INKEY$="p")-(INKEY$="o" AND x>0): PRINT AT 3*x,0;"*": GO TO 20'
    )
    (zx,) = replayed("*error*")
    assert str(zx.report) == "B Integer out of range, 20:2" and zx.statements < 25


def test_the_joystick_and_scroll_are_no_obstacle():
    listing = "10 FOR i=1 TO 30: PRINT i: NEXT i\n20 IF IN 31<>16 THEN GO TO 20\n30 STOP"
    assert "(100%)" in explored(listing) and all(replayed())


@pytest.mark.parametrize("listing", ["10 GO TO 10", '10 LOAD ""', "10 NEW", "10 REM", "10 RETURN"])
def test_a_program_that_asks_for_nothing_gets_one_recording(listing):
    explored(listing, 0.05)
    assert len(list(replayed())) == 1


def test_a_seed_gives_the_same_files_and_another_seed_others():
    for folder, seed in ("a", 5), ("b", 5), ("c", 6):
        explored(listing_of("meteor"), 0.1, "--out", folder, "--seed", seed)
    assert files("a") == files("b") != files("c")


def test_an_earlier_suite_is_replaced_only_when_asked():
    explored("10 INPUT a: PRINT 1/a")
    Path("explored/mine.zxrec").touch()
    before = files("explored")
    Path("game.bas").write_text("10 PRINT 1")
    assert "--overwrite" in call("explore", "game.bas").stderr and files("explored") == before
    explored("10 PRINT 1", 1, "--overwrite")
    assert sorted(files("explored")) == ["game.1.end.png", "game.1.zxrec", "mine.zxrec"]


def test_a_folder_is_explored_though_one_listing_is_bad():
    Path("old").mkdir()
    for name, text in ("a b.bas", "10 PRINT 1"), ("a-b.bas", "10 PRINT 2"), ("c.bas", "10 PRNT"):
        Path("old", name).write_text(text)
    done = call("explore", "old")
    assert done.returncode == 2 and "c.bas:1" in done.stderr and "Exploring" in done.stderr
    assert [zx.text[0] for zx in replayed()] == ["1", "2"]


def test_ctrl_c_keeps_what_has_been_found(monkeypatch):
    try_once = Explorer.try_once

    def interrupted(explorer):
        try_once(explorer)
        raise KeyboardInterrupt

    monkeypatch.setattr(Explorer, "try_once", interrupted)
    assert call("explore", "orchard", "--seconds", 1).returncode == 130 and list(replayed())


def test_the_key_for_a_pause_is_let_go_before_a_much_later_poll():
    listing = '10 PAUSE 0: BEEP 2,0\n20 IF INKEY$<>"" THEN STOP\n30 PRINT "too slow"'
    assert "(100%)" in explored(listing, 0.05)


@pytest.mark.parametrize(
    ("listing", "slips"),
    [
        ('10 INPUT a: INPUT b: IF ABS (a-b)<=2 THEN PRINT "near"', {"<=2": ["<2", "<=3"]}),
        (
            '10 LET x=5\n20 LET k$=INKEY$: LET x=x+(k$="p" AND x<12)-(k$="o" AND x>1)\n'
            '30 PRINT AT 0,0;x;" ": GO TO 20',
            {"<12": ["<11", "<13"], ">1": [">0", ">2"], '"p"': ['"q"']},
        ),
    ],
)
def test_both_sides_of_each_comparison_are_recorded(listing, slips):
    explored(listing, 1)
    assert call("test").returncode == 0
    for right, wrongs in slips.items():
        for wrong in wrongs:
            Path("game.bas").write_text(listing.replace(right, wrong))
            assert call("test").returncode == 1, wrong


def test_ctrl_c_in_the_hunt_for_survivors_keeps_the_games_too(monkeypatch):
    monkeypatch.setattr(SurvivorSearch, "go_on", Mock(side_effect=KeyboardInterrupt))
    assert call("explore", "orchard", "--seconds", 1).returncode == 130 and list(replayed())
