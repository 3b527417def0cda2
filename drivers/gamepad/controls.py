"""From buttons and sticks to a match's inputs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from coach.model.geometry import Vec
from coach.model.inputs import Drive, Input, SwitchRobot
from drivers.gamepad.device import Gamepad, Press
from drivers.keyboard.squad import CALLS, STEPS, SquadControls
from drivers.views.referee_actions import ACTIONS, NEEDS_CONFIRMING

if TYPE_CHECKING:
    from drivers.gamepad.bindings import Bindings
    from drivers.sdl import pygame

DRIVE_PERIOD = 0.02
RUMBLE_SECONDS = 0.6


class GamepadControls:
    def __init__(self, pad: Gamepad, bindings: Bindings, squad: SquadControls) -> None:
        self._squad = squad
        self._pad = pad
        self._bindings = bindings
        self._holding: tuple[str, str, float] | None = None  # button, action, and when it is due
        self._next_drive = 0.0
        self._kick_tapped = False

    @property
    def prompt(self) -> str:
        return f"Keep holding to {NEEDS_CONFIRMING[self._holding[1]]}" if self._holding else ""

    def inputs(self, now: float, events: list[pygame.Event] | None = None) -> list[Input]:
        inputs: list[Input] = []
        for news in self._pad.poll(events):
            inputs += self._pressed(news, now) if isinstance(news, Press) else [news]
        if self._holding:
            button, action, due = self._holding
            if button not in self._pad.held:
                self._holding = None
            elif now >= due:
                self._holding = None
                inputs.append(ACTIONS[action])
        if self._bindings.driving and self._pad.names and now >= self._next_drive:
            self._next_drive = now + DRIVE_PERIOD
            inputs.append(self._drive())
        return inputs

    def rumble_for_goal(self) -> None:
        if self._bindings.rumble:
            self._pad.rumble(RUMBLE_SECONDS)

    def _pressed(self, press: Press, now: float) -> list[Input]:
        action = self._bindings.action(press.button, press.held)
        if not press.trusted and action != "halt":  # a halt is safe from any pad at any time
            return []
        if action in NEEDS_CONFIRMING:
            self._holding = (press.button, action, now + self._bindings.hold_time)
        elif action in ACTIONS:
            return [ACTIONS[action]]
        elif (action in CALLS or action in STEPS) and (call := self._squad.act(action, now)):
            return [call]
        elif action == "switch_robot":
            return [SwitchRobot()]
        self._kick_tapped |= action == "kick"
        return []

    def _drive(self) -> Drive:
        left, right = self._pad.sticks()
        held = self._pad.held
        actions = {self._bindings.action(button, held) for button in held}
        kick, self._kick_tapped = self._kick_tapped or "kick" in actions, False
        turn = -self._beyond_dead_zone(Vec(right.x, 0.0)).x
        return Drive(self._beyond_dead_zone(left), turn, kick, "dribble" in actions)

    def _beyond_dead_zone(self, stick: Vec) -> Vec:
        dead = self._bindings.dead_zone
        return stick.unit() * (max(min(stick.length, 1.0) - dead, 0.0) / (1 - dead))
