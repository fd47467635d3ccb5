"""`dish run` and `dish survey`, as a user meets them."""

import csv
import re
import signal
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from gridwright.dish import new_dish, read_start, simulate, survey

SAMPLE = Path(__file__).parents[2] / "dish" / "sample.in"
CHAOTIC = "0 3 -1 -1 3 0 -1 1 -1 2 -1 -3 1 0 3 -1"
REGULAR = "0 1 1 1 2 1 0 -1 -1 -1 -2 -2 -3 -3 -3 -3"
VAST = ["--size", "1e9", "--fill", "center"]
STILL = ["--dna", "0," * 16, "--days", "1"]


def test_a_case_brings_its_own_dna_and_days(run):
    assert run("dish", "run", str(SAMPLE)).out == SAMPLE.with_suffix(".ans").read_text()


def test_every_kind_of_start_and_output_agrees(run):
    options = ["--dna", CHAOTIC, "--days", "7"]
    run("dish", "run", "--size", "9x5", "--seed", "3", *options, "--out", "a.txt", "--out", "a.npy")
    run("dish", "run", "a.npy", "--dna", CHAOTIC, "--days", "0", "--out", "a.rle")
    Image.fromarray(85 * np.load("a.npy")).save("a.png")
    dna = list(map(int, CHAOTIC.split()))
    assert np.array_equal(np.load("a.npy"), simulate(new_dish(9, 5, seed=3), dna, 7))
    typed = Path("a.txt").read_text().replace("\n", " \r\n")
    Path("typed.txt").write_text(f"\n{typed}\n", encoding="utf-16")
    np.save("wide.npy", np.asfortranarray(np.load("a.npy").astype(">i8")))
    whole = run("dish", "run", "--size", "9x5", "--seed", "3", "--dna", CHAOTIC, "--days", "14")
    for start in "a.txt", "a.npy", "typed.txt", "wide.npy", "a.rle", "a.png":
        assert run("dish", "run", start, *options).out == whole.out


@pytest.mark.parametrize("dna", [["-3 " * 16], ["-3"] * 16, ["[-3,"] + ["-3,"] * 14 + ["-3]"]])
def test_dna_may_start_with_a_minus_and_lack_quotes(run, dna):
    ending = run(
        "dish", "run", "--size", "3x1", "--fill", "center", "--dna", *dna, "--days", "1e18"
    )
    assert ending.out == "...\n"
    assert "begins on day 1 and has period 1" in ending.err


def test_a_run_can_be_drawn_and_printed_at_once(run):
    files = ["--out", "a.html", "--out", "a.gif", "--out", "a.png", "--out", "-"]
    assert run("dish", "run", str(SAMPLE), *files).out == SAMPLE.with_suffix(".ans").read_text()
    with Image.open("a.gif") as film, Image.open("a.png") as still:
        assert (film.n_frames, still.format) == (3, "PNG")
    assert "<title>A New Growth Industry" in Path("a.html").read_text()


def test_two_patterns_can_share_their_rule(run):
    assert run("dish", "run", *STILL, "--out", "a.rle", "--out", "b.rle").status == 0
    assert sorted(path.suffix for path in Path().iterdir()) == [".rle", ".rle", ".rule"]


