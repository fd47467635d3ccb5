import os
import subprocess

import pytest

from gridwright.errors import shell_line

WORDS = [
    "a b",
    "",
    "it's",
    "$HOME",
    "a\nb\n",
    "\t1",
    "no\xa0break",
    "\\n'!\n",
    "é\x1b[2J",
    "\udcff",
]


@pytest.mark.parametrize("word", WORDS, ids=ascii)
def test_a_pasted_line_gives_the_shell_the_very_words(word):
    line = shell_line(["printf", "[%s]", word, "next"])
    assert line.isprintable()
    printed = subprocess.run(["bash", "-c", line], capture_output=True, check=True).stdout
    assert printed == os.fsencode(f"[{word}][next]")
