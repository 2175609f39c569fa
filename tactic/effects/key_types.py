"""The types that the models of rule keys are written in. Each reads what people really type.

Only the modules named `schema` import this, and they are loaded only when a house rule has to be
checked. The rules themselves work on plain values, and need no pydantic.
"""

import re
from dataclasses import asdict
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    ValidationInfo,
)
from pydantic_core import CoreSchema, core_schema

from tactic.core.errors import suggest
from tactic.core.record import record
from tactic.core.words import as_key, clean

T = TypeVar("T")
Source = Literal["text", "published", "ruling"]
LONGEST_TEXT = 1000


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, coerce_numbers_to_str=True)


@record
class Facts:
    """What is known of a key besides its type.

    Its `source` is one of the rule texts, the published game, or a ruling of ours. A key that is
    `at_setup` matters only when a fight is set up, and a `fixed` one cannot be changed. A new row
    must have each key that is `needed`, or that is `needed_for` its kind. A key that is
    `bundled_only` can be changed where a bundled row has it, and is in no other row.

    Users can add rows to an `open` table. The keys of a table may have to be the rows of another,
    which `keys_from` names.
    """

    source: Source = "ruling"
    at_setup: bool = False
    fixed: bool = False
    needed: bool = False
    needed_for: tuple[str, ...] = ()
    bundled_only: bool = False
    open: bool = False
    keys_from: str = ""


def key(means: str, source: Source = "ruling", **facts: Any) -> Any:
    """Declare a rule key. It has no default here, since the values are in the data."""
    known = asdict(Facts(source, **facts))
    return Field(None, description=means, json_schema_extra={"facts": known})


def _not_a_flag(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else value


def between(low: float, high: float) -> Any:
    return Field(ge=low, le=high)


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        words = re.split(r",|(?<=[a-zA-Z])\s*\+", value.strip(" \t[]"))
        return [word.strip(" \"'") for word in words if word.strip()]
    return value if isinstance(value, list | tuple) else [value]


@record
class OneOf:
    """Accepts one of some words, or of a table's rows, whatever its case, spaces or hyphens.

    The context of the validation gives the names of a table's rows.
    """

    words: tuple[str, ...] = ()
    table: str = ""

    def _choose(self, text: str, info: ValidationInfo) -> str:
        words = info.context(self.table) if self.table and info.context else self.words
        spelt: dict[str, str] = {as_key(word): word for word in words}
        if as_key(text) not in spelt:
            raise ValueError(f'It cannot be "{clean(text)[:80]}".{suggest(text, words)}')
        return spelt[as_key(text)]

    def __get_pydantic_core_schema__(self, kind: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self._choose, handler(kind))

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> Any:
        return {"enum": list(self.words)} if self.words else handler(schema)


def one_of(*words: str) -> OneOf:
    return OneOf(words)


def row_of(table: str) -> OneOf:
    return OneOf(table=table)


def _number_if_it_is_one(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,9}(\.[0-9]{1,20})?\s*", value):
        return float(value) if "." in value else int(value)
    return value


Int = Annotated[int, BeforeValidator(_not_a_flag)]
Float = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(_not_a_flag)]
Text = Annotated[str, Field(max_length=LONGEST_TEXT), AfterValidator(clean)]
Words = Annotated[tuple[T, ...], BeforeValidator(_as_list)]
List = Annotated[tuple[T, ...], Field(min_length=1), BeforeValidator(_as_list)]
# A formula is only text here. It is read with the whole rules, which give its names.
_Formula = Annotated[str, Field(strict=True, min_length=1), AfterValidator(clean)]
OrFormula = Annotated[T | _Formula, BeforeValidator(_number_if_it_is_one)]

Count = Annotated[Int, between(0, 999)]
Small = Annotated[Int, between(0, 99)]
Signed = Annotated[Int, between(-99, 99)]
Difficulty = Annotated[Int, between(2, 10)]
Share = Annotated[Float, between(0, 1)]
Multiplier = Annotated[Float, between(0, 9)]
