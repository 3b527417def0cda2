import pytest

from coach.referee.state import Phase
from coach.teams import Team
from tests.coach.referee.pitch import Pitch

BLUE, YELLOW = Team


@pytest.fixture
def pitch(settings):
    pitch = Pitch(settings).kicked_off()
    for index, name in enumerate(pitch.robots):
        pitch.put(name, (-1 + 0.3 * index, -0.9))
    return pitch


def counts(pitch, team):
    tally = pitch.referee.statistics.of(team)
    return tally.shots, tally.passes, tally.saves


def test_possession_belongs_to_the_last_toucher(pitch):
    pitch.run(1).strike("blue1", (0, 0.5), (0.01, 0))
    pitch.run(3).strike("yellow1", (0.5, 0.5), (0.01, 0))
    assert pitch.run(1).referee.statistics.possession_share(BLUE) == pytest.approx(0.75, abs=0.01)


@pytest.mark.parametrize(("receiver", "passes"), [("blue0", 1), ("blue1", 0), ("yellow0", 0)])
def test_a_pass_is_completed_by_a_teammate(pitch, receiver, passes):
    pitch.strike("blue1", (0, -0.4), (0, 2))
    pitch.run(0.4).strike(receiver, (0, 0.4), (0, -0.1))
    assert (counts(pitch, BLUE), counts(pitch, YELLOW)) == ((0, passes, 0), (0, 0, 0))


@pytest.mark.parametrize(("y", "shots"), [(0, 1), (0.3, 1), (0.7, 0)])
def test_a_shot_is_aimed_at_the_goal_or_just_wide(pitch, y, shots):
    pitch.strike("blue1", (0.3, y), (4, 0))
    pitch.until(Phase.STOP, Phase.PREPARE_KICKOFF)
    assert counts(pitch, BLUE) == (shots, 0, 0)


@pytest.mark.parametrize(
    ("y", "rebound", "saves"), [(0, (-1, 3), 1), (0.3, (-1, 3), 0), (0, (2, 0.3), 0)]
)
def test_a_save_keeps_a_shot_on_target_out(pitch, y, rebound, saves):
    pitch.strike("blue1", (0, y), (4, 0))
    pitch.run(0.2).strike("yellow0", (0.9, y), rebound)
    pitch.until(Phase.STOP, Phase.PREPARE_KICKOFF)
    assert (counts(pitch, BLUE), counts(pitch, YELLOW)) == ((1, 0, 0), (0, 0, saves))
