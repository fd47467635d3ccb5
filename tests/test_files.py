import io
import os
import signal
import sys
from pathlib import Path

import pytest

from gridwright.errors import GridwrightError, InputError
from gridwright.files import (
    KIB,
    FileTooLargeError,
    create,
    parse_file,
    read_text,
    sealed,
    together,
    write_keeping,
    write_text,
    writing,
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "case.txt"


def test_saved_files_keep_their_words(path, as_saved):
    path.write_bytes(as_saved("1 2\né\n"))
    assert read_text(path, KIB).split() == ["1", "2", "é"]


def test_bytes_that_are_not_text_are_replaced(path):
    path.write_bytes(b"a\xffb")
    assert read_text(path, KIB) == "a\N{REPLACEMENT CHARACTER}b"


def test_a_dash_is_stdin(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("hello".encode("utf-16"))))
    assert read_text("-", KIB) == "hello"


def test_the_size_limit_is_exact(path):
    path.write_text("x" * KIB)
    assert len(read_text(path, KIB)) == KIB
    path.write_text("x" * (KIB + 1))
    with pytest.raises(FileTooLargeError, match=r"case\.txt: expected a file of at most 1 KiB"):
        read_text(path, KIB)


def test_an_endless_file_is_refused():
    with pytest.raises(FileTooLargeError):
        read_text("/dev/zero", KIB)


@pytest.mark.parametrize("name", ["missing.txt", "."])
def test_an_unreadable_file_is_named(tmp_path, name):
    with pytest.raises(InputError, match="expected a readable file") as caught:
        read_text(tmp_path / name, KIB)
    assert caught.value.source == str(tmp_path / name)


def test_a_parsers_error_gains_the_files_name(path):
    def refuse(text):
        raise InputError(f"expected more than {text}", 3)

    path.write_text("this")
    with pytest.raises(InputError) as caught:
        parse_file(path, refuse, KIB)
    assert str(caught.value) == f"{path}, line 3: expected more than this"


def test_writing_creates_folders_and_leaves_no_draft(tmp_path):
    target = tmp_path / "in" / "0000.txt"
    write_text(target, "é\n")
    assert target.read_bytes() == "é\n".encode()
    assert list(target.parent.iterdir()) == [target]


def test_an_interrupted_write_keeps_the_old_file(path):
    def write_half():
        with writing(path) as file:
            file.write(b"half")
            raise KeyboardInterrupt

    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


def test_writing_follows_a_link(path, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(path)
    write_text(link, "new")
    assert link.is_symlink()
    assert path.read_text() == "new"


def test_a_pipe_is_written_and_not_replaced(path):
    os.mkfifo(path)
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        write_text(path, "through")
        assert reader.read() == "through"


def test_an_unwritable_place_is_an_error(path):
    path.touch()
    with pytest.raises(GridwrightError, match="cannot be written"):
        write_text(path / "below-a-file.txt", "")


def contents(folder):
    return {
        str(path.relative_to(folder)): path.is_file() and path.read_text()
        for path in folder.rglob("*")
    }


OLD = {"a": "old a", "b": "old b", "b~": "older b", "d": "old d"}
NEW = {"a": "A", "b": "B", "b~": "old b", "b.~1~": "older b", "in": False, "in/c": "C", "d": "D"}


@pytest.mark.parametrize("rename", range(7))
@pytest.mark.parametrize("mishap", ["a full disk", "Ctrl-C"])
def test_files_change_together_whichever_rename_meets_trouble(
    tmp_path, monkeypatch, mishap, rename
):
    renames, replace = iter(range(99)), Path.replace

    def troubled(old, new):
        if next(renames) == rename:
            if mishap == "a full disk":
                raise OSError(28, "No space left on device")
            signal.raise_signal(signal.SIGINT)
        return replace(old, new)

    @together()
    def write_all():
        write_text(tmp_path / "a", "A")
        write_keeping(tmp_path / "b", b"B", warnings.append)
        create(tmp_path / "in/c", b"C")
        write_text(tmp_path / "d", "D")

    warnings = []
    for name, text in OLD.items():
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(Path, "replace", troubled)
    with pytest.raises(KeyboardInterrupt if mishap == "Ctrl-C" else GridwrightError):
        write_all()
    assert (contents(tmp_path), len(warnings)) == ((NEW, 1) if mishap == "Ctrl-C" else (OLD, 0))


def test_a_name_that_we_chose_is_replaced_only_while_it_is_as_we_wrote_it(path, tmp_path):
    first, second = (sealed(text, "<!-- {} -->") for text in ("first\n", "second\n"))
    warnings = []
    path.write_text(first)
    write_keeping(path, second.encode(), warnings.append)
    assert (contents(tmp_path), warnings) == ({"case.txt": second}, [])
    path.write_text("my " + second)
    write_keeping(path, first.encode(), warnings.append)
    assert contents(tmp_path) == {"case.txt": first, "case.txt~": "my " + second}
    assert warnings == [f"{path} held something else, which is kept as {path}~"]


def test_creating_never_overwrites(path):
    create(path, b"first")
    with pytest.raises(InputError, match="already exists"):
        create(path, b"second")
    assert path.read_text() == "first"
