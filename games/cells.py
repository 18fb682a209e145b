"""What the games' card models are made from: a row, and the kinds of cell."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from html.entities import html5
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from ..core.lines import plain_text
from ..core.sheets import keyword
from ..core.text import listed, one_line

Fault = tuple[str, str]
"""A column, and what is wrong in it."""

LONGEST_NAME = 60
_ENTITY = re.compile(r"&(?:(\w{1,31};)|#\w{1,8};)")
_WORDING = {
    "missing": "this cannot be empty",
    "string_too_short": "this cannot be empty",
    "string_too_long": "{input} is longer than {max_length} characters",
    "too_long": "give at most {max_length}",
    "int_parsing": "{input} is not a whole number",
    "int_parsing_size": "{input} is too large",
    "bool_parsing": "{input} is not yes or no",
    "greater_than_equal": "{input} is less than {ge}",
    "less_than_equal": "{input} is more than {le}",
}


class _FaultsError(ValueError):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(": ".join(faults[0]))
        self.faults = faults


class Row(BaseModel):
    """One card. Its fields are the columns of a card file."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def faults(self) -> Iterator[Fault]:
        """What is wrong with cells that are each sound, once they are put together."""
        yield from ()

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)

    @model_validator(mode="after")
    def _has_no_faults(self) -> Self:
        if faults := list(self.faults()):
            raise _FaultsError(faults)
        return self


def faults_in(error: ValidationError) -> Iterator[Fault]:
    for problem in error.errors():
        facts = problem.get("ctx", {})
        if isinstance(cause := facts.get("error"), _FaultsError):
            yield from cause.faults
            continue
        wording = _WORDING.get(problem["type"], "").format(input=_quoted(problem["input"]), **facts)
        yield str(next(iter(problem["loc"]), "")), wording or str(cause or problem["msg"])


def without_entities(cell: str) -> str:
    """Text copied from a web page's source says &amp; for &, and sometimes &amp;amp;."""

    def meaning(entity: re.Match[str]) -> str:
        # Left to itself, html.unescape finds the start of a name too, as in "cut&copying;".
        return html5.get(entity[1], entity[0]) if entity[1] else html.unescape(entity[0])

    return plain_text(_ENTITY.sub(meaning, re.sub("&(?:amp;)+", "&", cell))) if "&" in cell else cell


def shortened(text: str, most: int) -> str:
    """The whole sentences that fit, or else the whole words."""
    if len(text) <= most:
        return text
    sentences = re.match(r".{20,}(?:[.!?](?= )|。)", text[:most])
    return sentences[0] if sentences else text[: most - 1].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def _plain(cell: Any) -> Any:
    if isinstance(cell, str) and "\N{REPLACEMENT CHARACTER}" in cell:
        raise ValueError(f"{_quoted(cell)} has a character that was lost in saving, so type it again")
    return one_line(cell) if isinstance(cell, str) else cell


def _number(cell: Any) -> Any:
    """However a spreadsheet shows it, such as 2.0 or 2E+00."""
    try:
        number = float(cell.replace("–", "-")) if isinstance(cell, str) else None
    except ValueError:
        return cell
    return int(number) if number is not None and number.is_integer() else cell


Whole = BeforeValidator(_number)
Plain = BeforeValidator(_plain)
Key = BeforeValidator(lambda cell: keyword(one_line(cell)) if isinstance(cell, str) else cell)
OnceEach = AfterValidator(lambda words: tuple(dict.fromkeys(filter(None, words))))
Name = Annotated[str, Field(max_length=LONGEST_NAME), Plain]


def one_of(allowed: Sequence[str], synonyms: Mapping[str, str] | None = None) -> BeforeValidator:
    """For a cell that is empty or holds one of `allowed`."""

    def check(cell: object) -> str:
        word = keyword(str(cell))
        if (word := (synonyms or {}).get(word, word)) in ("", *allowed):
            return word
        near = get_close_matches(word[:40], allowed, n=1, cutoff=0.75)
        cure = f"did you mean {near[0]}?" if near else f"choose from {listed(allowed, 'or')}"
        raise ValueError(f"{_quoted(word)} is not known ({cure})")

    return BeforeValidator(check)


def parted_by(marks: str) -> BeforeValidator:
    """For a cell that holds a list, with any of `marks` between its parts."""
    part = re.compile(f"[^{marks}]+")
    return BeforeValidator(
        lambda cell: [each.strip() for each in part.findall(cell) if each.strip()] if isinstance(cell, str) else cell
    )


def _quoted(cell: object) -> str:
    text = one_line(str(cell))
    return repr(text if len(text) <= 30 else f"{text[:27]}...")
