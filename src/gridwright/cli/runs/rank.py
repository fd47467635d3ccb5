"""`gridwright runs rank`: a leaderboard."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwright.cli.runs.formats import CsvOption, check_one_format, emit_csv
from gridwright.cli.shared import terminal
from gridwright.cli.shared.options import JsonOption, examples
from gridwright.cli.shared.runs import StoreOption, open_store
from gridwright.cli.shared.table import say_table, with_interval
from gridwright.registry import problem_of
from gridwright.workflows.defaults import DEFAULT_STORE

if TYPE_CHECKING:
    from gridwright.arena.comparison import Ranking

_MOST_IDS_SHOWN = 10


def add_rank(group: typer.Typer) -> None:
    @group.command(epilog=examples("runs rank", "runs rank before after 7 --json"))
    def rank(
        references: Annotated[
            list[str] | None,
            typer.Argument(metavar="[RUN]...", help="If absent, those of the last run's problem."),
        ] = None,
        as_json: JsonOption = False,
        as_csv: CsvOption = False,
        store: StoreOption = DEFAULT_STORE,
    ) -> None:
        """Rank runs on the cases that they share, the best first.

        The fewest failures come first, and then the problem's own order decides.
        """
        from gridwright.arena import comparison

        check_one_format(as_json, as_csv)
        with open_store(store) as stored:
            runs = [stored.find(each) for each in references] if references else None
            problem = problem_of(runs[0] if runs else stored.newest())
            ranking = comparison.rank(stored, problem, runs)
        terminal.warn(ranking.doubts())
        rows = [place.to_json() for place in ranking.places]
        if as_json:
            terminal.say(json.dumps(ranking.to_json()))
        elif as_csv:
            emit_csv(list(rows[0]), rows)
        else:
            _say_ranking(ranking, rows)


def _say_ranking(ranking: "Ranking", rows: list[dict[str, Any]]) -> None:
    leader = ranking.places[0]
    terminal.say(f"{leader.run.problem}; cases that these runs share: {ranking.shared_cases:,}")
    rows = [with_interval(row) for row in rows]
    say_table(list(rows[0]), lambda: rows)
    if others := ranking.runs_left_out:
        ids = ", ".join(str(run.id) for run in others[:_MOST_IDS_SHOWN])
        more = ", ..." if len(others) > _MOST_IDS_SHOWN else ""
        terminal.say(f"Runs left out, with too few of these cases: {len(others):,} ({ids}{more})")
