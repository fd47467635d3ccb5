"""`P view`, `runs view`, `runs compare --out` and the demo's pages."""

import dataclasses
import shlex
from pathlib import Path

import pytest
from person import is_in_sight
from PIL import Image

from gridwright import registry
from gridwright.arena.store import Store
from gridwright.problem import Result, Verdict
from gridwright.registry import PROBLEMS
from gridwright.workflows import report

HOSTILE = "<img src=x onerror=alert(1)>\"'&amp;{plays}<!--<script>"
BULBS = PROBLEMS["bulbs"]
ROOMS = [BULBS.generate(seed, size=6) for seed in range(6)]


@pytest.fixture
def saved(sample):
    Path("case.txt").write_text(sample.case)
    Path("output.txt").write_text(sample.output)
    return sample


@pytest.fixture
def room():
    Path("room.txt").write_text(BULBS.format_case(ROOMS[0]))


def store_run(name, scores, *, rooms=ROOMS, label="room{}", problem="bulbs", output=None):
    """A verdict stands for a failure. Rooms beyond the scores stay unfinished."""
    cases = [(label.format(place), BULBS.format_case(room)) for place, room in enumerate(rooms)]
    with Store(".gridwright") as store:
        run = store.create_run(
            problem=PROBLEMS[problem],
            name=name,
            command=None,
            folder=".",
            limits=BULBS.limits,
            cases=cases,
        )
        for position, score in enumerate(scores):
            verdict = Verdict.AC if isinstance(score, int) else Verdict(score)
            result = Result(verdict, score if verdict == "AC" else 0, f"{name} on {position}")
            store.record(run, position, result, output or b"\xff", b"")


def texts(page, selector):
    return page.locator(selector).all_text_contents()


class TestView:
    @pytest.mark.parametrize(("suffix", "kind"), [("png", "PNG"), ("GIF", "GIF")])
    def test_pictures(self, run, saved, suffix, kind):
        command = f"{saved.name} view case.txt output.txt --out a.{suffix} --step 1 --scale 2"
        status, out, err = run(*command.split())
        assert (status, out) == (0, "")
        assert err.endswith(f"Wrote a.{suffix}\n")
        with Image.open(f"a.{suffix}") as picture:
            assert picture.format == kind

    def test_a_wrong_answer_plays_beside_a_right_one_and_text_stays_text(
        self, run, saved, open_page
    ):
        Path("case.txt").rename(f"{HOSTILE}.in")
        Path("output.txt").rename(HOSTILE)
        arguments = saved.name, "view", f"{HOSTILE}.in", HOSTILE, "-", "--out", "a.html"
        status, _, err = run(*arguments, stdin=f"</script>{HOSTILE}\n".encode())
        assert (status, "stdin: WA: " in err) == (1, True)
        page = open_page("a.html")
        assert texts(page, ".heading h2") == [HOSTILE, "stdin"]
        assert texts(page, ".heading .verdict") == ["AC", "WA"]
        assert texts(page, ".message")[1] in err
        assert f"{HOSTILE}.in" in page.title()
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)

    @pytest.mark.usefixtures("room")
    def test_our_solver_plays_without_an_output(self, run):
        status, _, err = run("bulbs", "view", "room.txt", "--out", "new/a.gif")
        assert (status, err.startswith("Our solver: AC")) == (0, True)
        assert Path("new/a.gif").is_file()

    @pytest.mark.usefixtures("room")
    @pytest.mark.parametrize(
        ("arguments", "complaint"),
        [
            ("missing.txt --out a.jpg", "ends in .html, .gif or .png"),
            ("missing.txt --out a.html --step 1", "--step only with a .gif or .png"),
            ("missing.txt --out a.png --stride 2", "--stride only with a .gif"),
            ("missing.txt --out a.gif --stride 0", "--stride to be"),
            ("missing.txt --out a.gif --scale 101", "from 1 to 100"),
            ("missing.txt --out a.png", "readable file"),
            ("room.txt missing.txt --out a.png", "readable file"),
            ("room.txt --out a.png --step 9999", "--step to be an integer from 0 to"),
            ("room.txt a.html --out ./a.html", "named twice"),
            ("room.txt - - --out a.html", "one file at most"),
        ],
    )
    def test_bad_usage_writes_nothing(self, run, arguments, complaint):
        status, _, err = run("bulbs", "view", *arguments.split())
        assert (status, complaint in err) == (2, True)
        assert list(Path().iterdir()) == [Path("room.txt")]


