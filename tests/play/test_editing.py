"""Changing a program while it runs."""

from pathlib import Path
from random import Random

import pytest

from tests.command_line import call
from tests.live import SessionConsole
from zxbas.interpreter import program_blocks
from zxbas.listing.reader import read_listing
from zxbas.media import loader
from zxbas.media.tapes import write_tap
from zxbas.parts.loading import tape_of
from zxbas.problems import LoadError

LABELLED = """# COUNT
LET n=0

@loop:
  # ask, and add
  INPUT a: GO SUB @add
  PRINT n
  GO TO @loop

@add: LET n=n+a
  RETURN
# the end
"""


def begun(play, listing, **settings):
    person = play(listing, **settings)
    person.wait(1)
    return person, person.session, SessionConsole(person.session)


def rows(person):
    return person.text.split()


def test_a_numbered_line_changes_the_program_and_the_game_goes_on(play):
    person, _, console = begun(play, "10 LET n=0\n20 INPUT a\n30 LET n=n+a: PRINT n\n40 GO TO 20\n")
    person.enter("5")
    assert console("30 let n=n*a: print n") == "Changed line 30, which was: LET n=n+a: PRINT n"
    person.enter("3")
    assert rows(person)[:2] == ["5", "15"]


def test_a_slip_gets_its_reason_and_changes_nothing(play):
    _, session, console = begun(play, "10 PAUSE 0\n")
    assert "did you mean PRINT" in console("20 PRNIT 1")
    assert console("10000 CLS") == "*** line numbers end at 9999"
    with pytest.raises(LoadError):
        session.edit("10 PAUSE\n")
    assert session.text == "10 PAUSE 0\n" and not session.is_edited


@pytest.mark.parametrize(
    ("typed", "said"), [("2+2", "4"), ("1e3", "1000"), ("0 or 3", "1"), ("7", "7")]
)
def test_an_expression_that_starts_with_a_number_is_no_line(play, typed, said):
    assert begun(play, "1 PAUSE 0\n2 STOP\n")[2](typed) == said


def test_the_statement_that_failed_runs_again_once_it_is_mended(play):
    person, _, console = begun(play, '10 LET score=7: PRINT "a": PRINT scroe: PRINT "b"\n')
    assert "2 Variable not found" in person.text
    console('10 LET score=7: PRINT "a": PRINT score: PRINT "b"', "continue")
    person.wait(1)
    assert rows(person)[:3] == ["a", "7", "b"]


def test_a_game_that_is_mended_after_an_error_plays_on_with_no_key_stuck_down(play):
    text = '10 IF INKEY$="" THEN GO TO 10\n20 CIRCLE 99,99,9: PRINT b\n'
    text += "30 FOR i=1 TO 99: NEXT i: PRINT LEN INKEY$\n"
    person, session, _ = begun(play, text)
    person.hold("p", 2)
    session.edit(text.replace("PRINT b", "PRINT 7"))
    person.wait(2)
    assert [row for row in rows(person) if row.isdigit()] == ["7", "0", "0"]


def test_a_program_that_was_stopped_on_purpose_stays_stopped_until_continue(play):
    person, session, _ = begun(play, LABELLED)
    person.enter("2")
    person.press("escape")
    session.edit(f"REM every line moves\n{LABELLED}")
    person.wait(1)
    assert "H STOP in INPUT" in person.text
    person.enter("continue", "3")
    assert person.machine.variables.numbers["n"] == 5


def test_an_input_that_is_rewritten_asks_again_and_any_other_keeps_its_answer(play):
    person, _, console = begun(play, '10 INPUT "old";a\n20 PRINT a\n')
    console('10 INPUT "new";a', "continue")
    person.wait(1)
    person.controls.type_text("12")
    person.wait(1)
    console("5 REM above", '10 INPUT "new";a: PRINT "then"')
    assert "new12" in person.text
    person.enter("3")
    assert rows(person)[:2] == ["then", "123"]


