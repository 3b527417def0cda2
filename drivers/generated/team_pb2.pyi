from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class Status(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    UNKNOWN_STATUS: _ClassVar[Status]
    OK: _ClassVar[Status]
    REJECTED: _ClassVar[Status]

class Colour(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    UNKNOWN: _ClassVar[Colour]
    YELLOW: _ClassVar[Colour]
    BLUE: _ClassVar[Colour]

class Advantage(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    STOP: _ClassVar[Advantage]
    CONTINUE: _ClassVar[Advantage]
UNKNOWN_STATUS: Status
OK: Status
REJECTED: Status
UNKNOWN: Colour
YELLOW: Colour
BLUE: Colour
STOP: Advantage
CONTINUE: Advantage

class Registration(_message.Message):
    __slots__ = ("team_name", "signature", "team")
    TEAM_NAME_FIELD_NUMBER: _ClassVar[int]
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    TEAM_FIELD_NUMBER: _ClassVar[int]
    team_name: str
    signature: Signature
    team: Colour
    def __init__(self, team_name: _Optional[str] = ..., signature: _Optional[_Union[Signature, _Mapping]] = ..., team: _Optional[_Union[Colour, str]] = ...) -> None: ...

class Request(_message.Message):
    __slots__ = ("signature", "desired_keeper", "advantage_choice", "substitute_bot", "ping")
    SIGNATURE_FIELD_NUMBER: _ClassVar[int]
    DESIRED_KEEPER_FIELD_NUMBER: _ClassVar[int]
    ADVANTAGE_CHOICE_FIELD_NUMBER: _ClassVar[int]
    SUBSTITUTE_BOT_FIELD_NUMBER: _ClassVar[int]
    PING_FIELD_NUMBER: _ClassVar[int]
    signature: Signature
    desired_keeper: int
    advantage_choice: Advantage
    substitute_bot: bool
    ping: bool
    def __init__(self, signature: _Optional[_Union[Signature, _Mapping]] = ..., desired_keeper: _Optional[int] = ..., advantage_choice: _Optional[_Union[Advantage, str]] = ..., substitute_bot: _Optional[bool] = ..., ping: _Optional[bool] = ...) -> None: ...

class Signature(_message.Message):
    __slots__ = ("token", "pkcs1v15")
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    PKCS1V15_FIELD_NUMBER: _ClassVar[int]
    token: str
    pkcs1v15: bytes
    def __init__(self, token: _Optional[str] = ..., pkcs1v15: _Optional[bytes] = ...) -> None: ...

class Answer(_message.Message):
    __slots__ = ("reply",)
    REPLY_FIELD_NUMBER: _ClassVar[int]
    reply: Reply
    def __init__(self, reply: _Optional[_Union[Reply, _Mapping]] = ...) -> None: ...

class Reply(_message.Message):
    __slots__ = ("status_code", "reason", "next_token")
    STATUS_CODE_FIELD_NUMBER: _ClassVar[int]
    REASON_FIELD_NUMBER: _ClassVar[int]
    NEXT_TOKEN_FIELD_NUMBER: _ClassVar[int]
    status_code: Status
    reason: str
    next_token: str
    def __init__(self, status_code: _Optional[_Union[Status, str]] = ..., reason: _Optional[str] = ..., next_token: _Optional[str] = ...) -> None: ...
