"""What the robots on one port say about themselves."""

from coach.codec import Codec, Reply
from coach.failure import describe_failure
from coach.settings import Settings
from drivers.radio.delays import Delays
from drivers.radio.roster import Roster

_SILENT_AFTER = 2.0


class Replies:
    def __init__(self, roster: Roster, settings: Settings) -> None:
        self.newest: dict[str, Reply] = {}  # by the robot's name
        self.delays = Delays()
        self._names = {key: f"{team}{number}" for key, (team, number) in roster.robots.items()}
        self._low_battery = {
            key: settings.team(team).radio.low_battery for key, (team, _) in roster.robots.items()
        }
        self._failure = ""

    def take(self, codec: Codec, data: bytes, now: float) -> None:
        """Decode bytes that have just arrived."""
        try:
            for reply in codec.decode_replies(data) if data else ():
                if name := self._names.get(reply.radio_id):
                    self.newest[name] = _checked(reply, now)
                    if reply.sequence is not None:
                        self.delays.answered(reply.radio_id, reply.sequence, now)
        except Exception as error:  # noise on the air must not stop a match through a plug-in
            self._failure = describe_failure(error).splitlines()[-1]

    def notices(self, now: float) -> tuple[str, ...]:
        notices = [f"the codec failed on a reply: {self._failure}"] if self._failure else []
        for name, reply in sorted(self.newest.items()):
            low = self._low_battery[reply.radio_id]
            if now - reply.received > _SILENT_AFTER:
                notices.append(f"{name} has stopped replying")
            elif reply.battery is not None and reply.battery < low:
                notices.append(f"{name}'s battery is under {low:g} V")
        return tuple(notices)


def _checked(reply: Reply, now: float) -> Reply:
    """Strategies read this, so a value that no robot can have counts as not given."""
    battery, charge = reply.battery, reply.charge
    return Reply(
        reply.radio_id,
        float(battery) if battery is not None and 0 <= battery < 1000 else None,
        None if reply.has_ball is None else bool(reply.has_ball),
        float(charge) if charge is not None and 0 <= charge <= 1 else None,
        reply.sequence,
        now,
    )
