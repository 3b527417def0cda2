"""Finding a team's codec, and holding the team to what that can express."""

from collections.abc import Collection

from pydantic import ValidationError

from coach.codec import Codec
from coach.commands import STOP, Command
from coach.errors import CoachError, InputError
from coach.failure import describe_failure
from coach.settings import Settings
from coach.settings.radio import RadioSettings
from coach.teams import Team
from drivers.config.user_code import load_class
from drivers.radio.ascii import AsciiCodec
from drivers.radio.packet import PacketCodec

BUILT_IN: dict[str, type[Codec]] = {"packet": PacketCodec, "ascii": AsciiCodec}


def load_codec(radio: RadioSettings) -> Codec:
    """A new codec, for one port."""
    if not radio.codec_file:
        return BUILT_IN[radio.codec](radio)
    kind = load_class(radio.codec_file, Codec)  # type: ignore[type-abstract]
    try:
        return kind(radio)
    except Exception as error:
        problem = describe_failure(error)
        raise InputError(f"{radio.codec_file} could not be created:\n{problem}") from error


class StopFrames(Codec):
    """Another codec's frames for standing still, encoded beforehand so that nothing can fail."""

    def __init__(self, codec: Codec, radio_ids: Collection[int]) -> None:
        super().__init__(codec.radio)
        self.after_cut = codec.after_cut
        try:  # two of each, as firmware may ignore a frame that repeats a sequence number
            self._frames = {key: [codec.encode(key, STOP) for _ in range(2)] for key in radio_ids}
            self.round = b"".join(frames[0] for frames in self._frames.values())
        except Exception as error:
            raise CoachError(f"the codec failed:\n{describe_failure(error)}") from error

    def encode(self, radio_id: int, command: Command) -> bytes:
        self._frames[radio_id].reverse()
        return self._frames[radio_id][0]


def narrowed(settings: Settings) -> Settings:
    """Settings within each team's codec, so that a simulated match plays as the field will."""
    changes = {}
    for team in Team:
        own = settings.team(team)
        changes[team.value] = load_codec(own.radio).abilities().narrow(own)
    try:
        return settings.overridden(changes)
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"]))
        raise InputError(
            f"the codec's abilities put {key} out of range: {problem['msg']}"
        ) from error
