"""What a strategy says of its thinking reaches the snapshot, and changes no play."""

import pytest

from coach import Intent, Match, Strategy, Vec
from coach.model.drawing import MOST_NOTES, MOST_PLOTS, Option
from drivers.recording import snapshots


class Trespasser(Strategy):
    def play(self, world):
        world.draw.explain(0, "it was told to")
        for number in range(50):
            world.draw.option(0, f"plan {number}", number, (1, 2), chosen=number == 1)
            world.draw.plot(f"graph {number}", number / 2)
        return {0: Intent(world.field.their_goal - Vec(0.1, 0), 0.0, velocity=Vec(0, 9), kick=3.0)}


def after_the_kick_off(**options):
    match = Match(seed=1, draw=True, **options)
    return match.run(20, until=lambda now: now.game.phase == "kick-off").snapshot


def test_reasons_options_and_plots_are_reported_within_bounds_and_recorded():
    snapshot = after_the_kick_off(blue=Trespasser, yellow="idle")
    blue = snapshots.decode(snapshots.encode(snapshot)).teams[0]
    reasons, options, _ = blue.robots[0].thoughts
    assert reasons == ("it was told to",)
    assert (len(options), options[1]) == (MOST_NOTES, Option("plan 1", 1, Vec(1, 2), True))
    assert (len(blue.plots), blue.plots[3]) == (MOST_PLOTS, ("graph 3", 1.5))


def test_the_rules_and_limits_that_changed_an_intent_are_named():
    robot = after_the_kick_off(blue=Trespasser, yellow="idle").teams[0].robots[0]
    rules = [restraint.partition(":")[0] for restraint in robot.thoughts.restraints]
    assert {"Defence area", "Speed limit", "Acceleration limit", "Kicker guard"} <= set(rules)


@pytest.mark.parametrize("config", ["2v2", "division-b"])
def test_modern_says_why_and_plays_the_same_unwatched(config):
    def weighing(now):
        return [r for r in now.snapshot.teams[0].robots if r.thoughts.options]

    watched, unwatched = (Match(config=config, seed=1, draw=draw) for draw in (True, False))
    now = watched.run(30, until=weighing)
    (carrier,) = weighing(now)
    assert carrier.thoughts.reasons[-1].startswith(f"{carrier.role} for ")
    assert "has ball" in carrier.thoughts.reasons[-1]
    assert max(carrier.thoughts.options, key=lambda option: option.rating).chosen
    same = unwatched.run(now.time)
    assert (same.robots, weighing(same)) == (now.robots, [])
