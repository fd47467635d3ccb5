"""Lines of text, numbered as an editor numbers them. Exported solvers include this module."""

from __future__ import annotations


def plain_text(text: str) -> str:
    """With Unix line ends, and without a byte order mark or blanks at the end."""
    return text.removeprefix("\ufeff").rstrip().replace("\r\n", "\n").replace("\r", "\n")


def split_lines(text: str) -> list[str]:
    text = plain_text(text)
    return text.split("\n") if text else []