@pytest.mark.parametrize(
    "start", ["CLS", "POKE 23613,PEEK 23613", "RANDOMIZE USR 82", "#! machine 128"]
)
def test_loops_returns_and_data_follow_lines_that_move(play, start):
    text = (
        f"{start}\nFOR i=1 TO 4: GO SUB @a: NEXT i\nSTOP\n@a:\nREAD d: PRINT d: PAUSE 0\nRETURN\n"
    )
    person, session, _ = begun(play, text + "DATA 1,2,3,4\n")
    person.enter("")
    edited = text.replace("FOR", "REM one\nREM two\nBORDER 1: FOR") + "DATA 100,200,30,40\n"
    session.edit(edited)
    person.enter("", "", "")
    assert rows(person)[:5] == ["1", "2", "30", "40", "9"] and session.text == edited


def test_an_edit_while_the_rom_runs_a_statement(play):
    person, _, console = begun(play, "10 LET a=4: INPUT b,(USR 82),c\n20 PRINT a\n")
    assert person.machine.in_machine_code_since is not None
    console("5 REM this moves the variables", "20 PRINT a*b*c", "continue")
    person.wait(1)
    person.enter("2", "3")
    assert rows(person)[0] == "24"


@pytest.mark.parametrize("wait", ["INPUT b", "PAUSE 0: LET b=3"])
def test_an_edit_in_the_statement_at_which_a_snapshot_was_taken(play, wait):
    begun(play, f"10 LET a=4: GO SUB 30\n20 PRINT a: STOP\n30 {wait}: RETURN\n")[2]("snapshot s")
    person, _, console = begun(play, "s.z80")
    if "INPUT" in wait:
        assert "try again after it" in console("5 REM")
        console("step")
        person.enter("3")
    console("5 REM this moves the variables", "20 PRINT a*b: STOP", "continue")
    person.wait(1)
    person.enter("3")
    assert rows(person)[0] == "12"


def test_labels_comments_and_the_numbers_of_other_lines_stay(play):
    person, session, console = begun(play, LABELLED)
    numbers = set(session.debugger.listing.lines)
    assert console("edit @add") == "18 LET n=n+a"
    console("18 LET n=n+2*a", "13 PRINT a;", "14")
    assert session.text == (
        LABELLED.replace("n+a", "n+2*a")
        .replace("  PRINT n\n", "13 PRINT a;\n")
        .replace("  GO TO", "16   GO TO")
    )
    assert set(session.debugger.listing.lines) == numbers - {14} | {13}
    person.enter("4")
    assert person.machine.variables.numbers["n"] == 8
    assert Path("game-edited.bas").read_text() == session.text


def test_so_they_do_at_the_spectrums_own_prompt(play):
    person, session, _ = begun(play, LABELLED)
    person.press("escape")
    person.wait(1)
    person.enter("12 input b: let a=b: go sub 18")
    assert session.text == LABELLED.replace("INPUT a:", "INPUT b: LET a=b:")


def test_a_breakpoint_follows_its_statement(play):
    _, session, console = begun(play, LABELLED)
    console("break row 7")
    session.edit("REM first\n" + LABELLED)
    assert console("break") == "break row 8"


def test_going_back_takes_the_edit_along_and_says_so(play):
    person, session, console = begun(play, "10 PRINT 1\n20 PRINT 2\n30 PAUSE 0\n")
    console("20 PRINT 22", "back 2")
    assert "The edit is kept" in person.said[-1]
    console("back", "continue")
    person.wait(1)
    assert sum("The edit is kept" in said for said in person.said) == 1
    assert rows(person) == ["1", "22"] and "22" in session.text


def test_that_ends_a_recording_which_could_not_hold_it(play):
    person, session, console = begun(play, "10 PRINT 1\n20 PRINT 2\n", record="r")
    person.enter("20 print 22")
    console("pause", "back")
    assert not session.files.recorder and call("test").returncode == 0


def test_what_the_program_has_poked_into_itself_is_no_edit(play):
    person, session, console = begun(play, "10 REM aaaa\n20 POKE 23760,98: PAUSE 0\n")
    console("30 PRINT PEEK 23760")
    person.enter("")
    assert rows(person)[0] == "98" and session.text.startswith("10 REM aaaa\n")


def graphics(machine):
    return bytes(machine.memory[65368:65400])


def test_a_bundled_game_is_kept_with_its_parts(play):
    _, session, console = begun(play, "lava-dash")
    console("1 REM mine")
    session.close()
    kept = loader.load("lava-dash-edited.bas")
    assert [part[:3] for part in kept.parts] == [p[:3] for p in loader.load("lava-dash").parts]
    assert "1 REM mine\n" in kept.text and "@turn:" in kept.text


