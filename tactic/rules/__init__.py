"""The games that tactic plays."""

from collections.abc import Iterator, Mapping
from pkgutil import resolve_name

from tactic.core.errors import unknown
from tactic.core.ruleset import Ruleset
from tactic.core.words import as_key

_GAMES = {"w20": "W20", "classic": "Classic", "met": "Met", "streetfighter": "StreetFighter"}
_made: dict[str, Ruleset] = {}


class _Rulesets(Mapping[str, Ruleset]):
    """Each is imported when first wanted, so that a fight does not wait for the other three."""

    def __getitem__(self, name: str) -> Ruleset:
        if name not in _made:
            kind = resolve_name(f"{__name__}.{name}:{_GAMES[name]}")
            # Games are compared by identity, so of two threads the first one's is kept.
            _made.setdefault(name, kind())
        return _made[name]

    def __contains__(self, name: object) -> bool:
        return name in _GAMES

    def __iter__(self) -> Iterator[str]:
        return iter(_GAMES)

    def __len__(self) -> int:
        return len(_GAMES)


RULESETS: Mapping[str, Ruleset] = _Rulesets()


def ruleset_named(name: str) -> Ruleset:
    key = as_key(name).replace("_", "")
    if key not in RULESETS:
        raise unknown("ruleset", name, RULESETS)
    return RULESETS[key]
