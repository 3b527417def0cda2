"""A student's own file, and the mistakes that students make in it."""

from math import isfinite

import pytest

from coach.commands import STOP
from coach.errors import InputError
from coach.strategies import BUILT_IN
from coach.strategy import StrategyError
from coach.teams import Team
from drivers.config.strategy_file import load_strategy

TEAM = """\
from math import inf, nan
from coach import Intent, Strategy, Vec, skills
class Mine(Strategy):
    def play(self, world):
        robot = world.ours[0]
        {}
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.py", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return f"{tmp_path / name}:Mine"

    return save


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_names_load_in_any_case(name):
    assert load_strategy(name.upper()).name == name


def test_a_file_saved_on_windows_under_an_awkward_name_loads(saved):
    text = TEAM.format("return {}  # très bien").replace("\n", "\r\n")
    assert load_strategy(saved(text, "my team-2.PY", "utf-8-sig")).name == "Mine"


def test_two_teams_from_one_file_share_no_globals(saved):
    spec = saved(TEAM.format("return {}") + "Mine.seen = []")
    assert load_strategy(spec).seen is not load_strategy(spec).seen


def test_an_edit_is_picked_up_at_once(saved):
    for version in "12":
        assert (
            load_strategy(saved(TEAM.format("pass") + f"Mine.name = '{version}'")).name == version
        )


def test_a_file_may_import_its_neighbour_and_define_dataclasses(saved):
    saved("NAME = 'next door'", "neighbour_of_mine.py")
    head = "from __future__ import annotations\nimport dataclasses, neighbour_of_mine\n"
    tail = "@dataclasses.dataclass\nclass Plan:\n    x: int\nMine.name = neighbour_of_mine.NAME"
    assert load_strategy(saved(head + TEAM.format("pass") + tail)).name == "next door"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEAM.format("return {0: }"), r"(?s)line 6.*return \{0: \}.*SyntaxError"),
        (TEAM.format("if True:\n\treturn {}"), r"(?s)line 7.*(Tab|Indentation)Error"),
        ("import nupmy", r"(?s)line 1.*import nupmy.*No module named 'nupmy'"),
        ("from coach import Stratgy", "cannot import name 'Stratgy'"),
        ("raise SystemExit(0)", "SystemExit"),
        (TEAM.format("pass").replace("Mine", "Ours"), "no class Mine .* It has Ours"),
        (TEAM.format("pass").replace("(Strategy)", ""), r"as in `class Mine\(Strategy\):`"),
        ("Mine = 1", "derives from Strategy. It has none"),
        (TEAM.format("pass").replace("play", "plya"), "has no method play"),
        (TEAM.format("pass\n    def __init__(self, colour): pass"), "without arguments.*'colour'"),
        (TEAM.format("pass\n    def __init__(self): len()"), "(?s)line 7.*TypeError"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(saved, text, message):
    with pytest.raises(InputError, match=message) as refusal:
        load_strategy(saved(text))
    assert "user_code.py" not in str(refusal.value)
    assert "strategy_file.py" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("nobody", "Choose from .*subsumption"),
        ("missing.py:Mine", "missing.py: no such file"),
        ("mine.py", "as in my_team.py:MyTeam"),
        ("mine:Mine", "as my_team.py:MyTeam"),
    ],
)
def test_a_wrong_name_is_refused(name, message):
    with pytest.raises(InputError, match=message):
        load_strategy(name)


def test_an_error_stops_the_moving_robots_and_shows_the_students_line(saved, scenario):
    line = "return {0: skills.go_to(world, robot, Vec(0.5, 0.5 / (robot.position.x < -0.3)))}"
    play = scenario(saved(TEAM.format(line)), ours={0: (-0.6, 0.5)})
    with pytest.raises(StrategyError, match=r'mine.py", line 6') as failure:
        play.run(3)
    assert line in str(failure.value)
    assert "team_coach" not in str(failure.value)
    assert play.history[-1].commands[0] != STOP
    (robot,) = play.match.tick.coaches[Team.BLUE].report().robots
    assert robot.command == STOP


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("skills.shoot(world, robot)", "must return a dict .* not None"),
        ("return [skills.shoot(world, robot)]", r"must return a dict .* not \[Intent"),
        ("return skills.shoot(world, robot)", "must return a dict .* not Intent"),
        ("return {robot: skills.shoot(world, robot)}", "robot ids with intents, not Robot"),
        ("return {0: Vec(1, 0)}", "robot ids with intents, not 0: Vec"),
        ("return {0: skills.shoot}", "robot ids with intents, not 0: <function"),
        ("return {0: skills.shoot(world, robot.id)}", r"(?s)line 6.*robot\.id.*AttributeError"),
        ("world.ball.position.x = 1", "(?s)line 6.*AttributeError"),
        ("world.field.length = 1", "(?s)line 6.*frozen"),
        ("raise SystemExit", "(?s)line 6.*SystemExit"),
        ("return self.play(world)", "(?s)line 6.*RecursionError"),
    ],
)
def test_a_mistake_in_play_is_named(saved, scenario, line, message):
    with pytest.raises(StrategyError, match=message):
        scenario(saved(TEAM.format(line)), ours={0: (-0.5, 0)}).step()


@pytest.mark.parametrize(
    "intent",
    [
        "Intent(Vec(nan, 0), 0)",
        "Intent(Vec(inf, 0), 0)",
        "Intent(Vec(1, 0), nan)",
        "Intent(Vec(1, 0), 0, velocity=Vec(0, nan))",
        "Intent(Vec(1, 0), 0, spin=nan)",
        "Intent(Vec(1, 0), 0, kick=nan)",
        "skills.go_to(world, robot, Vec(nan, nan))",
    ],
)
def test_a_robot_that_is_given_nan_stands_while_the_others_play(saved, scenario, intent):
    line = f"return {{0: {intent}, 1: Intent((0.5, 0.5), 0), 9: Intent(Vec(0, 0), 0)}}"
    play = scenario(saved(TEAM.format(line)), ours={0: (-0.5, 0), 1: (-0.5, 0.5)})
    end = play.run(0.5, always=lambda now: now.commands[0] == STOP)
    assert isfinite(end.ours[0].position.x)
    assert end.ours[1].position.x > -0.4


def test_two_teams_each_import_the_helper_beside_their_own_file(tmp_path):
    for team in ("first", "second"):
        (tmp_path / team).mkdir()
        (tmp_path / team / "team_notes.py").write_text(f"NAME = {team!r}")
        (tmp_path / team / "team.py").write_text(
            "from coach import Strategy\n"
            "from team_notes import NAME\n"
            "class Team(Strategy):\n"
            "    name = NAME\n"
            "    def play(self, world):\n"
            "        return {}\n"
        )
    order = ["first", "second", "first"]
    assert [load_strategy(f"{tmp_path / team}/team.py:Team").name for team in order] == order
