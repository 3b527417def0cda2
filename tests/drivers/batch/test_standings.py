import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.batch.files import line_up
from drivers.batch.intervals import mean_interval, share_interval
from drivers.batch.sport import Job, Outcome
from drivers.batch.standings import standings
from tools.contest.tables import print_table


def test_the_best_score_among_those_still_playing_wins():
    def ended(scores, forfeits=()):
        return Outcome(Job(("a", "b", "c"), 0), {"s": scores}, dict.fromkeys(forfeits, "crash"))

    outcomes = [ended([3, 1, 1]), ended([2, 2, 0]), ended([9, -5, -1], forfeits=[0])]
    table = standings("abc", outcomes, lambda outcome: outcome.result["s"])
    assert [(row.won, row.drawn, row.lost, row.forfeited) for row in table] == [
        (1, 1, 1, 1),
        (0, 1, 2, 0),
        (1, 0, 2, 0),
    ]


def test_wilson_intervals():
    assert share_interval(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert share_interval(20, 20) == pytest.approx((0.8389, 1.0), abs=1e-4)


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (8, 2.365), (20, 2.093), (100, 1.984)])
def test_student_intervals(count, t):
    spread = t / (count - 1) ** 0.5
    assert mean_interval([4, 6] * (count // 2)) == pytest.approx((5 - spread, 5 + spread), abs=1e-3)


@given(st.integers(0, 500), st.integers(1, 500))
def test_a_share_lies_in_its_interval(won, lost):
    low, high = share_interval(won, won + lost)
    assert 0 <= low < high <= 1
    assert low - 1e-12 <= won / (won + lost) <= high


def test_an_entrant_may_enter_twice():
    assert line_up(["a", "b", "a"]) == {"a": "a", "b": "b", "a (2)": "a"}


def test_names_stay_text(capsys):
    print_table("Title", ["Name"], [["[bold]x[/bold]\x1b[2J"]])
    out = capsys.readouterr().out
    assert "[bold]x[/bold]" in out
    assert "\x1b" not in out
