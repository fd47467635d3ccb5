from gridwright.problem import Better
from gridwright.viewer.report import Contrast, Point, report_page


def test_a_lone_failure_among_ten_thousand_cases_can_be_pointed_at(tmp_path, open_page):
    points = [Point(f"{n:04}", 2_300_000, 2_300_000 + n % 999 - 400) for n in range(10_000)]
    points[4321] = Point("4321", 2_300_000, "TLE")
    contrast = Contrast("b against a", "", {}, 99.0, (90.0, 108.0), [], [], points, [], "")
    path = tmp_path / "report.html"
    path.write_text(report_page("Farm", Better.MORE, [contrast]), encoding="utf-8")
    assert path.stat().st_size < 300_000
    page = open_page(path)
    page.uncheck("input")
    page.hover("[data-kind=broken]", force=True)
    assert page.text_content(".readout") == "4321: 2,300,000 → TLE (broken)"


def test_an_interval_that_crosses_zero_is_drawn_across_it(tmp_path, open_page):
    points = [Point("a", 10, 11), Point("b", 10, 20)]
    contrast = Contrast("b against a", "", {}, 5.5, (-51.7, 62.7), [], [], points, [], "")
    (path := tmp_path / "report.html").write_text(report_page("Farm", Better.MORE, [contrast]))
    page = open_page(path)
    band, bars = (page.locator(each).bounding_box() for each in (".band.mean", "[data-kind=win]"))
    assert band["y"] + band["height"] > bars["y"] + 4 * bars["height"]
