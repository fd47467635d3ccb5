import codecs
from collections.abc import Callable

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

WAYS_TO_SAVE: dict[str, Callable[[str], bytes]] = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no-break-spaces": lambda text: text.replace(" ", "\N{NO-BREAK SPACE}").encode(),
    "trailing-blanks": lambda text: text.replace("\n", " \t\N{NO-BREAK SPACE}\n").encode(),
    "blank-lines-at-the-end": lambda text: f"{text}\n \n\n".encode(),
    "no-final-line-end": lambda text: text.removesuffix("\n").encode(),
}


@pytest.fixture(params=WAYS_TO_SAVE)
def as_saved(request) -> Callable[[str], bytes]:
    """Turns clean text into a file's bytes, once for each way in which people save files."""
    return WAYS_TO_SAVE[request.param]