def test_a_tape_keeps_its_loader_and_graphics_through_a_restart_and_in_its_file(play):
    Path("sprites.udg").write_bytes(bytes(range(32)))
    Path("whole.bas").write_text("#! graphics sprites.udg\n10 PRINT 1\n20 PAUSE 0\n")
    Path("game.tap").write_bytes(write_tap(tape_of(loader.load("whole.bas"), b"game")))
    person, session, console = begun(play, "game.tap")
    session.edit(f"# mine\n{session.text}")
    console("10 PRINT 77", "back 99", "continue")
    person.wait(1)
    assert rows(person) == ["77"]
    console("restart")
    person.wait(1)
    assert session.text == "# mine\n10 PRINT 77\n20 PAUSE 0\n"
    for each in person, begun(play, "game-edited.tap")[0]:
        assert rows(each) == ["77"] and graphics(each.machine) == bytes(range(32))


@pytest.mark.parametrize("kind", ["snapshot", "second part"])
def test_so_does_a_program_that_has_only_memory_for_its_graphics(play, kind):
    Path("sprites.udg").write_bytes(bytes(range(32)))
    blocks = program_blocks(b"two", read_listing("100 PRINT 1: PAUSE 0", "").program, b"", 100)
    Path("two.tap").write_bytes(write_tap(blocks))
    person, _, console = begun(play, '#! graphics sprites.udg\n10 LOAD "two"\n')
    if kind == "snapshot":
        console("snapshot game.z80")
        person, _, console = begun(play, "game.z80")
    console("100 PRINT 77: PAUSE 0", "restart")
    person.wait(1)
    for each in person, begun(play, "game-edited.tap")[0]:
        assert rows(each) == ["77"] and graphics(each.machine) == bytes(range(32))


def test_going_back_to_another_program_says_where_the_edit_is(play):
    blocks = program_blocks(b"two", read_listing("100 PAUSE 0", "").program, b"", 100)
    Path("two.tap").write_bytes(write_tap(blocks))
    person, session, console = begun(play, '10 PRINT 1\n20 LOAD "two"\n')
    console("110 PRINT 2", "back 2")
    assert "A restart runs yours" in person.said[-1]
    console("restart")
    assert session.text == "100 PAUSE 0\n110 PRINT 2\n"


def test_loading_an_older_version_gives_its_text(play):
    person, session, _ = begun(play, "# mine\n10 LET lives=3\n20 STOP\n")
    person.enter('save "old"', "", "10 let lives=9", 'load "old"')
    assert session.text == "# mine\n10 LET lives=3\n20 STOP\n"


def test_a_line_that_is_entered_as_it_was_is_no_edit(play):
    _, session, console = begun(play, "10 PRINT 1\n20 PAUSE 0\n", record="r")
    assert console("10 PRINT 1") == "Line 10 is as it was"
    assert session.files.recorder and not session.is_edited


@pytest.mark.parametrize("line", ['30 PLAY "c"', "30 OUT 65533,7"])
@pytest.mark.parametrize("where", ["console", "prompt"])
def test_an_edit_that_needs_a_128k_says_how_to_get_one(play, line, where):
    person, _, console = begun(play, "10 PRINT 1\n")
    (console if where == "console" else person.enter)(line, "40 REM")
    assert sum("needs a 128K. Restart" in said for said in person.said) == 1
    console("restart")
    assert person.machine.model == 128


@pytest.mark.parametrize("where", ["console", "prompt", "editor"])
def test_an_edit_that_needs_a_128k_is_warned_of_if_a_48k_was_asked_for(play, where):
    person, session, console = begun(play, "10 PRINT 1\n")
    session.replace(loader.on_machine(session.debugger.source, 48), "Loaded")
    person.wait(1)
    enter = {"console": console, "prompt": person.enter}.get(
        where, lambda line: session.edit(f"{session.text}{line}\n")
    )
    for line in "20 OUT 65533,7", '30 PLAY "c"', "40 REM":
        assert "128K" not in (enter(line) or "")
    assert [said for said in person.said if "128K" in said] == [
        "Line 30: PLAY is 128K BASIC, which a 48K Spectrum does not have"
    ]