class TestRunsView:
    def test_two_runs_are_paired_by_content_with_their_stored_verdicts(self, run, open_page):
        exchange = BULBS.solve(ROOMS[1]).encode()
        store_run(HOSTILE, [3, 4], output=exchange)
        store_run("slow", ["TLE"], rooms=ROOMS[1:], output=exchange)
        assert run("runs", "view", HOSTILE, "slow", "--case=room1", "--out=a.html").status == 1
        page = open_page("a.html")
        assert texts(page, ".heading h2") == [f"run 1 ({HOSTILE})", "run 2 (slow)"]
        assert texts(page, ".heading .verdict") == ["AC", "TLE"]
        assert texts(page, ".message") == [f"{HOSTILE} on 1", "slow on 0"]

    @pytest.mark.parametrize(("case", "position"), [("1", 1), ("10", 1), ("00", 0), ("02", 2)])
    def test_a_label_comes_before_a_position(self, run, case, position):
        store_run("a", ["RE"] * 3, label="{}0")
        err = run("runs", "view", "a", "--case", case, "--out", "a.png").err
        assert f"a on {position}" in err

    @pytest.mark.parametrize(
        ("arguments", "complaint"),
        [
            ("a --case nine", "position from 0 to 5"),
            (f"a --case {'9' * 30}", "has no case"),
            ("a --case 2", "has not finished"),
            ("a b --case 1", "no finished case with the content"),
            ("a c --case 0", "runs of one problem"),
        ],
    )
    def test_refusals(self, run, arguments, complaint):
        store_run("a", [1, 2])
        store_run("b", [1])
        store_run("c", [1], problem="farm")
        status, _, err = run("runs", "view", *arguments.split(), "--out", "a.html")
        assert (status, complaint in err, Path("a.html").exists()) == (2, True, False)


