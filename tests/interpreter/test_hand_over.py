"""Statements that the tree-walker hands to the ROM end as they do on the ROM alone."""

import subprocess
import sys
from array import array
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from skoolkit import simutils

from tests import generated_basic as basic
from tests.interpreter.assembly import (
    A_TO_BC,
    BC,
    CALL,
    COUNTING_INTERRUPT,
    DE,
    DI,
    FETCH_HL,
    HALT,
    HL,
    HL_TO_BC,
    JP,
    LDIR,
    ON_ERROR,
    RET,
    START,
    A,
    loader,
)
from tests.rom.machine import ROM, run_on_rom
from tests.rom.results import CASES, both_results, result_of
from zxbas import Spectrum
from zxbas.interpreter import Header, Kind, join_line, make_block, program_blocks
from zxbas.interpreter.rom import registers
from zxbas.interpreter.syntax.tokens import TOKENS
from zxbas.listing.reader import read_listing
from zxbas.listing.source import Source

SLOW_ONE = loader(HALT * 3 + BC(1) + RET)
USR = f"USR {START}"
PRINT_ROOT_OF_TEN = A(2) + CALL(0x1601) + BC(10) + CALL(0x2D2B) + b"\xef\x28\x38" + JP(0x2DE3)
DELETE_LINES_30_TO_40 = (
    HL(30) + CALL(0x196E) + b"\xe5" + HL(50) + CALL(0x196E) + b"\xd1" + JP(0x19E5)
)
FACTORIAL = '5 DEF FN f(n)=VAL (("1+FN f(n-1)" AND n>0)+("0" AND n<=0))\n'

