"""Wherever a statement finds that it needs the ROM, nothing that it had done is done twice."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings

from tests import generated_basic as basic
from tests.rom.machine import run_on_rom
from tests.rom.results import both_results, result_of
from zxbas import Spectrum, interpreter
from zxbas.interpreter import ROM_SIZE, Header, Kind, join_line, make_block, program_blocks
from zxbas.interpreter.nodes.builder import build_statement
from zxbas.interpreter.reports import NeedsRomError
from zxbas.interpreter.syntax.tokens import TOKENS
from zxbas.listing.reader import read_listing
from zxbas.listing.source import Source

# Each of these shows if it is done twice.
NOISY = "PRINT \"once\"'RND'"


def stored(listing, old=b"", new=b""):
    """A program's bytes, with a change that the editor would not allow."""
    program = bytes(Spectrum.from_source(listing).debugger.machine.program)
    assert len(old) == len(new) and old in program
    return program.replace(old, new)


def tape(listing, *blocks, old=b"", new=b""):
    return *program_blocks(b"", stored(listing, old, new), b"", 0), *blocks


def file(kind, contents, parameter=0):
    return Header(kind, b"file", len(contents), parameter).block(), make_block(255, contents)


FIVE, ODD_FIVE = b"5\x0e\0\0\5", b"5\x0e\0\x24\5"
PRINT = bytes([TOKENS["PRINT"]])
FUNCTION, DATA = f"10 {NOISY}FN f(): STOP\n20 DEF FN f()=5+1", "10 LET x=1: READ x,y: STOP\n"
DATA += "20 DATA x+1,5+1"
LOTS_OF_CALLS = "1 DEF FN a()=PI\n" + "".join(
    f"{n + 2} DEF FN {chr(98 + n)}()=FN {chr(97 + n)}()+FN {chr(97 + n)}()\n" for n in range(14)
)

CRASH = "clearing a lower screen of {lines} lines goes astray in the ROM"
ODD_KEY = "this key shows the edit line, or counts as two"

# By the reason that is given.
PLACES = {
    "POKE {address} steers the ROM": "10 POKE 23621,RND*99: PRINT RND",
    "{address} is in the ROM's working memory": f"10 {NOISY}0*PEEK 23698",
    "this POKE damages a line": "10 POKE 23757,0*RND+1: PRINT RND",
    "this POKE changes the line that is running": "10 POKE 23760,0*RND+50: PRINT RND",
    "this POKE damages a variable": "10 LET a=1: POKE PEEK 23627+256*PEEK 23628+2,13+RND",
    "RETURN finds the stack's end marker overwritten": "10 CLEAR 40000: POKE 40000,1\n"
    "20 FOR i=1 TO 200: NEXT i: RETURN\n9999 PRINT i",
    "the editor would refuse this DEF FN": tape(FUNCTION, old=b"+1", new=b"!1"),
    "a number or a name in this DEF FN is damaged": tape(FUNCTION, old=FIVE, new=ODD_FIVE),
    "DATADD points outside the program": "10 DIM v(9): POKE 23640,0: READ v(1+RND*8): DATA 1",
    "a number or a name in this DATA is damaged": tape(DATA, old=FIVE, new=ODD_FIVE),
    "the editor would refuse this DATA": tape(DATA, old=b"\0+1", new=b"\0!1"),
    "the ROM prints whatever follows its table of messages": f"10 POKE 23610,28: {NOISY}",
    "CLOSE #{stream} of a stream that is not open goes astray in the ROM": "10 CLOSE #5+0*RND",
    "the printer's buffer has been moved": f'10 POKE 23681,200: {NOISY}#3;"x"',
    "this channel prints through the routine at {routine}": "10 PRINT CHR$ 16;\n"
    "20 POKE 23739,244: PRINT #0;RND;#2;1: POKE 23740,9",
    "the print position is outside the display file": '10 PRINT "a";\n'
    '20 POKE 23685,240: PRINT CHR$ (65+RND*9);: LET p=PEEK 61441',
    "a character's shape is in memory that BASIC is changing": f'10 POKE 23676,64: {NOISY}"\\a"',
    ODD_KEY: f"10 DIM a$(2000): {NOISY}a$'RND",
    CRASH: "10 LET n=40000: POKE 23659,25: CLEAR n",
    "its calls of FN and VAL go on too long to be done in one piece": LOTS_OF_CALLS
    + f"99 {NOISY}FN o()",
    "FN and VAL are nested deeply": f"10 DEF FN f()=FN f(): {NOISY}FN f()",
    "USR calls machine code": f'10 {NOISY}VAL "USR 82"',
    "an expression is nested deeply": f'10 {NOISY}VAL "{"+".join("1" * 400)}"',
    "VAL is given a code that marks a hidden number": f'10 {NOISY}VAL ("1 "+CHR$ 14+"00")',
    "memory is all but full": '10 CLEAR 26000: LET x=1: READ x,a$: PRINT x\n'
    f'20 DATA x+1,"{"a" * 1010}"',
    "the array on the tape is damaged": tape(
        '10 LOAD "" DATA a()', *file(Kind.NUMBERS, b"\1\1\0\0\x24\5\0\0", 0x8100)
    ),
    "the lines may not fit beside their copy": tape(
        '10 CLEAR 25500: MERGE ""', *program_blocks(b"file", stored("20 REM " + "a" * 900))
    ),
    "a damaged block leaves part of itself in memory": tape(
        '10 LOAD ""', program_blocks(b"file", stored("20 STOP"))[0], b"\xff?"
    ),
    "the program on the tape is damaged or protected": tape(
        '10 LOAD ""', *program_blocks(b"file", join_line(1, PRINT + b"\r"), b"\x80junk", 1)
    ),
    "these bytes cover the ROM, or memory that BASIC is using": tape(
        '10 LOAD "" CODE 23728+0*RND', *file(Kind.CODE, b"ab")
    ),
}  # fmt: skip


