from pathlib import Path

import pytest

from coach.errors import InputError
from drivers.batch.results import ResultsFile
from drivers.batch.sport import Job, Outcome

RELEASED = Path(__file__).with_name("results-0.1.jsonl")  # as coach 0.1 wrote it
KEYS = ("name", "won", "drawn", "lost", "goals_for", "goals_against")


def test_results_of_the_first_release_open_whole(report):
    figures, html = report(RELEASED)
    rows = [tuple(row[key] for key in KEYS) for row in figures["standings"]]
    assert rows == [("classic", 3, 1, 0, 3, 0), ("basic", 0, 3, 1, 0, 1), ("idle", 0, 2, 2, 0, 2)]
    assert "3 entrants · 6 matches of 15 s" in html


def test_drones_are_ranked_by_score_and_their_names_stay_text(report, tmp_path):
    results = ResultsFile(tmp_path / "drones.jsonl", {}, fresh=True)
    with pytest.raises(InputError, match="no finished match"):
        report(results.path)
    result = {"scores": [10, 1500], "kills": [0, 1], "fates": ["shot", "alive"]}
    results.add(Outcome(Job(("ace", "<b>"), 1), result, {}))
    figures, html = report(results.path)
    assert [(row["name"], row["mean_score"]) for row in figures["standings"]] == [
        ("<b>", 1500),
        ("ace", 10),
    ]
    assert "<bdi>&lt;b&gt;</bdi>" in html
