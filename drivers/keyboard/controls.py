"""What each key does, in the window and the terminal alike."""

from collections.abc import Mapping

from coach.model.inputs import Input, SetStance
from coach.teams import Stance, Team
from drivers.views.referee_actions import ACTIONS, NEEDS_CONFIRMING

KEYS = {
    "space": "halt",
    "enter": "play",
    "s": "stop",
    "1": "goal_blue",
    "2": "goal_yellow",
    "3": "kickoff_blue",
    "4": "kickoff_yellow",
    "5": "free_kick_blue",
    "6": "free_kick_yellow",
    "7": "penalty_blue",
    "8": "penalty_yellow",
    "9": "timeout_blue",
    "0": "timeout_yellow",
    "u": "undo_goal",
    "d": "dropped_ball",
    "e": "change_ends",
    "left": "more_defensive",
    "right": "more_offensive",
    "n": "new_match",
    "q": "quit",
}
STANCE_KEYS = {"b": Team.BLUE, "y": Team.YELLOW}
SQUAD_KEYS = {"[": "previous_robot", "]": "next_robot", "c": "call_off", "g": "make_keeper"}
HELP_KEYS = ("h", "?", "f1")
CONFIRM_SECONDS = 2.0
# The Enter that started the program may still be down and repeating. It must not start robots.
START_SECONDS = 0.25
REPEAT_SECONDS = 0.09

# For the help: what it does, its keys, and its actions' names.
GUIDE = (
    ("Halt", "Space", ("halt",)),
    ("Play", "Enter", ("play",)),
    ("Stop", "S", ("stop",)),
    ("Goal, blue / yellow", "1 / 2", ("goal_blue", "goal_yellow")),
    ("Kick-off", "3 / 4", ("kickoff_blue", "kickoff_yellow")),
    ("Free kick", "5 / 6", ("free_kick_blue", "free_kick_yellow")),
    ("Penalty", "7 / 8", ("penalty_blue", "penalty_yellow")),
    ("Time-out", "9 / 0", ("timeout_blue", "timeout_yellow")),
    ("Undo goal", "U", ("undo_goal",)),
    ("Dropped ball", "D", ("dropped_ball",)),
    ("Change ends", "E", ("change_ends",)),
    ("Defend / attack more", "Left / Right", ("more_defensive", "more_offensive")),
    ("Next stance", "B / Y", ()),
    ("Choose a robot", "[ / ]", ("previous_robot", "next_robot")),
    ("Call it off or back", "C", ("call_off",)),
    ("Make it keeper", "G", ("make_keeper",)),
    ("New match", "N twice", ("new_match",)),
    ("Quit", "Q twice", ("quit",)),
)
GUIDE_LINES = [f"{keys:>12}  {meaning}" for meaning, keys, _ in GUIDE]


class KeyControls:
    def __init__(self, now: float) -> None:
        self._play_from = now + START_SECONDS
        self._unconfirmed = ""
        self._confirm_by = 0.0

    def prompt(self, now: float) -> str:
        key = self._unconfirmed
        if not key or now > self._confirm_by:
            return ""
        return f"Press {key.upper()} again to {NEEDS_CONFIRMING[KEYS[key]]}"

    def press(self, key: str, now: float, stances: Mapping[Team, Stance]) -> Input | None:
        confirmed = key == self._unconfirmed and now <= self._confirm_by
        self._unconfirmed = ""
        if (team := STANCE_KEYS.get(key)) and team in stances:
            order = list(Stance)
            return SetStance(team, order[(order.index(stances[team]) + 1) % len(order)])
        action = KEYS.get(key, "")
        if action == "play" and now < self._play_from:
            self._play_from = max(self._play_from, now + REPEAT_SECONDS)
            return None
        if action in NEEDS_CONFIRMING and not confirmed:
            self._unconfirmed, self._confirm_by = key, now + CONFIRM_SECONDS
            return None
        return ACTIONS.get(action)
