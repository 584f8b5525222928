"""Changing a line while the program runs, in the console or in the editor."""

from itertools import permutations
from pathlib import Path

import pytest

from tests.command_line import call
from tests.dap.editor import RefusedError

GAME = "# Sums\r\n10 LET a=2\r\n20 LET b=a/0\r\n30 STOP\r\n"
MENDED = GAME.replace("a/0", "a*3")


@pytest.fixture
def stopped(editor):
    Path("game.bas").write_bytes(GAME.encode())
    assert editor.launch(breakpoints=[4]).stop() == ("exception", 3, 4)
    return editor


def share(editor, text):
    editor.ask("zxbas/text", **editor.source, text=text)


def move_breakpoint(editor, row, text=None):
    """As VS Code does when it hears that the file was saved, perhaps of an earlier save."""
    more = {"sourceModified": True, "zxbas/text": text} if text else {"sourceModified": True}
    editor.ask("setBreakpoints", source=editor.source, lines=[row], **more)


def test_a_line_in_the_console_goes_to_the_program_and_to_the_editor(stopped):
    share(stopped, GAME)
    assert "Changed line 20" in stopped.value("20 LET b=a*3", "repl")
    assert stopped.events("zxbas/edited") == [{**stopped.source, "before": GAME, "after": MENDED}]
    assert stopped.stop() == ("step", 3, 4)
    stopped.value("25 LET b=b+1", "repl")
    stopped.ask("continue")
    assert stopped.halt()["hitBreakpointIds"] == [stopped.breakpoints[0]["id"]]
    assert (stopped.value("b"), stopped.frames[0]["line"]) == ("7", 5)
    stopped.close()
    assert [path.name for path in Path().glob("*.bas")] == ["game.bas"]
    assert Path("game.bas").read_bytes() == GAME.encode()


def test_what_was_typed_in_the_editor_is_not_lost_to_a_line_in_the_console(stopped):
    share(stopped, f"5 PRNIT\r\n{GAME}")
    with pytest.raises(RefusedError, match="error first"):
        stopped.value("20 LET b=a*3", "repl")
    share(stopped, f"5 PRINT\r\n{GAME}")
    stopped.value("20 LET b=a*3", "repl")
    assert [event["after"] for event in stopped.events("zxbas/edited")] == [f"5 PRINT\r\n{MENDED}"]


def test_late_word_of_the_editors_text_loses_no_edit_and_moves_no_breakpoint(stopped):
    share(stopped, GAME)
    stopped.value("20 LET b=a*3", "repl")
    stopped.value("25 LET b=b+1", "repl")
    share(stopped, MENDED)
    stopped.value("26 LET b=b+1", "repl")
    text = "# More\r\n" + stopped.events("zxbas/edited")[-1]["after"]
    Path("game.bas").write_bytes(text.encode())
    move_breakpoint(stopped, 6, text)
    share(stopped, text)
    stopped.halt()
    assert stopped.move("continue")[:2] == ("breakpoint", 6)
    assert stopped.value("b") == "7"


@pytest.mark.parametrize(
    "order", list(permutations(("text", "save", "rows", "line"))), ids="-".join
)
@pytest.mark.parametrize("is_from_console", [True, False])
def test_a_moved_breakpoint_keeps_its_statement_in_any_order(editor, is_from_console, order):
    old = "10 LET a=1\n20 LET a=2\n30 LET a=3\n40 LET a=4\n"
    new = old.replace("20", "15 REM new\n20")
    editor.launch(old, [3], stopOnEntry=True).halt()
    share(editor, old)
    if is_from_console:
        editor.value("15 REM new", "repl")
    happenings = {
        "text": lambda: share(editor, new),
        "save": lambda: Path("game.bas").write_text(new),
        "rows": lambda: move_breakpoint(editor, 4, new),
        "line": lambda: is_from_console and editor.value("16 REM newer", "repl"),
    }
    for name in order:
        happenings[name]()
    editor.ask("continue")
    editor.wait_until(lambda: editor.events("stopped")[-1]["reason"] == "breakpoint")
    assert editor.value("a") == "2"
    assert editor.frames[0]["line"] == 4 + is_from_console


def test_an_earlier_save_does_not_take_the_place_of_the_editors_text(stopped):
    share(stopped, GAME)
    stopped.value("15 REM new", "repl")
    share(stopped, stopped.events("zxbas/edited")[-1]["after"])
    move_breakpoint(stopped, 5)
    stopped.value("20 LET b=a*3", "repl")
    assert "15 REM new" in stopped.events("zxbas/edited")[-1]["after"]
    stopped.halt()
    assert stopped.move("continue")[:2] == ("breakpoint", 5)


