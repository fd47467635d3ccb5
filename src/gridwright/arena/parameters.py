"""What a person says of a run: its parameters, which are environment variables, and its note."""

import re
from collections.abc import Iterable, Mapping

from gridwright.arena.values import Value
from gridwright.errors import InputError, excerpt

MOST_PARAMS, LONGEST_TEXT = 100, 4096  # characters of a name, a value or a note

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def split_params(assignments: Iterable[str]) -> dict[str, str]:
    """`["K=3"]` gives `{"K": "3"}`. Raises InputError."""
    params: dict[str, str] = {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"expected a parameter as NAME=VALUE, found {excerpt(assignment)}")
        if name in params:
            raise InputError(f"expected the parameter {excerpt(name)} once, found it twice")
        params[name] = value
    return params


def checked_params(params: Mapping[str, Value]) -> dict[str, str]:
    """The parameters as an environment holds them. Raises InputError."""
    if not isinstance(params, Mapping) or len(params) > MOST_PARAMS:
        raise InputError(f"expected at most {MOST_PARAMS} parameters, each a name with a value")
    for name, value in params.items():
        if not _NAME.fullmatch(checked_text("a parameter's name", name)):
            rule = "letters, digits and _, not starting with a digit"
            raise InputError(f"expected a parameter's name of {rule}, found {excerpt(name)}")
        if not isinstance(value, int | float):
            checked_text(f"the parameter {name}", value)
    return {name: str(value) for name, value in params.items()}


def checked_text(meaning: str, text: object) -> str:
    if not isinstance(text, str) or "\0" in text or len(text) > LONGEST_TEXT:
        rule = f"text of at most {LONGEST_TEXT:,} characters, with no NUL"
        raise InputError(f"expected {meaning} to be {rule}, found {excerpt(str(text))}")
    return text
