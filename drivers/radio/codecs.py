"""Finding a team's codec, and holding the team to what that can express."""

from pydantic import ValidationError

from coach.codec import Codec
from coach.errors import InputError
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
