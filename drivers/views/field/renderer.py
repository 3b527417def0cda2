"""Draws a snapshot on any surface."""

from coach.referee.state import Phase
from coach.snapshot import Snapshot
from drivers.keyboard.squad import Chosen
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.field.ball import Trail, draw_ball
from drivers.views.field.celebration import Celebration
from drivers.views.field.chosen import draw_chosen
from drivers.views.field.layers import Layers
from drivers.views.field.layout import FOOTER, Camera, Layout
from drivers.views.field.pitch import pitch
from drivers.views.field.robots import draw_robots, draw_roles, draw_targets
from drivers.views.field.scoreboard import draw_notices, draw_scoreboard
from drivers.views.field.shapes import Shader, draw_shapes
from drivers.views.paint import faded, pill, put, text


class FieldRenderer:
    """Keep one for a whole match: the trail and the goal banner come from earlier snapshots."""

    def __init__(self, footer: bool = True) -> None:
        self.layers, self.camera = Layers(), Camera()
        self.layout: Layout | None = None  # of the last picture
        self._footer = footer
        self._trail = Trail()
        self._celebration = Celebration()
        self._shader = Shader()

    def draw(
        self,
        surface: pygame.Surface,
        snapshot: Snapshot,
        hint: str = "",
        chosen: Chosen | None = None,
    ) -> Layout:
        """Fill the surface. `hint` goes in the footer, beside the frame rate."""
        whole = Layout.fit(surface.get_size(), snapshot.field, self._footer)
        layout = self.layout = whole.through(self.camera)
        self._trail.follow(snapshot.scene)
        self._celebration.follow(snapshot)
        if layout is not whole:
            surface.fill(theme.BACKGROUND)
            surface.set_clip(layout.viewport)
        self._draw_play(surface, layout, snapshot, chosen)
        surface.set_clip(None)
        self._celebration.draw(surface, whole, snapshot)
        draw_scoreboard(surface, layout, snapshot)
        draw_notices(surface, layout, snapshot.notices)
        if self._footer:
            self._draw_footer(surface, layout, snapshot, hint)
        return layout

    def _draw_play(
        self, surface: pygame.Surface, layout: Layout, snapshot: Snapshot, chosen: Chosen | None
    ) -> None:
        on, game = self.layers.shown(snapshot), snapshot.game
        teams = [report for report in snapshot.teams if self.layers.team in (None, report.team)]
        surface.blit(self._shader.over(pitch(layout, game.blue_side), layout, snapshot, teams, on))
        if "trail" in on:
            self._trail.draw(surface, layout, snapshot.ball_radius)
        if game.spot is not None and game.phase is not Phase.PLAY:
            radius = layout.ball_radius(snapshot.ball_radius) + layout.px(7)
            pygame.draw.aacircle(surface, theme.BALL, layout.point(game.spot), radius, layout.px(2))
        words = self._shader.caption
        try:
            for report in teams:
                draw_shapes(surface, layout, snapshot, report, on)
            if "targets" in on:
                draw_targets(surface, layout, snapshot, teams, on)
        except (TypeError, ValueError) as error:  # such as None for a point, in a user's strategy
            words = f"a strategy's shape cannot be drawn: {error}"
        draw_robots(surface, layout, snapshot)
        if "roles" in on:
            draw_roles(surface, layout, snapshot, teams)
        if chosen:
            draw_chosen(surface, layout, snapshot, chosen)
        draw_ball(surface, layout, snapshot.scene.ball, snapshot.ball_radius)
        if words:
            size = max(layout.px(12), 9)
            caption = pill(words[:120], size, theme.TEXT, faded(theme.BACKGROUND, 0.7))
            x, y = layout.area().clip(layout.viewport).bottomleft
            put(surface, caption, bottomleft=(x + layout.px(8), y - layout.px(8)))

    def _draw_footer(
        self, surface: pygame.Surface, layout: Layout, snapshot: Snapshot, hint: str
    ) -> None:
        y = layout.size[1] - layout.px(FOOTER / 2)
        parts = filter(
            None, (f"{snapshot.frame_rate:.0f} fps" if snapshot.frame_rate else "", hint)
        )
        status = text("  ·  ".join(parts), max(layout.px(12), 9), theme.MUTED)
        place = put(surface, status, midright=(layout.size[0] - layout.px(14), y))
        self.layers.draw(surface, layout, y, place.left)


def still_picture(snapshot: Snapshot, width: int) -> pygame.Surface:
    """One snapshot on its own. It needs no display."""
    surface = pygame.Surface((width, Layout.height_for(width, snapshot.field)))
    FieldRenderer(footer=False).draw(surface, snapshot)
    return surface
