"""What a `gridwright.toml` says, checked. Reading it runs nothing."""

import difflib
import re
import shlex
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from gridwright.errors import InputError, excerpt
from gridwright.files import KIB
from gridwright.files.lines import plain_text
from gridwright.problem import Better, Limits, Project, Score, Scoring

FILE_NAME = "gridwright.toml"
MOST_BYTES = 64 * KIB
BUILT_IN_NAMES = ("dish", "farm", "bulbs")  # a run knows its problem by name
DEFAULT_LIMITS = Limits(seconds=2, memory_mb=1024)
DIRECTIONS = {"more": Better.MORE, "less": Better.FEWER}
PICTURE_TYPES = {".html": "text/html", ".svg": "image/svg+xml", ".png": "image/png"}
PLACEHOLDER = re.compile(r"(?<!\$)\{(\w+)\}")  # a shell's ${NAME} is none

Command = tuple[str, ...]
Value = TypeVar("Value")


@dataclass(frozen=True)
class Tools:
    """The table `[tools]`."""

    build: Command = ()
    gen: Command = ()
    score: Command = ()
    tester: Command = ()
    picture: str | None = None
    score_pattern: re.Pattern[str] = re.compile(r"Score = (\S+)")
    files: tuple[str, ...] = ()
    timeout: float = 20


@dataclass(frozen=True, kw_only=True)
class Definition:
    name: str = "contest"
    better: Better
    scoring: Scoring = Scoring.RELATIVE
    time_limit: float = DEFAULT_LIMITS.seconds
    memory_limit: float = DEFAULT_LIMITS.memory_mb
    features: tuple[str, ...] = ()
    failure_score: Score | None = 0  # what a tool gives a wrong output
    tools: Tools
    program: Project | None = None


def parse_definition(text: str) -> Definition:
    """Raises InputError, with the line or the key."""
    text = plain_text(text) + "\n"
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        reason, _, place = str(error).partition(" (at ")
        line = int(found[0]) if (found := re.search(r"\d+", place)) else text.count("\n")
        shown = excerpt(text.split("\n")[line - 1], 60)
        raise InputError(f"expected TOML, found {shown} ({reason})", line) from None
    except (ValueError, RecursionError):
        raise InputError("expected TOML, found a value too long or too deep to read") from None
    values = _checked(document, "", text)
    if "better" not in values:
        raise InputError('expected better = "more" or better = "less" at the top')
    if values.pop("zero_is_a_score", False) and not values.get("failure_score"):
        values["failure_score"] = None
    tools, program = Tools(**values.pop("tools", {})), values.pop("program", None)
    if not (tools.score or tools.tester):
        raise InputError("expected score or tester under [tools]: a command that prints the score")
    if tools.picture and not tools.score:
        raise InputError("expected score under [tools], as it is what draws the picture")
    if program and "run" not in program:
        raise InputError("expected run under [program]: the command that starts your program")
    return Definition(**values, tools=tools, program=Project(**program) if program else None)


