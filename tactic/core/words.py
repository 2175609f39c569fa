"""Small helpers for names and sentences."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

# Control characters, line separators and direction overrides could repaint or reorder the screen.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
LONGEST_NAME = 80
_BREAKS = re.compile(r"[\s_-]+")
_SPELLINGS = {"armour": "armor", "defense": "defence", "manoeuvres": "maneuvers"}


def clean(text: str) -> str:
    """Return a user's text as one line that is safe to print."""
    return unicodedata.normalize("NFC", " ".join(printable(text).split()))


def printable(text: str) -> str:
    return _UNSAFE.sub(" ", text)


@lru_cache(maxsize=2048)
def as_key(text: str) -> str:
    """Turn a name into a key: `Primal-Urge` and `primal urge` both become `primal_urge`."""
    return _BREAKS.sub("_", text.strip().casefold().replace("'", "").replace("\u2019", ""))


def rule_key(text: str) -> str:
    """Spell a dotted key as the rules do: `Defense.Cost` becomes `defence.cost`."""
    return ".".join(_SPELLINGS.get(as_key(part), as_key(part)) for part in text.split("."))


def split_name(names: Iterable[str], text: str, after: str) -> tuple[str, str]:
    """Split `text` into the longest name that it starts with, and the rest.

    The pattern `after` must follow the name. If no name fits, the first part is empty.
    The quotes around a deed name, as in `"Long Tooth" Jo`, may be left out.
    """
    if text.isascii():
        # A pattern for every name in a crowd would take longer to compile than a command to run.
        lowered = text.lower()
        names = [n for n in names if not n.isascii() or '"' in n or n.lower() in lowered]
    # Of two names that differ only in their quotes, the one that was typed wins.
    ranks = {
        name: (len(name.replace('"', "")), name.lower() in text.lower(), len(name))
        for name in names
    }
    for name in sorted(ranks, key=ranks.__getitem__, reverse=True):
        pattern = re.escape(name).replace('"', '"?')
        if match := re.match(f'"?{pattern}"?(?:{after})', text, re.IGNORECASE):
            return name, text[match.end() :].strip()
    return "", text


def with_name_changed(text: str, old: str, new: str, others: Iterable[str] = ()) -> str:
    """Change a name in a text. "Guard" is not a part of "Guard 2", or of any of the `others`."""
    if old not in text:
        return text
    names = sorted({old, *(name for name in others if old in name)}, key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)"
    numbered = re.compile(r" \d+\b")

    def changed(found: re.Match[str]) -> str:
        return new if found[0] == old and not numbered.match(text, found.end()) else found[0]

    return re.sub(pattern, changed, text)


def spoken(key: str) -> str:
    return key.replace("_", " ")


def titled(key: str) -> str:
    return spoken(key).title()


def with_and(names: Sequence[str]) -> str:
    """Join names as a sentence would: `Ash, Bea and Cal`."""
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def figure(value: float) -> str:
    return f"{round(value, 2):g}"


@lru_cache(maxsize=2048)
def count(number: float, one: str, many: str = "") -> str:
    shown = figure(number)
    return f"{shown} {one if shown == '1' else many or one + 's'}"


@lru_cache(maxsize=2048)
def percent(chance: float, places: int = 0, *, sure: bool = True) -> str:
    """Format a chance as a percentage. Every chance that people are shown comes through here.

    A risk is never rounded away: only certainty reads 0% or 100%. A chance that is a guess or an
    estimate is not `sure`, and never does.
    """
    shown, step = round(chance * 100, places), 10**-places
    if shown <= 0 and (chance > 1e-12 or not sure):
        return f"<{step:.{places}f}%"
    if shown >= 100 and (chance < 1 - 1e-12 or not sure):
        return f">{100 - step:.{places}f}%"
    return f"{abs(shown):.{places}f}%"


def percent_range(low: float, high: float, *, sure: bool = True) -> str:
    """Format the ends of a chance that is not known exactly. A range stays within 1-99%."""
    ends = [percent(end, sure=sure and low == high) for end in (low, high)]
    low_end, high_end = (end.strip("<>%") for end in ends)
    return ends[1] if ends[0] == ends[1] or low_end == high_end else f"{low_end}-{high_end}%"
