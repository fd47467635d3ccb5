"""The dish's playground: one offline page on which a culture is alive."""

from collections.abc import Iterable
from typing import Any

from numpy.typing import ArrayLike

from gridwright.dish import Fill, new_dish, simulate
from gridwright.dish.colours import picture_of
from gridwright.dish.engine.budget import WORK_LIMIT
from gridwright.dish.lab.playground import playground_data
from gridwright.dish.lab.presets import PRESETS
from gridwright.files import FilePath, write_text
from gridwright.viewer.document import asset, document, home_link, json_text
from gridwright.viewer.index import Entry

__all__ = ["write_playground"]

TITLE = "The dish playground"

_PACKAGE = "gridwright.dish"


def write_playground(
    path: FilePath,
    cells: ArrayLike | None = None,
    dna: Iterable[int] | None = None,
    days: int = 0,
    *,
    threads: int | None = None,
    work_limit: float = WORK_LIMIT,
) -> None:
    """The page opens on day `days`. Its first preset stands in for `cells` or `dna` if absent.

    A day too far for a browser is grown here, and becomes the start. Raises GridwrightError.
    """
    write_text(path, _page(playground_data(cells, dna, days, threads, work_limit), home=None))


def demo_playground(name: str, home: str) -> tuple[str, Entry]:
    """The page on its first preset, with a link to an index, and its entry there."""
    page = _page(playground_data(None, None, 0, None, WORK_LIMIT), home)
    shown = PRESETS[1]
    colony = simulate(new_dish(shown.side, shown.side, Fill.CENTER), shown.dna, shown.side - 20)
    about = "Paint a culture, change its DNA and watch it grow."
    return page, Entry(name, TITLE, picture_of(colony.repeat(2, 0).repeat(2, 1)), about, "Play")


def _page(data: dict[str, Any], home: str | None) -> str:
    body = asset("play.html", _PACKAGE).format(
        home=home_link(home), title=TITLE, data=json_text(data)
    )
    scripts = [asset(name) for name in ("dom.js", "board.js")]
    scripts += [asset(name, _PACKAGE) for name in ("stepper.js", "experiment.js", "play.js")]
    return document(TITLE, body, asset("play.css", _PACKAGE), "\n".join(scripts))
