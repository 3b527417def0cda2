"""Cards, time-outs and the latest game event, in the window and the terminal."""

from io import StringIO

import pytest

from coach.teams import PerTeam
from drivers.sdl import pygame
from drivers.views.feed import status_panel
from drivers.views.field.renderer import FieldRenderer
from drivers.views.messages import Frame
from drivers.views.status import StatusScreen
from tests.drivers.views.snapshots import snapshot_of

GAME = {
    "yellow_cards": PerTeam(0, 2),
    "card_times": PerTeam((), (64.2,)),
    "red_cards": PerTeam(0, 1),
    "timeouts": PerTeam(4, 1),
    "timeout_time": PerTeam(300.0, 12.0),
    "event": "yellow3 [b]crashed",
}


def test_the_status_view_has_them_even_for_a_team_that_we_do_not_drive(settings):
    snapshot, stream = snapshot_of(settings, **GAME), StringIO()
    screen = StatusScreen(stream, keys=False)
    screen.draw(Frame(status_panel(snapshot._replace(teams=snapshot.teams[:1]))))
    screen.close()
    for words in (
        "2 yellow (1:05)",
        "1 red",
        "4 time-outs, 5:00",
        "1 time-out, 0:12",
        GAME["event"],
    ):
        assert words in stream.getvalue()


@pytest.mark.parametrize("key", GAME)
def test_each_changes_the_window(settings, key):
    def picture(game):
        surface = pygame.Surface((900, 300))
        FieldRenderer().draw(surface, snapshot_of(settings, **game))
        return pygame.image.tobytes(surface, "RGB")

    assert picture(GAME) != picture({name: GAME[name] for name in GAME.keys() - {key}})
