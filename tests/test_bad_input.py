"""Damaged files, through the real readers: each ends in a result or in one clear line."""

import io
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright.dish.lab import notation
from gridwright.dish.lab.starts import read_start
from gridwright.errors import GridwrightError
from gridwright.problem import Verdict
from gridwright.registry import PROBLEMS

ODD_TEXTS = [
    *"\0\t\n\r -+.,#!?<>WHVX019\ufeff\u2028\u0663\u00b2\x85\x1b",
    *("\n\n", "-1", "51", "1e9", "1_0", "9" * 5000, "growup ", "road 1 1 2 2\n", "\n>!\n"),
]
odd_bytes = st.sampled_from([*map(str.encode, ODD_TEXTS), b"", b"\xff\xfe", b"\xed\xa0\x80"])
problems = pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)


@st.composite
def damaged(draw, sound):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, min(len(sound), 120)) | st.integers(0, len(sound)))
        end = start + draw(st.sampled_from([0, 1, 2, 60, len(sound)]))
        sound = sound[:start] + draw(odd_bytes | st.just(2 * sound[start:end])) + sound[end:]
    return sound


@cache
def sound_files(name):
    if name == "farm":  # a short plan is played up to its end all the same
        data = Path(__file__).parent / "farm" / "data"
        plan = (data / "strong.plan").read_bytes().splitlines(keepends=True)
        return (data / "strong.in").read_bytes(), b"".join(plan[:40])
    problem = PROBLEMS[name]
    case = problem.generate(1, **{"dish": {"days": 2, "dishes": 2}, "bulbs": {"size": 5}}[name])
    return problem.format_case(case).encode(), problem.solve(case).encode()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damaged")

    def saved(content, name="file.txt"):
        (folder / name).write_bytes(content)
        return folder / name

    return saved


def assert_clear(message):
    assert message.isprintable()
    assert 0 < len(message) < 500


@contextmanager
def refused_clearly_if_at_all():
    try:
        yield
    except GridwrightError as error:
        assert_clear(str(error))


@problems
@given(st.data())
def test_a_damaged_case_is_refused_or_reads_back_alike(saved, problem, data):
    path = saved(data.draw(damaged(sound_files(problem.name)[0])))
    with refused_clearly_if_at_all():
        case = problem.read_case(path)
        assert problem.parse_case(problem.format_case(case)) == case


@problems
@given(st.data())
def test_a_damaged_output_gets_a_verdict_and_a_replay(saved, problem, data):
    case_bytes, output_bytes = sound_files(problem.name)
    case = problem.parse_case(case_bytes.decode())
    output, result = problem.read_and_judge(case, saved(data.draw(damaged(output_bytes))))
    assert result.verdict in (Verdict.AC, Verdict.WA)
    assert_clear(result.message)
    if problem.explain:
        assert problem.explain(case, output, result).lines
    replay = problem.replay(case, output, result)
    assert_clear(replay.caption(replay.last_step))
    assert replay.draw(replay.last_step, 2).size == (2 * replay.columns, 2 * replay.rows)
    assert replay.data()


def array_file():
    file = io.BytesIO()
    np.save(file, np.eye(5, dtype=np.uint8))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "sound"),
    [
        ("a.txt", b".!X#\n" * 4),
        ("a.npy", array_file()),
        ("a.rle", b"#CXRLE Pos=-1,0 Gen=7\nx = 3, y = 2, rule = A:P4,5\n2Ab$.2C!"),
        ("a.mc", b"[M2]\n#R A:P40,9\n#G 7\n1 0 0 1 2\n2 0 1 0 0\n3 0 0 2 0\n.*$\n4 0 3 0 4\n"),
    ],
    ids=["picture", "npy", "rle", "mc"],
)
@given(st.data())
def test_a_damaged_start_is_refused_or_holds_densities(saved, name, sound, data):
    path = saved(data.draw(damaged(sound)), name)
    with refused_clearly_if_at_all():
        assert set(read_start(path).cells.flat) <= {0, 1, 2, 3}


@pytest.mark.parametrize(
    ("parse", "sound"),
    [
        (notation.parse_dna, b"[-1, 3, 0, 2, -1, 3, 0, 2, -1, 3, 0, 2, -1, 3, 0, 2]"),
        (notation.parse_days, b"2.5e18"),
        (notation.parse_size, b"200x100"),
        (notation.parse_entries, b"3,5-7"),
        (notation.parse_condition, b"activity>=0.25"),
    ],
)
@given(st.data())
def test_a_mistyped_option_is_refused_or_read(parse, sound, data):
    text = data.draw(damaged(sound)).decode(errors="surrogateescape")
    with refused_clearly_if_at_all():
        assert parse(text) is not None
