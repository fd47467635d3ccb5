"""Plays to a file, whose suffix chooses a page, a GIF or a PNG."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gridwright.errors import InputError, checked_integer
from gridwright.files import FilePath, check_outputs, write_text, writing
from gridwright.viewer.page import Play, replay_page, side_by_side
from gridwright.viewer.stills import Still, stills_page

if TYPE_CHECKING:
    from gridwright.viewer.pictures import Gif, Png

__all__ = ["save_view"]

MOST_SCALE = 100

_OPTIONS = {".html": (), ".gif": ("`step`", "`stride`", "`scale`"), ".png": ("`step`", "`scale`")}
VIEW_SUFFIXES = tuple(_OPTIONS)


def check_view(
    path: FilePath, step: int | None = None, stride: int | None = None, scale: int | None = None
) -> None:
    """Raise InputError for what is wrong whatever the plays, so that slow work is not wasted."""
    suffix = Path(path).suffix.lower()
    if suffix not in _OPTIONS:
        raise InputError("expected a name that ends in .html, .gif or .png", source=str(path))
    check_outputs([path])
    for option, value in [("`step`", step), ("`stride`", stride), ("`scale`", scale)]:
        if value is not None and option not in _OPTIONS[suffix]:
            takers = " or ".join(each for each in _OPTIONS if option in _OPTIONS[each])
            raise InputError(f"expected {option} only with a {takers} file", source=str(path))
    if step is not None:
        checked_integer("`step`", step, 0)
    if stride is not None:
        checked_integer("`stride`", stride, 1)
    if scale is not None:
        checked_integer("`scale`", scale, 1, MOST_SCALE)


def planned_picture(
    path: FilePath, plays: Sequence[Play], step: int | None, stride: int | None, scale: int | None
) -> "Gif | Png | None":
    """Not yet drawn; None for a page. Raises InputError if the options do not suit the plays."""
    if (suffix := Path(path).suffix.lower()) == ".html":
        return None
    from gridwright.viewer.pictures import Gif, Png

    return Gif(plays, step, stride, scale) if suffix == ".gif" else Png(plays, step, scale)


def save_view(
    path: FilePath,
    title: str,
    subtitle: str,
    plays: Sequence[Play | Still],
    *,
    step: int | None = None,
    stride: int | None = None,
    scale: int | None = None,
) -> None:
    """Write the file whole or not at all. Only a page shows the titles. Raises GridwrightError."""
    check_view(path, step, stride, scale)
    if not plays:
        raise InputError("expected `plays` to hold at least one play")
    if stills := [play for play in plays if isinstance(play, Still)]:
        if Path(path).suffix.lower() != ".html":
            raise InputError("expected an .html file for a contest's own picture", source=str(path))
        write_text(path, stills_page(title, subtitle, stills))
        return
    plays = side_by_side([play for play in plays if isinstance(play, Play)])
    if picture := planned_picture(path, plays, step, stride, scale):
        with writing(path) as file:
            picture.write(file)
    else:
        write_text(path, replay_page(title, subtitle, plays))
