"""The `Problem` that a folder's definition and tools make. A case is its own text."""

import hashlib
import math
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from gridwright.contests import definition, tools
from gridwright.contests.definition import (
    FILE_NAME,
    PICTURE_TYPES,
    Definition,
    Tools,
    parse_definition,
)
from gridwright.contests.tools import MOST_BYTES, Printed, Tool, ToolError
from gridwright.errors import InputError, checked_integer, excerpt
from gridwright.files import FilePath, parse_file, size_in_words
from gridwright.problem import Launch, Limits, Picture, Problem, Result, Score, Verdict

_INPUT, _OUTPUT = "gridwright.in", "gridwright.out"  # unlike any part of a tool
_SEEDS_A_CALL = 200  # so many cases are on disk at once
_MOST_REASON_LENGTH = 300
_INTEGER = re.compile(r"[-+]?[0-9]+")
_REAL = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def load(folder: FilePath = ".") -> Problem[str]:
    """The contest of a folder's `gridwright.toml`. This runs the command that builds its tools.

    Raises InputError for a bad file. Whenever a tool fails, now or later, ToolError is raised.
    """
    path = Path(folder, FILE_NAME)
    if not path.exists():
        raise InputError("expected this file, which gridwright init writes", source=str(path))
    text, rules = parse_file(path, lambda it: (it, parse_definition(it)), definition.MOST_BYTES)
    if rules.tools.build:
        tools.build(rules.tools.build, path.parent)
    contest = _Contest(rules, path.parent.absolute())
    return Problem(
        name=rules.name,
        title=rules.name,
        limits=Limits(rules.time_limit, rules.memory_limit),
        most_case_bytes=MOST_BYTES,
        most_output_bytes=MOST_BYTES,
        parse_case=_clean_case,
        format_case=str,
        judge=contest.judge,
        generate=contest.generate if rules.tools.gen else None,
        generate_many=contest.generate_many if rules.tools.gen else None,
        tester=contest.tester,
        charges_wall_time=True,
        project=rules.program and replace(rules.program, folder=path.parent.absolute()),
        version=contest.version(),
        definition=text,
        features=contest.features,
        better=rules.better,
        scoring=rules.scoring,
        picture=contest.picture if rules.tools.picture else None,
    )


class _Contest:
    def __init__(self, rules: Definition, folder: Path) -> None:
        self._rules = rules
        self._gen, self._score, self._tester = (
            Tool(key, command, rules.tools, folder)
            if (command := getattr(rules.tools, key))
            else None
            for key in ("gen", "score", "tester")
        )

    @property
    def tester(self) -> "_Tester | None":
        return _Tester(self, self._tester, self._rules.tools) if self._tester else None

    def version(self) -> str:
        """Covers all that turns an output into a score, and so not `gen` or the limits."""
        rules = self._rules
        scorers = [(tool.command, tool.digests) for tool in (self._score, self._tester) if tool]
        facts = (scorers, rules.tools.score_pattern.pattern, rules.failure_score)
        return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]

    def features(self, case: str) -> dict[str, Score]:
        words = case.lstrip().partition("\n")[0].split()
        numbers = dict(zip(self._rules.features, map(_number, words), strict=False))
        return {name: each for name, each in numbers.items() if name != "_" and each is not None}

    def generate(self, seed: int) -> str:
        [case] = self.generate_many([seed])
        return case

    def generate_many(self, seeds: Sequence[int]) -> Iterator[str]:
        assert self._gen
        takes_one = "{seed}" in "".join(self._gen.command)
        step = 1 if takes_one else _SEEDS_A_CALL
        for start in range(0, len(seeds), step):
            some = [checked_integer("a seed", seed, 0) for seed in seeds[start : start + step]]
            yield from _generated(self._gen, some)

    def judge(self, case: str, output: str) -> Result:
        with self._scored(case, output) as (tool, _, printed):
            return self.result(tool, str(printed), output)

    def picture(self, case: str, output: str) -> Picture | None:
        with self._scored(case, output) as (tool, scratch, printed):
            path = scratch / str(self._rules.tools.picture)
            if not path.is_file():
                if not self.result(tool, str(printed), output).accepted:
                    return None
                reason = (
                    f"{tool.title} left no {self._rules.tools.picture}, which tools.picture names"
                )
                raise ToolError(reason, str(printed))
            if path.stat().st_size > MOST_BYTES:
                raise ToolError(f"{tool.title} drew more than {size_in_words(MOST_BYTES)}")
            return Picture(PICTURE_TYPES[path.suffix], path.read_bytes())

    def result(self, tool: Tool, printed: str, output: str) -> Result:
        """What a tool said of a program's output. Raises ToolError if that holds no score."""
        pattern = self._rules.tools.score_pattern
        printed, scores = printed.replace("\r\n", "\n"), []
        for found in _own_scores(pattern, printed, output):
            if (score := _number((found[1] or "").strip().rstrip(",;."))) is None:
                reason = f"expected a 64-bit integer or a finite real, found {excerpt(found[0])}"
                raise ToolError(f"{tool.title} printed a bad score: {reason}", printed)
            scores.append(score)
        if not scores:
            wanted = f"'{pattern.pattern}', which is tools.score_pattern"
            raise ToolError(f"{tool.title} printed no score like {wanted}", printed)
        if (failure := self._rules.failure_score) in scores:
            lines = [line for line in printed.splitlines() if not pattern.fullmatch(line.strip())]
            reason = " ".join(" ".join(lines).split())[:_MOST_REASON_LENGTH]
            return Result(Verdict.WA, 0, reason or f"the contest's tool gave a score of {failure}")
        worst = min(scores, key=lambda score: self._rules.better * score)
        return Result(Verdict.AC, worst, f"score {worst:,}")

    @contextmanager
    def _scored(self, case: str, output: str) -> Iterator[tuple[Tool, Path, Printed]]:
        if not (tool := self._score):
            raise InputError(
                "expected score under [tools], to judge a saved output", None, FILE_NAME
            )
        with tool.scratch() as scratch:
            files = {"input": scratch / _INPUT, "output": scratch / _OUTPUT}
            files["input"].write_bytes(case.encode())
            files["output"].write_bytes(output.encode())
            yield tool, scratch, tool.run(scratch, files)


