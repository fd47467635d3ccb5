"""A contact sheet: the last day of some surveyed programs, grouped by fate and labelled."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from gridwright.dish.colours import DENSITY_COLOURS, picture_of
from gridwright.dish.lab.survey import Fate, Finding
from gridwright.dish.rules import DNA_LENGTH
from gridwright.dish.simulation import simulate

_COLUMNS, _PICTURE, _GAP, _LINE = 8, 160, 16, 18
_CARD = _PICTURE + 3 * _LINE + _GAP
_HEADING = 2 * _LINE
_PAPER, _INK, _FAINT = "#ffffff", "#1b1f24", "#59636e"
_TITLES = {
    Fate.DIES: "Dies out",
    Fate.FILLS: "Fills",
    Fate.FREEZES: "Freezes",
    Fate.CYCLES: "Cycles",
    Fate.UNREPEATED: "Has not repeated",
}


def contact_sheet(
    start: NDArray[Any], days: int, shown: Iterable[Finding], tally: Counter[Fate]
) -> Image.Image:
    """`tally` counts all the programs of the survey, shown or not."""
    groups: dict[Fate, list[Finding]] = {fate: [] for fate in Fate}
    for finding in shown:
        groups[finding.fate].append(finding)
    heights = {
        fate: _HEADING + _CARD * -(-len(group) // _COLUMNS)
        for fate, group in groups.items()
        if group
    }
    size = _GAP + _COLUMNS * (_PICTURE + _GAP), _GAP + _HEADING + sum(heights.values())
    sheet = Image.new("RGB", size, _PAPER)
    draw, large = ImageDraw.Draw(sheet), ImageFont.load_default(18)
    about = f"{tally.total():,} DNA programs on day {days:,}"
    draw.text((_GAP, _GAP), f"{about}, {start.shape[1]} x {start.shape[0]}", _INK, large)
    _draw_legend(draw, right=size[0] - _GAP)
    top = _GAP + _HEADING
    for fate, height in heights.items():
        title = f"{_TITLES[fate]}: {len(groups[fate]):,} of {tally[fate]:,}"
        draw.text((_GAP, top + _LINE // 3), title, _INK, large)
        for place, finding in enumerate(groups[fate]):
            row, column = divmod(place, _COLUMNS)
            corner = _GAP + column * (_PICTURE + _GAP), top + _HEADING + row * _CARD
            _draw_card(sheet, corner, simulate(start, finding.dna, days, threads=1), finding)
        top += height
    return sheet


def _draw_card(
    sheet: Image.Image, corner: tuple[int, int], cells: NDArray[Any], finding: Finding
) -> None:
    picture = picture_of(cells)
    width, height = (max(1, side * _PICTURE // max(picture.size)) for side in picture.size)
    sheet.paste(picture.resize((width, height), Image.Resampling.NEAREST), corner)
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(13)
    left, top, half = corner[0], corner[1] + _PICTURE + 3, DNA_LENGTH // 2
    for total, change in enumerate(finding.dna):
        line, place = divmod(total, half)
        right = left + (place + 1) * _PICTURE // half - 4
        draw.text((right, top + line * _LINE), str(change), _INK, font, anchor="ra")
    if finding.fate is Fate.CYCLES:
        draw.text((left, top + 2 * _LINE), f"period {finding.period:,}", _FAINT, font)


def _draw_legend(draw: ImageDraw.ImageDraw, right: int) -> None:
    font, step = ImageFont.load_default(13), 5 * _LINE
    for density, colour in enumerate(DENSITY_COLOURS):
        left = right - (len(DENSITY_COLOURS) - density) * step
        draw.rectangle((left, _GAP, left + _LINE, _GAP + _LINE), colour, outline=_FAINT)
        draw.text((left + _LINE + 5, _GAP + 2), f"density {density}", _FAINT, font)
