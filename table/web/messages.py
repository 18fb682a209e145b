"""Everything that a browser can say. None of it names a file, a class, a model or an address."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, FiniteFloat, JsonValue, TypeAdapter, ValidationError

from ...core.errors import WizardkitError, explain_invalid
from ...core.names import visible_name
from ...core.text import one_line

NAME_LENGTH = 24
LORE_LENGTH = 8000
_TYPED_KEYS = ("text", "colour")

Parsed = TypeVar("Parsed")
Word = Annotated[str, Field(max_length=80)]
Name = Annotated[str, Field(max_length=NAME_LENGTH), AfterValidator(visible_name)]
Seat = Annotated[int, Field(ge=0, le=99)]


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class NewTable(Message):
    game: Word
    seats: int | None = None
    level: Word | None = None
    options: dict[Word, bool | int | FiniteFloat | Annotated[str, Field(max_length=600)]] = {}
    lore: Annotated[str, Field(max_length=LORE_LENGTH)] = ""
    language: Annotated[str, Field(max_length=40), AfterValidator(one_line)] = ""
    cards: Word = ""
    """The id of cards that the host has uploaded."""
    name: Name = ""
    start: bool = True
    """Deal at once, rather than wait for others to join."""
    after: Word = ""
    """The table whose party this game is for."""


class Hello(Message):
    token: Annotated[str, Field(min_length=20, max_length=200)]
    invite: Word = ""
    screen: bool = False
    """Whether it is a shared screen."""


class Request(Message):
    id: Annotated[int, Field(ge=0, lt=2**53)]


class Plain(Request):
    do: Literal["start", "close", "rules", "go-on", "hurry", "here"]


class Sit(Request):
    do: Literal["sit"]
    name: Name
    seat: Seat | None = None


class AtSeat(Request):
    do: Literal["look", "decline", "take-back", "give-to-ai", "free", "review"]
    seat: Seat


class Resize(Request):
    do: Literal["resize"]
    seats: int


class Switch(Request):
    do: Literal["phones", "screened", "pauses", "screen"]
    on: bool


class Cards(Request):
    do: Literal["cards"]
    cards: Word


class Patience(Request):
    do: Literal["patience"]
    seconds: Literal[0] | Annotated[int, Field(ge=5, le=3600)]


class Story(Request):
    do: Literal["story"]
    format: Literal["html", "md"]


class Ticketed(Request):
    """The ticket says which moment was meant, so that a second tap or a late one is refused."""

    do: Literal["idea", "accept", "auto", "undo", "retell", "edit", "cancel"]
    ticket: Word
    wish: Annotated[list[Annotated[str, Field(max_length=400)]], Field(max_length=10)] | None = None
    """The cards that an idea should use."""


class Play(Request):
    do: Literal["move", "overrule", "typing"]
    ticket: Word
    move: JsonValue


Command = Plain | Sit | AtSeat | Resize | Switch | Patience | Cards | Story | Ticketed | Play

NEW_TABLE = TypeAdapter(NewTable)
HELLO = TypeAdapter(Hello)
COMMAND: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="do")])


class _Numbered(Request):
    model_config = ConfigDict(extra="ignore")


def parse(kind: TypeAdapter[Parsed], text: str | bytes) -> Parsed:
    with explain_invalid(lambda problem: WizardkitError(f"The server cannot read that ({one_line(problem)[:200]}).")):
        return kind.validate_json(text)


def id_of(text: str | bytes) -> int | None:
    """So that even a message that is refused unread gets its answer."""
    try:
        return _Numbered.model_validate_json(text).id
    except ValidationError:
        return None


def typed_text(command: Command) -> list[str]:
    """A person's own words in a command. A page sends those of a move under the key "text"."""
    if isinstance(command, Play):
        texts = [command.move] if isinstance(command.move, str) else list(_typed_in(command.move))
    else:
        texts = [command.name] if isinstance(command, Sit) else []
    return [text for text in texts if one_line(text)]


def _typed_in(value: Any, typed: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _typed_in(part, typed or key in _TYPED_KEYS)
    elif isinstance(value, list):
        for part in value:
            yield from _typed_in(part, typed)
    elif typed and isinstance(value, str):
        yield value
