import os
import subprocess
import sys

import pytest

SOURCES = {
    "shared.py": "STEP = 1\n",
    "game/model/rules.py": "from gridwright.native.kernels import kernel\n"
    "from toy.shared import STEP\n"
    "@kernel\ndef advance(x): return x + STEP\n",
    "game/search/play.py": "from gridwright.jit import entry\n"
    "from toy.game.model.rules import advance\n"
    "@entry\ndef play(x): return advance(x)\n"
    "print(play(1), 'compiled' if play.stats.cache_misses else 'loaded')\n",
    "other/unrelated.py": "",
}


@pytest.mark.parametrize(
    ("file", "old", "new", "after"),
    [
        ("game/model/rules.py", "x + STEP", "x - STEP", "0 compiled\n"),
        ("shared.py", "1", "5", "6 compiled\n"),
        ("other/unrelated.py", "", "STEP = 7", "2 loaded\n"),
    ],
)
def test_an_edit_that_a_kernel_can_reach_compiles_it_again(tmp_path, file, old, new, after):
    def write(name, text):
        (tmp_path / "toy" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "toy" / name).write_text(text)

    def run():
        command = [sys.executable, "-B", "-c", "import toy.game.search.play"]
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
        )
        return done.stdout

    for name, text in SOURCES.items():
        write(name, text)
    assert [run(), run()] == ["2 compiled\n", "2 loaded\n"]
    write(file, SOURCES[file].replace(old, new))
    assert run() == after
