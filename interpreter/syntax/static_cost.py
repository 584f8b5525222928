"""The part of the ROM's work that can be read off the text.

Sinclair BASIC never skips part of an expression, so each lexeme is paid for exactly once.
"""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from zxbas.interpreter import costs
from zxbas.interpreter.syntax.scanner import Lexeme, scan
from zxbas.interpreter.syntax.tokens import HIDDEN_NUMBER

_NAMES = ("LETTER", "NAME", "STRING_NAME")
_OPERAND_ENDS = (*_NAMES, "LITERAL", "STRING", ")", "RND", "PI", "INKEY$")


class StaticCost(NamedTuple):
    t_states: int
    numbers: tuple[str, ...] = ()  # each mention of a simple number, which costs a search
    others: tuple[str, ...] = ()  # and of an array or a string, whose node pays for its own


@lru_cache(maxsize=20_000)
def cost_of_passing(text: bytes) -> int:
    """What it costs the ROM to look through a statement for its end."""
    numbers = text.count(HIDDEN_NUMBER)
    characters = max(len(text) - 6 * numbers, 0)
    return (
        costs.STATEMENT_PASSED + costs.CHARACTER_PASSED * characters + costs.NUMBER_PASSED * numbers
    )


def static_cost_of(lexemes: list[Lexeme]) -> StaticCost:
    keyword = lexemes[0].kind if lexemes else ""
    assigns, prints = keyword in ("LET", "FOR"), keyword in ("PRINT", "LPRINT", "INPUT")
    total = last_end = depth = 0
    previous, within_at = "", False
    numbers: list[str] = []
    others: list[str] = []
    for kind, value, start, end in lexemes:
        priced_as = kind
        if kind == "LITERAL":
            total += costs.DIGIT_PASSED * (end - start - 6)
        elif kind == "STRING":
            total += costs.QUOTED_CHARACTER * (end - start - 2)
        elif kind in ("LETTER", "NAME"):
            total += costs.NAME_CHARACTER * (end - start - 1)
            numbers.append(str(value))
        elif kind == "STRING_NAME":
            others.append(str(value))
        elif kind == "-" and previous not in _OPERAND_ENDS:
            priced_as = "sign"
        elif kind == "(":
            depth += 1
            if previous in _OPERAND_ENDS:
                priced_as = "subscript" if previous == "LETTER" else "slice"
            if previous == "LETTER":
                others.append(f"{numbers.pop()}()")
        elif kind == ")":
            depth -= 1
        elif kind == "=" and assigns and not depth:
            priced_as, assigns = "", False
        elif kind in ("AT", ",") and not depth:
            if kind == ",":
                priced_as = "print comma" if prints and not within_at else "argument"
            within_at = kind == "AT"
        total += costs.LEXEMES.get(priced_as, 0) + costs.SPACE_PASSED * (start - last_end)
        last_end, previous = end, kind
    return StaticCost(total, tuple(numbers), tuple(others))


@lru_cache(maxsize=1024)
def costs_after_items(text: bytes) -> list[int]:
    """For each item of a PRINT, a comma or an apostrophe too, the cost of those that follow it."""
    items: list[list[Lexeme]] = [[]]
    depth, within_at = 0, False
    for lexeme in scan(text)[1:]:
        kind = lexeme.kind
        depth += (kind == "(") - (kind == ")")
        if depth or within_at or kind not in (";", ",", "'"):
            items[-1].append(lexeme)
        else:
            items += [[] if kind == ";" else [lexeme], []]
        if not depth and kind in ("AT", ","):
            within_at = kind == "AT"
    each = [static_cost_of(item).t_states for item in items if item]
    total = sum(each)
    return [total - done for done in accumulate(each)]
