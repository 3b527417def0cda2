import re
from math import pi
from pathlib import Path

import pytest

from coach import Match, Modern, PassTo, Phase, Play, Run, Team, Vec, skills
from coach.referee.events import Call, Event
from coach.strategy import StrategyError
from drivers.bench.football import KEEPERS, scores_penalty
from drivers.config.strategy_file import load_strategy
from drivers.settings_file import load_settings

PAGE = (Path(__file__).parents[3] / "docs" / "changing-modern.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"```python\n# (\w+\.py)\n(.*?)```", PAGE, re.DOTALL))
CORNER = Vec(4.3, -2.8)


@pytest.fixture
def from_the_manual(tmp_path):
    for name, code in FILES.items():
        (tmp_path / name).write_text(code)
    return lambda name: load_strategy(str(tmp_path / name))


def corner_for(team, ids=(0, 1, 2, 3)):
    # With a kicker that it does not trust yet, a first-touch shot would be feeble.
    overrides = {"blue": {"ids": ids, "learn": False}, "yellow": {"ids": [0]}}
    match = Match(config="division-b", overrides=overrides, blue=team, yellow="idle", seed=1)
    award_corner(match)
    return match


def award_corner(match):
    match.step()
    match.call(Event(Call.FREE_KICK, Team.BLUE, CORNER))
    match.call("stop")
    match.run(4)
    match.call("play")
    match.run(8, until=lambda now: now.game.phase is Phase.FREE_KICK)


def with_plays(*chosen):
    class Mine(Modern):
        plays = chosen

    return Mine()


def test_the_manuals_corner_is_played_to_its_end(from_the_manual):
    match = corner_for(from_the_manual("corner.py:Cornering"))
    match.simulator.remove(Team.YELLOW, 0)  # with a keeper there, it would aim at the post
    kick = match.run(9, until=lambda now: now.ball.velocity.length > 1)
    (striker,) = (kick.ours[n] for n, role in kick.roles.items() if role == "Receiver")
    assert striker.velocity.length > 1  # it set off before the kick
    met = match.run(
        3, until=lambda now: now.ball.position.distance(now.ours[striker.id].position) < 0.2
    )
    assert met.ball.position.distance(Vec(2.25, -0.45)) < 0.4
    assert match.run(2.5, until=lambda now: now.scored).scored


def test_a_copy_of_the_match_goes_on_with_the_play(from_the_manual):
    match = corner_for(from_the_manual("corner.py:Cornering"))
    match.run(1)
    assert match.copy().run(2).ball == match.run(2).ball


def test_the_manuals_keeper_comes_out(scenario, from_the_manual):
    pitch = {"ours": {0: (-0.87, 0)}, "theirs": {0: (0.3, 0, pi)}, "ball": (0.199, 0)}
    assert scenario(from_the_manual("bold.py:Bold"), **pitch).run(1.5).ours[0].position.x > -0.3
    assert scenario("modern", **pitch).run(1.5).ours[0].position.x < -0.7


class Crowd(Play):
    def line_up(self, world):
        return {f"part {n}": self.at(0, n / 5) for n in range(3)}


class Dawdle(Play):
    patience = 0.5

    def steps(self, world):
        return [{"taker": skills.go_to(world, self.robots["taker"], Vec(3, -2))}]


class DawdleToo(Dawdle):
    def rating(self, world):
        return 0.8


def test_a_play_needs_its_robots_and_one_that_fails_gives_way():
    team = with_plays(Crowd, Dawdle, DawdleToo)
    match = corner_for(team, ids=(0, 1))
    for _ in range(3):
        match.run(0.7)
        assert "Taker" not in match.now.roles.values()  # it was given up
        award_corner(match)
    assert set(team.caller.tries) == {Dawdle, DawdleToo}


def test_a_play_can_run_in_open_play(scenario):
    class Decoy(Play):
        restart = Phase.PLAY

        def line_up(self, world):
            return {"decoy": self.at(0, 0)}

        def steps(self, world):
            return [
                {
                    "taker": skills.pivot(world, self.robots["taker"], Vec(1, 0)),
                    "decoy": Run(Vec(-0.5, 0.8)),
                }
            ]

    play = scenario(with_plays(Decoy), ours={0: (0.101, 0, pi), 1: (0.3, 0.8)})
    play.run(
        2, always=lambda now: not now.scored, eventually=lambda now: now.ours[1].position.x < -0.2
    )


def test_a_line_up_may_grow_after_it_was_cast():
    class Growing(Play):
        def line_up(self, world):
            return {f"part {n}": self.at(0, n / 5) for n in range(1 + (world.time > 1))}

    assert corner_for(with_plays(Growing)).game.phase is Phase.FREE_KICK


def test_a_misspelt_part_is_named():
    class Typo(Play):
        def steps(self, world):
            return [{"taker": PassTo("stirker", Vec(0, 0))}]

    with pytest.raises(StrategyError, match="Typo has no part 'stirker'"):
        corner_for(with_plays(Typo)).run(3)


@pytest.mark.parametrize("keeper", KEEPERS)
def test_a_penalty_is_scored_past_any_kind_of_keeper(keeper):
    assert scores_penalty(load_settings("division-b"), Modern, KEEPERS[keeper], seed=1)


def test_our_keeper_rushes_out_and_saves_a_plain_penalty():
    assert not scores_penalty(load_settings("division-b"), "classic", Modern, seed=1)


def test_waiting_for_their_kick_off_is_one_try():
    ours = Modern()
    match = Match(config="division-b", blue=ours, yellow="idle", seed=1)
    match.step()
    match.call(Event(Call.KICKOFF, Team.YELLOW))
    match.call("play")
    match.run(10, until=lambda now: now.game.phase is Phase.KICKOFF)
    match.run(1)
    assert ours.caller.tries.total() == 1
