"""Characters are printed a run at a time, and end as the ROM leaves them one at a time."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.generated_basic import between, form, word
from tests.rom.results import both_results

pieces = word(
    r"a| |a few words|more words than will fit on one line of the screen|\a|\u\b \a|\::|\:. \.'"
    r"|\{16}\{2}|\{20}\{1}|\{21}\{1}|\{17}|\{22}\{1}\{30}|\{8}|\{9}|\{6}|\{245}|\{203}"
)
items = st.one_of(
    st.lists(pieces, min_size=1, max_size=4).map(lambda parts: f'"{"".join(parts)}"'),
    form("AT {},{}", word("0|1|7|21"), word("0|1|20|31")),
    word("OVER 1|INVERSE 1|INK 9|PAPER 8|PAPER 1|TAB 30|12345|#0|#2|#3"),
    word("AT RND*21,-3|INK RND*7|TAB 2.5|CHR$ (143+RND*3)|STR$ 7|SCREEN$ (0,0)|PEEK 23688"),
)
printing = st.lists(form("{}{}", items, word(";|;|;|,|'")), min_size=1, max_size=5).map("".join)
statements = st.one_of(
    *[form("PRINT {}", printing), form("LPRINT {}", printing), form("PRINT {}1", printing)] * 2,
    form("POKE {},{}", word("23606|23680|23684|23688|23695|23697"), between(2, 33)),
    form("POKE 23675,{}", between(88, 120)),
    form("POKE 23681,{}", between(64, 91)),
    form("POKE 23685,{}", between(64, 80)),
    word('POKE 23607,59|POKE 23739,111|POKE 23739,244|OPEN #2,"p"|CLOSE #2|PLOT INK 3;9,9|CLS'),
)


def numbered(statements):
    return "".join(f"{number} {text}\n" for number, text in enumerate(statements, 1))


@settings(max_examples=120)
@given(st.lists(statements, min_size=2, max_size=10))
def test_printing_in_any_font_colours_and_place(statements):
    ours, roms = both_results(numbered(statements), keys="yyyy")
    assert ours == roms


def test_graphics_that_are_kept_in_a_string():
    ours, roms = both_results(
        '10 LET a$="shapes!!": LET v=PEEK 23627+256*PEEK 23628+3\n'
        '20 POKE 23675,v-256*INT (v/256): POKE 23676,INT (v/256): PRINT "\\a": LET p=PEEK 16384'
    )
    assert ours == roms and ours["variables"]["p"] == ord("s")
