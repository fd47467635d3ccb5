"""A turn of the farm as a picture."""

from functools import lru_cache

from PIL import Image, ImageDraw

from gridwright.farm.land import SIZE
from gridwright.farm.replay_look import HALO, INK, SKIPPED, TAKEN, TILES, Mark
from gridwright.farm.replay_turns import Turn

_SMOOTHING = 4  # a mark is drawn so many times larger, then reduced


def draw_turn(turn: Turn, scale: int) -> Image.Image:
    picture = Image.new("RGB", (SIZE * scale, SIZE * scale))
    marks = dict.fromkeys(turn.effect.taken, TAKEN) | dict.fromkeys(turn.effect.skipped, SKIPPED)
    for cell, held in enumerate(turn.cells):
        row, column = divmod(cell, SIZE)
        picture.paste(_sprite(held, marks.get(cell, ()), scale), (column * scale, row * scale))
    if turn.action and turn.action.corners:
        x1, y1, x2, y2 = turn.action.corners
        pen, weight = ImageDraw.Draw(picture), max(1, scale // 6)
        for colour, margin in [(HALO, weight + 1), (INK, weight - 1)]:
            start = (x1 - 1) * scale - margin - 1, (y1 - 1) * scale - margin - 1
            end = x2 * scale + margin, y2 * scale + margin
            pen.rectangle([start, end], outline=colour, width=weight)
    return picture


@lru_cache(maxsize=3 * len(TILES))
def _sprite(held: int, effect: tuple[Mark, ...], scale: int) -> Image.Image:
    tile, side = TILES[held], scale * _SMOOTHING
    sprite = Image.new("RGB", (side, side), tile.colour)
    for colour, points in filter(None, [tile.mark, *effect]):
        ImageDraw.Draw(sprite).polygon([(x * side, y * side) for x, y in points], colour)
    return sprite.reduce(_SMOOTHING)
