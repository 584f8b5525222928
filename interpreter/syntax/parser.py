"""Parse statements and expressions into lark's trees, each form of text once."""

from __future__ import annotations

from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedToken

from zxbas.interpreter.syntax.scanner import Lexeme, scan, statements_in
from zxbas.interpreter.syntax.static_cost import StaticCost, cost_of_passing, static_cost_of
from zxbas.interpreter.syntax.tokens import ENTER

MOST_STATEMENTS = 127
MOST_NESTED_BRACKETS = 1000
_MOST_BYTES = 42_000
END = "end"  # the kind of what follows the last lexeme

_cache_file: Path | None = None
_tables: bytes | None = None


class Parsed(NamedTuple):
    """Texts with the same kinds of lexeme share a tree, whose tokens only number the lexemes."""

    tree: Tree[Token]
    lexemes: list[Lexeme]
    static_cost: StaticCost

    @property
    def is_string(self) -> bool:
        """Of an expression."""
        return self.tree.data == "string_formula"

    @property
    def assigns(self) -> tuple[str, ...]:
        """The variables that a statement sets. A numeric array is named `a()`."""
        rule, children = self.tree.data, self.tree.children
        if rule in ("let_number", "let_element", "let_string", "for", "next"):
            return (self.name_of(children[0]),)
        if rule == "dim":
            name = self.name_of(children[0])
            return (name if name.endswith("$") else f"{name}()",)
        if rule not in ("read", "input"):
            return ()
        assert isinstance(children[0], Tree)
        items = [item for item in children[0].children if isinstance(item, Tree)]
        targets = [item for item in items if rule == "read" or "answer" in item.data]
        return tuple(self.name_of(target) for target in targets)

    def name_of(self, target: Tree[Token] | Token) -> str:
        brackets = ""
        while isinstance(target, Tree):
            brackets, target = "()" * (target.data == "element"), target.children[0]
        return f"{self.lexemes[target.value].value!s}{brackets}"


class RefusalError(Exception):
    """The Spectrum would put its flashing ? at `offset`, where it wanted one of `expected`."""

    def __init__(self, offset: int, expected: frozenset[str] = frozenset(), why: str = "") -> None:
        super().__init__(offset, expected, why)
        self.offset, self.expected, self.why = offset, expected, why


def keep_tables_in(file: Path) -> None:
    """Keep the parser's tables between runs. The file is a pickle, so it must be private."""
    global _cache_file  # noqa: PLW0603
    _cache_file = file


def tables() -> bytes:
    """The parser's tables, for a host that is slow to work them out and has no cache."""
    _grammar()[0].save(saved := BytesIO(), exclude_options=["cache"])
    return saved.getvalue()


def use_tables(saved: bytes) -> None:
    global _tables  # noqa: PLW0603
    _tables = saved


def _new_lark() -> Lark:
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=["statement", "formula"],
        cache=str(_cache_file) if _cache_file else False,
    )


@cache
def _grammar() -> tuple[Lark, dict[str, str]]:
    """The parser, and lark's name for each kind of lexeme."""
    lark = Lark.load(BytesIO(_tables)) if _tables else _new_lark()
    declared = ("LITERAL", "STRING", "LETTER", "NAME", "STRING_NAME", "_ASK", "_PROMPT")
    names = {terminal.pattern.value: terminal.name for terminal in lark.terminals}
    return lark, names | {name: name for name in declared} | {END: "$END"}


def _parse(lexemes: list[Lexeme], start: str, length: int) -> Tree[Token]:
    try:
        return _tree_of(tuple([lexeme.kind for lexeme in lexemes]), start)
    except RefusalError as refusal:
        offset = lexemes[refusal.offset].start if refusal.offset < len(lexemes) else length
        raise RefusalError(offset, refusal.expected, refusal.why) from None


@lru_cache(maxsize=20_000)
def _tree_of(kinds: tuple[str, ...], start: str) -> Tree[Token]:
    """The offset of a refusal from here counts lexemes."""
    lark, terminals = _grammar()
    parser = lark.parse_interactive(start=start)
    index = depth = 0
    try:
        for index, kind in enumerate(kinds):
            if kind == ")":
                depth -= 1
            elif kind == "(" and (depth := depth + 1) > MOST_NESTED_BRACKETS:
                raise RefusalError(index, why=f"over {MOST_NESTED_BRACKETS} nested brackets")
            parser.feed_token(Token(terminals.get(kind, "UNKNOWN"), index))
        index = len(kinds)
        tree: Tree[Token] = parser.feed_token(Token("$END", ""))
    except UnexpectedToken as error:
        expected = frozenset(kind for kind, name in terminals.items() if name in error.expected)
        raise RefusalError(index, expected) from None
    return tree


def _with_input_marks(lexemes: list[Lexeme]) -> list[Lexeme]:
    """An item of INPUT that starts with a letter is asked for; one in brackets is printed."""
    marked: list[Lexeme] = []
    depth, starts_item, within_at = 0, False, False
    for lexeme in lexemes:
        kind = lexeme.kind
        if starts_item and kind in ("LETTER", "NAME", "STRING_NAME"):
            marked.append(lexeme._replace(kind="_ASK"))
        marked.append(lexeme._replace(kind="_PROMPT") if starts_item and kind == "(" else lexeme)
        depth += (kind == "(") - (kind == ")")
        starts_item = not depth and not within_at and kind in ("INPUT", ";", ",", "'")
        if not depth and kind in ("AT", ","):
            within_at = kind == "AT"
    return marked


@lru_cache(maxsize=20_000)
def parse_statement(text: bytes) -> Parsed:
    lexemes = scan(text)
    static_cost = static_cost_of(lexemes)
    keyword = lexemes[0].kind if lexemes else ""
    if keyword in ("DATA", "DEF FN"):
        static_cost = StaticCost(static_cost_of(lexemes[:1]).t_states + cost_of_passing(text))
    if keyword == "INPUT":
        lexemes = _with_input_marks(lexemes)
    return Parsed(_parse(lexemes, "statement", len(text)), lexemes, static_cost)


@lru_cache(maxsize=20_000)
def parse_expression(text: bytes) -> Parsed:
    lexemes = scan(text)
    return Parsed(_parse(lexemes, "formula", len(text)), lexemes, static_cost_of(lexemes))


def check_line(stored: bytes) -> None:
    """Refuse a line, without its number, unless the editor would accept it."""
    if len(stored) > _MOST_BYTES:
        raise RefusalError(0, why="this line is too big for a 48K Spectrum")
    for number, (start, text) in enumerate(statements_in(stored), 1):
        if number > MOST_STATEMENTS:
            raise RefusalError(start, why=f"a line holds at most {MOST_STATEMENTS} statements")
        end = start + len(text)
        try:
            if parse_statement(text).tree.data == "rem":
                return
        except RefusalError as refusal:
            if scan(text):
                raise RefusalError(start + refusal.offset, refusal.expected, refusal.why) from None
    if stored[end:] not in (b"", bytes([ENTER])):
        raise RefusalError(end, why="an ENTER code cannot stand inside a line")
