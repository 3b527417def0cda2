"""Which layers are shown, and the switches for them."""

from coach.model.drawing import Shading
from coach.snapshot import Snapshot
from coach.teams import Team
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.layout import Layout
from drivers.views.paint import pill, put

LAYER_KEYS = {
    "a": "roles",
    "t": "targets",
    "w": "trail",
    "p": "paths",
    "l": "lanes",
    "f": "potential",
    "r": "rating",
    "o": "options",
    "m": "notes",
}
MOST_LAYERS = 32


class Layers:
    """A strategy's layer gets a switch when it first draws there. Shadings start switched off."""

    def __init__(self) -> None:
        self.team: Team | None = None  # show only this team's shapes
        self._on = dict.fromkeys(("roles", "targets", "trail"), True)
        self._switches: list[tuple[pygame.Rect, str]] = []

    def shown(self, snapshot: Snapshot) -> set[str]:
        for report in snapshot.teams:
            for shape in report.shapes:
                if shape.layer not in self._on and len(self._on) < MOST_LAYERS:
                    self._on[shape.layer] = self._starts_on(shape.layer, type(shape) is Shading)
        return {name for name, on in self._on.copy().items() if on}

    def toggle(self, name: str) -> None:
        self._on[name] = not self._on.get(name, self._starts_on(name))

    def handle(self, event: pygame.Event) -> bool:
        """Obey a layer's key, Tab, or a click on a switch. False for any other event."""
        if event.type == pygame.KEYDOWN and event.key == pygame.K_TAB:
            self.team = {None: Team.BLUE, Team.BLUE: Team.YELLOW}.get(self.team)
            return True
        name = None
        if event.type == pygame.KEYDOWN:
            name = LAYER_KEYS.get(pygame.key.name(event.key))
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            name = next((name for box, name in self._switches if box.collidepoint(event.pos)), None)
        if name is not None:
            self.toggle(name)
        return name is not None

    def draw(self, surface: pygame.Surface, layout: Layout, y: int, right: int) -> None:
        x, size, switches = layout.px(14), max(layout.px(12), 9), []
        if self.team is not None:
            only = pill(f"{self.team} only", size, theme.ON_TEAM[self.team], theme.TEAM[self.team])
            x = put(surface, only, midleft=(x, y)).right + layout.px(6)
        for name, on in self._on.copy().items():
            foreground, background = (theme.TEXT, theme.RAISED) if on else (theme.DIM, theme.CARD)
            switch = pill(str(name)[:20], size, foreground, background)
            if x + switch.get_width() > right:
                break
            box = put(surface, switch, midleft=(x, y))
            switches.append((box, name))
            x = box.right + layout.px(6)
        self._switches = switches

    @staticmethod
    def _starts_on(name: str, shading: bool = False) -> bool:
        return not shading and name not in ("potential", "rating", "options")
