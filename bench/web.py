"""The web page's size, start, pace and editor in real Chromium: python -m bench.web"""

import gzip
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from bench.browser import PYODIDE, chromium, serving
from bench.figures import Figure, report
from zxbas.commands.main import main
from zxbas.frontends.web import runtime

GAME = "lava-dash"
_SECONDS_PLAYED = 30
_BOUNCING_BALL = """10 LET x=3: LET y=0: LET u=1: LET v=1: LET s=0
20 PRINT AT y,x;" ": LET x=x+u: LET y=y+v: PRINT AT y,x;INK 2;"O";AT 21,0;"Score ";s
30 IF x=0 OR x=31 OR INKEY$="p" THEN LET u=-u
40 IF y=0 OR y=20 THEN LET v=-v: LET s=s+1
50 GO TO 20
"""

# Notes the wall clock beside the Spectrum's, for each update that reaches the page.
_NOTE_TIMES = """
window.times = [];
window.Worker = class extends Worker {
    constructor(...options) {
        super(...options);
        this.addEventListener("message", ({data}) => {
            const time = data && JSON.parse(data).time;
            if (time) times.push([performance.now() / 1000, time]);
        });
    }
};
"""
# Notes the milliseconds from each key to the change in the list of problems.
_NOTE_DELAYS = """() => {
    let pressed;
    window.delays = [];
    addEventListener("keydown", (event) => (pressed = event.timeStamp), {capture: true});
    const note = () => delays.push(performance.now() - pressed);
    new MutationObserver(note).observe(document.getElementById("problems"), {childList: true});
}"""


def _visit(browser: Browser, address: str) -> Page:
    """With nothing in the cache. Returns when the program is running."""
    page = browser.new_page()
    page.add_init_script(_NOTE_TIMES)
    page.goto(address)
    page.wait_for_function("times.length", polling=200)
    return page


def _seconds_to_start(browser: Browser, address: str) -> float:
    with _visit(browser, address) as page:
        return float(page.evaluate("times[0][0]"))


def _pace_error(browser: Browser, address: str) -> float:
    with _visit(browser, address) as page:
        page.evaluate("times.length = 0")
        for turn in range(2 * _SECONDS_PLAYED):
            page.keyboard.press(["Space", "ArrowLeft", "ArrowRight"][turn % 3], delay=500)
        (wall_start, start), *_, (wall_end, end) = page.evaluate("times")
    return float(abs((end - start) / (wall_end - wall_start) - 1))


def _times_real_speed(browser: Browser, address: str) -> float:
    """With F3 pressed, for full speed."""
    with _visit(browser, address) as page:
        page.keyboard.press("F3")
        page.evaluate("times.length = 0")
        page.wait_for_timeout(5000)
        (wall_start, start), *_, (wall_end, end) = page.evaluate("times")
    return float((end - start) / (wall_end - wall_start))


def _delays_of_problems(browser: Browser, address: str) -> list[float]:
    """A slip is made and mended in one line of Watch AI after another, while the game runs."""
    with _visit(browser, address) as page:
        for name in "Open", "Watch AI":
            page.get_by_role("button", name=name, exact=True).click()
        page.locator("#rows .comment", has_text="Watch AI").first.wait_for()
        page.locator("#text").focus()
        page.evaluate(_NOTE_DELAYS)
        places = [found.end() for found in re.finditer(" LET", page.input_value("#text"))]
        for at in places[:: len(places) // 15]:
            page.locator("#text").evaluate("(box, at) => box.setSelectionRange(at, at)", at)
            for key in "?", "Backspace":
                count = page.evaluate("delays.length")
                page.keyboard.press(key)
                page.wait_for_function(f"delays.length > {count}", polling=300)
        return [float(delay) for delay in page.evaluate("delays")]


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as folder, serving(Path(folder)) as site, chromium() as browser:
        for name, argument in (GAME, GAME), ("the playground", "--playground"):
            page = Path(folder, f"{argument.strip('-')}.html")
            main(["web", argument, str(page), "--runtime", str(PYODIDE)])
            yield Figure(f"the page of {name}", page.stat().st_size / 1e6, "MB", most=1.5)
            fetched = page.read_bytes(), *runtime.read_runtime(PYODIDE).values()
            size = sum(len(gzip.compress(contents, 6)) for contents in fetched)
            yield Figure("that and all it fetches, gzipped", size / 1e6, "MB", most=8)
            seconds = median(_seconds_to_start(browser, site + page.name) for _ in range(5))
            yield Figure("until it is playable, median of 5 first visits", seconds, "s", most=5)
        delays = _delays_of_problems(browser, f"{site}playground.html")
        yield Figure(
            "from a key to its problems in Watch AI, median", median(delays), "ms", most=150
        )
        yield Figure("the same, slowest", max(delays), "ms", most=150)
        error = _pace_error(browser, f"{site}{GAME}.html")
        yield Figure(f"error in {GAME}'s pace over {_SECONDS_PLAYED} s", 100 * error, "%", most=3)
        ball = Path(folder, "ball.bas")
        ball.write_text(_BOUNCING_BALL)
        main(["web", str(ball), str(ball.with_suffix(".html")), "--runtime", str(PYODIDE)])
        speed = _times_real_speed(browser, f"{site}ball.html")
        yield Figure("a bouncing ball at full speed, against a Spectrum", speed, "x", least=50)


if __name__ == "__main__":
    sys.exit(report(figures()))
