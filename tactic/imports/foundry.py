"""Actors of Foundry VTT's WoD20 system, in each layout that it has had."""

from collections.abc import Iterator
from typing import Any

from tactic.core.errors import BadInput
from tactic.core.words import as_key
from tactic.imports.characters import DISCIPLINES, MENTAL, PHYSICAL, SOCIAL, Character, each, whole
from tactic.imports.names import exactly
from tactic.imports.result import Product
from tactic.imports.source import shown
from tactic.rules.shared.sheets import DAMAGE_TYPES

Table = dict[str, Any]

_ABILITY_GROUPS = ("talent", "skill", "knowledge")
_HEALTH_LEVELS = ("bruised", "hurt", "injured", "wounded", "mauled", "crippled", "incapacitated")
_CONDITIONS = {"isstunned": "stunned", "isfrenzy": "frenzied", "isignoringpain": "ignoring pain"}


def is_document(document: Any) -> bool:
    """An actor or an item, of any game system."""
    return isinstance(document, dict) and "name" in document and bool(_system(document))


def read_actors(actors: list[Any]) -> list[Product]:
    places = [f"actor {n} ({_text(actor, 'name')[:30]})" for n, actor in enumerate(actors, 1)]
    return each(list(zip(places, actors, strict=True)), _actor)


