"""Taking the answer to an INPUT."""

import re
from collections.abc import Collection
from functools import lru_cache

from zxbas.interpreter.channels.dialogue import Dialogue
from zxbas.interpreter.channels.editor import Editor
from zxbas.interpreter.hardware import keyboard
from zxbas.interpreter.hardware.waiting import Waiting
from zxbas.interpreter.reports import BasicError, Code
from zxbas.interpreter.syntax.hidden_numbers import (
    LiteralTooBigError,
    past_empty_exponent,
    typed_offset,
    with_hidden_numbers,
)
from zxbas.interpreter.syntax.parser import RefusalError, parse_expression
from zxbas.interpreter.syntax.scanner import scan, skip_spaces
from zxbas.interpreter.syntax.spelling import tokenise_expression
from zxbas.interpreter.syntax.tokens import TOKENS
from zxbas.interpreter.syntax.vocabulary import Vocabulary

_STOP = bytes([TOKENS["STOP"]])
_WORD = re.compile(rb"[A-Za-z]{2}")


def _edit(editor: Editor, stopping_keys: tuple[int, ...]) -> Waiting[int]:
    while (key := (yield from editor.edit())) != keyboard.ENTER and key not in stopping_keys:
        if key == keyboard.EDIT:
            editor.replace(b"")
    return key


def ask_for_line(dialogue: Dialogue) -> Waiting[bytes]:
    editor = Editor(dialogue)
    if (yield from _edit(editor, (keyboard.DOWN, keyboard.ESCAPE))) != keyboard.ENTER:
        raise BasicError(Code.STOP_IN_INPUT)
    editor.leave_on_screen()
    return bytes(editor.text)


def ask_for_expression(
    dialogue: Dialogue, is_string: bool, names: Collection[str]
) -> Waiting[bytes]:
    """Keep the editor open until it holds an expression of the right type."""
    editor = Editor(dialogue, b'""', 1) if is_string else Editor(dialogue)
    while (yield from _edit(editor, (keyboard.ESCAPE,))) == keyboard.ENTER:
        answer = bytes(editor.text)
        if not is_string:
            answer = with_keywords(answer, names)
        if _is_stop(answer):
            editor.leave_on_screen()
            break
        editor.fault = _fault_in(answer, is_string)
        if editor.fault is None:
            editor.leave_on_screen()
            return answer
    raise BasicError(Code.STOP_IN_INPUT)


def _is_stop(answer: bytes) -> bool:
    return answer.startswith(_STOP, skip_spaces(answer))


def with_keywords(answer: bytes, names: Collection[str]) -> bytes:
    """A PC has no keys for keywords, so one that is spelt out counts, unless it is a variable."""
    if not _WORD.search(answer):
        return answer

    def check(stored: bytes) -> None:
        if not _is_stop(stored):
            parse_expression(stored)

    try:
        typed = tokenise_expression(answer.decode("latin-1"), Vocabulary(names=names), check)
    except RefusalError:
        return answer
    return typed if typed != answer.replace(b" ", b"") else answer


@lru_cache(maxsize=256)  # the same few answers are given again and again
def _fault_in(answer: bytes, is_string: bool) -> int | None:
    try:
        stored = with_hidden_numbers(answer)
    except LiteralTooBigError as error:
        return error.end
    try:
        return None if parse_expression(stored).is_string == is_string else len(answer)
    except RefusalError as refusal:
        fault = typed_offset(answer, _where_the_rom_notices(stored, refusal))
        return past_empty_exponent(answer, fault)


def _where_the_rom_notices(stored: bytes, refusal: RefusalError) -> int:
    """The ROM only finds that an operand is unclosed or of the wrong type once it has read it."""
    rest = scan(stored[refusal.offset :])
    if rest and refusal.expected >= {"(", "+"} and refusal.expected & {"LITERAL", "STRING"}:
        if rest[0].kind == '"':
            return len(stored)
        if rest[0].kind in ("LITERAL", "STRING", "LETTER", "NAME", "STRING_NAME", "."):
            return refusal.offset + (rest[1].start if rest[1:] else len(stored) - refusal.offset)
    return refusal.offset