def test_a_refused_line_changes_nothing_and_a_number_alone_deletes(stopped):
    share(stopped, GAME)
    with pytest.raises(RefusedError, match="did you mean PRINT"):
        stopped.value("20 PRNIT a", "repl")
    assert (stopped.value("20"), stopped.value("21", "repl")) == ("20", "21")
    assert not stopped.events("zxbas/edited")
    assert "Deleted line 20" in stopped.value("20", "repl")


def test_with_another_editor_the_edit_is_kept_beside_the_file_and_outlasts_a_restart(stopped):
    stopped.value("20 LET b=a*3", "repl")
    stopped.halt()
    assert stopped.move("restart")[:2] == ("breakpoint", 4)
    assert stopped.value("b") == "6"
    stopped.close()
    assert Path("game-edited.bas").read_bytes() == MENDED.encode()


def test_a_line_after_new_leaves_the_editors_text_alone(stopped):
    share(stopped, GAME)
    for typed in "NEW", "10 LET c=7", "20 STOP":
        stopped.value(typed, "repl")
    assert "LET a" not in stopped.value("list", "repl")
    assert not stopped.events("zxbas/edited")
    stopped.close()
    assert Path("untitled.bas").read_text() == "10 LET c=7\n20 STOP\n"


def test_a_line_in_a_program_that_was_loaded_leaves_the_editors_text_alone(editor):
    Path("other.bas").write_text("#! name other\n#! autostart 100\n100 CLS\n110 PRINT 1/0\n")
    assert call("convert", "other.bas", "other.tap").returncode == 0
    assert editor.launch('10 LOAD "other"\n').halt()["reason"] == "exception"
    share(editor, '10 LOAD "other"\n')
    editor.value("110 PRINT 1", "repl")
    assert not editor.events("zxbas/edited")
    editor.close()
    assert "110 PRINT 1\n" in Path("game-edited.bas").read_text()


def test_apply_goes_on_with_the_file_as_it_is_now(stopped):
    Path("game.bas").write_bytes(MENDED.replace("a=2", "a=5").encode())
    stopped.ask("zxbas/command", command="apply")
    assert stopped.stop() == ("step", 3, 4)
    assert stopped.move("continue")[:2] == ("breakpoint", 4)
    assert stopped.value("b") == "6"


ADDING = "10 LET t=0\n20 INPUT n: LET t=t+n\n30 IF n THEN GO TO 20\n40 PRINT t"


def replay(editor):
    editor.ask("zxbas/command", command="replay")


def test_the_moves_are_replayed_on_the_new_text_to_the_same_stop(editor):
    editor.launch(
        ADDING, [{"line": 3, "hitCondition": "2"}], keys="3\n4\n", stopOnEntry=True
    ).halt()
    editor.move("continue")
    share(editor, "5 REM doubled\n" + ADDING.replace("t+n", "t+2*n"))
    replay(editor)
    assert editor.stop() == ("step", 4, 4)
    assert editor.value("t") == "14"


def test_a_game_that_was_going_goes_on_after_a_restart_and_a_replay(editor):
    editor.launch(ADDING, [4])
    editor.value(r"keys 3\n", "repl")
    editor.wait_until(lambda: editor.output.count("give it some") == 1)
    Path("game.bas").write_text(ADDING.replace("t+n", "t+2*n"))
    editor.ask("restart")
    replay(editor)
    editor.wait_until(lambda: len(editor.events("continued")) == 2)
    assert not editor.events("stopped")
    editor.value(r"keys 0\n", "repl")
    assert editor.stop() == ("breakpoint", 4, 4)
    assert editor.value("t") == "6"


def test_a_frame_says_when_the_game_is_over(editor):
    assert editor.launch("10 PRINT 1/0", screen="client").halt()["reason"] == "exception"
    editor.wait_until(lambda: editor.events("zxbas/frame")[-1]["over"])
    editor.ask("stepBack")
    editor.wait_until(lambda: not editor.events("zxbas/frame")[-1]["over"])


def test_slow_motion_marks_each_statement_until_a_pause(editor):
    editor.launch("10 CLS\n20 CLS\n30 GO TO 30", stopOnEntry=True).halt()
    editor.value("slow", "repl")
    assert [editor.stop()[1] for _ in range(2)] == [2, 3]
    editor.value("pause", "repl")
    assert editor.halt()["reason"] == "pause"


def test_the_machine_can_be_chosen(editor):
    editor.launch("10 LET n=PEEK 23388\n20 STOP", [2], machine=128).halt()
    assert editor.value("n") == "16"  # BANKM
