"""A contestant's own contest: a folder with a `gridwright.toml`, as one more `Problem`.

definition  what that file says, checked
tools       the contest's own commands, run in scratch folders
contest     the `Problem` that those make
starting    a first `gridwright.toml`, from what a folder holds
"""

from gridwright.contests.contest import load
from gridwright.contests.definition import FILE_NAME as FILE_NAME
from gridwright.contests.starting import init
from gridwright.contests.tools import ToolError

__all__ = ["ToolError", "init", "load"]
