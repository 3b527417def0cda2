"""The recent values of what strategies plot."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from coach.teams import Team

if TYPE_CHECKING:
    from coach.snapshot import Snapshot

SPAN = 10.0  # seconds that a graph shows
MOST_GRAPHS = 8


class Graph(NamedTuple):
    team: Team
    name: str
    times: array[float]
    values: array[float]


class GraphHistory:
    """Keeps enough to show the graphs as they were up to `rewind` seconds ago."""

    def __init__(self, rewind: float = 0.0) -> None:
        self.newest = -inf
        self._kept = rewind + SPAN
        self._graphs: dict[tuple[Team, str], Graph] = {}

    def add(self, snapshot: Snapshot) -> None:
        now, graphs = snapshot.scene.time, self._graphs
        if now < self.newest:  # vision's clock has been set back
            graphs.clear()
        elif now == self.newest:
            return
        self.newest = now
        for key, graph in list(graphs.items()):
            if old := bisect_left(graph.times, now - self._kept):
                del graph.times[:old], graph.values[:old]
            if not graph.times:
                del graphs[key]
        for report in snapshot.teams:
            for name, value in report.plots:
                key = report.team, name
                if key not in graphs and len(graphs) < MOST_GRAPHS:
                    graphs[key] = Graph(*key, array("d"), array("d"))
                if key in graphs:
                    graphs[key].times.append(now)
                    graphs[key].values.append(value)

    def until(self, time: float) -> tuple[Graph, ...]:
        """Each graph's `SPAN` seconds up to a time."""
        shown = []
        for team, name, times, values in self._graphs.values():
            part = slice(bisect_left(times, time - SPAN), bisect_right(times, time))
            shown.append(Graph(team, name, times[part], values[part]))
        return tuple(shown)
