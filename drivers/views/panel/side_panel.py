"""The panel beside the field, with a tab for each page."""

from enum import StrEnum

from coach.model.geometry import clamp
from coach.snapshot import Snapshot
from drivers.keyboard.squad import Chosen
from drivers.sdl import pygame
from drivers.views.field import theme
from drivers.views.messages import Bench, Mode
from drivers.views.paint import panel, text_width
from drivers.views.panel.column import Column
from drivers.views.panel.controls import Control
from drivers.views.panel.fleet import draw_fleet
from drivers.views.panel.inspector import draw_inspector
from drivers.views.panel.pages import draw_estimates, draw_parameters, draw_what_if

WIDTH, TABS_HEIGHT, PADDING, MARGIN = 340, 44, 16, 10
SCROLL_STEP = 60


class Page(StrEnum):
    FLEET = "Fleet"
    ROBOT = "Robot"
    ESTIMATES = "Learnt"
    PARAMETERS = "Tune"
    WHAT_IF = "What if"


class SidePanel:
    def __init__(self) -> None:
        self.page = Page.FLEET
        self.box = pygame.Rect()  # as last drawn
        self._scrolled = self._hidden = 0.0  # pixels

    def open(self, page: Page) -> None:
        self.page, self._scrolled = page, 0.0

    def scroll(self, steps: float) -> None:
        self._scrolled = clamp(self._scrolled - steps * SCROLL_STEP, 0.0, self._hidden)

    def draw(
        self,
        surface: pygame.Surface,
        box: pygame.Rect,
        zoom: float,
        shown: tuple[Snapshot, Bench, Chosen | None],
    ) -> list[Control]:
        self.box, margin = box, round(MARGIN * zoom)
        surface.fill(theme.BACKGROUND, box)
        card = pygame.Rect(box.left, margin, box.width - margin, box.height - 2 * margin)
        surface.blit(panel(card.width, card.height, theme.CARD, round(14 * zoom)), card)
        inside = card.inflate(-2 * round(PADDING * zoom), 0)
        tabs = Column(surface, inside, zoom, card.top)
        self._draw_tabs(tabs)

        visible = pygame.Rect(card.left, tabs.y, card.width, card.bottom - tabs.y - margin)
        scrolled = round(min(self._scrolled, self._hidden))
        column = Column(surface, inside, zoom, visible.top - scrolled)
        surface.set_clip(visible)
        self._draw_page(column, *shown)
        surface.set_clip(None)
        length = column.y + scrolled - visible.top
        self._hidden = max(length - visible.height, 0)
        if self._hidden:
            thumb = panel(column.px(4), visible.height**2 // length, theme.RAISED, 2)
            surface.blit(
                thumb, (card.right - column.px(8), visible.top + scrolled * visible.height / length)
            )
        return tabs.controls + [
            one for one in column.controls if visible.collidepoint(one.box.center)
        ]

    def _draw_tabs(self, column: Column) -> None:
        row = column.row(TABS_HEIGHT)
        column.surface.fill(theme.RAISED, (row.left, row.bottom - 1, row.width, 1))
        widths = {page: text_width(page, column.px(13)) for page in Page}
        x, gap = float(row.left), (row.width - sum(widths.values())) / (len(Page) - 1)
        for page, width in widths.items():
            colour = theme.TEXT if page is self.page else theme.MUTED
            column.write(page, 13, colour, midleft=(x, row.centery + column.px(2)))
            if page is self.page:
                column.surface.fill(theme.GO, (x, row.bottom - column.px(2), width, column.px(2)))
            tab = pygame.Rect(x - gap / 2, row.top, width + gap, row.height)
            column.controls.append(Control.button(tab, page))
            x += width + gap

    def _draw_page(
        self, column: Column, snapshot: Snapshot, bench: Bench, chosen: Chosen | None
    ) -> None:
        match self.page:
            case Page.FLEET:
                draw_fleet(column, snapshot)
            case Page.ROBOT:
                draw_inspector(column, snapshot, chosen, calls=bench.mode is not Mode.RECORDED)
            case Page.ESTIMATES:
                draw_estimates(column, snapshot)
            case Page.PARAMETERS:
                draw_parameters(column, snapshot, bench)
            case Page.WHAT_IF:
                draw_what_if(column, snapshot, bench, chosen.team if chosen else None)
