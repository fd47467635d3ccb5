"""The report's plot, for a contest in which less is better. A case is its N, then its number."""

import pytest
from person import PHONE, is_in_sight, spot

from gridwright import contests
from gridwright.arena.comparison import compare
from gridwright.arena.store import Store
from gridwright.problem import Result, Verdict
from gridwright.workflows.report import write_report

CONTEST = """name = "tour"
better = "less"
scoring = "{}"
time_limit = 2
features = ["N"]
[tools]
score = "cat {{input}} {{output}}"
"""


@pytest.fixture
def report(tmp_path, open_page):
    """Each row is a case's N and its two scores. A verdict stands for a failure."""

    def report(rows, scoring="total", where=(), data=lambda number: {}, **screen):
        (tmp_path / "gridwright.toml").write_text(CONTEST.format(scoring))
        problem, path = contests.load(tmp_path), tmp_path / "report.html"
        cases = [(f"{number:04}", f"{row[0]}\n{number}\n") for number, row in enumerate(rows)]
        plan = {"command": None, "folder": ".", "limits": problem.limits, "cases": cases}
        with Store(tmp_path / "store") as store:
            runs = [store.create_run(problem=problem, name=name, **plan) for name in "ab"]
            for number, (_, *scores) in enumerate(rows):
                for run, score in zip(runs, scores):
                    verdict = Verdict(score) if isinstance(score, str) else Verdict.AC
                    result = Result(verdict, score if verdict == "AC" else 0, "")
                    store.record(run, number, result, b"", b"", data=data(number))
            write_report(path, store, problem, [compare(store, *runs, problem, where=where)])
        return open_page(path, **screen)

    return report


def box_of(page, selector):
    return page.locator(selector).bounding_box()


def listed(page, title):
    return page.locator(f"[aria-label='{title}'] td").all_inner_texts()


def test_a_lone_failure_among_more_cases_than_pixels_can_be_pointed_at(report):
    rows = [(1, 2_300_000, 2_300_000 + n % 99 - 40) for n in range(900)]
    rows[432] = 1, 2_300_000, "TLE"
    page = report(rows, viewport={"width": 400, "height": 900})
    page.select_option("select", "in the cases' order")
    page.mouse.move(*spot(page.locator("[data-kind=broken]")))
    assert page.inner_text(".readout") == "0432: 2,300,000 → TLE (broken)"


def test_an_interval_that_crosses_zero_is_drawn_across_it(report):
    page = report([(1, 11, 10), (1, 20, 10)])
    band, bars = box_of(page, ".band.mean"), box_of(page, "[data-kind=win]")
    assert band["y"] + band["height"] > bars["y"] + 4 * bars["height"]
    assert page.locator(".unplotted").is_hidden()


def test_outliers_do_not_flatten_the_other_bars_and_are_told(report):
    page = report([(1, 100, 99 - n % 9) for n in range(57)] + [(1, 100, 10**6)] * 3)
    assert box_of(page, "[data-kind=win]")["height"] > box_of(page, ".plot")["height"] / 2
    assert "3 of the cases. A mean is off the scale" in page.inner_text(".unplotted")
    page.mouse.move(*spot(page.locator("[data-kind=loss]")))
    assert page.inner_text(".readout").endswith("100 → 1,000,000 (+999,900)")


def test_nor_does_a_failure_in_the_relative_score(report):
    page = report([(1, 1000, 999 - n) for n in range(9)] + [(1, 1000, "RE")], "relative")
    assert box_of(page, "[data-kind=win]")["height"] > box_of(page, ".plot")["height"] / 2


def test_broken_cases_leave_the_worst_losses_to_scored_ones(report):
    page = report([(1, 10, "RE")] * 6 + [(1, 10, 12.5), (1, 10, 17)])
    assert listed(page, "Worst losses") == [
        "0007",
        "10",
        "17",
        "+7",
        "0006",
        "10",
        "12.50",
        "+2.50",
    ]
    assert listed(page, "Broken, 5 of 6")[:4] == ["0000", "10", "RE", "broken"]


def test_relative_scoring_weighs_a_small_case_as_much_as_a_large_one(report):
    page = report([(1, 10, 20), (1, 8000, 10_000), (1, 5, 4)], "relative")
    figures = dict(zip(*(page.locator(tag).all_inner_texts() for tag in ("dt", "dd"))))
    assert figures["Relative score"] == "93.33% → 76.67%"
    assert figures["Mean difference"] == "-16.67%"
    assert listed(page, "Worst losses")[3::4] == ["-50.00%", "-20.00%"]
    win, loss = box_of(page, "[data-kind=win]"), box_of(page, "[data-kind=loss]")
    assert win["y"] < loss["y"]
    assert loss["height"] / win["height"] == pytest.approx(50 / 20, rel=0.01)
    assert "0%" in page.locator(".side").all_inner_texts()


def test_it_opens_against_the_feature_that_matters_with_each_groups_mean(report):
    sizes = [10 + 7 * number % 40 for number in range(40)]
    page = report([(n, 100, 100 + n - 30) for n in sizes], where=["N>=14"])
    assert page.inner_text("h2").endswith("only the cases with N>=14")
    assert "depends most on N" in page.inner_text(".dependence")
    assert page.inner_text("option:checked") == "against N"
    means = [spot(line) for line in page.locator(".line.mean").all()]
    assert len(means) == 4
    for place, n in zip(means, [18, 27, 36, 45]):  # the middle case of each lies on its mean
        page.mouse.move(*place)
        assert page.inner_text(".readout").endswith(f"({n - 30:+}), N = {n}")


def test_a_printed_feature_may_be_text_or_missing(report):
    kinds = [{"kind": "<b>maze"}, {"kind": "open"}, {"kind": -2}, {}]
    page = report([(1, 100, 99 - n) for n in range(8)], data=lambda number: kinds[number % 4])
    assert page.locator("option").all_inner_texts()[2:] == ["against kind"]
    page.select_option("select", "against kind")
    assert page.locator(".foot").all_inner_texts() == ["-2", "<b>maze", "open"]
    assert "Without kind, and left out: 2 of" in page.inner_text(".unplotted")


def test_a_phone_shows_a_pressed_cases_scores_and_command_and_breaks_no_number(report):
    page = report([(1, 10**7, 10**7 + (n - 9) * 10**5) for n in range(20)], **PHONE)
    assert is_in_sight(page.locator(".finding"))
    page.touchscreen.tap(*spot(page.locator(".plot"), 0.99, 0.1))
    for label, button in ("0019", None), ("0004", page.locator("td button").last):
        if button:
            button.tap()
        assert is_in_sight(page.locator(".command"))
        assert page.inner_text(".command span").startswith(f"{label}: 10,000,000 → ")
        assert page.inner_text(".command code").endswith(f"--case={label}")
    assert box_of(page, "tr:last-child >> nth=0")["height"] < 40
    assert page.evaluate("() => document.documentElement.scrollWidth") == 390
