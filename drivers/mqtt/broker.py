"""A broker's address and login, parsed from a URL. No message ever shows the password."""

import os
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from coach.errors import InputError
from coach.settings.mqtt import MqttSettings

PASSWORD_VARIABLE = "COACH_MQTT_PASSWORD"
_PORTS = {"mqtt": 1883, "mqtts": 8883}
_ADDRESS_HELP = (
    "the MQTT address must be mqtt://HOST[:PORT] or mqtts://HOST[:PORT], with USER:PASSWORD@ "
    "before HOST if needed; write / ? # [ ] in a password as %2F %3F %23 %5B %5D"
)


@dataclass(frozen=True)
class Broker:
    host: str
    port: int
    tls: bool
    ca_file: str
    username: str | None = field(repr=False)
    password: str | None = field(repr=False)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


def parse_broker(url: str, settings: MqttSettings) -> Broker:
    try:
        parts = urlsplit(url.strip())
        port = parts.port
        (parts.hostname or "").encode("idna")
    except ValueError:
        raise InputError(_ADDRESS_HELP) from None  # its text may quote the password
    rest = parts.path.strip("/") or parts.query or parts.fragment
    if parts.scheme not in _PORTS or not parts.hostname or rest or port == 0:
        raise InputError(_ADDRESS_HELP)
    tls = parts.scheme == "mqtts"
    if tls and settings.ca_file:
        _check_certificates(settings.ca_file)
    username = unquote(parts.username) if parts.username else None
    password = unquote(parts.password) if parts.password else os.environ.get(PASSWORD_VARIABLE)
    port = port or _PORTS[parts.scheme]
    return Broker(parts.hostname, port, tls, settings.ca_file, username, password)


def _check_certificates(path: str) -> None:
    import ssl

    try:
        ssl.create_default_context(cafile=path)
    except OSError as error:
        raise InputError(f"mqtt.ca_file: no PEM certificates in {path}: {error}") from error
