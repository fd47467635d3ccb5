"""The dish's playground: one offline page on which a culture is alive."""

from collections.abc import Iterable

from numpy.typing import ArrayLike

from gridwright.dish.engine.budget import WORK_LIMIT
from gridwright.dish.lab.playground import playground_data
from gridwright.files import FilePath, write_text
from gridwright.viewer.document import asset, document, json_text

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
    data = playground_data(cells, dna, days, threads, work_limit)
    body = asset("play.html", _PACKAGE).format(title=TITLE, data=json_text(data))
    scripts = [asset(name) for name in ("dom.js", "board.js")]
    scripts += [asset(name, _PACKAGE) for name in ("stepper.js", "experiment.js", "play.js")]
    write_text(path, document(TITLE, body, asset("play.css", _PACKAGE), "\n".join(scripts)))