def _table(value: Any, *keys: str) -> Table:
    """What is under the keys; empty if it is not a table, as where a layout lacks it."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def _text(table: Any, key: str) -> str:
    value = _table(table).get(key)
    return value.strip() if isinstance(value, str) else ""


def _system(document: Any) -> Table:
    # Foundry called it `data` until version 10.
    return _table(document, "system") or _table(document, "data")


def _word(label: str) -> str:
    """`Homid`, from itself or from a key for translation such as `wod.shapes.homid`."""
    return label.rpartition(".")[2] if label.startswith("wod.") else label


def _actor(actor: Any) -> Product:
    system = _system(actor)
    if not _table(system, "attributes", "strength"):
        raise BadInput(
            f"This is not a WoD20 actor: its type is {shown(_text(actor, 'type'))}, and it has no "
            "system.attributes.strength. In Foundry's Actors tab, right-click one and Export Data."
        )
    if not isinstance(items := actor.get("items") or [], list):
        raise BadInput("items: This should be a list. Export the actor again.")
    character = Character(_text(actor, "name"))
    _kind(character, actor, items)
    for name, facts in _table(system, "attributes").items():
        # `total` has the form and the armour in it, which tactic adds for itself.
        value = _table(facts).get("value") if isinstance(facts, dict) else facts
        if name in (*PHYSICAL, *SOCIAL, *MENTAL):
            if value is not None:
                character.keys[name] = whole(value, f"attributes.{name}")
            _specialty(character, facts)
        elif _table(facts).get("isvisible"):
            character.leave_out("Attributes", f"{name} {value}")
    for name, facts in _abilities(system):
        _ability(character, name, facts)
    # The pools were once directly under `system`.
    old = {name: system[name] for name in ("rage", "willpower", "bloodpool") if name in system}
    for name, facts in (old | _table(system, "advantages")).items():
        _advantage(character, name, _table(facts))
    _health(character, system)
    # The first weapon of a sheet is the one in hand.
    for item in sorted(items, key=lambda item: not _system(item).get("isequipped")):
        _item(character, _text(item, "name"), _text(item, "type"), _system(item))
    for flag, condition in _CONDITIONS.items():
        if _table(system, "conditions").get(flag):
            character.leave_out("conditions", condition)
    # The 20th Anniversary games fold Dodge into Athletics.
    if "athletics" in character.keys and "dodge" not in character.keys:
        character.keys["dodge"] = character.keys["athletics"]
        character.notes.append("Dodge, for the rulesets that have it, is set to Athletics.")
    character.fill_in_techniques()
    return character.finished()


def _kind(character: Character, actor: Table, items: list[Any]) -> None:
    system, kind = _system(actor), _text(actor, "type")
    if kind == "PC":
        pools = {_id(item) for item in items if _text(item, "type") == "Advantage"}
        hint = "werewolf" if "rage" in pools else "vampire" if "bloodpool" in pools else "mortal"
        kind = _text(_table(system, "settings"), "splat") or hint
    character.set_kind(kind)
    breed = _text(system, "breed") or _text(_table(system, "bio", "splatfields", "breed"), "value")
    character.set_shape("breed", _word(breed))
    for name, facts in _table(system, "shapes").items():
        if _table(facts).get("isactive"):
            character.set_shape("form", name)


def _id(item: Any) -> str:
    """An item's name is in the player's language, and its id is not."""
    return as_key(_text(_system(item), "id") or _text(item, "name"))


def _abilities(system: Table) -> Iterator[tuple[str, Table]]:
    """Those in groups first: an actor that was upgraded may have both layouts."""
    abilities = _table(system, "abilities")
    grouped = {k: v for group in _ABILITY_GROUPS for k, v in _table(abilities, group).items()}
    flat = {name: facts for name, facts in abilities.items() if name not in _ABILITY_GROUPS}
    for name, facts in (grouped | flat).items():
        yield name, facts if isinstance(facts, dict) else {"value": facts}


def _ability(character: Character, name: str, facts: Table) -> None:
    character.add_ability(name, whole(facts.get("value"), f"abilities.{name[:40]}"))
    _specialty(character, facts)


def _specialty(character: Character, facts: Any) -> None:
    for topic in _text(facts, "speciality").split(","):
        if topic.strip():
            character.add("specialties", topic.strip(), "specialties")


def _advantage(character: Character, name: str, facts: Table) -> None:
    def number(key: str) -> int:
        return whole(facts.get(key), f"{name[:40]}.{key}")

    now = number("temporary") if name in ("rage", "willpower", "bloodpool") else 0
    if name in ("rage", "willpower"):
        character.set_pool(name, number("permanent"), now if "temporary" in facts else None)
    elif name == "bloodpool":
        # Every actor has an empty pool, whether it is a vampire or not.
        if now or character.keys["kind"] == "vampire":
            character.set_pool("blood", max(number("max"), now), now)
    elif facts.get("permanent") not in (None, 0, "0", ""):
        character.leave_out("Advantages", f"{name} {facts['permanent']}")
    elif name == "virtues":
        for virtue, ratings in facts.items():
            _advantage(character, virtue, {"permanent": _table(ratings).get("permanent")})


def _health(character: Character, system: Table) -> None:
    health = _table(system, "health")
    boxes = sum(whole(_table(health, n).get("value"), f"health.{n}") for n in _HEALTH_LEVELS)
    usual = character.rules.number("health.boxes")
    # The usual number goes unsaid, so that each ruleset can use its own.
    if boxes not in (0, usual):
        character.keys["health"] = boxes
    free = boxes or usual
    for type in DAMAGE_TYPES:
        wounds = whole(_table(health, "damage").get(type), f"health.damage.{type}")
        if marked := min(wounds, free):
            character.keys[type] = marked
        if wounds > marked:
            character.leave_out("wounds past the last box", f"{wounds - marked} {type}")
        free -= marked


def _item(character: Character, name: str, type: str, facts: Table) -> None:
    sort, key = _word(_text(facts, "type")), _id({"name": name, "system": facts})
    if type == "Ability" or (type == "Trait" and sort.endswith("ability")):
        _ability(character, key if type == "Ability" else name, facts)
    elif type == "Advantage":
        _advantage(character, key.replace("blood_pool", "bloodpool"), facts)
    elif type.endswith("Weapon"):
        character.add_weapon(name)
    elif type == "Armor" and facts.get("isequipped"):
        character.wear(name)
    elif type == "Armor":
        character.leave_out("armor that is not worn", name)
    elif type == "Power" and (sort == "discipline" or exactly(name, DISCIPLINES)):
        character.rate("Disciplines", name, DISCIPLINES, whole(facts.get("value"), name[:40]))
    elif type == "Power":
        character.add("powers", name, "powers")
    elif sort == "shapeform":
        if facts.get("isactive"):
            character.set_shape("form", _word(name))
    elif name and type != "Splat":
        character.leave_out("other items", name)
