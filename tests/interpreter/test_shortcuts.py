"""The shortcuts end as the plain path does, to the T-state.

A watched statement never takes the inner loop's or PRINT's, and an element of an array is never
taken in place. Every poll that is observed is put to the key source.
"""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import generated_basic as basic
from tests.interpreter import test_runs_of_characters as printing
from tests.rom.results import both_results, result_of
from zxbas import Spectrum

# Each is there for one of the conditions on which the inner loop leaves a case to the node.
LOOPS = {
    "counting up": "10 FOR i=1 TO 9: LET n=n+i: NEXT i",
    "a delay": "5 LET n=n+1\n10 FOR i=1 TO 200 STEP 3: NEXT i: LET m=PEEK 23618\n"
    "20 IF n<2 THEN GO TO 5",
    "counting down": "10 FOR i=9 TO 1 STEP -2: LET n=n+i: NEXT i",
    "past the limit going down": "10 FOR i=9 TO 1 STEP -1: LET i=i-(i=5)*20: NEXT i",
    "a fraction": "10 FOR i=0 TO 1 STEP .1: LET n=n+i: NEXT i",
    "a limit in the full form": "10 FOR i=1 TO 20/2: NEXT i",
    "beyond the small integers": "10 FOR i=65000 TO 65535 STEP 100: NEXT i",
    "one NEXT for two FORs": "10 FOR i=1 TO 3: LET n=n+1: GO TO 30\n20 FOR i=1 TO 3: LET n=n+9\n"
    "30 NEXT i: IF n<9 THEN GO TO 20",
    "a NEXT that has lost its FOR": "10 FOR i=1 TO 3\n20 NEXT i: CLEAR : LET i=1: GO TO 20",
    "a variable that has gone": "10 LET m=n+1: LET n=m: IF n>3 THEN CLEAR\n20 GO TO 10",
    "a jump past the end": "10 LET n=n+1: IF n<3 THEN GO SUB 10\n20 GO TO 99",
    "RND before the ROM is needed": "10 FOR i=1 TO 3: LET n=n+RND+0*PEEK (23697+(i=3)): NEXT i",
    "the same in IF": "10 FOR i=1 TO 3: IF RND+PEEK (23697+(i=3))>=0 THEN NEXT i: LET n=RND",
    "NEWPPC": "10 FOR i=1 TO 3: GO TO 20\n20 LET n=n+PEEK 23618: NEXT i",
}
# And for PRINT. A colour and a position are left behind, for the last line to show.
PRINTS = {
    "a row in the lower screen": 'FOR r=20 TO 23: PRINT AT r,1;"a": NEXT r',
    "a row past the screen": 'FOR r=2 TO 300 STEP 298: PRINT "a";AT r,1;"b": NEXT r',
    "a column past the edge": 'FOR c=30 TO 32: PRINT AT 1,c;"ab": NEXT c',
    "a colour that is too large": 'FOR c=8 TO 10: PRINT AT 3,4;"a";INK c;"b": NEXT c',
    "an error after some items": 'PRINT AT 5,5;"a";1/0',
    "scrolling": 'FOR i=1 TO 50: PRINT i;TAB 9;"a"\'"b": NEXT i',
    "a full line": 'FOR i=1 TO 70: PRINT "a";: NEXT i: PRINT AT 9,31;"b"',
    "a larger lower screen": 'POKE 23659,9: FOR i=1 TO 20: PRINT i: NEXT i: PRINT AT 15,0;"a"',
    "a position between cells": 'PRINT "a";: POKE 23685,65: PRINT "b";: PRINT "c"',
    "above the top line": 'PRINT CHR$ 8;: PRINT AT 1,1;"a"',
    "after COPY": 'PRINT "a";: COPY : PRINT AT 1,1;"b"',
    "a parameter that is waited for": 'PRINT "a";CHR$ 16;: PRINT CHR$ 2;"b"',
    "POKEd colours": 'PRINT "a": POKE 23693,13: PRINT "b": POKE 23697,10: PRINT "c"',
    "one text that needs the ROM": 'PRINT "a";: POKE 23676,64: PRINT OVER 1;AT 0,0;"b\\a"',
    "one text that wraps and needs the ROM": 'POKE 23676,64: PRINT OVER 1;AT 0,31;"b\\a"',
    "two texts that need the ROM": 'PRINT "a";: POKE 23676,64: PRINT "b";"\\a"',
    "RND before the ROM is needed": 'POKE 23676,64: PRINT AT RND*9,0;"\\a": PRINT RND',
}


