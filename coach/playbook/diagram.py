"""A state diagram of roles, written as a table."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from coach.playbook.rule_table import Rule

Role = TypeVar("Role", bound=Hashable)
Facts = TypeVar("Facts")


class RoleDiagram(Generic[Role, Facts]):
    """Rows of (roles, guard, next role). The first row whose guard holds is taken."""

    def __init__(
        self, rows: Iterable[tuple[Sequence[Role], Callable[[Facts], bool], Role]]
    ) -> None:
        self._exits: dict[Role, list[Rule[Facts, Role]]] = {}
        for roles, guard, next_role in rows:
            if isinstance(roles, str):
                raise TypeError(f"a row starts with a list of roles: write [{roles!r}]")
            for role in roles:
                if role != next_role:
                    self._exits.setdefault(role, []).append(Rule(guard, next_role))

    def step(self, role: Role, facts: Facts) -> Role:
        """The role at the end of the `route`."""
        route = self.route(role, facts)
        return route[-1].outcome if route else role

    def route(self, role: Role, facts: Facts) -> list[Rule[Facts, Role]]:
        """The transitions taken until none applies, or one would lead back to a role just left."""
        visited = [role]
        taken: list[Rule[Facts, Role]] = []
        while True:
            for row in self._exits.get(visited[-1], ()):
                if row.guard(facts):
                    break
            else:
                return taken
            if row.outcome in visited:
                return taken
            taken.append(row)
            visited.append(row.outcome)

    def mermaid(self) -> str:
        """The diagram as Mermaid text, with arrows named after their guards."""
        lines = ["stateDiagram-v2"]
        for role, exits in self._exits.items():
            for guard, next_role in exits:
                lines.append(f"    {role} --> {next_role}: {guard.__name__.replace('_', ' ')}")
        return "\n".join(lines)