class TestReport:
    @pytest.fixture(autouse=True)
    def _runs(self, _in_an_empty_folder):
        label = "</script>" + HOSTILE.replace("{plays}", "") + "{}"
        store_run("old", [10, 10, 10, "WA", 10, "RE"], label=label)
        store_run(HOSTILE, [12, 10, 5, 9, "TLE", "WA"], label=label)

    def test_it_shows_what_the_terminal_does(self, run, open_page):
        plain = run("runs", "compare", "1", "2", "1")
        assert run("runs", "compare", "1", "2", "1", "--out", "r.html")[:2] == plain[:2]
        page = open_page("r.html")
        assert texts(page, "h2")[0] == f"run 2 ({HOSTILE}) against run 1 (old)"
        assert [finding in plain.out for finding in texts(page, ".finding")] == [True, True]
        figures = texts(page, "section:first-of-type dd")
        assert figures[:6] == ["6", "2", "2", "2", "3", "1"]
        assert f"Relative score {figures[6]}".replace("→", "->") in plain.out
        assert f"Mean difference -1.00 (95% interval {figures[-1]})" in plain.out
        assert figures[-2] == "-1.00"
        page.locator("nav a").last.click()
        assert is_in_sight(page.locator(".finding").last)
        assert page.locator("img").count() == 0

    def test_cases_are_read_by_pointer_and_by_key(self, run, open_page):
        run("runs", "compare", "1", "2", "--out", "r.html")
        page = open_page("r.html")
        read = []
        for _ in ROOMS:
            page.press(".plot", "ArrowRight")
            read.append(page.text_content(".readout").rpartition(": ")[2])
        assert read == [
            *("WA → 9 (fixed)", "10 → 5 (-5)", "10 → 10 (0)"),
            *("RE → WA (both fail)", "10 → 12 (+2)", "10 → TLE (broken)"),
        ]
        page.select_option("select", "in the cases' order")
        page.hover("[data-kind=win]", force=True)
        assert page.text_content(".readout").startswith("</script><img")
        assert page.text_content(".readout").endswith("2: 10 → 5 (-5)")

    def test_a_plot_that_is_cut_short_says_so(self, run, monkeypatch):
        monkeypatch.setattr(report, "MOST_PLOTTED", 2)
        run("runs", "compare", "1", "1", "--out", "r.html")
        page = Path("r.html").read_text()
        assert ("the first 2 cases" in page, "script>1" in page, "script>2" in page) == (
            True,
            True,
            False,
        )

    def test_each_listed_case_leads_to_its_replay_though_the_labels_are_swapped(
        self, run, open_page
    ):
        store_run("a", ["RE"] * 5 + [3], label="-it's {}")
        store_run("b", [9, 1, 1, 1, 1, 1], label="-it's {}", rooms=ROOMS[::-1])
        Path(".gridwright").rename("my runs")
        told = run("runs", "compare", "a", "b", "--store", "my runs", "--out", "r.html").out
        assert "  -it's 5  3 -> 9 (+6)" in told
        page = open_page("r.html")
        assert len(texts(page, "[aria-label='Fixed, 5 of 5'] button")) == 5
        assert texts(page, "[aria-label='Worst losses'] td") == ["-it's 5", "3", "9", "+6"]
        page.click("[aria-label='Worst losses'] button")
        run(*shlex.split(page.text_content(".command code"))[1:])
        assert texts(open_page("case.html"), ".message") == ["a on 5", "b on 0"]

    @pytest.mark.parametrize(
        ("before", "after", "sentence"),
        [
            ([1, 1], [1, "RE"], "Run 4 (b) fails more often than run 3 (a), but by too few"),
            ([1, "RE"], [1, 1], "Run 4 (b) fails less often than run 3 (a), but by too few"),
            (["WA", "WA"], ["RE", "RE"], "Run 4 (b) and run 3 (a) both fail every case."),
            (
                [1, "WA"],
                [1, "RE"],
                "Run 4 (b) ties with run 3 (a) where both pass, and both fail 1",
            ),
        ],
    )
    def test_its_sentence_is_true_of_failures(self, run, open_page, before, after, sentence):
        store_run("a", before)
        store_run("b", after)
        run("runs", "compare", "a", "b", "--out", "r.html")
        assert open_page("r.html").text_content(".finding").startswith(sentence)

    def test_only_a_page_can_be_written(self, run):
        status, out, err = run("runs", "compare", "1", "2", "--out", ".gridwright/runs.sqlite")
        assert (status, out, "ends in .html" in err) == (2, "", True)


def test_the_demos_index_leads_to_its_pages(run, monkeypatch, open_page):
    small = dataclasses.replace(BULBS, title=HOSTILE, generate=lambda seed: ROOMS[seed])
    monkeypatch.setattr(registry, "PROBLEMS", {"bulbs": small, "dish": PROBLEMS["dish"]})
    status, out, _ = run("demo", "--out", "my pages")
    assert (status, out.split()[-1]) == (0, Path("my pages/index.html").absolute().as_uri())
    page = open_page("my pages/index.html")
    assert texts(page, "h2") == [HOSTILE, PROBLEMS["dish"].title, "The dish playground"]
    drawn = page.evaluate("() => [...document.images].map((image) => image.naturalWidth > 0)")
    assert drawn == [True] * 3
    for title in texts(page, "h2"):
        page.get_by_role("link").filter(has_text=title).click()
        page.wait_for_selector(".board")
        assert texts(page, "h1") == [title]
        page.get_by_text("All pages").click()
        page.wait_for_url("**/index.html")
    assert open_page("my pages/dish.html").text_content(".caption").startswith("Day 0: 1 of")
