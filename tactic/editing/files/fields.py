"""The lines of a form: what each holds, and what it could hold next."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from tactic.core.errors import BadInput
from tactic.core.words import as_key, spoken
from tactic.storage.rules.house_rules import written

# A "list" with no choices is typed with commas.
Holds = Literal["number", "flag", "word", "list"]


@dataclass(frozen=True)
class Field:
    """`value` is the one in force. It is `given` if this file says so itself.

    A rating is drawn with so many `dots`. A `folded` field is listed only when it is asked for.
    """

    key: str
    label: str
    holds: Holds
    value: Any
    given: bool = False
    about: str = ""
    group: str = ""
    choices: Sequence[str] = ()
    step: float = 1
    dots: int = 0
    folded: bool = False

    @property
    def shown(self) -> str:
        if self.holds == "flag":
            return "yes" if self.value else "no"
        if self.value is None:
            return ""
        text = written(self.value).replace("\n", " ")
        return spoken(text) if self.choices else text

    def nudged(self, by: int) -> Any:
        """Return the field's next value up or down."""
        if self.holds == "flag":
            return not self.value
        if self.holds == "number":
            now = self.value if isinstance(self.value, int | float) else 0
            return round(now + by * self.step, 9)
        if self.holds == "word" and self.choices:
            keys, key = [as_key(choice) for choice in self.choices], as_key(self.shown or "none")
            place = keys.index(key) + by if key in keys else min(by, 0)
            return self.choices[place % len(keys)]
        raise BadInput("This has no next value. Enter changes it.")

    @property
    def words(self) -> list[str]:
        return list(map(str, self.value)) if isinstance(self.value, list | tuple) else []

    def toggled(self, choice: str) -> list[str]:
        """Return the field's list with a word taken out, or else added at the end."""
        others = [word for word in self.words if as_key(word) != as_key(choice)]
        return others if len(others) < len(self.words) else [*others, choice]


class Form(Protocol):
    def fields(self) -> Sequence[Field]: ...

    def put(self, key: str, value: Any) -> None:
        """Set a key's value, or go back to the usual one if it is None.

        Raises BadInput, with nothing changed.
        """