def test_counts_have_a_row_for_each_day(run):
    options = ["--size", "3", "--fill", "center", "--dna", "0" + ",1" * 15, "--days", "1"]
    run("dish", "run", *options, "--counts", "days.csv")
    heading = "day,density_0,density_1,density_2,density_3"
    assert Path("days.csv").read_text().split() == [heading, "0,8,0,0,1", "1,4,4,0,1"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run"], "expected --dna and --days"),
        (["run", *STILL, *VAST], "printing it needs"),
        (["run", *STILL, *VAST, "--out", "a.mc", "--out", "a.npy"], "a.npy needs"),
        (["run", *STILL, "--fill", "center", "--size", "1000000001x1"], "the width"),
        (["survey", *VAST], "fits in memory"),
        (["survey", "--where", "bits<1"], "a measure"),
        (["run", *STILL, "--size", "9999999x9999999", "--out", "a"], "fits in memory"),
        (["run", *STILL, "--out", "a", "--counts", "./a"], "named twice"),
        (["run", str(SAMPLE), "--fill", "center"], "found both"),
        (["run", str(SAMPLE), "--size", "99x5"], "expected --size to be 20x20 or more, found 99x5"),
        (["play", "--out", "a.png"], "ends in .html"),
        (["play", "--size", "1025x2", "--out", "a.html"], "from 1 to 1024"),
        (["survey", "--mutants"], "--dna and --mutants"),
        (["survey", "--top", "5"], "only with --sort"),
        (["run", "absent.npy", *STILL], "absent.npy: expected a readable file"),
        (
            ["run", "--dna", CHAOTIC, "--days", "1e18", "--work-limit", "1e6", "--out", "a"],
            "--work",
        ),
        (["run", "a", *STILL, "--counts", "a"], "named twice"),
        (["run", *STILL, "--scale", "2"], "only with a .gif or .png"),
        (["survey", "a", "--out", "a"], "named twice"),
        (["survey", "--vary", "3"], "--dna and --vary"),
        (["survey", "--sheet", "a.jpg"], ".png"),
        (["survey", "--count", "1000000000", "--out", "a"], "--work-limit"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(run, arguments, message):
    ending = run("dish", *arguments)
    assert (ending.status, ending.out) == (2, "")
    assert message in ending.err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"..#\n.x.\n", "a.txt, line 2: expected one of .!X# as cell 2, found 'x'"),
        ("a.txt", b"..\n...\n...\n", "a.txt, line 1: expected a row of 3 cells, found 2"),
        ("a.txt", b"", "a start is a contest case, a picture of .!X# or a .mc, .rle, .npy or"),
        ("a.npy", b"", "a.npy: expected a whole array as numpy.save writes it"),
        ("a.npy", b"..#\n" * 9, "a.npy: expected a whole array as numpy.save writes it"),
    ],
)
def test_a_bad_start_is_named(run, name, content, message):
    Path(name).write_bytes(content)
    assert message in run("dish", "run", name, *STILL).err


def interrupted(start, *arguments):
    """Returns what the command then says."""
    Path("out").write_text("old")
    process = start("dish", *arguments, "--work-limit", "inf", "--out", "out")
    assert any(" of " in line for line in process.stderr)  # progress: the work is under way
    process.send_signal(signal.SIGINT)
    assert (process.wait(), Path("out").read_text()) == (130, "old")
    return process.stderr.read()


def test_ctrl_c_in_a_survey_keeps_the_old_file(start):
    interrupted(start, "survey", "--count", "1000000000")
    assert list(Path().iterdir()) == [Path("out")]


def test_ctrl_c_in_a_run_saves_the_day_reached(start):
    said = interrupted(start, "run", "--size", "512", "--dna", CHAOTIC, "--days", "1e12")
    name, left = re.search(r"as (\S+)\. Run that for (\S+) more", said).groups()
    saved = read_start(name)
    assert saved.day + int(left.replace(",", "")) == 10**12
    assert np.array_equal(saved.cells, simulate(new_dish(512, 512), saved.dna, saved.day))


@pytest.mark.parametrize("saving", ["--out=a.mc", "--out=a.rle", "--pixels=a.png"])
@pytest.mark.parametrize("dna", [CHAOTIC, f"2{CHAOTIC[1:]}"])
def test_a_run_goes_on_from_what_it_saved(run, saving, dna):
    options = ["dish", "run", "--size", "9x5", "--dna", dna, "--days"]
    run(*options, "2000", saving)
    assert len(list(Path().glob("*.rule"))) == (dna == CHAOTIC and "png" not in saving)
    files = ["--out=-", "--out=b.mc", "--out=b.html", "--counts=b.csv"]
    later = run("dish", "run", saving.partition("=")[2], "--days", "100", *files)
    assert later.out == run(*options, "2100").out
    assert read_start("b.mc").day == 2100
    assert Path("b.csv").read_text().split()[-1].startswith("2100,")


def test_a_vast_dish_is_saved_drawn_and_counted(run):
    options = ["dish", "run", *VAST, "--dna", REGULAR, "--days"]
    assert run(*options, "900000", "--out", "a.mc", "--out", "a.png").status == 0
    run("dish", "run", "a.mc", "--days", "2", "--out", "b.mc", "--counts", "b.csv")
    day, *counts = map(int, Path("b.csv").read_text().split()[-1].split(","))
    assert (day, *counts) == (900_002, *read_start("b.mc", sparse=True).cells.counts())
    assert sum(counts) == 10**18 > counts[0] + 10**11


@pytest.mark.parametrize("saving", ["--out=a.rle", "--pixels=a.png"])
def test_a_colony_that_outgrows_its_file_is_not_lost(run, saving):
    ending = run("dish", "run", *VAST, "--dna", REGULAR, "--days", "1e7", saving)
    assert (ending.status, list(Path().glob("a.*"))) == (2, [])
    assert read_start("dish-day-10000000.mc", sparse=True).day == 10**7


