"""A folder's own contest, as its contestant uses it. Its score is the number that is printed."""

import json
import shutil
from pathlib import Path

import pytest

GEN = """awk '{ print $1 + 1 > sprintf("in/%04d.txt", NR - 1) }' "$1" """
VIS = """read -r score < "$2"
{ echo '<html><body>'; cat "$2"; } > "vis.html"
case $score in [1-9]*) echo "Score = $score" ;; *) echo not a number; echo 'Score = 0' ;; esac
"""
DOUBLE = ("sh", "-c", "read -r n; echo $((2 * n))")


@pytest.fixture(autouse=True)
def _contest(_in_an_empty_folder, run):
    Path("tools").mkdir()
    Path("tools/gen.sh").write_text(GEN)
    Path("tools/vis.sh").write_text(VIS)
    assert run("init", "--better", "less", "--time-limit", "30").status == 0


def edit(name, old, new):
    text = Path(name).read_text()
    assert old in text
    Path(name).write_text(text.replace(old, new))


def scores(ending):
    return [case["score"] for case in json.loads(ending.out)["cases"]]


def test_a_bench_builds_the_tools_once_and_leaves_the_folder_as_it_was(run):
    edit("gridwright.toml", "[tools]", "[tools]\nbuild = \"sh -c 'echo built >> builds'\"")
    before = {*Path().glob("*"), *Path().glob("tools/*")}
    assert scores(run("bench", "--seeds", "5,0-2", "--json", "--", *DOUBLE)) == [12, 2, 4, 6]
    assert Path("builds").read_text() == "built\n"
    assert {*Path().glob("*"), *Path().glob("tools/*")} - before == {
        Path("builds"),
        Path(".gridwright"),
    }


def test_generated_cases_are_judged_and_benched_without_a_generator(run):
    assert run("gen", "--seeds", "3-4", "--out", "in").status == 0
    edit("gridwright.toml", "gen =", "# gen =")
    assert run("judge", "in/0004.txt", "--", *DOUBLE).out.endswith("Score = 10\n")
    assert scores(run("bench", "--cases", "in", "--json", "--", "cat")) == [4, 5]
    assert "--cases" in run("bench", "--", "cat").err


def test_runs_are_read_without_the_tools_and_a_failure_is_never_best(run):
    for name, command in [("broken", ["echo"]), ("double", DOUBLE), ("same", ["cat"])]:
        run("bench", "--name", name, "--", *command)
    shutil.rmtree("tools")
    Path("gridwright.toml").unlink()
    ranked = json.loads(run("runs", "rank", "--json").out)["runs"]
    assert [each["name"] for each in ranked] == ["same", "double", "broken"]
    assert "WA: not a number" in run("runs", "show", "broken").out
    assert "is better" in run("runs", "compare", "double", "same", "--out", "report.html").out
    refusal = run("runs", "view", "same", "--case", "0001", "--out", "a.html")
    assert (refusal.status, "needs the tools" in refusal.err) == (2, True)


@pytest.mark.parametrize(("score", "rival"), [(2**63 - 2, 2**63 - 1), (1.0000001, 1.0000002)])
def test_scores_that_differ_in_the_last_digit_are_told_apart(run, score, rival):
    for each in rival, score:
        assert scores(run("bench", "--seeds=0-2", "--json", "--", "echo", str(each))) == [each] * 3
    assert "wins 3" in run("runs", "compare", "1", "2").out
    assert run("runs", "list").status == run("runs", "rank").status == 0


def test_a_best_score_of_0_hides_no_difference(run):
    Path("tools/vis.sh").write_text('echo "Score = $(cat "$2")"')
    edit("gridwright.toml", "# zero_is_a_score", "zero_is_a_score")
    for command in "echo 0", "echo 1000", "echo 1", "false":
        run("bench", "--seeds=0-23", "--", *command.split())
    for baseline in "2", "4":
        assert "Run 3 is better" in run("runs", "compare", baseline, "3").out
    tuning = ["--seeds=0-11", "--trials=2", "--param=K=1..9", "--", "sh", "-c", "echo ${K:-50}"]
    assert json.loads(run("tune", "--json", *tuning).out)["confirmed"]


def test_a_part_of_just_one_label_names_a_case(run):
    for name, text in [("a/12.in", "1"), ("b/12.in", "2"), ("b/3.in", "3")]:
        Path("cases", name).parent.mkdir(parents=True, exist_ok=True)
        Path("cases", name).write_text(text)
    run("bench", "--cases=cases", "--", *DOUBLE)
    assert "score 6" in run("runs", "view", "1", "--case=3.in", "--out=a.html").err
    assert "a part of just one" in run("runs", "view", "1", "--case=12.in", "--out=a.html").err


def test_a_failing_tool_stops_a_run_which_resumes_only_under_the_same_tool(run, monkeypatch):
    edit("tools/vis.sh", "case $score", '[ "$score" = "$CHOKE" ] && exit 101\ncase $score')
    monkeypatch.setenv("CHOKE", "3")
    stopped = run("bench", "--seeds", "0-3", "--jobs", "1", "--", "cat")
    assert (stopped.status, stopped.out) == (2, "")
    assert "set-up is at fault" in stopped.err
    assert "case 0002" in stopped.err

    monkeypatch.delenv("CHOKE")
    edit("tools/vis.sh", "not a number", "no number")
    assert "have changed since run 1 began" in run("runs", "resume", "1").err
    edit("tools/vis.sh", "no number", "not a number")
    assert scores(run("runs", "resume", "1", "--json")) == [1, 2, 3, 4]


def test_two_outputs_are_shown_side_by_side_and_cannot_reach_the_page(run, open_page):
    markup = '"></iframe></section><h1>x</h1><style>h2 { display: none }</style><!--'
    run("bench", "--seeds=6", "--", "cat")
    run("bench", "--seeds=6", "--", "echo", markup)
    assert run("runs", "view", "1", "2", "--case", "0006", "--out", "both.html").status == 1
    page = open_page("both.html")
    assert page.locator(".verdict").all_inner_texts() == ["AC", "WA"]
    assert page.locator("h1").count() == 1
    assert page.locator("h2").first.is_visible()
    frames = page.locator("iframe")
    assert [each.get_attribute("sandbox") for each in frames.all()] == ["", ""]
    assert frames.first.content_frame.locator("body").inner_text() == "7"
    assert frames.last.content_frame.locator("h1").inner_text() == "x"


def test_a_crash_keeps_its_verdict_though_the_tool_cannot_draw_it(run):
    edit("tools/vis.sh", '< "$2"', '< "$2" || exit 101')
    Path("case.txt").write_text("1\n")
    ending = run("view", "case.txt", "--out", "a.html", "--", "false")
    assert (ending.status, "false: RE" in ending.err) == (1, True)
    assert "drew no picture" in Path("a.html").read_text()
