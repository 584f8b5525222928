"""Choose between the 48K and the 128K for a program."""

from collections.abc import Iterator

from zxbas.interpreter import split_lines
from zxbas.interpreter.syntax.basic_128 import ONLY_128K, UseOf128K, uses_of_128k
from zxbas.interpreter.syntax.tokens import LAST_LINE
from zxbas.listing.source import Source
from zxbas.problems import Fault, Problem, Severity

MODELS = (48, 128)
_OVERRULING = "`#! machine` or --machine overrules that"


def model_named(name: object) -> int:
    """From `48`, `128K` and the like."""
    for model in MODELS:
        if str(name).upper().removesuffix("K") == str(model):
            return model
    raise ValueError("a machine is 48 or 128")


def check_recorded_model(source: Source, machine: object) -> None:
    if machine is not None and model_named(machine) != source.model:
        raise ValueError(f"this recording is of a {source.model}K, and plays only on one")


def choose_model(source: Source, programs: list[bytes], asked: int | None) -> Source:
    """`programs` are those that it runs. The warnings that this adds may be errors."""
    uses = dict(reversed(list(_uses(programs))))  # the first of each feature
    problems = []
    if asked is None and uses:
        line, use = min(uses.values())
        message = f"this uses {use.feature}, so it runs on a 128K. {_OVERRULING}"
        problems.append(_problem(source, line, use, message, "note"))
    elif asked == 48:
        # A tape's lines are not checked as they load.
        severity: Severity = "error" if source.lines else "warning"
        for line, use in sorted(uses.values()):
            if use.is_refused_by_48k:
                message = ONLY_128K.format(use.feature)
                problems.append(_problem(source, line, use, message, severity))
    others = (warning for warning in source.warnings if warning.code != Fault.NEEDS_128K)
    return source._replace(model=asked or (128 if uses else 48), warnings=(*others, *problems))


def refused_by_48k(program: bytes) -> set[tuple[int, str]]:
    """Each line that has 128K BASIC, with what is to be said of it."""
    uses = (found for _, found in _uses([program]))
    return {(line, ONLY_128K.format(use.feature)) for line, use in uses if use.is_refused_by_48k}


def _uses(programs: list[bytes]) -> Iterator[tuple[str, tuple[int, UseOf128K]]]:
    for program in programs:
        for line, stored in split_lines(program):
            for use in uses_of_128k(stored) if line <= LAST_LINE else ():
                yield use.feature, (line, use)


def _problem(
    source: Source, line: int, use: UseOf128K, message: str, severity: Severity
) -> Problem:
    if written := source.lines.get(line):
        spot = written.span_of_bytes(use.offset, use.offset + 1).start
        return Problem(source.file, message, spot, severity, Fault.NEEDS_128K)
    message = f"line {line}:{use.statement}: {message}"
    return Problem(source.file, message, None, severity, Fault.NEEDS_128K)
