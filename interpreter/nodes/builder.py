"""Turns each rule of a parse tree into the node of the same name."""

import re
from functools import lru_cache
from typing import Any, NamedTuple, cast

from lark import Token, Tree

from zxbas.interpreter import costs
from zxbas.interpreter.nodes import (
    assignment,
    base,
    calls,
    drawing,
    flow,
    functions,
    inputs,
    operators,
    print_items,
    printing,
    strings,
    system,
    tape,
    variables,
)
from zxbas.interpreter.nodes.print_shortcut import QuickPrint
from zxbas.interpreter.reports import BasicError, Code, NeedsRomError
from zxbas.interpreter.runtime.expression import MOST_DEPTH, Expression, Formula
from zxbas.interpreter.runtime.node import Changes, Node
from zxbas.interpreter.runtime.steps import Built, ForTheRom
from zxbas.interpreter.syntax.hidden_numbers import hidden_parts, with_hidden_numbers
from zxbas.interpreter.syntax.parser import Parsed, RefusalError, parse_expression, parse_statement
from zxbas.interpreter.syntax.scanner import Lexeme, has_odd_bytes
from zxbas.interpreter.syntax.static_cost import StaticCost
from zxbas.interpreter.syntax.tokens import HIDDEN_NUMBER

_MODULES = (
    *(assignment, base, calls, drawing, flow, functions, inputs, operators, print_items, printing),
    *(strings, system, tape, variables),
)
_CLASSES: dict[str, type[Node]] = {
    re.sub(r"(?<=[a-z])(?=[A-Z0-9])", "_", name).lower(): member  # by the name of its rule
    for module in _MODULES
    for name, member in vars(module).items()
    if isinstance(member, type) and member.__module__ == module.__name__
}
_MAY_PEEK = frozenset({"peek", "fn", "string_fn", "val", "val_string"})
_MAY_NEED_ROM = _MAY_PEEK | {"join"}  # of the expressions
_LISTS = frozenset({"numbers", "targets", "expressions", "parameters", "colours", "items"})


class _Nodes(NamedTuple):
    root: Any
    changes: Changes
    depth: int
    rules: set[str]
    expressions_change: bool


def _build(tree: Tree[Token], lexemes: list[Lexeme], in_function: bool = False) -> _Nodes:
    """Children are built before their parents, so nothing recurses."""
    changes, depth, rules, expressions_change = Changes.NOTHING, 0, set(), False
    subtrees = [(tree, 1)]
    for subtree, depth in subtrees:
        for child in subtree.children:
            if type(child) is Tree:
                subtrees.append((child, depth + 1))
    if depth > MOST_DEPTH:
        raise NeedsRomError("an expression is nested deeply")
    built: dict[int, Any] = {}
    for subtree, level in reversed(subtrees):
        rule = str(subtree.data)
        parts = [
            lexemes[child.value].value if type(child) is Token else built.get(id(child))
            for child in subtree.children
        ]
        if rule in _LISTS:
            built[id(subtree)] = parts
            continue
        is_scoped = in_function and rule == "variable"  # it may be a parameter
        node = built[id(subtree)] = _CLASSES["scoped_variable" if is_scoped else rule](*parts)
        if node.changes:
            changes = max(changes, node.changes)
            expressions_change = expressions_change or isinstance(node, Expression)
        if isinstance(node, calls.Call):
            node.level = level
        rules.add(rule)
    return _Nodes(built[id(tree)], changes, depth, rules, expressions_change)


@lru_cache(maxsize=20_000)
def build_statement(text: bytes) -> Built:
    try:
        parsed = parse_statement(text)
    except RefusalError:
        return Built(ForTheRom("the editor would refuse this statement"), StaticCost(0))
    cost, assigns = parsed.static_cost, parsed.assigns
    if parsed.tree.data in ("data", "def_fn"):
        return Built(flow.PassedOver(), cost)
    if has_odd_bytes(text):
        return Built(ForTheRom("a number or a name is damaged"), cost, assigns)
    try:
        nodes = _build(parsed.tree, parsed.lexemes)
    except NeedsRomError as too_deep:
        return Built(ForTheRom(too_deep.why), cost, assigns)
    if "usr" in nodes.rules:
        return Built(ForTheRom("USR calls machine code"), cost, assigns)
    built = Built(nodes.root, cost, assigns)
    built.changes, built.shortcut_changes = nodes.changes.value, bool(nodes.changes)
    built.is_final = not nodes.changes or not nodes.rules & _MAY_NEED_ROM
    if "print" in nodes.rules and not nodes.rules & _MAY_PEEK:
        built.shortcut = QuickPrint(nodes.root, cost.t_states, nodes.expressions_change)
        built.shortcut_changes = bool(built.shortcut.changes)
    return built


def build_formula(
    parsed: Parsed, in_function: bool = False, length: int = 0, cost: int = 0
) -> Formula:
    tree = parsed.tree
    # A DEF FN gives its body bare. Any other expression comes under the grammar's `formula`.
    if "formula" in tree.data:
        tree = cast("Tree[Token]", tree.children[0])
    nodes = _build(tree, parsed.lexemes, in_function)
    t_states, numbers, _ = parsed.static_cost
    return Formula(nodes.root, cost + t_states, numbers, length, nodes.depth)


@lru_cache(maxsize=20_000)
def build_data(text: bytes) -> Formula:
    if has_odd_bytes(text):
        raise NeedsRomError("a number or a name in this DATA is damaged")
    try:
        return build_formula(parse_expression(text), False, len(text))
    except RefusalError:
        raise NeedsRomError("the editor would refuse this DATA") from None


@lru_cache(maxsize=4096)
def build_typed_formula(text: bytes) -> Formula:
    """For VAL and INPUT. The ROM first checks the text, and works out its literals."""
    text = text.partition(b"\r")[0]
    if HIDDEN_NUMBER in text:
        raise NeedsRomError("VAL is given a code that marks a hidden number")
    fractions = text.count(b".")
    digits = sum(map(text.count, b"0123456789"))
    cost = costs.LITERAL_READ * len(hidden_parts(text)) + costs.DIGIT_READ * digits
    cost += costs.CHARACTER_CHECKED * len(text)
    if fractions:
        after_point = (
            part[: len(part) - len(part.lstrip(b"0123456789"))] for part in text.split(b".")[1:]
        )
        cost += costs.FRACTION_DIGIT_READ * sum(map(len, after_point))
    stored = with_hidden_numbers(text)
    try:
        return build_formula(parse_expression(stored), True, len(stored), cost)
    except RefusalError:
        raise BasicError(Code.NONSENSE, "this is not an expression") from None
