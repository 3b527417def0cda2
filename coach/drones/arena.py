"""The rules of the game."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from coach.drones.grid import LEFT_OF, RIGHT_OF, STEP, Action, Cell, Heading, manhattan, neighbours
from coach.drones.maps import GOLD, POWER, Map, Tile
from coach.drones.percept import Percept
from coach.drones.settings import DroneSettings


@dataclass(eq=False, slots=True)
class Drone:
    cell: Cell
    heading: Heading
    energy: int
    score: int = 0
    fate: str = ""  # why it is out: "pit", "shot" or "left"
    kills: int = 0
    blocked: bool = False
    hit: bool = False
    damaged: bool = False


class Arena:
    def __init__(self, settings: DroneSettings, terrain: Map, seed: int) -> None:
        self.map = terrain
        self.tick = 0
        self.alive: list[Drone] = []
        self._points, self._rules = settings.points, settings.rules
        self._random = Random(f"arena {seed}")
        self._floor = terrain.cells_of(Tile.FLOOR)
        self._breezy = self._around(Tile.PIT)
        self._flashing = self._around(Tile.TELEPORTER)
        self._back_at = dict.fromkeys(terrain.cells_of(*GOLD, *POWER), 0)

    def spawn(self) -> Drone:
        cell, heading = self._random.choice(self._floor), Heading(self._random.randrange(4))
        self.alive.append(Drone(cell, heading, self._rules.energy))
        return self.alive[-1]

    def remove(self, drone: Drone, fate: str) -> None:
        if not drone.fate:
            drone.fate, drone.energy = fate, 0
            self.alive.remove(drone)

    def item_at(self, cell: Cell) -> Tile | None:
        back_at = self._back_at.get(cell)
        return self.map.tiles[cell] if back_at is not None and back_at <= self.tick else None

    def observe(self, drone: Drone) -> Percept:
        """What the drone senses now. A hit or damage is reported once."""
        drone.score += self._points.observe
        cell, item = drone.cell, self.item_at(drone.cell)
        steps = in_line = False
        for other in self.alive:
            if other is not drone:
                distance = manhattan(cell, other.cell)
                steps |= distance <= self._rules.hearing
                in_line |= other.cell == cell + distance * STEP[drone.heading]
        enemy = self.line_of_fire(drone)[1] if in_line else 0
        percept = Percept(
            tick=self.tick,
            cell=cell,
            heading=drone.heading,
            score=drone.score,
            energy=drone.energy,
            blocked=drone.blocked,
            breeze=cell in self._breezy,
            flash=cell in self._flashing,
            steps=steps,
            gold=item in GOLD,
            power_up=item in POWER,
            enemy=enemy if enemy <= self._rules.sight else 0,
            hit=drone.hit,
            damaged=drone.damaged,
        )
        drone.hit = drone.damaged = False
        return percept

    def resolve(self, actions: Mapping[Drone, Action]) -> list[tuple[Drone, Drone]]:
        """Carry out one action for each drone, in random order. Returns who hit whom."""
        order = list(actions)
        self._random.shuffle(order)
        hits = []
        for drone in order:
            if not drone.fate and (victim := self._act(drone, actions[drone])):
                hits.append((drone, victim))
        return hits

    def line_of_fire(self, drone: Drone) -> tuple[Drone | None, int]:
        """The first drone ahead and its distance, or (None, 0) if a wall comes first."""
        step = STEP[drone.heading]
        cell, distance = drone.cell + step, 1
        while cell in self.map.tiles:
            for other in self.alive:
                if other.cell == cell:
                    return other, distance
            cell, distance = cell + step, distance + 1
        return None, 0

    def _around(self, tile: Tile) -> set[Cell]:
        return {near for cell in self.map.cells_of(tile) for near in neighbours(cell)}

    def _act(self, drone: Drone, action: Action) -> Drone | None:
        drone.blocked = False
        match action:
            case Action.FORWARD:
                self._move(drone, drone.cell + STEP[drone.heading])
            case Action.BACKWARD:
                self._move(drone, drone.cell - STEP[drone.heading])
            case Action.LEFT | Action.RIGHT:
                drone.heading = (LEFT_OF if action is Action.LEFT else RIGHT_OF)[drone.heading]
                drone.score += self._points.move
            case Action.PICK_UP:
                self._pick_up(drone)
            case Action.SHOOT:
                return self._shoot(drone)
        return None

    def _move(self, drone: Drone, cell: Cell) -> None:
        drone.score += self._points.move
        tile = self.map.tiles.get(cell)
        if tile is None:
            drone.blocked = True
            return
        drone.cell = self._random.choice(self._floor) if tile is Tile.TELEPORTER else cell
        if tile is Tile.PIT:
            drone.score += self._points.pit
            self.remove(drone, "pit")

    def _pick_up(self, drone: Drone) -> None:
        drone.score += self._points.pick_up
        item = self.item_at(drone.cell)
        if item is None:
            return
        self._back_at[drone.cell] = self.tick + self._rules.respawn_ticks
        if item in POWER:
            drone.energy = min(drone.energy + POWER[item], self._rules.energy)
        else:
            drone.score += self._points.coin if item is Tile.COIN else self._points.ring

    def _shoot(self, drone: Drone) -> Drone | None:
        drone.score += self._points.shoot
        victim, _ = self.line_of_fire(drone)
        if victim:
            drone.hit = victim.damaged = True
            victim.energy -= self._rules.damage
            if victim.energy <= 0:
                drone.score += self._points.kill
                drone.kills += 1
                victim.score += self._points.killed
                self.remove(victim, "shot")
        return victim
