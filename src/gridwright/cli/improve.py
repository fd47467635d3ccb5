"""`gridwright farm improve`: anyone's plan, made better."""

from typing import Annotated, Any

import typer

from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import examples, file_argument, read_case, with_options_of
from gridwright.cli.shared.progress import showing_log
from gridwright.errors import InputError
from gridwright.farm.contest import PROBLEM, improvement_of
from gridwright.farm.formats import format_plan, parse_plan
from gridwright.farm.rules import TURNS
from gridwright.files import STDIN, parse_file


def add_improve(group: typer.Typer) -> None:
    @group.command(
        help="Print a plan that is never worse than PLAN.\n\n"
        "It is polished by local search against the exact rules. The scores go to stderr.",
        epilog=examples(
            "farm improve board.txt plan.txt > better.txt",
            "farm improve board.txt plan.txt --from 150 > better.txt",
        ),
    )
    @with_options_of(PROBLEM.solve)
    def improve(
        board: Annotated[str, file_argument("BOARD", "The board", PROBLEM.most_case_bytes)],
        plan: Annotated[str, file_argument("PLAN", "The plan", PROBLEM.most_output_bytes)],
        from_turn: Annotated[
            int | None,
            typer.Option(
                "--from",
                metavar="TURN",
                min=0,
                max=TURNS,
                help="Keep this many moves, and let our solver play on from them.",
            ),
        ] = None,
        **options: Any,
    ) -> None:
        if board == plan == STDIN:
            raise InputError("expected only one of BOARD and PLAN on stdin")
        case = read_case(PROBLEM, board)
        text = parse_file(
            plan, lambda text: format_plan(parse_plan(text)), PROBLEM.most_output_bytes
        )
        with showing_log():
            better = improvement_of(case, text, from_turn=from_turn, **options)
        terminal.emit(format_plan(better.plan))
        terminal.note(f"Score before: {better.before:,}")
        if better.played_on is not None:
            fate = (
                ""
                if better.played_on > better.before
                else ", so the plan's own moves were polished"
            )
            terminal.note(f"Our solver, after {from_turn} moves: {better.played_on:,}{fate}")
        terminal.note(f"Score after: {better.after:,} ({better.after - better.before:+,})")