@pytest.mark.parametrize("machine", [48, 128])
@pytest.mark.parametrize("where", ["console", "prompt", "program"])
def test_a_line_after_new_begins_a_new_program_and_the_old_one_is_kept(play, where, machine):
    old = f"#! machine {machine}\n10 PRINT 1\n20 STOP\n30 NEW\n"
    person, session, console = begun(play, old)
    console("15 REM mine")
    if where == "console":
        console("NEW")
    else:
        console("continue")
        person.enter("new" if where == "prompt" else "go to 30")
    assert console("20 PRINT 2", "30 PRINT 3") == "Added line 20\nAdded line 30"
    assert list(session.debugger.listing.lines) == [20, 30]
    console("restart", "continue")
    person.wait(1)
    assert rows(person)[:2] == ["2", "3"]
    session.close()
    assert {path.name: path.read_text() for path in Path().glob("*.bas")} == {
        "game.bas": old,
        "game-edited.bas": old.replace("20", "15 REM mine\n20"),
        "untitled.bas": "20 PRINT 2\n30 PRINT 3\n",
    }


def test_the_menu_that_new_shows_on_a_128k_is_wiped_by_the_first_command(play):
    person = begun(play, "#! machine 128\n10 CLS\n")[0]
    person.enter("new")
    assert "Tape Loader" in person.text
    person.enter("print 1")
    assert person.text.startswith("1\n") and rows(person) == ["1", "0", "OK,", "0:1"]


def test_the_first_edit_of_a_snapshot_says_that_a_restart_will_run_it(play):
    begun(play, "10 LET a=1\n20 GO TO 20\n")[2]("snapshot s")
    person, _, console = begun(play, "s.z80")
    console("30 REM", "40 REM")
    assert sum("will RUN the program" in said for said in person.said) == 1


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("CIRKLE 1,2,3", "did you mean CIRCLE?"),
        ("cirkle 1,2,3", "did you mean CIRCLE?"),
        ("PRNT 5", "did you mean PRINT?"),
        ("lsit", "did you mean list?"),
        ("who", "as in: who score"),
        ("POKED + 1", "8"),
    ],
)
def test_a_slip_in_a_command_gets_its_reason(play, typed, said):
    assert begun(play, "10 LET poked=7: PAUSE 0\n")[2](typed).endswith(said)


def test_a_refused_line_at_the_prompt_gets_its_reason(play):
    person = play()
    person.enter('10 prnit "hi"')
    assert "did you mean PRINT" in person.session.message and "PRINT" not in person.text
    person.press("escape")
    person.enter('10 print "hi"')
    assert "did you mean" not in person.session.message


@pytest.mark.parametrize("seed", range(12))
def test_random_edits_steps_back_and_restarts_lose_no_text(play, seed):
    """Each edit leaves a mark of its own, which must stay until its line is replaced."""
    random, is_numbered = Random(seed), seed % 2
    listing = "# COUNT\n10 LET n=0\n@loop:\n12 INPUT a\n# the end\n16 GO TO @loop\n"
    person, session, console = begun(play, listing if is_numbered else LABELLED, speed=20)
    marks, comments = {}, ["# COUNT", "@loop:", "# the end"]

    def enter(line):
        person.controls.type_text(f"{line}\n")
        person.wait(0.2)

    for step in range(100, 130):
        action = random.choice(["console", "prompt", "delete", "text", "back", "move", "restart"])
        number = random.choice([1, 11, 13, 15, 30])
        if action == "console":
            console(f"{number} LET z={step}")
        elif action == "prompt":
            while not person.machine.is_at_prompt:
                person.press("escape")
            person.wait(1)
            enter(f"{number} let z={step}")
        elif action == "delete" and marks.pop(number, None):
            console(str(number))
        elif action == "text":
            comments.append(f"# note {step}")
            session.edit(f"{comments[-1]}\n{session.text}")
        elif action == "move":
            enter("run" if person.machine.is_at_prompt else "1")
        elif action in ("back", "restart"):
            console(f"back {random.randint(1, 12)}" if action == "back" else "restart")
        if action in ("console", "prompt"):
            marks[number] = f"{number} LET z={step}"
        session.resume()
        person.wait(0.3)
        written = session.text.splitlines()
        assert {*marks.values(), *comments} <= set(written)
        assert sum("LET z=" in row for row in written) == len(marks)
        assert read_listing(session.text, "").program == bytes(person.machine.program)
    assert [path.read_text() for path in Path().glob("*-edited*")] == [session.text]
