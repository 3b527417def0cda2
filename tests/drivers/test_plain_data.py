import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from coach.model.geometry import Vec
from coach.teams import PerTeam, Team
from drivers.plain_data import plain


class Level(Enum):
    LOW = 1


@dataclass(frozen=True)
class Cell:
    level: Level
    benched: frozenset[int]


class Future(NamedTuple):
    """The kinds of field that a snapshot may gain."""

    cards: PerTeam[tuple[float, ...]]
    by_team: Mapping[Team, Mapping[int, Vec | None]]
    cell: Cell


numbers = st.floats(allow_nan=False, allow_infinity=False)
cards = st.lists(numbers, max_size=3).map(tuple)
places = st.dictionaries(st.integers(0, 15), st.none() | st.builds(Vec, numbers, numbers))
futures = st.builds(
    Future,
    st.builds(PerTeam, cards, cards),
    st.dictionaries(st.sampled_from(Team), places),
    st.builds(Cell, st.just(Level.LOW), st.frozensets(st.integers(0, 15))),
)
ADAPTER = TypeAdapter(Future)


@given(futures)
def test_values_come_back_by_their_annotations(value):
    assert ADAPTER.validate_python(json.loads(json.dumps(plain(value, exact=True)))) == value
