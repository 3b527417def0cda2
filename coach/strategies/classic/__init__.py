"""The teaching strategy: potential field, grid positioning, and a defence drawn by lot."""

from coach.motion.potential_field import PotentialField
from coach.playbook.parts import Attack, Defence
from coach.playbook.playbook import Playbook
from coach.settings import Settings
from coach.strategies.classic.attack import ClassicAttack
from coach.strategies.classic.defence import ClassicDefence


class Classic(Playbook):
    name = "classic"
    navigator = PotentialField

    def parts(self, settings: Settings) -> tuple[Attack, Defence]:
        return ClassicAttack(settings), ClassicDefence(settings.classic)
