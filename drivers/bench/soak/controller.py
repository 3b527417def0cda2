"""A stand-in for the league's game controller, whose packets pass through the field's fault."""

from collections.abc import Iterable

from coach.model.inputs import Input
from coach.referee.controller import ControllerCommand, ControllerMessage, Stage
from drivers.bench.soak.faults import NO_FAULT
from drivers.bench.soak.field import FaultyField
from drivers.match.peripherals import Peripheral


class Controller(Peripheral):
    def __init__(self, field: FaultyField) -> None:
        self._field, self._fault = field, NO_FAULT
        self._clock_offset = 1.8e9
        self._sent: list[ControllerMessage] = []
        self._message = ControllerMessage(
            Stage.NORMAL_FIRST_HALF,
            ControllerCommand.HALT,
            0,
            source_identifier="ours",
            sender=("192.0.2.1", 40000),
        )
        self.delivered = self._message  # the newest that reached the coach

    def give(self, command: ControllerCommand) -> None:
        counter = self._message.command_counter + 1
        self._message = self._message._replace(
            command=command, command_counter=counter, command_timestamp=self._clock()
        )

    def inputs(self) -> Iterable[Input]:
        if (fault := self._field.fault) is not self._fault:
            self._fault = fault
            self._clock_offset += fault.controller_clock_step
        message = self._message._replace(packet_timestamp=self._clock())
        self._sent.append(message)
        arriving = fault.controller(self._sent)
        if message in arriving:
            self.delivered = message
        return arriving

    def _clock(self) -> float:
        return self._field.clock() + self._clock_offset
