"""A state diagram of roles, written as a table."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from coach.playbook.rule_table import Rule, first_match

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
        """Follow transitions until none applies, or one would lead back to a role just left."""
        visited = [role]
        while True:
            next_role = first_match(self._exits.get(role, ()), facts)
            if next_role is None or next_role in visited:
                return role
            visited.append(role := next_role)

    def mermaid(self) -> str:
        """The diagram as Mermaid text, with arrows named after their guards."""
        lines = ["stateDiagram-v2"]
        for role, exits in self._exits.items():
            for guard, next_role in exits:
                lines.append(f"    {role} --> {next_role}: {guard.__name__.replace('_', ' ')}")
        return "\n".join(lines)
