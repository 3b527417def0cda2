"""Writing a moment as a scenario test."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from coach.referee.state import GameState, Phase
from coach.settings import Settings
from coach.snapshot import Snapshot
from coach.teams import Stance, Team
from drivers.config.user_code import source_of
from drivers.new_file import write_whole
from drivers.settings_file import load_settings, preset_names
from drivers.workbench.scenes import game_for, places

_NOT_THE_PLAY = {"network", "game_controller", "gamepad", "mqtt", "positioning"}
_NOT_THE_TEAMS_PLAY = {"name", "ids", "spares", "radio"}


class Case(NamedTuple):
    """A moment after which a team should concede no goal for some seconds."""

    snapshot: Snapshot
    settings: Settings
    seed: int
    team: Team
    strategies: Mapping[Team, str]
    seconds: float
    title: str  # of the match or recording
    position: float  # seconds into it


def save(case: Case, folder: Path) -> Path:
    """Write the test into a new file, and return its path."""
    title = re.sub(r"[^a-z0-9]+", "_", case.title.lower().partition(".log")[0]).strip("_")[:40]
    minutes, seconds = divmod(int(case.position), 60)
    stem = f"test_{title or 'match'}_{minutes}m{seconds:02}s"
    paths = (folder / (f"{stem}_{n}.py" if n > 1 else f"{stem}.py") for n in count(1))
    path = next(path for path in paths if not path.exists())
    write_whole(path, "\n".join(_lines(case, folder.resolve())) + "\n")
    return path


def _lines(case: Case, folder: Path) -> Iterator[str]:
    team, snapshot = case.team, case.snapshot
    preset, overrides = _nearest_preset(case.settings.replaced(field=snapshot.field), team)
    ours, theirs = (_strategy(case.strategies[one], folder) for one in (team, team.other))
    values = {"config": preset, "overrides": overrides}
    values |= places(snapshot, team, snapshot.game.side_of(team))
    for report in snapshot.teams:
        if report.team is team and report.playing_stance is not Stance.NORMAL:
            values["stance"] = report.playing_stance.value
    game = _game(game_for(snapshot.game, team))

    yield f'"""A moment saved from the window. The {team} team is ours, and attacks +x."""'
    if beside := "HERE" in ours + theirs:
        yield "\nfrom pathlib import Path"
    if game:
        yield "\nimport coach"
    if beside:
        yield "\nHERE = Path(__file__).parent"
    yield "\n\ndef test_no_goal_is_conceded(scenario):"
    yield f"    play = scenario(\n        {ours},\n        opponent={theirs},"
    yield from (
        f"        {key}={_code(value, 8)},"
        for key, value in values.items()
        if value != {} or key == "ours"
    )
    if game:
        yield f"        game={game},"
    yield f"        seed={case.seed},\n        umpire=True,\n    )"
    yield f"    play.run({case.seconds:g}, always=lambda now: not now.conceded)"


def _strategy(name: str, folder: Path) -> str:
    """A file below the test's folder is named from there, so that the two can move together."""
    file = source_of(name)
    if not (file and Path(file).is_relative_to(folder)):
        return _code(name)
    return f"str(HERE / {_code(Path(file).relative_to(folder).as_posix() + name[len(file) :])})"


def _game(game: GameState) -> str:
    """The code for a state of the game, or nothing for the one that a scenario has anyway."""
    parts = [f"coach.Phase.{game.phase.name}"]
    if game.taker:
        parts.append(f"coach.Team.{game.taker.name}")
    if game.spot:
        parts.append(f"coach.Vec({game.spot.x:.3f}, {game.spot.y:.3f})")
    if game.keepers != (None, None):
        parts.append(f"keepers=coach.PerTeam{tuple(game.keepers)}")
    usual = len(parts) == 1 and game.phase is Phase.PLAY
    return "" if usual else f"coach.GameState({', '.join(parts)})"


def _code(value: Any, indent: int = 0) -> str:
    """Python for plain data, with a line for each entry of a table."""
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=not value.isprintable())
    if not isinstance(value, dict) or not value:
        return repr(value)
    inner = indent + 4
    rows = (f"{' ' * inner}{_code(key)}: {_code(one, inner)},\n" for key, one in value.items())
    return "{\n" + "".join(rows) + " " * indent + "}"


def _nearest_preset(settings: Settings, ours: Team) -> tuple[str, dict[str, Any]]:
    """The preset that needs the fewest changes, and those changes."""
    wanted = _play_keys(settings)
    if ours is Team.YELLOW:
        wanted["blue"], wanted["yellow"] = wanted["yellow"], wanted["blue"]
    changes = {name: _changes(_play_keys(load_settings(name)), wanted) for name in preset_names()}
    return min(changes.items(), key=lambda choice: len(str(choice)))


def _play_keys(settings: Settings) -> dict[str, Any]:
    left_out: dict[str, Any] = dict.fromkeys(_NOT_THE_PLAY, True)
    left_out |= {team.value: _NOT_THE_TEAMS_PLAY for team in Team}
    return settings.model_dump(mode="json", exclude=left_out)


def _changes(base: Mapping[str, Any], wanted: Mapping[str, Any]) -> dict[str, Any]:
    changes = {}
    for key, value in wanted.items():
        old = base.get(key)
        if value != old:
            tables = isinstance(value, dict) and isinstance(old, dict)
            changes[key] = _changes(old or {}, value) if tables else value
    return changes
