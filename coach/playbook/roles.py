"""The state diagram of roles."""

from collections.abc import Callable
from typing import NamedTuple

from coach.playbook.diagram import RoleDiagram
from coach.playbook.plans import Carry, Pass, Role, Shot
from coach.playbook.situation import Situation


class Player(NamedTuple):
    """What a guard sees: one robot in the team's situation."""

    id: int
    situation: Situation


def has_ball(player: Player) -> bool:
    carrier = player.situation.carrier
    return carrier is not None and carrier.id == player.id and not has_a_part(player)


def has_a_part(player: Player) -> bool:
    return player.id in player.situation.script.intents


def goal_open(player: Player) -> bool:
    return isinstance(player.situation.plan, Shot)


def pass_is_better(player: Player) -> bool:
    return isinstance(player.situation.plan, Pass)


def carry_is_better(player: Player) -> bool:
    return isinstance(player.situation.plan, Carry)


def pass_is_mine(player: Player) -> bool:
    return player.situation.receiver_id == player.id and not has_a_part(player)


def first_to_ball(player: Player) -> bool:
    return player.situation.chase is not None and player.situation.chase.robot_id == player.id


def they_hold_ball(player: Player) -> bool:
    return player.situation.their_carrier is not None


def _posted(role: Role, name: str = "chosen") -> Callable[[Player], bool]:
    def guard(player: Player) -> bool:
        post = player.situation.posts.get(player.id)
        return post is not None and post.role is role

    guard.__name__ = name
    return guard


def _unless(guard: Callable[[Player], bool], name: str) -> Callable[[Player], bool]:
    """The opposite of a guard, with the name that its arrow has in the diagram."""

    def opposite(player: Player) -> bool:
        return not guard(player)

    opposite.__name__ = name
    return opposite


ON_BALL = (Role.DRIBBLER, Role.SHOOTER, Role.PASSER)
CHASING = (Role.CHASER, Role.TACKLER)
DEFENCES = (Role.DEF1, Role.DEF2, Role.DEF3, Role.DEF4)
POSTED = (Role.SUPPORTER, Role.KEEPER, *DEFENCES)

# DEF is the hub: a robot whose duty ends passes through it to the next, within the same tick.
DIAGRAM: RoleDiagram[Role, Player] = RoleDiagram(
    [
        (ON_BALL, _unless(has_ball, "ball_gone"), Role.DEF),
        (ON_BALL, goal_open, Role.SHOOTER),
        (ON_BALL, pass_is_better, Role.PASSER),
        (ON_BALL, carry_is_better, Role.DRIBBLER),
        ((Role.DEF, Role.RECEIVER, Role.KEEPER, *CHASING), has_ball, Role.DRIBBLER),
        ((Role.DEF, Role.SUPPORTER), pass_is_mine, Role.RECEIVER),
        ((Role.RECEIVER,), _unless(pass_is_mine, "pass_over"), Role.DEF),
        (CHASING, _unless(first_to_ball, "called_off"), Role.DEF),
        ((Role.CHASER,), they_hold_ball, Role.TACKLER),
        ((Role.TACKLER,), _unless(they_hold_ball, "ball_loose"), Role.CHASER),
        ((Role.DEF,), has_a_part, Role.IN_PLAY),
        ((Role.IN_PLAY,), _unless(has_a_part, "part_played"), Role.DEF),
        ((Role.DEF,), first_to_ball, Role.CHASER),
        ((Role.DEF,), _posted(Role.SUPPORTER, "we_attack"), Role.SUPPORTER),
        ((Role.DEF,), _posted(Role.KEEPER, "last_before_goal"), Role.KEEPER),
        *(((Role.DEF,), _posted(role), role) for role in DEFENCES),
        *(((role,), _unless(_posted(role), "relieved"), Role.DEF) for role in POSTED),
    ]
)
