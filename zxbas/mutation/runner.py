"""Trying every mutant of a program, on every core."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from random import Random
from typing import cast

from zxbas.listing.source import Source
from zxbas.mutation.mutants import Mutant
from zxbas.mutation.subject import Subject
from zxbas.mutation.trials import Fate, PassingGame, reaches, try_on

_LOST_WORKER = "a worker process was killed or has crashed, so some mutants were not tried"


def fates(
    subject: Subject, games: Sequence[PassingGame]
) -> Generator[tuple[Mutant, Fate], None, None]:
    """In a shuffled order, so that a run which is cut short has tried a fair sample."""
    mutants = subject.mutants[:]
    Random(1).shuffle(mutants)
    # A mapping proxy cannot be sent to another process.
    source = subject.source
    source = source._replace(lines=dict(source.lines), labels=dict(source.labels))
    quickest_first = sorted(games, key=lambda game: game.statements)
    # Windows can only spawn, so every system does, and the tests cover it.
    processes = multiprocessing.get_context("spawn")
    # A worker's own pipe closes if it dies. A Pool would wait for its answer for ever.
    pipes, workers = [], []
    try:
        # Ctrl+C is for this process, which then ends the workers. They start out ignoring it.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            for _ in mutants[: os.cpu_count() or 1]:
                ours, theirs = processes.Pipe()
                worker = processes.Process(target=_work, args=[theirs], daemon=True)
                with theirs:
                    worker.start()
                pipes.append(ours)
                workers.append(worker)
        finally:
            signal.signal(signal.SIGINT, handler)
        yield from _share_out(pipes, (source, quickest_first), deque(mutants))
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def _share_out(
    busy: list[Connection], work: tuple[Source, list[PassingGame]], waiting: deque[Mutant]
) -> Iterator[tuple[Mutant, Fate]]:
    try:
        for pipe in busy:
            pipe.send(work)  # as an argument, it would make them start one after another
            pipe.send(waiting.popleft())
        while busy:
            pipe = cast(Connection, wait(busy)[0])
            result = pipe.recv()
            busy.remove(pipe)
            if waiting:
                pipe.send(waiting.popleft())
                busy.append(pipe)
            yield result
    except (EOFError, OSError):
        raise ChildProcessError(_LOST_WORKER) from None


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows it is not inherited
    with suppress(EOFError, ConnectionError):  # the command itself has gone
        source, games = pipe.recv()
        subject = Subject(source)
        while True:
            mutant = pipe.recv()
            pipe.send((mutant, _fate_of(mutant, subject, games)))


def _fate_of(mutant: Mutant, subject: Subject, games: Sequence[PassingGame]) -> Fate:
    mutated, fate = subject.with_mutant(mutant), Fate.NOT_COVERED
    for game in games:
        if reaches(game.places, mutant) and not fate.is_detected:
            fate, _ = try_on(mutated, game.game, game.checks_pace)
    return fate
