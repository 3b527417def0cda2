"""The base of every table in a settings file."""

from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator

RobotId = Annotated[int, Field(ge=0, le=15)]
Share = Annotated[float, Field(ge=0, le=1)]
Port = Annotated[int, Field(ge=0, le=65535)]
ANY_CASE = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    @property
    def stated(self) -> dict[str, Any]:
        """The keys that a preset, a file or a program set, without those left at their defaults."""
        return self.model_dump(exclude_unset=True, exclude_none=True)

    def replaced(self, **changes: Any) -> Self:
        """A copy with some keys changed, unchecked. It drops all cached values."""
        keys = {key: getattr(self, key) for key in type(self).model_fields} | changes
        return self.model_construct(self.model_fields_set | changes.keys(), **keys)

    @field_validator("*", mode="before")
    @classmethod
    def _only_switches_are_true_or_false(cls, value: object, info: ValidationInfo) -> object:
        """pydantic would read `low_battery = true` as 1 V."""
        if isinstance(value, bool):
            kind = cls.model_fields[info.field_name or ""].annotation
            if bool not in (kind, *get_args(kind)):
                raise ValueError("this key is not a switch, so it cannot be true or false")
        return value
