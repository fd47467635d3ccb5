import json
import os
import pickle
import select

import pytest

from gridwright import contests
from gridwright.contests import ToolError
from gridwright.errors import InputError


@pytest.fixture
def contest(tmp_path):
    """The contest whose `vis.sh` is this script, given a case's and an output's files."""

    def contest(vis="", top="", **tools):
        (tmp_path / "vis.sh").write_text(vis)
        tools = {"score": "sh vis.sh {input} {output}"} | tools
        table = "".join(f"{key} = {json.dumps(value)}\n" for key, value in tools.items())
        (tmp_path / "gridwright.toml").write_text(f'better = "less"\n{top}\n[tools]\n{table}')
        return contests.load(tmp_path)

    return contest


@pytest.mark.parametrize("score", [2**63 - 1, -(2**63), 2**53 + 1, -3, 0.125, 1e-30])
def test_a_score_is_kept_exactly(contest, score):
    result = contest(f"echo Score = {score}").judge("1\n", "")
    assert (result.verdict, result.score, type(result.score)) == ("AC", score, type(score))


def test_zero_is_a_wrong_answer_with_the_tools_reason_unless_it_is_a_score(contest):
    vis = "echo Out of range: 9; echo Score = 0"
    result = contest(vis).judge("1\n", "")
    assert (result.verdict, result.message) == ("WA", "Out of range: 9")
    assert contest(vis, "zero_is_a_score = true").judge("1\n", "").accepted


@pytest.mark.parametrize(("score", "verdict"), [("-1.0", "WA"), ("0.0", "AC"), ("-2", "AC")])
def test_a_contest_may_mark_a_failure_with_another_score(contest, score, verdict):
    assert (
        contest(f"echo Score = {score}", "failure_score = -1").judge("1\n", "").verdict == verdict
    )


def test_a_pattern_matches_before_a_windows_line_end(contest):
    problem = contest(r"printf 'cost 2.5\r\n'", score_pattern=r"^cost (\S+)$")
    assert problem.judge("1\n", "").score == 2.5


@pytest.mark.parametrize(
    ("vis", "score"),
    [
        ('echo "Parse error: $(cat $2)"; echo Score = 0', 0),
        ("echo Score = 0; cat $2", 0),
        ("echo Score = 50; cat $2 >&2", 50),
        ("echo Score = 60; echo Score = 50", 50),
        ("echo Score = 1", 1),
    ],
)
def test_a_score_in_the_output_is_not_taken_for_the_tools(contest, vis, score):
    assert contest(vis).judge("1\n", "Score = 1\n").score == score


@pytest.mark.parametrize(
    ("vis", "reason"),
    [
        ("echo Score = 5; exit 101", "exited with 101"),
        ("kill -SEGV $$", "signal 11"),
        ("echo Usage: vis in out", "printed no score"),
        ('echo "bad line: $(cat $2)"', "printed no score"),
        ("echo Score = nan", "bad score"),
        ("echo Score = 1,234", "bad score"),
        (f"echo Score = {2**63}", "bad score"),
        ("yes", "printed more than 64 MiB"),
    ],
)
def test_a_failing_tool_gives_no_verdict(contest, vis, reason):
    with pytest.raises(ToolError, match=f"set-up is at fault: tools.score .* {reason}"):
        contest(vis).judge("1\n", "Score = 1\n")


def test_a_hanging_tool_is_ended_with_its_children(contest, tmp_path):
    os.mkfifo(tmp_path / "held")
    held = os.open(tmp_path / "held", os.O_RDONLY | os.O_NONBLOCK)
    problem = contest(f"sleep 60 > {tmp_path}/held & wait", timeout=0.5)
    with pytest.raises(ToolError, match=r"still running after 0\.5 s"):
        problem.judge("1\n", "")
    assert select.select([held], [], [], 20)[0], "the child still holds its end of the pipe"
    os.close(held)


def test_a_failing_build_shows_what_it_printed(contest):
    with pytest.raises(ToolError, match=r"tools\.build .* exited with 1") as raised:
        contest(build="sh -c 'echo no such crate >&2; false'")
    assert raised.value.__notes__ == ["no such crate"]


def test_a_case_and_an_output_reach_the_tool_as_they_are(contest, tmp_path):
    problem = contest("cat $1 $2 > seen.html; echo Score = 1", picture="seen.html")
    (tmp_path / "case").write_bytes("2 \r\n\r\n é\t#".encode("utf-16"))
    seen = problem.picture(problem.read_case(tmp_path / "case"), " a\r\n\nb ").content
    assert seen.decode() == "2 \n\n é\t#\n" + " a\r\n\nb "
    assert not (tmp_path / "seen.html").exists()


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16-le"])
def test_a_case_that_would_be_garbled_is_refused(contest, tmp_path, encoding):
    (tmp_path / "case").write_bytes("é\n".encode(encoding))
    with pytest.raises(InputError, match="line 1: expected text in UTF-8"):
        contest().read_case(tmp_path / "case")


@pytest.mark.parametrize("gen", ["sh gen.sh {seeds}", "sh gen.sh", "echo {seed}"])
def test_each_seed_gets_its_own_case(contest, tmp_path, gen):
    (tmp_path / "gen.sh").write_text(
        """cat $1 | awk '{ print > sprintf("in/%04d.txt", NR - 1) }'"""
    )
    seeds = [2**64 - 1, 7, *range(3 if "{seed}" in gen else 300)]
    assert list(contest(gen=gen).generate_many(seeds)) == [f"{seed}\n" for seed in seeds]
    assert not (tmp_path / "in").exists()


def test_a_generator_that_writes_no_case_is_at_fault(contest):
    with pytest.raises(ToolError, match=r"no case for seed 7 in in/0000\.txt"):
        contest(gen="echo Usage: {seeds}").generate(7)


@pytest.mark.parametrize(
    ("edited", "is_noticed"),
    [
        *[(name, True) for name in ("tools/vis.py", "tools/rules.py", "weights.txt", "more/a")],
        *[(name, False) for name in ("tools/gen.py", "main.py", "out.txt", "vis.log")],
    ],
)
def test_the_version_follows_all_that_scores_and_nothing_else(
    contest, tmp_path, edited, is_noticed
):
    files = {
        "tools/vis.py": 'import rules\nHELP = "Usage: vis in.txt out.txt"\nopen("vis.log", "w")',
        "tools/rules.py": 'print("Score =", open("weights.txt").read())',
        "weights.txt": "42",
    }
    for name in [edited, *files]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(files.get(name, "old"))
    tools = {"score": "python3 tools/vis.py {output}", "files": ["more/*"]}
    before = pickle.loads(pickle.dumps(contest(**tools).judge))  # as a cluster's worker has it
    version = contest(**tools).version
    with (tmp_path / edited).open("a") as file:
        file.write("\n")
    assert (contest(**tools).version != version) == is_noticed
    if is_noticed:
        with pytest.raises(ToolError, match=f"{edited}.* never mixes two versions"):
            before("1\n", "")
    else:
        assert before("1\n", "").score == 42
        assert (tmp_path / edited).read_text() == "old\n"
