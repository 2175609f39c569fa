"""A combat card, with its Speed, Damage and Move for one fighter."""

from tactic.core.record import record
from tactic.core.rulebook import Rules
from tactic.core.state import Fighter
from tactic.core.words import titled
from tactic.rules.shared.pools import Part, Pool, dice_of, total


@record
class Card:
    """`damage` is empty for a card that does not attack."""

    key: str
    speed: int
    damage: tuple[Part, ...]
    move: int
    blocks: bool
    ignores_block: bool

    @property
    def name(self) -> str:
        return titled(self.key)

    @property
    def figures(self) -> dict[str, object]:
        damage = total(self.damage) if self.damage else "-"
        return {"Speed": self.speed, "Damage": damage, "Move": self.move}

    @property
    def face(self) -> str:
        return ", ".join(f"{name} {n}" for name, n in self.figures.items() if n != "-")

    @property
    def remark(self) -> str:
        return "; soaks with Block" * self.blocks + "; ignores a Block" * self.ignores_block

    @property
    def corner(self) -> str:
        return " ".join(f"{name[0]}{figure}" for name, figure in self.figures.items())


def card_for(rules: Rules, fighter: Fighter, key: str) -> Card:
    row, traits = f"cards.{key}.", fighter.sheet.traits
    technique = rules.word(row + "technique")
    damage: tuple[Part, ...] = ()
    if row + "damage" in rules.values:
        damage = (
            ("Strength", traits["strength"]),
            (titled(technique), traits[technique]),
            (f"{titled(key)} card", rules.number(row + "damage")),
        )
    athletics = 0 if rules.flag(row + "fixed_move") else traits["athletics"]
    return Card(
        key=key,
        speed=traits["dexterity"] + rules.number(row + "speed") + speed_carried(fighter),
        damage=damage,
        move=max(athletics + rules.number(row + "move"), 0),
        blocks=rules.flag(row + "blocks"),
        ignores_block=rules.flag(row + "ignores_block"),
    )


def speed_carried(fighter: Fighter) -> int:
    """What last round's block or botch does to this round's Speed."""
    return fighter.tally("speed")


def played(rules: Rules, fighter: Fighter) -> Card | None:
    note = fighter.note("card")
    return card_for(rules, fighter, note.about) if note else None


def is_blocked(card: Card, target: Fighter) -> bool:
    return target.has("blocking") and not card.ignores_block


def damage_pool(rules: Rules, dice: tuple[Part, ...], target: Fighter, *, blocked: bool) -> Pool:
    """Soak is not rolled: it takes dice away."""
    soak = target.sheet.traits["stamina"] + (target.sheet.traits["block"] if blocked else 0)
    parts = (*dice, ("soak with Block" if blocked else "soak", -soak))
    number = dice_of(parts, rules.number("damage.least_dice"))
    difficulty = rules.number("damage.difficulty")
    return Pool("damage", number, difficulty, parts, botch="more ones", double_tens=True)
