"""The one way in: all that could differ between two runs of a program is the answer to a question.

A script, a person, a recording and `explore` all answer the same questions with the same `Reply`.
The machine does not know which of them did.
"""

from collections import deque
from collections.abc import Callable
from enum import Enum, auto
from typing import Final

from zxbas.interpreter.hardware.clock import Clock
from zxbas.interpreter.hardware.keyboard import NO_KEYS, Keys

_LONGEST_JOURNAL = 20_000  # more than the editor holds


class Asking(Enum):
    """Why the machine asks."""

    # Waits, which are asked again and again until a key's `code` is given.
    EDITOR = auto()
    ANY_KEY = auto()  # scroll? and SAVE
    PAUSE = auto()  # PAUSE 0
    KEY_INPUT = auto()  # machine code calls KEY-INPUT, $10A8, and only waits if time stands still

    # Polls, for the keys that are `down` and any new `code` for LAST_K.
    POLL = auto()  # INKEY$, IN on an even port, and PEEK of LAST_K
    PORT = auto()  # the joystick, and machine code once in each frame
    SCAN = auto()  # PEEK of KSTATE, and machine code that has turned interrupts off
    USR = auto()  # machine code is about to run, and may read LAST_K

    TIMED_PAUSE = auto()  # of `value` frames, which a `code` cuts short
    TAPE = auto()  # LOAD has run out of tape. Only `until` counts
    SEED = auto()  # a bare RANDOMIZE wants a `number`
    CLOCK = auto()  # PEEK of FRAMES wants all three bytes as a `number`

    # These only tell, and want nothing.
    POKE = auto()  # LAST_K or FRAMES is about to be overwritten
    SHOWN = auto()  # the ROM has ended a statement, or with `value` 1, a frame of machine code


KEY_WAITS: Final = (Asking.EDITOR, Asking.ANY_KEY, Asking.PAUSE, Asking.KEY_INPUT)
POLLS = (Asking.POLL, Asking.PORT, Asking.SCAN, Asking.USR)


# These two are plain classes, since a named tuple takes three times as long to make and to read.


class Question:
    def __init__(self, reason: Asking, address: int = 0, value: int = 0) -> None:
        self.reason = reason
        self.address, self.value = address, value  # of a PEEK or POKE
        self.since = 0  # when the wait began
        self.is_first = False  # since the editor was opened or the message printed
        self.is_refused = False  # the prompt has just refused a line


class Reply:
    def __init__(
        self,
        down: Keys = NO_KEYS,
        code: int | None = None,
        number: int | None = None,
        until: int = 0,
        stands: bool = False,
    ) -> None:
        self.down = down  # at a wait, the keys that may still be down from typing the code
        self.code = code
        self.number = number  # None leaves it to FRAMES
        # At a wait with no code, time passes until then. With NEVER, a person may press a key at
        # any time. With a time that is past, the machine stops.
        self.until = until
        # This POLL or PORT need not be asked again in this run, until a reply that does not stand.
        self.stands = stands


NO_REPLY: Final = Reply()
_POLL: Final = Question(Asking.POLL)
_PORT: Final = Question(Asking.PORT)


class KeyInput:
    """The machine's end. A statement that starts afresh on the ROM is given its keys again."""

    def __init__(self, answer: Callable[[Question], Reply], clock: Clock) -> None:
        self._answer, self._clock = answer, clock
        self.uses_prompt = False  # as the key source says
        self.asking: Asking | None = None  # the wait in hand
        # The keys of replies that stand.
        self._standing_poll: Keys | None = None
        self._standing_port: Keys | None = None
        self.questions = 0  # that the key source has been asked
        self.until = 0  # as its last answer had it
        self._since, self._is_first, self._is_refused = 0, False, False
        # The journal: the keys that one statement has been given, by the count of statements.
        self._statement = -1
        self._journal: deque[int | Keys] = deque(maxlen=_LONGEST_JOURNAL)
        self._codes_given_back: deque[int] = deque()
        self._polls_given_back: deque[Keys] = deque()

    def ask(self, reason: Asking, address: int = 0, value: int = 0) -> Reply:
        if reason is _POLL.reason:
            return Reply(self.poll())
        return self._answer(Question(reason, address, value))

    def let_stand(self, question: Question, down: Keys) -> None:
        if question.reason is _POLL.reason:
            self._standing_poll = down
        else:
            self._standing_port = down

    def ask_afresh(self) -> None:
        self._standing_poll = self._standing_port = None

    def joystick(self) -> Keys:
        return self._answer(_PORT).down if self._standing_port is None else self._standing_port

    def poll(self) -> Keys:
        if self._polls_given_back:
            return self._polls_given_back.popleft()
        down = self._answer(_POLL).down if self._standing_poll is None else self._standing_poll
        if self._statement != self._clock.statements:
            self._statement = self._clock.statements
            self._journal.clear()
        self._journal.append(down)
        return down

    def start_asking(self) -> None:
        self._is_first = True

    def refuse_line(self) -> None:
        self._is_refused = True

    def wait(self, reason: Asking) -> Reply:
        """Ask for a key. Until one is given, the machine is `asking`."""
        if self.asking is None:
            self._since = self._clock.now
        question = Question(reason)
        question.since, question.is_first = self._since, self._is_first
        question.is_refused = self._is_refused
        self.asking, self._is_first, self._is_refused = reason, False, False
        if self._codes_given_back:
            given = Reply(code=self._codes_given_back.popleft())
        elif (given := self._answer(question)).code is not None:
            if self._statement != self._clock.statements:
                self.start_journal()
            self._journal.append(given.code)
        self.asking, self.until = reason if given.code is None else None, given.until
        return given

    def start_journal(self) -> None:
        """A direct command has to call this, since it is not counted as a statement."""
        self._statement = self._clock.statements
        self._journal.clear()

    def give_back(self) -> None:
        if self._statement != self._clock.statements:
            self.start_journal()
        journal = self._journal
        self._codes_given_back = deque([key for key in journal if isinstance(key, int)])
        self._polls_given_back = deque([keys for keys in journal if not isinstance(keys, int)])

    def drop_given_back(self) -> None:
        self._codes_given_back.clear()
        self._polls_given_back.clear()
        self.start_journal()
