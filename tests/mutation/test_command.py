"""`zxbas test --mutate`, with real worker processes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.command_line import call, zxbas
from zxbas.mutation.report import summary
from zxbas.mutation.trials import Fate

pytestmark = pytest.mark.usefixtures("folder")

GAME = """\
10 LET a=1
20 IF a<5 THEN LET a=a+1: GO TO 20
30 IF a>9 THEN PRINT "never"
40 PRINT a
"""


@pytest.fixture
def recorded(folder):
    Path("game.bas").write_text(GAME)
    assert call("explore", "game.bas", "--seconds", 1).returncode == 0


def files():
    return {path: path.read_bytes() for path in Path().rglob("*.*")}


def test_it_shows_the_survivors_and_a_score_and_changes_no_file(recorded):
    before, done = files(), zxbas("test", "--mutate")
    assert done.returncode == 0 and files() == before
    assert (
        "game.bas:3:8: survived: comparison\n"
        '    - 30 IF a>9 THEN PRINT "never"\n'
        '    + 30 IF a>=9 THEN PRINT "never"\n'
    ) in done.stdout
    assert "game.bas:3:16: not covered: 2 mutants\n" in done.stdout
    assert re.search(
        r"score 57.1% \(14 mutants: \d+ killed, \d timed out, 4 survived, 2 not", done.stdout
    )


def test_a_time_limit_scores_a_sample(recorded):
    assert "a sample of 1 of 14 mutants" in call("test", "--mutate", "--seconds", 0.001).stdout


KILLING_WORKERS = """
import multiprocessing, os, sys
from multiprocessing.process import BaseProcess
from zxbas.commands import main, mutating

def kill():
    for worker in multiprocessing.active_children():
        worker.kill()
        worker.join()

def start(worker, start=BaseProcess.start):
    start(worker)
    kill()

def fates(*work, fates=mutating.fates):
    for result in fates(*work):
        kill()
        yield result

os.cpu_count = lambda: 2
{}
sys.exit(main.main(["test", "--mutate"]))
"""


@pytest.mark.parametrize("when", ["BaseProcess.start = start", "mutating.fates = fates"])
def test_it_ends_and_says_so_if_a_worker_is_killed(recorded, when):
    command = [sys.executable, "-c", KILLING_WORKERS.format(when)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert done.returncode == 2 and "a worker process was killed" in done.stderr
    assert "of 14 mutants" in done.stdout and "Traceback" not in done.stderr


def test_a_failing_recording_would_kill_everything_so_nothing_is_tried(recorded):
    Path("game.bas").write_text(GAME.replace("<5", "<6"))
    done = call("test", "--mutate")
    assert done.returncode == 1 and "score" not in done.stdout and "until every" in done.stderr


def test_one_survivor_in_thousands_is_not_a_full_score():
    assert "99.9%" in summary([Fate.SURVIVED] + [Fate.KILLED] * 9999, 10_000)
