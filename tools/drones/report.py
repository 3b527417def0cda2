"""The standings of many drone matches."""

from collections.abc import Iterable, Sequence
from typing import Any

from drivers.batch.intervals import mean_interval
from drivers.batch.sport import Outcome
from drivers.batch.standings import Standing, mean, standings
from tools.contest.tables import RECORD_HEADINGS, print_table, record_cells


def ranking(names: Iterable[str], outcomes: Iterable[Outcome]) -> list[Standing]:
    table = standings(names, outcomes, lambda outcome: outcome.result["scores"])
    return sorted(table, key=lambda standing: -mean(_each(standing, "scores")))


def figures(standing: Standing) -> dict[str, Any]:
    scores, fates = _each(standing, "scores"), _each(standing, "fates")
    return {
        **standing.as_json(),
        "mean_score": mean(scores),
        "score_interval": mean_interval(scores),
        "kills": sum(_each(standing, "kills")),
        "shot": fates.count("shot"),
        "pits": fates.count("pit"),
    }


def as_json(table: Sequence[Standing], outcomes: Iterable[Outcome]) -> dict[str, Any]:
    matches = [
        {
            "seed": outcome.job.seed,
            "scores": dict(zip(outcome.job.entrants, outcome.result["scores"], strict=True)),
            "forfeits": {outcome.job.entrants[seat]: why for seat, why in outcome.forfeits.items()},
        }
        for outcome in outcomes
    ]
    return {"standings": list(map(figures, table)), "matches": matches}


def print_ranking(table: Sequence[Standing]) -> None:
    rows = []
    for standing in table:
        row = figures(standing)
        score = f"{row['mean_score']:,.0f}"
        if row["score_interval"]:
            score += f" +-{row['score_interval'][1] - row['mean_score']:,.0f}"
        fates = (row["kills"], row["shot"], row["pits"])
        rows.append((standing.name, score, *record_cells(standing), *fates))
    print_table(
        "Standings", ("Bot", "Score (95%)", *RECORD_HEADINGS, "Kills", "Shot", "Pits"), rows
    )


def _each(standing: Standing, key: str) -> list[Any]:
    return [outcome.result[key][seat] for outcome, seat in standing.appearances]
