"""The entry point, and the ways in which a command can end."""

import gc
import sys
from collections.abc import Sequence
from typing import Any

from gridwright.cli.shared import terminal
from gridwright.cli.shared.terminal import Status
from gridwright.errors import GridwrightError


def main() -> None:
    gc.set_threshold(100_000)  # imports make many objects and no garbage
    terminal.prepare_streams()
    try:
        # Most of start-up is these imports, so Ctrl-C must already be handled.
        from typer.main import get_command

        from gridwright.cli.root import build_app
        from gridwright.registry import PROBLEMS

        root = get_command(build_app(PROBLEMS.values()))
        root(prog_name="gridwright")
    except GridwrightError as error:
        terminal.relay_notes(error)
        terminal.note(f"error: {_with_flags(str(error), root, sys.argv[1:])}")
        sys.exit(Status.BAD_INPUT)
    except OSError as error:  # such as Typer's own help on a full disk
        terminal.report_system_error(error)
        sys.exit(Status.BAD_INPUT)
    except MemoryError:
        terminal.note("error: there is not enough memory for this input")
        sys.exit(Status.BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(Status.INTERRUPTED)
    finally:
        gc.freeze()  # collecting Numba's objects would delay the exit by half a second


def _with_flags(message: str, command: Any, words: Sequence[str]) -> str:
    """A library's message, with each argument that the command has as an option as its flag."""
    for word in words:
        command = getattr(command, "commands", {}).get(word, command)
    for flag in (flag for each in command.params for flag in each.opts if flag.startswith("--")):
        message = message.replace(f"`{flag.removeprefix('--').replace('-', '_')}`", flag)
    return message
