"""The drone battle's settings. The defaults are the course's rules and the bots' write-ups."""

from typing import Annotated

from pydantic import Field

from coach.drones.grid import LARGEST_SIDE
from coach.settings.section import Section

Count = Annotated[int, Field(ge=0, le=1_000_000)]
Ticks = Annotated[int, Field(ge=1, le=1_000_000)]
Score = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]
Cost = Annotated[float, Field(gt=0, le=1000)]
Length = Annotated[int, Field(ge=1, le=LARGEST_SIDE)]


class Points(Section):
    move: Score = -1  # a turn too
    pick_up: Score = -5
    shoot: Score = -10
    observe: Score = 0
    coin: Score = 1000
    ring: Score = 500
    kill: Score = 1000
    killed: Score = -10
    pit: Score = -1000


class Rules(Section):
    energy: Ticks = 100
    damage: Count = 10
    sight: Length = 10
    hearing: Count = 2  # how far `steps` carries
    tick_seconds: float = Field(default=0.1, ge=0.001, le=10)
    respawn_ticks: Ticks = 150
    ready_ticks: Ticks = 300
    game_ticks: Ticks = 6000
    gameover_ticks: Ticks = 300


class MapSettings(Section):
    width: Length = 59
    height: Length = 34
    walls: float = Field(default=0.15, ge=0, le=0.4)  # share of all cells
    pits: Count = 20
    teleporters: Count = 8
    coins: Count = 8
    rings: Count = 8
    power_ups: Count = 9


class PlannerSettings(Section):
    top_up_below: Count = 100
    recharge_below: Count = 80
    attack_above: Count = 30
    flee_below: Count = 30
    max_shots: Count = 10
    flight_ticks: Count = 5
    unsafe_ticks: Count = 8
    focus_weight: Cost = 2.0
    step_cost: Cost = 1.0
    unvisited_cost: Cost = 0.8
    backward_cost: Cost = 1.5
    unsafe_cost: Cost = 10.0


class ReflexSettings(Section):
    top_up_below: Count = 100
    weak_below: Count = 50
    attack_above: Count = 50
    max_misses: Count = 10
    retreat_steps: Count = 2
    dodge_ticks: Count = 8
    wander_forward: float = Field(default=0.75, ge=0, le=1)


class RoamerSettings(ReflexSettings):
    stand_ground_above: Count = 70
    enough_spots: Count = 3
    enough_actions: Count = 300
    stuck_ticks: Ticks = 55
    unstick_ticks: Ticks = 40


class CamperSettings(ReflexSettings):
    top_up_below: Count = 80
    max_misses: Count = 1


class AceSettings(Section):
    recharge_below: Count = 90
    attack_above: Count = 20
    curiosity: float = Field(default=100.0, ge=0)  # points that a tick of exploring is first worth
    horizon_ticks: Ticks = 50  # gold this far ahead counts 1/e of its value
    reach: Cost = 6.0  # unexplored ground this many actions away is worth half
    try_from: Count = 70  # energy from which it returns one shot, as many enemies then run
    chase_from: Count = 80  # energy
    chase_ticks: Count = 12  # how long it looks for an enemy that it has lost or heard
    hide_ticks: Count = 15  # how long it waits beside a line of fire that it has left


class DroneSettings(Section):
    points: Points = Points()
    rules: Rules = Rules()
    map: MapSettings = MapSettings()
    planner: PlannerSettings = PlannerSettings()
    roamer: RoamerSettings = RoamerSettings()
    camper: CamperSettings = CamperSettings()
    ace: AceSettings = AceSettings()
