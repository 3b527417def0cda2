"""The numbers of a strategy that settings, the workbench and `coach tune` may change."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import Any, NamedTuple, Self

import pydantic

from coach.errors import InputError
from coach.settings.section import Section


def parameter(default: float, low: float, high: float, unit: str, reason: str) -> Any:
    """Declares one number in a `Parameters` class. `reason` says in a line what it is for."""
    if not low <= default <= high or low == high:
        raise ValueError(f"a parameter needs low <= default <= high, not {low}, {default}, {high}")
    extra: dict[str, Any] = {"low": low, "high": high, "unit": unit}
    return pydantic.Field(
        default,
        ge=low,
        le=high,
        description=reason,
        json_schema_extra=extra,
        validate_default=True,  # or a float's default of 0 would stay an int
    )


class Parameters(Section):
    """A subclass lists its numbers as `name: float = parameter(...)`."""

    def changed(self, **values: float) -> Self:
        """A copy with other values. These win over a settings file's."""
        names = type(self).model_fields
        for name in values.keys() - names.keys():
            nearest = get_close_matches(name, names, n=1, cutoff=0)
            hint = f"The nearest is {nearest[0]}." if nearest else "The strategy has none."
            raise InputError(f"there is no parameter {name:.80}. {hint}")
        try:
            checked = self.model_validate(self.model_dump() | values)
        except pydantic.ValidationError as error:
            problem = error.errors()[0]
            key, given = problem["loc"][0], problem["input"]
            raise InputError(f"parameter {key} = {given!r:.80}: {problem['msg']}") from error
        return self.replaced(**{name: getattr(checked, name) for name in values})

    def filled(self, values: Mapping[str, float]) -> Self:
        """A copy with a settings file's values, except where a program has chosen its own."""
        merged = type(self)().changed(**{**values, **self.stated})
        return self.model_construct(self.model_fields_set, **merged.model_dump())


class Described(NamedTuple):
    name: str
    value: float
    default: float
    low: float
    high: float
    unit: str
    reason: str


def describe(parameters: Parameters) -> Iterator[Described]:
    """Each number that was declared with `parameter`."""
    for name, field in type(parameters).model_fields.items():
        extra: Any = field.json_schema_extra
        if extra:
            value, reason = getattr(parameters, name), field.description or ""
            yield Described(name, value, field.default, reason=reason, **extra)
