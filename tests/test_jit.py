import os
import subprocess
import sys

import pytest

SOURCES = {
    "shared.py": "STEP = 1\n",
    "game/model/rules.py": "from gridwright.jit import kernel\nfrom toy.shared import STEP\n"
    "@kernel\ndef advance(x): return x + STEP\n",
    "game/search/play.py": "from gridwright.jit import announcing_compile, entry\n"
    "from toy.game.model.rules import advance\n"
    "@entry\ndef play(x): return advance(x)\n"
    "with announcing_compile('compiling'): print(play(1)), play(1.0)\n",
    "other/unrelated.py": "",
}


@pytest.mark.parametrize(
    ("file", "old", "new", "after"),
    [
        ("game/model/rules.py", "x + STEP", "x - STEP", ("0\n", "compiling\n")),
        ("shared.py", "1", "5", ("6\n", "compiling\n")),
        ("other/unrelated.py", "", "STEP = 7", ("2\n", "")),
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
        return done.stdout, done.stderr

    for name, text in SOURCES.items():
        write(name, text)
    assert [run(), run()] == [("2\n", "compiling\n"), ("2\n", "")]
    write(file, SOURCES[file].replace(old, new))
    assert run() == after
