"""A simulated field on which one thing at a time goes wrong. Commands reach it as radio bytes."""

from collections.abc import Mapping

from coach.commands import Command, Commands
from coach.match.observation import Observation
from coach.model.scene import Placement, Robot
from coach.settings import Settings
from coach.teams import Team
from drivers.backends.simulated_field import SimulatedField
from drivers.bench.soak.faults import NO_FAULT, Fault
from drivers.bench.soak.radio import SimulatedRadio
from drivers.simulator import Simulator


class FaultyField(SimulatedField):
    def __init__(self, settings: Settings, simulator: Simulator) -> None:
        super().__init__(settings, simulator)
        self.fault, self.fault_began = NO_FAULT, 0.0
        self.heard: list[Command] = []  # by any robot, since the last observation
        self._radios = {team: SimulatedRadio(team, settings) for team in Team}

    def inflict(self, fault: Fault) -> None:
        self.fault, self.fault_began = fault, self.clock()
        for radio in self._radios.values():
            radio.port.blocked, radio.port.unplugged = fault.port_blocked, fault.port_unplugged

    def observe(self) -> Observation:
        fault, self.heard = self.fault, []
        if fault.victim and fault.hand:
            carried = fault.victim.position + fault.hand * self.simulator.period
            fault.victim = Robot(fault.victim.team, fault.victim.id, carried, fault.victim.heading)
            self.simulator.place(Placement(robots=(fault.victim,)))
        seen = super().observe()
        reports = [radio.report(seen.now) for radio in self._radios.values()]
        faults = sum((report.faults for report in reports), seen.faults)
        return seen._replace(frames=fault.cameras(seen.frames), faults=faults)

    def deliver(self, commands: Mapping[Team, Commands]) -> None:
        for team, radio in self._radios.items():
            radio.send(commands, self.clock())
            radio.poll(self.clock())
            for number, command in radio.broadcast(self.simulator.period):
                self.heard.append(command)
                wired = self.fault.wiring(command) if self.strikes(team, number) else command
                if wired:
                    self.simulator.send(team, {number: wired})

    def strikes(self, team: Team, number: int) -> bool:
        victim = self.fault.victim
        return victim is None or (victim.team, victim.id) == (team, number)
