"""The entry point, and the ways in which a command can end."""

import gc
import sys

from gridwright.cli.shared import terminal
from gridwright.cli.shared.terminal import Status
from gridwright.errors import GridwrightError


def main() -> None:
    gc.set_threshold(100_000)  # imports make many objects and no garbage
    terminal.prepare_streams()
    try:
        # Most of start-up is this import, so Ctrl-C must already be handled.
        from gridwright.cli.root import build_app, with_flags
        from gridwright.registry import PROBLEMS

        app = build_app(PROBLEMS.values())
        app(prog_name="gridwright")
    except GridwrightError as error:
        for note in getattr(error, "__notes__", ()):  # another program's words, as a compiler's
            terminal.relay(f"{note}\n")
        terminal.note(f"error: {with_flags(str(error), app)}")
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