LISTINGS = {
    "USR in DATA": SLOW_ONE + f"10 READ x,y: PRINT x,y: DATA 7,{USR},9",
    "USR in DATA that uses the variable": SLOW_ONE + f"10 LET x=1: READ x,y: DATA x+1,{USR}",
    "USR after RND": SLOW_ONE + f'10 DIM v(3): LET v(INT (RND*3)+1)=VAL "{USR}": PRINT RND',
    "USR in FN after printing": SLOW_ONE
    + f'10 DEF FN u()={USR}: PRINT OVER 1;"once"\'RND;FN u();"after"',
    "USR in FN after a poll": SLOW_ONE
    + f"10 DEF FN u()={USR}: FOR i=1 TO 9: PRINT INKEY$;FN u();: NEXT i",
    "USR in FN after scroll?": SLOW_ONE
    + f"10 DEF FN u()={USR}: FOR i=1 TO 22: PRINT i: NEXT i: PRINT 'RND'FN u()",
    "USR as the second answer": SLOW_ONE
    + f'10 LET x=1: LET u$="{USR}": INPUT "a";x;"b";(VAL u$);y',
    "the calculator": loader(PRINT_ROOT_OF_TEN) + f"10 RANDOMIZE {USR}: PRINT RND",
    "code that deletes lines": loader(DELETE_LINES_30_TO_40)
    + f"10 RANDOMIZE {USR}\n20 PRINT 2\n30 PRINT 3\n40 PRINT 4\n50 PRINT 5",
    "code that reads DEST": loader(FETCH_HL(23629) + b"\x7e" + A_TO_BC + RET)
    + f'10 DIM s$(4): LET s$(3)="Q": GO SUB 20: STOP\n20 PRINT {USR}: RETURN',
    "code that leaves interrupts off": loader(DI + RET + b"\xfb" + RET)
    + f"10 POKE 23672,0: LET k={USR}: FOR i=1 TO 99: NEXT i\n"
    f"20 LET t=PEEK 23672<2: LET k=USR {START + 2}",
    "an error handler": loader(ON_ERROR)
    + f"10 RANDOMIZE {USR}: PRINT 1/0\n100 PRINT PEEK 23681: PAUSE 0: PAUSE 0: PAUSE 0: PAUSE 0",
    "INPUT under an interrupt routine": loader(COUNTING_INTERRUPT)
    + f"10 LET k={USR}: INPUT x: PAUSE 0: PRINT x;INKEY$: GO SUB 20\n20 STOP",
    "PEEK of the ROM": "10 FOR a=6970 TO 6980: PRINT PEEK a: NEXT a: PRINT PEEK 6973+PEEK 23613",
    "the ROM as a font": '10 POKE 23607,48: PRINT "Static": POKE 23607,60',
    "PEEK of DEST": '10 LET a$="Q": LET a$=a$: PRINT PEEK (PEEK 23629+256*PEEK 23630)',
    "PEEK of the GO SUB stack": "10 GO SUB 20: STOP\n20 LET e=PEEK 23613+256*PEEK 23614\n"
    "30 PRINT PEEK (e+2),PEEK (e+4): POKE e+4,3: RETURN",
    "PEEK of the edit line": "10 LET e=0: LET e=PEEK 23641+256*PEEK 23642: PRINT PEEK e,PEEK (e+1)",
    "POKE of NXTLIN": "10 LET n=PEEK 23637: LET m=PEEK 23638\n"
    "20 PRINT 1: IF PEEK 23689>20 THEN POKE 23637,n: POKE 23638,m",
    "a hand-over just after a checkpoint": "10 POKE 16384,PEEK 16384+1: POKE 23698,1",
    "POKE of PPC": "10 POKE 23621,99: STOP",
    "POKE of a line's length": "10 POKE 23757,PEEK 23757+7: GO TO 20\n20 STOP : STOP\n30 PRINT 3",
    "POKE of a hidden number": "10 GO TO 30\n20 PRINT 900: STOP\n30 POKE 23779,2: GO TO 20",
    "POKE of a line's number past 9999": "10 POKE 23781,58\n20 STOP",
    "POKE that hides the next line": "10 POKE 23781,99\n20 STOP",
    "POKE that fills an empty line": "10 POKE 23786,226\n20 :\n30 PRINT 1",
    "POKE that brings back the next line": "10 POKE 23802,99: POKE 23802,0\n20 STOP",
    "POKE of a small integer's sign": "10 LET a=1: LET b=2: POKE PEEK 23627+256*PEEK 23628+2,13\n"
    "20 PRINT a;b: LET c=a+b: LET a=5: PRINT a",
    "POKE of a small integer's last byte": "10 LET a=1: LET v=PEEK 23627+256*PEEK 23628\n"
    '20 POKE v+5,77: LET a$="": PRINT PEEK (v+5)',
    "POKE of a sign in an array": "10 DIM a(2): POKE PEEK 23627+256*PEEK 23628+7,13: PRINT a(1)",
    "AT 14 in a string": r'10 PRINT "\{22}\{14}\{1}a": GO SUB 20: PRINT "b": STOP'
    "\n20 RETURN",
    "a 14 in VAL": '10 PRINT VAL ("1 "+CHR$ 14+"00")',
    "POKE of DATADD": "10 POKE 23640,0: READ x: DATA 1",
    "POKE of a variable's name": "10 LET a=1: LET b=2: POKE PEEK 23627+256*PEEK 23628,98: PRINT b",
    "POKE of a new key": "10 POKE 23611,PEEK 23611+32: PAUSE 0: PRINT 1",
    "POKE of a channel, to SAVE without a key": '10 POKE 23736,181: SAVE "a" CODE 0,9: PRINT 1',
    "SAVE of all memory": '10 SAVE "all" CODE 0,65535: PRINT 1',
    "a long sum": "10 PRINT " + "+".join(["1"] * 700),
    "deep brackets": "10 PRINT " + "1+(" * 400 + "1" + ")" * 400,
    "deep calls": FACTORIAL + "10 PRINT FN f(3),FN f(150)",
    "endless calls": "10 DEF FN f(x)=RND+FN f(x): LET y=FN f(1)",
    "the last byte for DIM": "10 LET n=41380\n20 DIM a$(n): LET n=n+1: GO TO 20",
    "the last byte for GO SUB": "10 CLEAR 26000: LET n=0\n20 LET n=n+1: GO SUB 20",
    "the last byte for a string": '10 CLEAR 26000: LET a$=""\n'
    "20 LET a$=a$+CHR$ (65+RND*9): GO TO 20",
}


