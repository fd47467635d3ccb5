import pytest

from gridwright.arena.sources import folder_cases, seeded_cases
from gridwright.bulbs import PROBLEM
from gridwright.errors import InputError

ROOM = PROBLEM.format_case(PROBLEM.generate(7, size=3))


def test_seeds_take_the_generators_options():
    assert list(seeded_cases(PROBLEM, range(7, 8), size=3)) == [("0007", ROOM)]


def test_nested_folders_are_read_in_order(tmp_path):
    for name in ["b.txt", "a.in", "a.ans", ".b.in", ".git/c.txt", "hard/deep/d.IN", "easy/e.in"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(ROOM)
    labels = [label for label, _ in folder_cases(PROBLEM, tmp_path)]
    assert labels == ["a.in", "b.txt", "easy/e.in", "hard/deep/d.IN"]


def test_a_case_is_the_same_however_it_was_saved(tmp_path, as_saved):
    (tmp_path / "a.in").write_bytes(as_saved(ROOM))
    assert list(folder_cases(PROBLEM, tmp_path)) == [("a.in", ROOM)]


def test_a_bad_case_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    with pytest.raises(InputError, match=r"notes\.txt, line 1"):
        list(folder_cases(PROBLEM, tmp_path))


def test_a_folder_without_cases_is_refused(tmp_path):
    with pytest.raises(InputError, match="found none"):
        list(folder_cases(PROBLEM, tmp_path))


def labels_among(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("not a room" if "invalid" in name else ROOM)
    return [label for label, _ in folder_cases(PROBLEM, folder / "data")]


def test_linked_folders_are_followed_once(tmp_path):
    (tmp_path / "data").mkdir()
    for link, target in ("more", "../pool"), ("loop", "."), ("alias", "own"), ("twin", "../pool"):
        (tmp_path / "data" / link).symlink_to(target)
    assert labels_among(tmp_path, "data/own/a.in", "pool/b.in") == ["own/a.in", "more/b.in"]


def test_a_kattis_package_gives_its_samples_and_secrets(tmp_path):
    names = ["invalid_input/x.in", "sample/1.in", "secret/g1/2.in", "valid_output/y.in"]
    assert labels_among(tmp_path, *(f"data/{name}" for name in names)) == names[1:3]