def test_an_edited_rule_is_never_lost(run):
    run("dish", "run", *STILL, "--out", "a.rle")
    [rule] = Path().glob("*.rule")
    ours = rule.read_text()
    rule.write_text(coloured := f"{ours}@COLORS\n1 255 0 0\n")
    run("dish", "run", *STILL, "--out", "b.rle")
    assert rule.read_text() == coloured
    rule.write_text("mine")
    assert f"kept as {rule}~" in run("dish", "run", *STILL, "--out", "c.mc").err
    assert (rule.read_text(), Path(f"{rule}~").read_text()) == (ours, "mine")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is full")
def test_outputs_change_together(run):
    Path("a.npy").write_text("old")
    Path("full.gif").symlink_to("/dev/full")
    ending = run(
        "dish", "run", *STILL, "--out=a.npy", "--out=a.rle", "--out=a.png", "--out=full.gif"
    )
    assert (ending.status, Path("a.npy").read_text()) == (2, "old")
    assert len(list(Path().iterdir())) == 2


def test_a_survey_keeps_what_meets_every_condition(run):
    options = ["dish", "survey", "--count", "300", "--days", "100"]
    kept = run(*options, "--where", "activity > .2", "--where", "period<=4").out
    findings = survey(new_dish(20, 20), 100, 300)
    right = [each.dna for each in findings if each.activity > 0.2 and (each.period or 5) <= 4]
    assert re.findall(r"\[(.*)\]", kept) == [" ".join(map(str, dna)) for dna in right] != []


def test_a_survey_filters_its_table_and_draws_a_sheet(run):
    options = ["dish", "survey", "--count", "300", "--days", "100"]
    everything = list(csv.DictReader(run(*options).out.splitlines()))
    ending = run(*options, "--only", "cycles", "--out", "cycles.csv", "--sheet", "sheet.png")
    for row, finding in zip(everything, survey(new_dish(20, 20), 100, 300), strict=True):
        assert row["dna"] == f"[{' '.join(map(str, finding.dna))}]"
        assert (row["class"], row["period"]) == (finding.fate, str(finding.period or ""))
        assert float(row["mean_density"]) == pytest.approx(finding.mean_density, abs=0.00051)
        for name in "activity", "growth", "compressed_bits":
            assert float(row[name]) == pytest.approx(getattr(finding, name), abs=0.00051)
    cycling = [row for row in everything if row["class"] == "cycles"]
    assert list(csv.DictReader(Path("cycles.csv").read_text().splitlines())) == cycling != []
    assert f"cycles {len(cycling)}," in ending.err
    with Image.open("sheet.png") as sheet:
        assert len(sheet.getcolors(1 << 16)) > 4
    again = run("dish", "run", "--dna", cycling[0]["dna"], "--days", "100")
    assert f"period {cycling[0]['period']}." in again.err


def test_varying_an_entry_of_a_case_tries_each_effect_once(run):
    rows = csv.DictReader(run("dish", "survey", str(SAMPLE), "--vary", "0").out.splitlines())
    assert [row["dna"][:2] for row in rows] == ["[0", "[1", "[2", "[3"]


def test_a_start_is_set_in_the_middle_of_a_larger_dish(run):
    Path("a.txt").write_text("!X\n#.\n")
    assert run("dish", "run", "a.txt", "--size", "5x4", *STILL).out.split() == [
        *(".....", ".!X..", ".#...", "....."),
    ]


def test_a_sorted_survey_of_mutants_keeps_the_best(run):
    options = ["dish", "survey", str(SAMPLE), "--mutants", "--days", "30"]
    heading, *rows = run(*options).out.splitlines()
    assert heading == "dna,class,period,mean_density,activity,growth,compressed_bits"
    best = run(*options, "--sort", "activity", "--top", "9", "--sheet", "a.png")
    activities = sorted((row.split(",")[4] for row in rows), reverse=True)
    assert [row.split(",")[4] for row in best.out.splitlines()[1:]] == activities[:9]
    assert (len(rows), "84 programs" in best.err) == (84, True)
    with Image.open("a.png") as sheet:
        assert 2 * 160 < sheet.height < 3 * 250  # two rows of pictures


def test_the_sheet_draws_no_solid_dishes(run):
    ending = run("dish", "survey", "--count=3000", "--days=99", "--only=dies", "--sheet=a.png")
    with Image.open("a.png") as sheet:
        assert (",dies," in ending.out, sheet.height < 160) == (True, True)
