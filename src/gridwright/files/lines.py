"""Lines of text, numbered as an editor numbers them. Exported solvers include this module."""

from __future__ import annotations

import re
from collections.abc import Iterator

# Besides white space: the Ctrl-Z that ends a DOS file, and what a paste brings along unseen.
_BLANKS = "".join(filter(str.isspace, map(chr, range(0x3001)))) + "\x1a\u200b\u2060\ufeff"


def plain_text(text: str) -> str:
    """With Unix line ends, and without a byte order mark or blanks at the end."""
    return text.removeprefix("\ufeff").rstrip(_BLANKS).replace("\r\n", "\n").replace("\r", "\n")


def split_lines(text: str) -> list[str]:
    text = plain_text(text)
    return text.split("\n") if text else []


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, stripped, with its number. They are made one at a time."""
    text = plain_text(text)
    number, position = 1, 0
    for match in re.finditer(r"\S.*", text):
        number += text.count("\n", position, match.start())
        position = match.end()
        yield number, match.group().rstrip()