class WatchingAll:
    def wants(self, step):
        return True

    def stops_before(self, step):
        return False


def both_ways(listing, keys=""):
    for watcher in None, WatchingAll():
        zx = Spectrum.from_source(listing)
        zx.debugger.machine.watch(watcher)
        zx.run(keys, 400)
        yield result_of(zx), zx.seconds


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop(name):
    quick, plain = both_ways(f"1 LET n=0\n{LOOPS[name]}")
    assert quick == plain


@pytest.mark.parametrize("name", PRINTS)
def test_a_print(name):
    listing = f"1 LET n=0\n10 {PRINTS[name]}\n20 LET n=PEEK 23688+256*PEEK 23695"
    quick, plain = both_ways(listing, "yyy")
    assert quick == plain
    assert quick[0] == both_results(listing, keys="yyy")[1]


@settings(max_examples=150)
@given(st.lists(printing.statements, min_size=2, max_size=10))
def test_any_printing(statements):
    quick, plain = both_ways(printing.numbered(statements), "yyyy")
    assert quick == plain


class Observing:
    def answered(self, question, given):
        pass


def test_a_reply_that_stands():
    listing = "10 LET n=0\n20 LET n=n+CODE INKEY$+IN 31: GO TO 20"
    totals = []
    for observers in [], [Observing()]:
        zx = Spectrum.from_source(listing)
        zx.debugger.machine.input_observers += observers
        zx.run("a", 99)
        zx.run("b", 99)
        zx.hold("c", "fire")
        zx.run(max_statements=10)
        zx.release()
        zx.run(max_statements=10)
        totals.append(zx.variables["n"])
    assert totals[0] == totals[1] > ord("a") + ord("b") + 5 * (ord("c") + 16)


def test_a_reply_that_stands_is_given_again_to_the_rom():
    zx = Spectrum.from_source(
        "10 FOR i=1 TO 9: LET k$=INKEY$: NEXT i\n20 INPUT #2;(CODE INKEY$);#0;a$;(PEEK 23698)"
    )
    zx.run()
    zx.hold("q")
    zx.run("x\n")
    assert zx.rom_statements and zx.text.split()[0] == "0"


def test_a_next_whose_for_was_a_direct_command():
    machine = Spectrum.from_source("10 NEXT i").debugger.machine
    for name in "ab":
        command = f"LET a=0: LET b=0: FOR i=1 TO 5: LET {name}={name}+i: GO TO 10"
        machine.start_command(machine.stored_form(command))
        machine.run()
        assert machine.variables.numbers[name] == 15


@settings(max_examples=60)
@given(basic.programs, basic.keys)
def test_any_program_run_again_and_again(listing, keys):
    quick, plain = both_ways(listing.replace("8999 STOP", "8999 GO TO 10"), keys)
    assert quick == plain


@pytest.mark.parametrize("symbol", ["+", "-", "*", "/", "=", "<>", "<", ">", "<=", ">="])
def test_operands_taken_in_place(symbol):
    pairs = ["a{}b", "v(1){}v(2)", "a{}2", 'v(1){}VAL "2"', "b{}a", "v(2){}v(1)"]
    printed = "'".join(pair.format(symbol) for pair in pairs)
    for missing in f"a{symbol}c", f"c{symbol}a":
        ours, roms = both_results(
            "10 DIM v(2): LET b=2: LET v(2)=b: FOR a=1.5 TO 2.5 STEP .5: LET v(1)=a\n"
            f"20 PRINT {printed}: NEXT a: PRINT {missing}"
        )
        shown = ours["text"].split("\n")[:18]
        assert shown[::2] == shown[1::2] and ours == roms
        assert ours["report"] == "2 Variable not found, 20:3"
