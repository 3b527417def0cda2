"""Makes the report that a file calls for, writes its page and prints its summary."""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from coach.analysis.statistics import team_summary
from coach.errors import InputError
from drivers.batch.results import is_results, read_results
from drivers.new_file import claim_export, write_whole
from drivers.report import page
from drivers.terminal_text import printable
from drivers.tournament.report import Report
from tools.drones import report as drones
from tools.tournament import printing as tournament


def print_report(
    file: Path,
    out: Path | None,
    as_json: bool,
    match: int | None,
    config: str | None,
    overwrite: bool,
) -> None:
    if not file.is_file():
        raise InputError(f"there is no file {file}")
    if out:
        claim_export(out, file, overwrite)
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        figures, html = _standings(file) if is_results(file) else _match(file, config, match)
        if out:
            write_whole(out, html)
            print(printable(f"Wrote {out} ({len(html) / 1e6:.1f} MB)."))
    if as_json:
        print(json.dumps(figures))


def _match(file: Path, config: str | None, number: int | None) -> tuple[dict[str, Any], str]:
    from drivers.report.reading import read_match  # loads the tracker

    report = read_match(file, config, number)
    figures, names, score = report.as_json(), report.last.names, report.last.game.score
    print(printable(f"{names.blue} {score.blue} : {score.yellow} {names.yellow}"))
    for colour, team in figures["teams"].items():
        print(f"  {colour}: {team_summary(team)}")
    for remark in report.remarks():
        print(remark)
    return figures, page.match_page(report, file.name)


def _standings(file: Path) -> tuple[dict[str, Any], str]:
    conditions, outcomes = read_results(file)
    if not outcomes:
        raise InputError(f"{file} holds no finished match")
    if any("scores" in outcome.result for outcome in outcomes):
        names = dict.fromkeys(name for outcome in outcomes for name in outcome.job.entrants)
        table = drones.ranking(names, outcomes)
        drones.print_ranking(table)
        figures = drones.as_json(table, outcomes)
    else:
        report = Report.of_file(file)
        tournament.print_report(report, list_matches=False)
        figures = report.as_json()
    return figures, page.standings_page(figures, conditions, file.name)
