import pytest

from gridwright import contests
from gridwright.contests.definition import parse_definition
from gridwright.errors import InputError
from gridwright.problem import Better, Limits, Project, Scoring

WHOLE = """name = "ahc054"
better = "less"
scoring = "total"
time_limit = 2.5
memory_limit = 512
features = ["N", "_", "M"]

[tools]
gen = "gen {seeds}"
score = "echo Score = 1 {input} {output}"
picture = "vis.html"
score_pattern = 'Score = (\\S+)'

[program]
build = "make 'my solver'"
run = "./solver"
sources = ["src/**/*.rs"]
"""


def test_the_file_gives_the_same_problem_however_it_was_saved(tmp_path):
    for encoding, ending in [("utf-8", "\n"), ("utf-8-sig", " \r\n"), ("utf-16", "\r\n")]:
        (tmp_path / "gridwright.toml").write_bytes(WHOLE.replace("\n", ending).encode(encoding))
        problem = contests.load(tmp_path)
        assert (problem.name, problem.limits) == ("ahc054", Limits(2.5, 512))
        assert (problem.better, problem.scoring) == (Better.FEWER, Scoring.TOTAL)
        assert problem.features("7 x 0.5 9\n1\n") == {"N": 7, "M": 0.5}
        assert problem.project == Project(("./solver",), ("make", "my solver"), ("src/**/*.rs",))


@pytest.mark.parametrize(
    ("right", "wrong", "line", "message"),
    [
        ('"less"', "less", 2, "expected TOML, found 'better = less'"),
        ('"less"', '"min"', 2, """expected better to be "more" or "less", found 'min'"""),
        ('better = "less"', "", None, 'expected better = "more" or better = "less"'),
        ('"ahc054"', '"farm"', 1, "other than the name of a built-in problem"),
        ("time_limit", "time-limit", 4, "unknown key 'time-limit'; did you mean time_limit?"),
        ("[tools]", "[tool]", 8, "did you mean tools?"),
        ("picture", "time_limit", 11, "did you mean time_limit above the first table?"),
        ("scoring", "tester", 3, "did you mean tester under [tools]?"),
        ("sources", "zzz", 17, "expected one of build, run, sources"),
        ("2.5", '"2s"', 4, "time_limit to be a number above 0"),
        ("2.5", "nan", 4, "time_limit to be a number above 0"),
        ("512", "true", 5, "memory_limit to be a number above 0"),
        ("512", "[" * 5000, None, "too long or too deep"),
        ('"M"]', '"N"]', 6, "features to be different names"),
        ("{seeds}", "{sedes}", 9, "no placeholder but {seeds} and {seed}"),
        ("{seeds}", "{seeds} > in", 9, "no shell runs it"),
        (" {output}", "", 10, "tools.score to be a command with {output} in it"),
        ('"vis.html"', '"vis.pdf"', 11, "an .html, .svg or .png file"),
        (r"(\S+)", r"\S+", 12, "a regular expression with one group"),
        ("'my solver'", "'my", 15, "program.build to be a command that a shell could split"),
        ("**/*.rs", "**.rs", 17, "program.sources to be patterns"),
        ("src/**/*.rs", ".", 17, "program.sources to be patterns"),
        ('run = "./solver"', "", None, "expected run under [program]"),
        ("score =", "# ", None, "expected score or tester under [tools]"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_gets_its_line_and_what_was_expected(right, wrong, line, message):
    with pytest.raises(InputError) as raised:
        parse_definition(WHOLE.replace(right, wrong))
    assert message in raised.value.reason
    assert raised.value.line == line


def test_a_folder_without_the_file_is_told_of_init(tmp_path):
    with pytest.raises(InputError, match=r"gridwright\.toml: .* gridwright init"):
        contests.load(tmp_path)
