"""Choose moves by chance, leaning towards the keys, words and numbers that the program mentions."""

from __future__ import annotations

from bisect import bisect_left
from itertools import pairwise
from random import Random
from string import ascii_lowercase, digits
from typing import TypeVar

from zxbas.check.statements import statements_of
from zxbas.explore.robot import HeldKeys, KeyPress, Seed, TypedAnswer
from zxbas.interpreter import ALL_KEYS, JOYSTICK, MATRIX, NO_KEYS, Keys, Machine

_USUAL_KEYS = b" \r\r0125678qaopyn"
_ANY_KEY = (ascii_lowercase + digits + " \r").encode()
_LONGEST_WORD = 24
_NEAR = 12  # mentions after a question, which are likely to be its answers
_CONTROL_CODES = bytes(range(32))

Item = TypeVar("Item")


class _Mentions:
    """The strings and numbers of a program, in its order."""

    def __init__(self, program: bytes) -> None:
        self.words: list[tuple[int, bytes]] = []
        self.numbers: list[tuple[int, int | float]] = []
        self.keys: list[tuple[int, int]] = []
        self.reads_ports = False
        for statement in statements_of(program):
            place, kinds = statement.line << 8 | statement.number, statement.kinds
            self.reads_ports |= "IN" in kinds or any(
                kind == "USR" and following != "STRING" for kind, following in pairwise(kinds)
            )
            is_test = statement.keyword not in ("PRINT", "INPUT", "REM", "BEEP", "PLOT", "DRAW")
            for kind, value, _, _ in statement.lexemes:
                if isinstance(value, bytes) and kind == "STRING":
                    self._add_string(place, value, is_test)
                elif isinstance(value, int | float) and is_test:
                    self.numbers.append((place, value))
                    if value in ALL_KEYS and {"CODE", "PEEK", "IF"} & set(kinds) and value > 7:
                        self.keys.append((place, int(value)))

    def _add_string(self, place: int, text: bytes, is_test: bool) -> None:
        if not is_test or not _can_be_typed(text):
            return
        self.words.append((place, text))
        if len(text) <= 10:  # a string of keys, or the word that a key begins
            self.keys += [(place, code) for code in text[: None if b" " not in text else 1]]


def _can_be_typed(text: bytes) -> bool:
    return len(text) <= _LONGEST_WORD and all(32 <= code < 127 and code != 34 for code in text)


class Guesser:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)
        self._program, self._mentions = b"", _Mentions(b"")
        self._favourites: list[Keys] = []
        self._rests, self._longest_hold = 0.0, 1

    def begin_try(self, machine: Machine) -> None:
        """Each try has its own habits, since a game is seldom got through by jittering."""
        if (program := bytes(machine.program)) != self._program:
            self._program, self._mentions = program, _Mentions(program)
        self._favourites = []
        self._rests = self.random.choice((0.1, 0.3, 0.3, 0.8))
        self._longest_hold = self.random.choice((1, 3, 10, 40))

    def _mentioned(self, mentions: list[tuple[int, Item]], machine: Machine) -> Item:
        at = bisect_left(mentions, machine.current.place, key=lambda mention: mention[0])
        near = mentions[at : at + self.random.choice((_NEAR // 3, _NEAR, 3 * _NEAR))]
        return self.random.choice(near if near and self.random.random() < 0.75 else mentions)[1]

    def _key(self, machine: Machine) -> int:
        chance = self.random.random()
        if chance < 0.75 and self._mentions.keys:
            code = self._mentioned(self._mentions.keys, machine)
            if code in ALL_KEYS:
                return code
        return self.random.choice(_USUAL_KEYS if self.random.random() < 0.5 else _ANY_KEY)

    def press(self, machine: Machine) -> KeyPress:
        return KeyPress(self._key(machine))

    def hold(self, machine: Machine) -> HeldKeys:
        random = self.random
        turns = random.randint(1, self._longest_hold)
        if random.random() < self._rests:
            return HeldKeys(NO_KEYS, turns)
        if self._favourites and random.random() < 0.5:
            return HeldKeys(random.choice(self._favourites), turns)
        keys = ALL_KEYS[self._key(machine)]
        if self._mentions.reads_ports and random.random() < 0.5:
            names = random.choice((JOYSTICK, tuple(MATRIX), tuple("qaop5678m")))
            keys = frozenset(random.sample(names, random.choice((1, 1, 2))))
        self._favourites = [*self._favourites[:2], keys]
        return HeldKeys(keys, turns)

    def seed(self) -> Seed:
        return Seed(self.random.randrange(1, 65536))

    def answer(self, machine: Machine, number: int) -> TypedAnswer:
        names = machine.current.assigns[number : number + 1]
        is_string = bool(names) and names[0].endswith("$")
        return TypedAnswer(tuple(self._text(machine) if is_string else self._number(machine)))

    def _text(self, machine: Machine) -> bytes:
        random, words = self.random, self._mentions.words
        chance = random.random()
        known = [text.characters.strip() for text in machine.variables.strings.values()]
        if chance < 0.1 and (typable := [text for text in known if _can_be_typed(text)]):
            return random.choice(typable)
        if chance < 0.55 and words:
            return self._mentioned(words, machine)
        if chance < 0.65 and words:
            return self._mentioned(words, machine) + b" " + random.choice(words)[1]
        if chance < 0.72:
            return self._digits(machine)
        if chance < 0.94:  # a key, or a few as for a square or a secret code
            keys = bytes(self._key(machine) for _ in range(random.choice((1, 1, 1, 2, 3, 4, 4, 5))))
            return keys.replace(b'"', b"").translate(None, _CONTROL_CODES)
        return random.choice((b"", b"ann", b"ANN", b"a1", b"hello world", b"1234"))

    def _number(self, machine: Machine) -> bytes:
        if self.random.random() < 0.03:
            # The commonest slip of all. It is no mistake if there is such a variable.
            return self.random.choice(ascii_lowercase).encode()
        return self._digits(machine)

    def _digits(self, machine: Machine) -> bytes:
        random, numbers = self.random, self._mentions.numbers
        chance = random.random()
        value: int | float = random.randint(0, 10)
        if chance < 0.3 and numbers:
            value = self._mentioned(numbers, machine) + random.choice((-1, 0, 0, 0, 1))
        elif chance < 0.42 and machine.variables.numbers:
            value = random.choice(
                list(machine.variables.numbers.values())
            )  # perhaps the secret itself
        elif chance < 0.5:
            value = random.choice((-1, 0.5, 20, 50, 100, 1000, random.randint(11, 99)))
        return f"{value:.8g}".encode()
