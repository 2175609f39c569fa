"""House rules as users write them: in files, under [rules], and after --set."""

import re
from collections.abc import Mapping
from pathlib import Path
from string import capwords
from typing import Any

from tactic.core.errors import BadInput, unknown
from tactic.core.record import record
from tactic.core.words import as_key, clean, rule_key
from tactic.storage.models import LONGEST_NAME
from tactic.storage.problems import Problems
from tactic.storage.rules.bundled_rules import module_name, modules
from tactic.storage.rules.flat_keys import flatten
from tactic.storage.text import read_toml


@record
class Change:
    """One house rule as it was written, and where."""

    key: str
    value: Any
    place: str


def module_switches(names: object) -> list[tuple[str, bool]]:
    listed = names if isinstance(names, tuple | list) else str(names).split(",")
    keys = (as_key(str(name)) for name in listed)
    return [(f"modules.{key}", True) for key in dict.fromkeys(keys) if key not in ("", "none")]


def changes_in(table: Mapping[str, Any], place: str) -> list[Change]:
    changes: dict[str, Change] = {}
    names: dict[str, str] = {}
    problems = Problems()
    for spelt, value in flatten(table):
        # The keys may stand alone, or under [rules] as they do in an encounter.
        key = rule_key(spelt).removeprefix("rules.")
        # A list of modules is a switch for each.
        for each, setting in module_switches(value) if key == "modules" else [(key, value)]:
            if each in changes:
                problems.append(f"{place}: {clean(spelt)}: This key is given twice. Keep one.")
            changes[each] = Change(each, setting, place)
        if name := _name_as_written(spelt, key):
            names[f"{key.rpartition('.')[0]}.name"] = name
    problems.refuse()
    for key, name in names.items():
        changes.setdefault(key, Change(key, name, place))
    return list(changes.values())


def _name_as_written(spelt: str, key: str) -> str:
    """Return the name of a new power whose heading has an apostrophe, which its key loses."""
    if not re.fullmatch(r"powers\.[^.]+\.(action|like)", key):
        return ""
    heading = clean(spelt.split(".")[-2]).replace("_", " ").replace("\u2019", "'")
    if "'" not in heading:
        return ""
    is_cased = heading not in (heading.lower(), heading.upper())
    return (
        heading if is_cased else capwords(heading).replace(" Of ", " of ").replace(" The ", " the ")
    )


def read_house_rules(path: Path) -> list[Change]:
    return [c for c in changes_in(read_toml(path), str(path)) if c.key != "about"]


def read_rules_option(path: Path) -> list[Change]:
    """Read what follows --rules: a file, or else the name of a module."""
    if (
        path.suffix
        or len(path.parts) > 1
        or len(path.name) > LONGEST_NAME
        or (path.exists() and not path.is_dir())
    ):
        return read_house_rules(path)
    if as_key(path.name) not in modules():
        raise unknown("file or module", path.name, map(module_name, modules()))
    return [Change(key, on, "--rules") for key, on in module_switches([path.name])]


def parse_setting(text: str) -> Change:
    key, equals, value = text.partition("=")
    if not (equals and key.strip()):
        raise BadInput(f'--set {text}: Write it as KEY=VALUE, such as "forms.hispo.steps=7".')
    return Change(rule_key(key), value.strip().strip("\"'"), "--set")
