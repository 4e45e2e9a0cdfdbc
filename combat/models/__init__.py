from combat.models.encounters import Combatant, Encounter, Revelation, Step
from combat.models.log import LoggedAttack, LoggedRoll

__all__ = ["Combatant", "Encounter", "LoggedAttack", "LoggedRoll", "Revelation", "Step"]
