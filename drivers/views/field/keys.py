"""The keys that only the window has. Those of the referee are in `drivers.keyboard`."""

from math import inf

from drivers.sdl import pygame
from drivers.views.requests import Jump, Press, Request, Seek

SHORT_JUMP, LONG_JUMP = 5.0, 60.0
REPEAT_AFTER, REPEAT_EVERY = 0.3, 0.04  # seconds

TIME_KEYS: dict[str, Request] = {
    "k": Press.PAUSE,
    "j": Jump(-SHORT_JUMP),
    ",": Press.STEP_BACK,
    ".": Press.STEP_ON,
    "down": Press.SLOWER,
    "up": Press.FASTER,
    "page up": Press.PREVIOUS_GOAL,
    "page down": Press.NEXT_GOAL,
    "home": Seek(-inf),
    "end": Seek(inf),
    "i": Press.WHAT_IF,
}
SAVE_KEY, PANEL_KEY, WHOLE_FIELD_KEY = "x", "v", "z"
ZOOM_KEYS = {"+": 1, "=": 1, "-": -1}

# For the help: what it does, and its keys.
TIME_GUIDE = (
    ("Pause", "K"),
    ("Back 5 s / on 5 s", "J / Shift J"),
    ("One tick back / on", "Comma / Period"),
    ("Slower / faster", "Down / Up"),
    ("Before the last / next goal", "PgUp / PgDn"),
    ("Start / end", "Home / End"),
    ("What if / go back", "I / Escape"),
    ("Save as a test", "X"),
)
VIEW_GUIDE = (
    ("Choose a robot", "Click"),
    ("Zoom", "Wheel, + / -"),
    ("Pan / whole field", "Drag / Z"),
    ("Side panel", "V"),
)


def key_name(event: pygame.Event) -> str:
    typed: str = event.unicode
    if len(typed) == 1 and typed in "0123456789?[],.+-":  # wherever a keyboard has them
        return typed
    return pygame.key.name(event.key).replace("return", "enter")


def time_request(key: str, shift: bool, recorded: bool) -> Request | None:
    """A recording has no stances to shift, so there Left and Right jump."""
    if recorded and key in ("left", "right"):
        return Jump((LONG_JUMP if shift else SHORT_JUMP) * (1 if key == "right" else -1))
    return Jump(SHORT_JUMP) if key == "j" and shift else TIME_KEYS.get(key)


class Repeater:
    """Repeats a held step or jump. SDL's own repeat would also repeat a goal, or Q twice."""

    def __init__(self) -> None:
        self._held: Request | None = None
        self._due = inf

    def hold(self, request: Request, now: float) -> None:
        repeats = isinstance(request, Jump) or request in (Press.STEP_BACK, Press.STEP_ON)
        self._held, self._due = request, now + REPEAT_AFTER if repeats else inf

    def release(self) -> None:
        self._due = inf

    def repeated(self, now: float) -> Request | None:
        if now < self._due:
            return None
        self._due = now + REPEAT_EVERY
        return self._held
