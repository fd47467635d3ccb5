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


@pytest.fixture
def run(tmp_path):
    for name, text in SOURCES.items():
        (tmp_path / "toy" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "toy" / name).write_text(text)

    def run(cache="cache"):
        command = [sys.executable, "-B", "-c", "import toy.game.search.play"]
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / cache)}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
        )

    return run


@pytest.mark.parametrize(
    ("file", "old", "new", "after"),
    [
        ("game/model/rules.py", "x + STEP", "x - STEP", "0 compiled\n"),
        ("shared.py", "1", "5", "6 compiled\n"),
        ("other/unrelated.py", "", "STEP = 7", "2 loaded\n"),
    ],
)
def test_an_edit_that_a_kernel_can_reach_compiles_it_again(run, tmp_path, file, old, new, after):
    assert run().stdout == "2 compiled\n"
    (tmp_path / "toy" / file).write_text(SOURCES[file].replace(old, new))
    assert run().stdout == after


def test_a_cache_cut_short_is_compiled_again_and_mended(run, tmp_path):
    assert run().stderr == ""
    for file in (tmp_path / "cache").rglob("*.*"):
        file.write_bytes(file.read_bytes()[:-9])
    again = run()
    assert again.stdout == "2 compiled\n"
    assert "is damaged; compiling again" in again.stderr
    assert run().stdout == "2 loaded\n"


def test_a_cache_that_cannot_be_written_costs_a_compile(run):
    done = run(cache="toy/shared.py/cache")
    assert done.stdout == "2 compiled\n"
    assert "cannot be written (Not a directory), so every run compiles again" in done.stderr


def test_only_the_caches_of_old_sources_are_pruned(run, tmp_path):
    old, recent, foreign = (tmp_path / "cache" / (digit * 16) for digit in "abc")
    for folder, name in (old, "play.nbi"), (recent, "play.code"), (foreign, "notes.txt"):
        folder.mkdir(parents=True)
        (folder / name).touch()
    for folder in old, foreign:
        os.utime(folder, (0, 0))
    run()
    assert [folder.exists() for folder in (old, recent, foreign)] == [False, True, True]