@pytest.mark.parametrize("name", LISTINGS)
def test_ends_as_on_the_rom_alone(name):
    ours, roms = both_results(LISTINGS[name], keys=r"5\n6\nyz")
    assert ours == roms


def line(number, *parts):
    return join_line(number, b"".join(bytes([TOKENS[p]]) if p in TOKENS else p for p in parts))


PRINT_IT = line(10, "PRINT", b'"runs"\r')
RUN_10_AND_JUNK = line(1, "RUN", b"1\x0e\0\0\x0a\0\0 x(\r")
ODD_SIGN, PRINT_A = b"5\x0e\0\x24\5\0\0\r", line(2, "PRINT", b"a\r")
TAPES = {
    "junk after RUN": program_blocks(b"j", RUN_10_AND_JUNK + PRINT_IT, b"", 1),
    "a false length": program_blocks(b"l", b"\0\1\xff\xff" + PRINT_IT[4:], b"", 0),
    "a 14 after no digits": program_blocks(b"", line(1, "PRINT", b'1\x0e\0\0\1\0\0\x0e;"ab";\r')),
    "a 14 for a statement": program_blocks(b"", line(1, b"\x0eabcde\r") + PRINT_IT),
    "a code inside a name": program_blocks(b"", line(1, "LET", b"a\x15bcd=", "PI", b"\r")),
    "a wrong sign in DATA": program_blocks(b"", line(1, "READ", b"a:", "DATA", ODD_SIGN) + PRINT_A),
    "a wrong sign in FN": program_blocks(
        b"", line(1, "LET", b"a=", "FN", b"f():", "DEF FN", b"f()=", ODD_SIGN) + PRINT_A
    ),
    "junk after the variables": program_blocks(b"v", PRINT_IT, b"\x80junk", 10),
    "a damaged block": (
        Header(Kind.PROGRAM, b"d", len(PRINT_IT), 10, len(PRINT_IT)).block(),
        make_block(255, PRINT_IT)[:-1] + b"?",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", TAPES)
def test_a_tape_ends_as_on_the_rom_alone(name):
    source = Source("tape", tape=TAPES[name])
    zx = Spectrum(source)
    zx.run()
    assert result_of(zx) == result_of(run_on_rom(source))


def test_a_tape_that_starts_itself_by_loading_over_the_system_variables():
    saved = run_on_rom(read_listing('10 SAVE "g" CODE 23552,600: PRINT "runs"', ""), "y").saved
    source = Source(
        "tape", tape=(*program_blocks(b"", line(1, "LOAD", b'""', "CODE", b"\r")), *saved)
    )
    zx = Spectrum(source)
    zx.run()
    assert "runs" in zx.text and result_of(zx) == result_of(run_on_rom(source))


@settings(max_examples=120)
@given(basic.programs, basic.keys, st.integers(0, 2**32))
def test_a_program_that_goes_to_and_fro_ends_as_on_either_engine_alone(listing, keys, seed):
    walked, roms = both_results(listing, keys)
    zx, random = Spectrum.from_source(listing), Random(seed)
    while zx.run(keys, max_statements=random.randint(1, 4)) == "limit":
        zx.debugger.machine.prefer_rom(random.random() < 0.5)
        keys = ""
    assert result_of(zx) == walked == roms


def test_only_the_statements_that_need_it_go_to_the_rom():
    zx = Spectrum.from_source(loader(RET) + f"10 FOR i=1 TO 9: PRINT {USR};PEEK 0: NEXT i: PRINT i")
    zx.run()
    assert zx.debugger.machine.counts.rom_statements == 9


def test_machine_code_reads_the_true_rom():
    zx = Spectrum.from_source(
        loader(HL(0) + DE(45000) + BC(16384) + LDIR + RET) + f"10 LET k={USR}"
    )
    zx.run()
    assert zx.memory[45000 : 45000 + 16384] == ROM == zx.memory[:16384]


def test_spelt_keywords_count_in_an_input_that_the_rom_runs():
    zx = Spectrum.from_source(loader(HL(7) + HL_TO_BC + RET) + "10 INPUT x,y")
    zx.run(rf"sqr 16\nusr {START}+1\n")
    assert (zx.variables["x"], zx.variables["y"]) == (4, 8)


def test_calls_that_multiply_can_be_stopped():
    names = "abcdefghijklmnopqrst"
    calls = [
        f"{n + 2} DEF FN {b}()=" + "+".join([f"FN {a}()"] * 4)
        for n, (a, b) in enumerate(pairwise(names))
    ]
    zx = Spectrum.from_source("\n".join(["1 DEF FN a()=1", *calls, "99 PRINT FN t()"]))
    assert (zx.run(seconds=3), zx.position) == ("limit", (99, 1))
    assert zx.seconds == pytest.approx(3, abs=0.01)


def test_the_registers_are_in_skoolkits_order():
    named = {name: 3 + index for index, name in enumerate(registers.by_name([0] * 30))}
    theirs = {
        f"{'^' * name.endswith('2')}{name.rstrip('2').upper()}": n for name, n in named.items()
    }
    state = {"iff": theirs.pop("IFF1"), "im": theirs.pop("IM")}
    assert array("Q", registers.from_names(named)) == simutils.get_registers(theirs, state)


def run_in_a_new_python(preparation, script):
    prelude = "from pathlib import Path; from zxbas import Spectrum\n"
    command = [sys.executable, "-c", f"import sys; {preparation}\n{prelude}{script}"]
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout


def test_ordinary_basic_does_not_import_skoolkit():
    script = f"""
for case in sorted(Path({str(CASES)!r}).glob("*/*.bas")):
    zx, keys = Spectrum.load(case), case.with_suffix(".keys")
    try:
        zx.run(keys.read_text("utf-8") if keys.exists() else "", 5000)
    except ImportError:
        print(case.stem)
"""
    needing_it = run_in_a_new_python("sys.modules['skoolkit'] = None", script).split()
    assert needing_it == [
        *("caps-lock-at-scroll", "colour-key-at-scroll", "colour-key-in-long-print"),
        "mode-key-at-scroll",
        *("endless-fn", "endless-go-sub", "endless-val"),
        *("free-memory-by-usr", "poke-a-bad-statement"),
    ]


def test_the_simulator_in_plain_python_gives_the_same():
    script = f"zx = Spectrum.from_source({LISTINGS['the calculator']!r}); zx.run()\n"
    script += "print(zx.seconds, zx.variables, zx.screen.hex())"
    without_c = "sys.modules['skoolkit.ccmiosimulator'] = None"
    assert run_in_a_new_python(without_c, script) == run_in_a_new_python("pass", script)


def test_machine_code_that_starts_on_ramtop_itself():
    listing = (
        "10 CLEAR 40000: GO SUB 100: FOR i=1 TO 200: NEXT i: GO SUB 200: PRINT u,PEEK 40000: STOP\n"
        "100 FOR a=40000 TO 40005: READ b: POKE a,b: NEXT a: RETURN: DATA 1,5,0,62,0,201\n"
        "200 LET u=USR 40000: RETURN"
    )
    ours, roms = both_results(listing)
    assert ours == roms and ours["variables"]["u"] == 5
    zx = Spectrum.from_source(listing)
    zx.run()
    assert zx.rom_statements == 1
