"""A PNG of one step, or a GIF of many. Plays stand side by side, each above its caption.

Making a picture raises any InputError. The slow drawing waits until it is written.

scale    pixels along the side of a cell
stride   steps from one frame of a GIF to the next
"""

import math
import textwrap
from collections.abc import Sequence
from functools import cache
from typing import BinaryIO

from PIL import Image, ImageDraw, ImageFont

from gridwright.errors import InputError, checked_integer, printable
from gridwright.viewer.page import Play, first_fault_step

MOST_SIDE = 4096  # pixels of one board
MOST_FRAMES = 2000
MOST_GIF_PIXELS = 500_000_000  # Pillow holds every frame, at a byte a pixel

_USUAL_SIDE = 600
_MOST_USUAL_SCALE = 48
_USUAL_STRIDES = 100
_FRAME_MS = 40, 1000  # browsers slow down a GIF that asks for much less
_LAST_FRAME_MS = 2500
_FAITHFUL = Image.Quantize.MAXCOVERAGE  # the other methods shift colours, so frames flicker

_PAPER, _INK, _FAINT = "#f5f4ef", "#1b1f24", "#59636e"
_MARGIN, _LINE, _FONT_SIZE, _LEAST_WIDTH = 12, 20, 15, 360
_HEADING_LINES = _CAPTION_LINES = 2
# Pillow's own font has little beyond ASCII.
_PLAIN = str.maketrans("\N{MULTIPLICATION SIGN}\N{MINUS SIGN}\N{EN DASH}\N{MIDDLE DOT}", "x--|")


def usual_scale(cells: int) -> int:
    """The scale for a board with so many cells along its longer side."""
    return max(1, min(_MOST_USUAL_SCALE, _USUAL_SIDE // cells))


class Png:
    """One step. Without `step`, the first fault or else the end."""

    def __init__(self, plays: Sequence[Play], step: int | None, scale: int | None) -> None:
        self._sheet = _Sheet(plays, scale)
        self._step = _checked_step(plays, first_fault_step(plays) if step is None else step)

    def write(self, file: BinaryIO) -> None:
        self._sheet.draw(self._step).save(file, "PNG")


class Gif:
    """Every `stride`th step before `step`, then that one."""

    def __init__(
        self, plays: Sequence[Play], step: int | None, stride: int | None, scale: int | None
    ) -> None:
        self._sheet, final = _Sheet(plays, scale), _checked_step(plays, step)
        most_frames = min(MOST_FRAMES, MOST_GIF_PIXELS // math.prod(self._sheet.size))
        least_stride = math.ceil(final / (most_frames - 1))
        stride = stride or max(1, least_stride, math.ceil(final / _USUAL_STRIDES))
        if stride < least_stride:
            raise InputError(
                f"expected `stride` {least_stride} or more, found {stride}:"
                f" a GIF at this scale has at most {most_frames:,} frames"
            )
        self._steps = [*range(0, final, stride), final]
        shortest, longest = _FRAME_MS
        lasting = 1000 * min(stride, final) / plays[0].replay.steps_per_second
        self._frame_ms = round(min(longest, max(shortest, lasting)))

    def write(self, file: BinaryIO) -> None:
        times = [self._frame_ms] * (len(self._steps) - 1) + [_LAST_FRAME_MS]
        frames = (self._sheet.draw(step).quantize(method=_FAITHFUL) for step in self._steps)
        next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=times, loop=0)


def _checked_step(plays: Sequence[Play], step: int | None) -> int:
    last = max(play.replay.last_step for play in plays)
    return last if step is None else checked_integer("`step`", step, 0, last)


class _Sheet:
    """The layout that all frames share."""

    def __init__(self, plays: Sequence[Play], scale: int | None) -> None:
        columns = max(play.replay.columns for play in plays)
        rows = max(play.replay.rows for play in plays)
        cells = max(columns, rows)
        scale = usual_scale(cells) if scale is None else scale
        self.plays = plays
        self.scale = checked_integer("`scale`", scale, 1, max(1, MOST_SIDE // cells))
        self.width = max(_LEAST_WIDTH, columns * scale)
        self.headings = [self._heading(play) for play in plays]
        self.board_top = _MARGIN + _LINE * max(map(len, self.headings)) + _MARGIN // 2
        self.caption_top = self.board_top + rows * scale + _MARGIN // 2
        self.size = (
            _MARGIN + len(plays) * (self.width + _MARGIN),
            self.caption_top + _LINE * _CAPTION_LINES + _MARGIN // 2,
        )

    def draw(self, step: int) -> Image.Image:
        """A play that has ended stays at its last step."""
        picture = Image.new("RGB", self.size, _PAPER)
        pen = ImageDraw.Draw(picture)
        for place, (_, _, replay) in enumerate(self.plays):
            left, shown = _MARGIN + place * (self.width + _MARGIN), min(step, replay.last_step)
            board = replay.draw(shown, self.scale)
            picture.paste(board, (left + (self.width - board.width) // 2, self.board_top))
            caption = self._wrapped(replay.caption(shown), _CAPTION_LINES)
            _write(pen, left, _MARGIN, self.headings[place], _FAINT)
            _write(pen, left, self.caption_top, caption, _INK)
        return picture

    def _heading(self, play: Play) -> list[str]:
        name, result, replay = play
        verdict = [f"{result.verdict}: {result.message}"] if result else []
        texts = [name, *verdict, *replay.notes]
        return [line for text in texts for line in self._wrapped(text, _HEADING_LINES)]

    def _wrapped(self, text: str, most_lines: int) -> list[str]:
        plain = printable(text).translate(_PLAIN).encode("ascii", "backslashreplace").decode()
        for letters in range(3 * self.width // _FONT_SIZE, 4, -2):
            lines = textwrap.wrap(plain, letters, max_lines=most_lines, placeholder="...")
            if all(_font().getlength(line) <= self.width for line in lines):
                break
        return lines


def _write(pen: ImageDraw.ImageDraw, left: int, top: int, lines: list[str], colour: str) -> None:
    for number, line in enumerate(lines):
        pen.text((left, top + number * _LINE), line, colour, _font())


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(_FONT_SIZE)
