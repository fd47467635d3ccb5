"""A contact sheet: the last day of some surveyed programs, in titled groups."""

from collections.abc import Iterable, Iterator
from typing import Any

from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from gridwright.dish.colours import DENSITY_COLOURS, picture_of
from gridwright.dish.engine.sparse import AnyDish
from gridwright.dish.lab.findings import Batch, Fate, Finding
from gridwright.dish.lab.survey import Sieve
from gridwright.dish.rules import DNA_LENGTH
from gridwright.dish.simulation import simulate

_COLUMNS, _PICTURE, _GAP, _LINE = 8, 160, 16, 18
_CARD = _PICTURE + 4 * _LINE + _GAP
_HEADING = 2 * _LINE
_PAPER, _INK, _FAINT = "#ffffff", "#1b1f24", "#59636e"
_TITLES = {
    Fate.DIES: "Dies out",
    Fate.FILLS: "Fills",
    Fate.FREEZES: "Freezes",
    Fate.CYCLES: "Cycles",
    Fate.UNREPEATED: "Has not repeated",
}
_SOLID = {Fate.DIES: "all empty", Fate.FILLS: "all of density 3"}  # a picture would add nothing


class Sheet:
    """It shows the first findings of each fate, or of a sorted survey the first of all."""

    def __init__(self, sieve: Sieve, pictures: int) -> None:
        self._sieve, self._pictures = sieve, pictures
        self._groups: dict[Fate | None, list[Finding]] = (
            {None: []} if sieve.sort else {fate: [] for fate in Fate if fate in sieve.wanted}
        )

    def sampling(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        """Pass the batches on, keeping what the sheet will show."""
        for batch in batches:
            for fate, group in self._groups.items():
                if fate not in _SOLID and (room := self._pictures - len(group)):
                    group += (batch.only([fate]) if fate else batch).select(slice(room)).findings()
            yield batch

    def draw(self, start: AnyDish, days: int) -> Image.Image:
        groups, tally = self._groups, self._sieve.tally
        heights = {
            fate: _HEADING + _CARD * -(-len(group) // _COLUMNS)
            for fate, group in groups.items()
            if not fate or tally[fate]
        }
        size = _GAP + _COLUMNS * (_PICTURE + _GAP), _GAP + _HEADING + sum(heights.values())
        sheet = Image.new("RGB", size, _PAPER)
        draw, large = ImageDraw.Draw(sheet), ImageFont.load_default(18)
        about = f"{tally.total():,} DNA programs on day {days:,}"
        draw.text((_GAP, _GAP), f"{about}, {start.shape[1]} x {start.shape[0]}", _INK, large)
        _draw_legend(draw, right=size[0] - _GAP)
        top = _GAP + _HEADING
        for fate, height in heights.items():
            draw.text((_GAP, top + _LINE // 3), self._title(fate), _INK, large)
            for place, finding in enumerate(groups[fate]):
                row, column = divmod(place, _COLUMNS)
                corner = _GAP + column * (_PICTURE + _GAP), top + _HEADING + row * _CARD
                _draw_card(sheet, corner, simulate(start, finding.dna, days, threads=1), finding)
            top += height
        return sheet

    def _title(self, fate: Fate | None) -> str:
        shown, sieve = len(self._groups[fate]), self._sieve
        if fate is None:
            wanted = [each for each in Fate if each in sieve.wanted]
            among = f", of the class {' or '.join(wanted)}" * (len(wanted) < len(Fate))
            end = "lowest" if sieve.lowest else "highest"
            return f"The {shown} with the {end} {sieve.sort}{among}"
        if fate in _SOLID:
            return f"{_TITLES[fate]}: {sieve.tally[fate]:,}, {_SOLID[fate]}"
        return f"{_TITLES[fate]}: {shown:,} of {sieve.tally[fate]:,}"


def _draw_card(
    sheet: Image.Image, corner: tuple[int, int], cells: NDArray[Any], finding: Finding
) -> None:
    picture = picture_of(cells).convert("RGB")
    width, height = (max(1, side * _PICTURE // max(picture.size)) for side in picture.size)
    # In shrinking, every cell must count, or a checkerboard could vanish.
    method = Image.Resampling.BOX if max(picture.size) > _PICTURE else Image.Resampling.NEAREST
    sheet.paste(picture.resize((width, height), method), corner)
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(13)
    left, top, half = corner[0], corner[1] + _PICTURE + 3, DNA_LENGTH // 2
    for total, change in enumerate(finding.dna):
        line, place = divmod(total, half)
        right = left + (place + 1) * _PICTURE // half - 4
        draw.text((right, top + line * _LINE), str(change), _INK, font, anchor="ra")
    fate = f"period {finding.period:,}" if finding.fate is Fate.CYCLES else finding.fate
    lines = (
        f"{fate}, {finding.compressed_bits:.2f} bits",
        f"{finding.activity:.0%} active, {finding.growth:+.0%} growth",
    )
    for line, text in enumerate(lines, 2):
        draw.text((left, top + line * _LINE), text, _FAINT, font)


def _draw_legend(draw: ImageDraw.ImageDraw, right: int) -> None:
    font, step = ImageFont.load_default(13), 5 * _LINE
    for density, colour in enumerate(DENSITY_COLOURS):
        left = right - (len(DENSITY_COLOURS) - density) * step
        draw.rectangle((left, _GAP, left + _LINE, _GAP + _LINE), colour, outline=_FAINT)
        draw.text((left + _LINE + 5, _GAP + 2), f"density {density}", _FAINT, font)