def test_every_place_that_can_need_the_rom_has_a_case():
    sources = "".join(path.read_text() for path in Path(interpreter.__file__).parent.rglob("*.py"))
    assert set(re.findall(r'NeedsRomError\(\s*f?"(.*?)"', sources)) == set(PLACES)


@pytest.mark.parametrize("reason", PLACES)
def test_a_place_that_needs_the_rom(reason, monkeypatch):
    reasons, make = [], NeedsRomError.__init__
    monkeypatch.setattr(
        NeedsRomError, "__init__", lambda *args: make(*args) or reasons.append(args[1])
    )
    case = PLACES[reason]
    source = read_listing(case, "test") if isinstance(case, str) else Source("tape", tape=case)
    zx, keys = Spectrum(source), r"y\{18}" if reason == ODD_KEY else ""
    zx.run(keys, seconds=3 if reason == CRASH else None)
    assert any(re.fullmatch(re.sub("{.*}", ".*", reason), given) for given in reasons)
    if reason == CRASH:
        assert zx.report is None  # CLEAR has not lost the variable that it is given
    else:
        assert result_of(zx) == result_of(run_on_rom(source, keys))


def test_a_poll_is_given_back_with_no_checkpoint():
    ours, roms = both_results("10 LET n=CODE (INKEY$+INKEY$+INKEY$)+0*PEEK 23698: PRINT n", "ab")
    assert ours == roms


def test_a_command_from_outside_is_not_undone_with_the_statement_that_waited():
    zx = Spectrum.from_source("10 LET n=1: INPUT x: PRINT n;x")
    zx.run()
    zx.command("LET n=7")
    zx.run(r"0*usr 82+5\n")
    assert zx.text.split()[0] == "75"


@settings(max_examples=150)
@given(basic.numbers | basic.form("LEN ({})", basic.strings))
def test_a_statement_that_takes_no_checkpoint_has_nothing_to_undo(expression):
    statement = f"LET x={expression}"
    zx = Spectrum.from_source(f"{basic.SET_UP}10 PRINT INK 2;: {statement}\n20 GO TO 20")
    zx.run_until(
        line=(10, 2),
    )
    machine = zx.debugger.machine
    before = machine.memory[ROM_SIZE:]
    zx.step()
    if not build_statement(machine.stored_form(statement)).changes and not zx.report:
        assert machine.memory[ROM_SIZE:] == before
