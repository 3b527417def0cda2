"""A tournament's report on a terminal."""

from drivers.batch.sport import Outcome
from drivers.terminal_text import printable
from drivers.tournament.report import STATISTICS, Record, Report, goals
from tools.contest.tables import RECORD_HEADINGS, print_table, record_cells

_HEADINGS = (*RECORD_HEADINGS, "Goals", "Margin (95%)")


def print_report(report: Report, list_matches: bool) -> None:
    print_table(
        "Standings",
        ("Strategy", "Points", *_HEADINGS),
        ((row.standing.name, row.points, *_cells(row)) for row in report.standings),
    )
    print_table(
        "Mean of a match",
        ("Strategy", *(key.capitalize() for key in STATISTICS)),
        ((row.standing.name, *_means(row)) for row in report.standings),
    )
    rows: list[tuple[object, ...]] = []
    for opponent, both, sides in report.pairings:
        rows.append((f"{both.standing.name} v {opponent}", *_cells(both)))
        rows += [(f"  as {team}", *_cells(record)) for team, record in sides.items()]
    print_table("Pairings", ("Pairing", *_HEADINGS), rows)
    if list_matches:
        for outcome, command in zip(report.outcomes, report.commands, strict=True):
            print(f"{_score(outcome):>7}  {printable(command)}")
    elif any(report.commands):
        print(f"To watch the first match (--list shows all):\n{printable(report.commands[0])}")


def _cells(record: Record) -> tuple[object, ...]:
    margin = f"{record.margin:+.1f}"
    if record.margin_interval:
        margin += f" +-{record.margin_interval[1] - record.margin:.1f}"
    return (*record_cells(record.standing), f"{record.goals_for}:{record.goals_against}", margin)


def _means(record: Record) -> list[str]:
    means = record.per_match
    return [format(means[key], ".0%" if key == "possession" else ".1f") for key in STATISTICS]


def _score(outcome: Outcome) -> str:
    return "forfeit" if outcome.forfeits else "{}:{}".format(*goals(outcome))
