from random import Random

import numpy as np
import pytest

from zxbas import Spectrum
from zxbas.display.screen.display_file import DisplayFile, line_pixels
from zxbas.display.screen.framebuffer import Framebuffer
from zxbas.display.screen.layout import PIXEL_ROWS, SCREEN_END
from zxbas.display.screen.pen import Pen
from zxbas.display.screen.picture import Picture
from zxbas.display.terminal.terminal_picture import row_runs


def screen_after(listing):
    zx = Spectrum.from_source(listing)
    zx.run()
    return zx


def test_bright_and_flash():
    zx = screen_after(
        '10 PRINT INK 2; PAPER 5; BRIGHT 1; FLASH 1;"\\\' "; FLASH 0; BRIGHT 0;"\\::"'
    )
    assert (zx.frame.shape, zx.frame.dtype) == ((192, 256, 3), np.uint8)
    assert [tuple(zx.frame[0, x]) for x in (0, 4, 8)] == [(255, 0, 0), (0, 255, 255), (215, 0, 0)]
    flashed = Framebuffer(Picture(zx.screen, is_flashed=True))
    assert list(flashed.screen[0, [0, 4, 8]]) == [13, 10, 2]


@pytest.mark.parametrize("style", [0, 1, 4, 5])
def test_a_line_is_the_same_as_its_pixels_plotted_one_by_one(style):
    random = Random(style)
    noise = random.randbytes(SCREEN_END)
    for reach in [1, 3, 9, 20, 80] * 60:
        quick, plain = DisplayFile(bytearray(noise)), DisplayFile(bytearray(noise))
        x, y = random.randint(reach, 255 - reach), random.randint(reach, 175 - reach)
        across, down = (random.randint(-reach, reach) * (random.random() < 0.9) for _ in "xy")
        quick.line(x, y, across, down, Pen(2, 0xF8, style))
        for pixel in line_pixels(256 * y + x, across, down):
            plain.plot(pixel % 256, pixel // 256, Pen(2, 0xF8, style))
        assert quick.memory == plain.memory, (x, y, across, down)


def test_the_terminal_shows_characters_blocks_and_braille():
    zx = screen_after('10 PRINT "a"; INVERSE 1;"b"; INVERSE 0;"\\\' ": PLOT 24,175')
    assert [(ink, paper, text.rstrip()) for ink, paper, text in row_runs(zx.screen, 0, False)] == [
        (0, 7, "a"),
        (7, 0, "b"),
        (0, 7, "▘⠁"),
    ]


@pytest.mark.parametrize("first", range(24))
def test_a_scroll_moves_only_the_rows_below_the_first(first):
    before = bytearray(Random(first).randbytes(65536))
    expected, display_file = before[:], DisplayFile(before[:])
    for y in range(8 * first, 192):
        row = before[PIXEL_ROWS[y + 8] :][:32] if y < 184 else bytes(32)
        expected[PIXEL_ROWS[y] : PIXEL_ROWS[y] + 32] = row
    expected[22528 + 32 * first : 23296] = before[22560 + 32 * first : 23296] + bytes([56] * 32)
    display_file.scroll(first, 56)
    assert display_file.memory == expected
