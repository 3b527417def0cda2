"""Above the pitch: teams, score, clock and the referee's state. On it: notices."""

from collections.abc import Sequence

from coach.snapshot import Snapshot
from coach.teams import Team
from drivers.sdl import pygame
from drivers.views import wording
from drivers.views.field import theme
from drivers.views.field.layout import HEADER, WALL, Layout
from drivers.views.paint import Point, faded, panel, pill, put, text, wrapped

BOARD_TOP, BOARD_HEIGHT, BOARD_WIDTH = 10, 56, 720
CLOCK_WIDTH, SCORE_WIDTH = 124, 62
MOST_NOTICES = 4
MOST_CARDS = 3  # of each colour


def draw_scoreboard(surface: pygame.Surface, layout: Layout, snapshot: Snapshot) -> None:
    px, game, x = layout.px, snapshot.game, layout.size[0] // 2
    card = panel(px(BOARD_WIDTH), px(BOARD_HEIGHT), theme.CARD, px(14))
    board = put(surface, card, midtop=(x, px(BOARD_TOP)))
    clock = text(wording.clock(game), px(27), theme.MUTED if game.halted else theme.TEXT)
    put(surface, clock, center=(x, board.centery - px(8)))
    period = text(wording.period(game).upper(), max(px(11), 8), theme.MUTED)
    put(surface, period, center=(x, board.centery + px(16)))
    for team in Team:
        _team(surface, layout, snapshot, team, board)
    _referee(surface, layout, snapshot, (board.bottom + px(HEADER)) // 2)


def draw_notices(surface: pygame.Surface, layout: Layout, notices: Sequence[str]) -> None:
    px = layout.px
    size, top = max(px(14), 10), px(HEADER + WALL + 8)
    shown = list(notices[:MOST_NOTICES])
    if len(notices) > MOST_NOTICES:
        shown.append(f"and {len(notices) - MOST_NOTICES} more")
    for notice in shown:
        # Wrapped, not cut: the advice usually comes last.
        lines = [text(line, size, theme.WARNING) for line in wrapped(notice, size, px(680))]
        width, leading = max(line.get_width() for line in lines), round(size * 1.3)
        height = leading * len(lines) + px(12)
        card = panel(width + px(28), height, faded(theme.BACKGROUND, 0.88), px(9))
        place = put(surface, card, midtop=(layout.size[0] // 2, top))
        for row, line in enumerate(lines):
            put(surface, line, midleft=(place.x + px(14), top + px(6) + leading * (row + 0.5)))
        top = place.bottom + px(5)


def _team(
    surface: pygame.Surface, layout: Layout, snapshot: Snapshot, team: Team, board: pygame.Rect
) -> None:
    px = layout.px
    outwards, anchor = (-1, "midright") if team is Team.BLUE else (1, "midleft")
    x = board.centerx + outwards * px((CLOCK_WIDTH + SCORE_WIDTH) / 2)
    patch = panel(px(SCORE_WIDTH), px(BOARD_HEIGHT - 12), theme.TEAM[team], px(10))
    put(surface, patch, center=(x, board.centery))
    goals = text(str(snapshot.game.score.of(team)), px(32), theme.ON_TEAM[team])
    put(surface, goals, center=(x, board.centery))

    x += outwards * px(SCORE_WIDTH / 2 + 16)
    room = px((BOARD_WIDTH - CLOCK_WIDTH) / 2 - SCORE_WIDTH - 28)
    details = [
        f"{ours.strategy} · {wording.stance(ours)}" for ours in snapshot.teams if ours.team is team
    ]
    if fouls := snapshot.game.fouls.of(team):
        details.append(f"{fouls} foul{'s' * (fouls > 1)}")
    edge = board.centerx + outwards * px(BOARD_WIDTH / 2 + 10)
    _cards(surface, layout, snapshot, team, (edge, board.centery))
    name = text(snapshot.names.of(team), px(21), theme.TEXT, room)
    put(surface, name, **{anchor: (x, board.centery - (px(10) if details else 0))})
    below = text(" · ".join(details), max(px(12), 9), theme.MUTED, room)
    put(surface, below, **{anchor: (x, board.centery + px(13))})


def _cards(
    surface: pygame.Surface, layout: Layout, snapshot: Snapshot, team: Team, start: Point
) -> None:
    """Outwards from the board: the cards being served with their clocks, then the others."""
    px, game, (x, y) = layout.px, snapshot.game, start
    outwards, anchor = (-1, "midright") if team is Team.BLUE else (1, "midleft")
    if timeouts := wording.timeouts(game, team):
        put(surface, text(timeouts, max(px(11), 9), theme.MUTED), **{anchor: (x, y + px(17))})
        y -= px(9)
    clocks = [wording.minutes(left) for left in sorted(game.card_times.of(team))]
    served = min(game.yellow_cards.of(team) - len(clocks), MOST_CARDS)
    cards = [(clock, theme.WARNING) for clock in clocks[:MOST_CARDS]]
    cards += [("", theme.ALARM)] * min(game.red_cards.of(team), MOST_CARDS)
    for clock, colour in cards + [("", theme.WARNING)] * served:
        card = panel(px(40 if clock else 14), px(20), colour, px(3))
        place = put(surface, card, **{anchor: (x, y)})
        put(surface, text(clock, max(px(13), 9), theme.BACKGROUND), center=place.center)
        x += outwards * (place.width + px(4))


def _referee(surface: pygame.Surface, layout: Layout, snapshot: Snapshot, y: int) -> None:
    px, game = layout.px, snapshot.game
    size, gap = max(px(13), 9), px(12)
    colour = theme.PHASE.get(game.phase, theme.RESTART)
    state = pill(wording.phase(snapshot).upper(), size, theme.BACKGROUND, colour)
    place = put(surface, state, center=(layout.size[0] // 2, y))
    room = place.left - 2 * gap
    why = " · ".join(filter(None, (wording.reason(snapshot), wording.event(snapshot))))
    reason = text(why, size, theme.MUTED, room)
    put(surface, reason, midright=(place.left - gap, y))
    if upcoming := wording.upcoming(snapshot):
        hint = text(f"Play starts: {upcoming}", size, theme.TEXT, room)
        put(surface, hint, midleft=(place.right + gap, y))
