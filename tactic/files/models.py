"""The shapes of the files that users write, and plain words for what is wrong with one."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from tactic.core.errors import BadInput, suggest
from tactic.core.words import clean
from tactic.files.text import tidy_keys

LONGEST_NAME = 80
HIGHEST_TRAIT = 99


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("should be a whole number")
    return value


def _listed(value: Any) -> Any:
    if isinstance(value, str):
        return [word for word in value.replace(";", ",").split(",") if word.strip()]
    return value


def _name(text: str) -> str:
    name = clean(text)
    if not name:
        raise ValueError("should not be empty")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"is over the limit of {LONGEST_NAME} characters")
    return name


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Rating = Annotated[Whole, Field(ge=0, le=HIGHEST_TRAIT)]
Name = Annotated[str, AfterValidator(_name)]
Line = Annotated[str, AfterValidator(clean)]
Names = Annotated[list[Name], BeforeValidator(_listed)]


class FileModel(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _strip(cls, table: Any) -> Any:
        return {k: v.strip(" \t") if isinstance(v, str) else v for k, v in table.items()}


M = TypeVar("M", bound=FileModel)


def parse(model: type[M], table: Any) -> M:
    """Raises BadInput with every problem, each under its key."""
    if not isinstance(table, Mapping):
        raise BadInput("This should be a table of keys.")
    try:
        return model.model_validate(tidy_keys(table))
    except ValidationError as error:
        problems = {str(e["loc"][0]): _problem(model, e) for e in error.errors()}
        raise BadInput(*(f"{clean(key)}: {text}" for key, text in problems.items())) from None


def _problem(model: type[FileModel], error: Any) -> str:
    if error["type"] == "extra_forbidden":
        return f"There is no such key.{suggest(str(error['loc'][0]), model.model_fields)}"
    if error["type"] == "missing":
        return "This key is needed."
    given = clean(repr(error["input"]))[:40]
    if error["type"] == "less_than_equal":
        return f"{given} is over the limit of {error['ctx']['le']}."
    if error["type"].startswith("int_"):
        return f"{given} should be a whole number."
    complaint = error["msg"].removeprefix("Value error, ").removeprefix("Input ")
    return f"{given} {complaint}."
