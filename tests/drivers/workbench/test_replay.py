"""The window on a recording: seeking, what-ifs and saved tests."""

import runpy
from pathlib import Path

import pytest

from coach import Match, Phase, Placement, Robot, Scenario, Team, Vec
from drivers.recording.log_file import Kind, LogReader, LogWriter
from drivers.views.messages import Mode
from drivers.views.requests import Seek
from tests.drivers.workbench.person import TEAM, at_a_replay, state

OVERRIDES = {"yellow": {"robots": {"max_speed": 0.7}}, "ball": {"roll_deceleration": 0.41}}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Yellow, the user's team, stands aside and concedes. A script has had a hand in it."""
    folder = tmp_path_factory.mktemp("recorded")
    (folder / "team.py").write_text(TEAM)
    players = {"blue": "basic", "yellow": f"{folder / 'team.py'}:Mine"}
    with Match(record=folder / "ours.log", seed=5, overrides=OVERRIDES, **players) as match:
        match.run(0.1)
        match.call("halt")
        match.run(5)
        match.place(Placement(robots=(Robot(Team.BLUE, 1, Vec(-0.6, -0.2)),)))
        match.call("play")
        goal = match.run(30, until=lambda now: now.score.blue)
        match.run(1)
    with LogReader(folder / "ours.log") as reader, LogWriter(folder / "league.log") as writer:
        for record in (record for record in reader if record.kind != Kind.BLANK):
            writer.write(record)
    return folder, goal


def before(person, goal):
    person.workbench.playhead.obey(Seek(goal.time - 0.6))


@pytest.mark.parametrize("log", ["ours.log", "league.log"])
def test_keys_and_mouse_seek(played, log):
    folder, goal = played
    with at_a_replay(folder / log) as person:

        def position():
            return pytest.approx(person.bench.playback.position, abs=0.15)

        person.press("right")
        assert position() == 5
        person.press("home", "page down")
        assert position() == goal.time - 5
        bar = person.control(lambda asked: isinstance(asked, Seek))
        person.drag(bar.center, (5000, 0))
        assert position() == goal.time + 1
        person.press("page up")
        assert position() == goal.time - 5
        person.press("end")
        person.press("up", "space")
        assert (person.bench.playback.speed, person.bench.playback.position < 1) == (2, True)
        person.press("q")
        assert person.workbench.quit


def test_the_graphs_are_those_of_the_moment_shown(played):
    with at_a_replay(played[0] / "ours.log") as person:
        person.press("end")
        person.until(lambda: person.bench.graphs and len(person.bench.graphs[0].times) > 10)
        (graph,) = person.bench.graphs
        assert list(graph.values) == pytest.approx(list(graph.times), abs=0.1)
        assert graph.times[-1] <= person.shown.scene.time


def test_with_unchanged_code_a_what_if_concedes_the_same_goal(played):
    folder, goal = played
    with at_a_replay(folder / "ours.log") as person:
        person.press("end", "i", "escape")
        before(person, goal)
        person.press("i", "k")
        assert "replayed exactly" in person.bench.title
        again = person.what_if.copy().run(30, until=lambda now: now.score.blue)
        assert (again.time, state(again)) == (goal.time, state(goal))
        person.press("escape")
        assert person.bench.mode is Mode.RECORDED


def test_any_strategy_can_take_over(played):
    with at_a_replay(played[0] / "ours.log", yellow="dteam") as person:
        person.press("page down", "i")
        assert "replayed exactly" in person.bench.title
        assert [team.strategy for team in person.shown.teams] == ["basic", "dteam"]


@pytest.mark.parametrize(
    ("log", "code", "why"),
    [
        ("league.log", TEAM, "only our own simulated matches"),
        ("ours.log", TEAM.replace("(0.5,", "(0.4,"), "the code has changed"),
    ],
    ids=["league", "changed"],
)
def test_otherwise_it_starts_from_the_scene_and_says_so(played, log, code, why):
    folder, goal = played
    (folder / "team.py").write_text(code)
    try:
        with at_a_replay(folder / log, blue="basic", yellow="idle") as person:
            before(person, goal)
            moment = person.shown
            person.press("i")
            assert f"from the tracked scene, as {why}" in person.bench.title
            start = person.shown
    finally:
        (folder / "team.py").write_text(TEAM)
    assert (start.game.phase, start.game.score) == (moment.game.phase, moment.game.score)
    for old, new in zip(
        *((one.scene.ball, *one.scene.robots) for one in (moment, start)), strict=True
    ):
        assert new.position.distance(old.position) < 0.12


def test_a_saved_test_fails_on_the_goal_and_passes_without_it(played, tmp_path, monkeypatch):
    folder, goal = played
    monkeypatch.chdir(folder)
    with at_a_replay(folder / "ours.log") as person:
        before(person, goal)
        person.press("x", "x")
        moment, news = person.shown, person.bench.news
    first, second = sorted(Path().glob("test_*.py"), key=lambda path: len(path.name))
    assert news == f"Saved {second}"
    test, made = runpy.run_path(first.resolve())["test_no_goal_is_conceded"], []

    def scenario(*arguments, **named):
        made.append(Scenario(*arguments, **named))
        return made[-1]

    with pytest.raises(AssertionError, match="stopped holding"):
        test(scenario)
    settings, start = made[0].settings, made[0].history[0]
    assert (settings.blue.robots.max_speed, settings.ball.roll_deceleration) == (0.7, 0.41)
    ours = next(robot for robot in moment.scene.robots if robot.team is Team.YELLOW)
    assert start.ours[ours.id].position == pytest.approx(-ours.position, abs=0.03)
    test(
        lambda team, **named: Scenario(
            team, **named | {"ball_velocity": (0, 0), "opponent": "idle"}
        )
    )


def test_a_restart_is_saved_as_a_restart(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Match(
        config="division-b", blue="basic", yellow="basic", record="a b.log", seed=1
    ) as match:
        match.call("free kick", "yellow")
        match.run(0.2)
    with at_a_replay(Path("a b.log")) as person:
        person.press("end", "[", "x")
    made = []
    test = runpy.run_path("test_a_b_0m00s.py")["test_no_goal_is_conceded"]
    test(lambda *arguments, **named: made.append(Scenario(*arguments, **named)) or made[0])
    games = [now.game for now in made[0].history]
    assert {game.taker for game in games if game.phase is Phase.FREE_KICK} >= {Team.BLUE}