def _checked(table: Mapping[str, object], section: str, text: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in table.items():
        if key not in _KEYS[section]:
            raise InputError(_unknown(key, section), _line_of(key, section, text))
        try:
            values[key] = _KEYS[section][key](value)
        except _UnexpectedError as expected:
            name = f"{section}.{key}".lstrip(".")
            found = excerpt(value, 60) if isinstance(value, str) else f"{value!r:.60}"
            reason = f"expected {name} to be {expected}, found {found}"
            raise InputError(reason, _line_of(key, section, text)) from None
        if key in _KEYS:
            values[key] = _checked(values[key], key, text)
    return values


def _unknown(key: str, section: str) -> str:
    homes = {name: home for home in (*_KEYS, section) for name in _KEYS[home]}
    for nearest in difflib.get_close_matches(key.lower(), homes, n=1):
        place = f" under [{homes[nearest]}]" if homes[nearest] else " above the first table"
        advice = nearest if homes[nearest] == section else nearest + place
        return f"unknown key {excerpt(key)}; did you mean {advice}?"
    return f"unknown key {excerpt(key)}; expected one of {', '.join(_KEYS[section])}"


def _line_of(key: str, section: str, text: str) -> int | None:
    """tomllib keeps no positions, so this finds only a key that is written in the usual way."""
    heading = rf"^\[{section}\][\s\S]*?" if section else ""
    found = re.search(rf"{heading}^[ \t[]*{re.escape(key)}[ \t]*[=\]]", text, re.MULTILINE)
    return text.count("\n", 0, found.end()) + 1 if found else None


class _UnexpectedError(Exception):
    """Says what a value should have been."""


def _typed(value: object, kind: type[Value], expected: str) -> Value:
    if not isinstance(value, kind):
        raise _UnexpectedError(expected)
    return value


def _one_of(choices: Mapping[str, Value]) -> Callable[[object], Value]:
    def choose(value: object) -> Value:
        if isinstance(value, str) and value in choices:
            return choices[value]
        raise _UnexpectedError(" or ".join(f'"{choice}"' for choice in choices))

    return choose


def _name(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise _UnexpectedError("a name in quotes")
    if value in BUILT_IN_NAMES:
        raise _UnexpectedError("other than the name of a built-in problem")
    return value


def _limit(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not value > 0:
        raise _UnexpectedError("a number above 0, with no unit or quotes")
    return float(str(value))  # by way of text, an absurd integer becomes infinity


def _score(value: object) -> Score:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise _UnexpectedError("a number, with no quotes")
    return value


def _strings(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(each, str) and each for each in value):
        raise _UnexpectedError("a list of strings")
    return tuple(value)


def _features(value: object) -> tuple[str, ...]:
    names = _strings(value)
    if any(names.count(name) > 1 or not name.isidentifier() for name in names if name != "_"):
        raise _UnexpectedError('different names, such as ["N", "_", "M"]')
    return names


def _patterns(value: object) -> tuple[str, ...]:
    patterns = _strings(value)
    for path in map(Path, patterns):
        has_stray_stars = any("**" in part and part != "**" for part in path.parts)
        if path.is_absolute() or not path.parts or has_stray_stars:
            raise _UnexpectedError('patterns that start in this folder, such as ["src/**/*.rs"]')
    return patterns


def _picture(value: object) -> str:
    expected = "an .html, .svg or .png file that score writes in its current folder"
    name = _typed(value, str, expected)
    if name.startswith(("/", "..")) or Path(name).suffix not in PICTURE_TYPES:
        raise _UnexpectedError(expected)
    return name


def _score_pattern(value: object) -> re.Pattern[str]:
    expected = r"a regular expression with one group, such as 'Score = (\S+)'"
    try:
        pattern = re.compile(_typed(value, str, expected), re.MULTILINE)
    except re.error as error:
        raise _UnexpectedError(f"{expected} ({error})") from None
    if pattern.groups != 1:
        raise _UnexpectedError(expected)
    return pattern


def _command(*placeholders: str, needed: str = "") -> Callable[[object], Command]:
    def split(value: object) -> Command:
        try:
            words = tuple(shlex.split(_typed(value, str, "a command in quotes")))
        except ValueError as error:
            raise _UnexpectedError(f"a command that a shell could split ({error})") from None
        if not words or not words[0] or "\0" in "".join(words):
            raise _UnexpectedError("a command")
        if any(re.fullmatch(r"&&|\|\|?|[12]?>>?.*|<.*", word) for word in words):
            raise _UnexpectedError("one command, as no shell runs it; for more, use sh -c '...'")
        # A word with a space in it is a script, whose braces may be its own.
        used = PLACEHOLDER.findall(" ".join(word for word in words if " " not in word))
        if not set(used) <= set(placeholders):
            known = " and ".join(f"{{{name}}}" for name in placeholders)
            but = f" but {known}" if known else ""
            raise _UnexpectedError(f"a command with no placeholder{but}")
        if needed not in "".join(words):
            raise _UnexpectedError(f"a command with {needed} in it")
        return words

    return split


# Each table's keys, with what checks a value and converts it.
_KEYS: dict[str, dict[str, Callable[[object], object]]] = {
    "": {
        "name": _name,
        "better": _one_of(DIRECTIONS),
        "scoring": _one_of({each.value: each for each in Scoring}),
        "time_limit": _limit,
        "memory_limit": _limit,
        "features": _features,
        "zero_is_a_score": lambda value: _typed(value, bool, "true or false"),
        "failure_score": _score,
        "tools": lambda value: _typed(value, dict, "a table, written [tools]"),
        "program": lambda value: _typed(value, dict, "a table, written [program]"),
    },
    "tools": {
        "build": _command(),
        "gen": _command("seeds", "seed"),
        "score": _command("input", "output", needed="{output}"),
        "tester": _command("command", "input", needed="{command}"),
        "picture": _picture,
        "score_pattern": _score_pattern,
        "files": _patterns,
        "timeout": _limit,
    },
    "program": {"build": _command(), "run": _command(), "sources": _patterns},
}
