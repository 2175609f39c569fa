"""The rule keys of streetfighter."""

from tactic.effects.key_types import key
from tactic.rules.common import schema as common
from tactic.rules.streetfighter.bout import schema as bout
from tactic.rules.streetfighter.career import schema as career
from tactic.rules.streetfighter.deck import schema as deck


class Rules(common.Rules):
    health: bout.HealthRules
    dice: bout.DiceRules
    damage: bout.DamageRules
    willpower: bout.WillpowerRules
    crouch: bout.CrouchRules
    guard: bout.GuardRules
    dizzy: bout.DizzyRules
    back: bout.BackRules
    called: bout.CalledRules
    dodge: bout.DodgeRules
    hold: bout.HoldRules
    combos: bout.CombosRules
    heal: bout.HealRules
    speed: bout.SpeedRules
    sight: bout.SightRules
    injuries: dict[str, bout.Injury] = key("Lasting injuries", open=True)
    maneuvers: dict[str, deck.Maneuver] = key("Maneuvers", open=True)
    arms: deck.ArmsRules
    guns: deck.GunsRules
    weapons: dict[str, deck.Weapon] = key("Weapons", open=True)
    armor: dict[str, deck.Armor] = key("Armour", open=True)
    rank: career.RankRules
    glory: career.GloryRules
    care: career.CareRules
    recovery: career.RecoveryRules
    rewards: career.RewardsRules
    xp: dict[str, career.Price] = key("The prices of advances", open=True)
    training: career.TrainingRules