class _Tester:
    def __init__(self, contest: _Contest, tool: Tool, settings: Tools) -> None:
        self._contest, self._tool, self._pattern = contest, tool, settings.score_pattern
        self.timeout = settings.timeout

    @contextmanager
    def staged(self, case: str, program: Path) -> Iterator[Launch]:
        with self._tool.scratch() as scratch:
            (scratch / _INPUT).write_bytes(case.encode())
            words = self._tool.words({"input": scratch / _INPUT, "command": program})
            yield Launch(words, scratch, self._tool.env or os.environ)

    def result(self, stdout: str, stderr: str, output: str) -> Result:
        """Most testers score on stderr, and repeat the program's lines on stdout."""
        if not self._pattern.search(stderr):
            printed, repeated = (
                Counter(map(str.strip, text.splitlines())) for text in (stdout, output)
            )
            stderr = "\n".join([stderr, *(printed - repeated)])
        return self._contest.result(self._tool, stderr, output)

    def error(self, reason: str, stderr: str) -> ToolError:
        return ToolError(f"{self._tool.title} {reason}", stderr)


def _own_scores(pattern: re.Pattern[str], printed: str, output: str) -> list[re.Match[str]]:
    """The tool's last score, for its messages may quote a score from the program's output.

    A program may also print its true score. Then each line that may be the tool's is returned.
    """
    claimed = {found[0] for found in pattern.finditer(output) if found[0] != found[1]}
    own: list[re.Match[str]] = []
    own_lines: list[re.Match[str]] = []
    quoted_lines = []
    for found in pattern.finditer(printed):
        starts_line = not printed[printed.rfind("\n", 0, found.start()) + 1 : found.start()].strip()
        if not claimed.isdisjoint([found[0], found[0].rstrip("\"'`)],;.")]):
            quoted_lines += [found] * starts_line
        else:
            (own_lines if starts_line else own).append(found)
    return own_lines[-1:] or quoted_lines or own[-1:]


def _generated(gen: Tool, seeds: Sequence[int]) -> Iterator[str]:
    """The files that one call writes are numbered by the seeds' lines, and not by the seeds."""
    with gen.scratch() as scratch:
        listing, written = scratch / "seeds.txt", scratch / "in"
        listing.unlink(missing_ok=True)
        listing.write_text("".join(f"{seed}\n" for seed in seeds))
        written.mkdir(exist_ok=True)
        values = {"seeds": listing, "seed": seeds[0]}
        printed = gen.run(scratch, values, listing, lambda: len(list(written.iterdir())))
        for line, seed in enumerate(seeds):
            try:
                if "{seed}" in "".join(gen.command):
                    yield _clean_case(printed.stdout)
                else:
                    yield parse_file(written / f"{line:04}.txt", _clean_case, MOST_BYTES)
            except InputError as error:
                place = f"in/{line:04}.txt" if error.source else "stdout"
                reason = f"{gen.title} gave no case for seed {seed} in {place}: {error.reason}"
                raise ToolError(reason, str(printed)) from None


def _clean_case(text: str) -> str:
    """With Unix line ends. Blanks stay, as only the contest knows whether they matter."""
    if not text.strip():
        raise InputError("expected a case, found nothing")
    text = text.removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if damage := re.search("[\0\ufffd]", text):
        line = text.count("\n", 0, damage.start()) + 1
        raise InputError("expected text in UTF-8, or with a byte order mark", line)
    return text.removesuffix("\n") + "\n"


def _number(word: str) -> Score | None:
    """An integer stays exact. None unless it fits 64 bits, or is a finite real."""
    if _INTEGER.fullmatch(word):
        return int(word) if len(word) < 100 and -(2**63) <= int(word) < 2**63 else None
    return float(word) if _REAL.fullmatch(word) and math.isfinite(float(word)) else None
