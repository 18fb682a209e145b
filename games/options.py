"""Rules options. A game declares them once, on a pydantic model, and help, errors and the web setup come from that."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ..core.errors import WizardkitError, first_problem, unknown_name
from ..core.text import listed

Options = TypeVar("Options", bound=BaseModel)
Amendment = tuple[str, str]


class RulesOptions(BaseModel):
    """A base for options models. As it stands, it is the model of a game that has none."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def amendments(self) -> Iterable[Amendment]:
        """Each passage of the written rules that these options make untrue, with what to say instead."""
        return ()


def option(default: Any, label: str, help: str = "", *, bounds: tuple[int, int] | None = None, **shown: Any) -> Any:
    """A field of an options model. `shown` sets the other attributes of `Option`, such as `main`.

    `choices` maps values of a `Literal` to labels, and `offered` is the default for people, if theirs differs.
    """
    least, most = bounds or (None, None)
    shown["choices"] = list(shown.get("choices", {}).items())  # A schema would sort a mapping.
    return Field(default, title=label, description=help, ge=least, le=most, json_schema_extra={"shown": shown})


@dataclass(frozen=True)
class Option:
    """One option as plain data."""

    name: str
    label: str
    default: Any
    kind: Literal["switch", "number", "choice", "text"] = "text"
    help: str = ""
    choices: tuple[tuple[Any, str], ...] = ()
    """Each value, with its label."""
    bounds: tuple[int, int] | None = None
    main: bool = False
    """The web setup shows it without opening the house rules."""

    @property
    def default_in_words(self) -> str:
        return self.in_words(self.default)

    def in_words(self, value: Any) -> str:
        return ("on" if value else "off") if self.kind == "switch" else str(value)

    @property
    def values(self) -> str:
        """What it can be, in words."""
        if self.choices:
            return listed([str(value) for value, _ in self.choices], "or")
        if self.bounds:
            return f"{self.bounds[0]} to {self.bounds[1]}"
        return {"switch": "on or off", "number": "a number"}.get(self.kind, "text")


@cache
def described(model: type[BaseModel]) -> tuple[Option, ...]:
    """A field marked `repr=False` is not for users."""
    schema = model.model_json_schema()
    return tuple(
        _describe(name, schema["properties"][name], schema.get("$defs", {}))
        for name, each in model.model_fields.items()
        if each.repr
    )


def _describe(name: str, schema: Mapping[str, Any], definitions: Mapping[str, Any]) -> Option:
    schema = {**definitions.get(schema.get("$ref", "").rpartition("/")[2], {}), **schema}  # An Enum is a reference.
    shown = dict(schema.get("shown", {}))
    choices = shown.pop("choices", None) or [(value, str(value)) for value in schema.get("enum", ())]
    kinds = {"boolean": "switch", "integer": "number", "number": "number"}
    return Option(
        name,
        schema.get("title", name),
        shown.pop("offered", schema.get("default")),
        shown.pop("kind", "choice" if choices else kinds.get(schema.get("type", ""), "text")),
        schema.get("description", ""),
        tuple((value, label) for value, label in choices),
        (schema["minimum"], schema["maximum"]) if {"minimum", "maximum"} <= schema.keys() else None,
        **shown,
    )


def checked(model: type[Options], given: Mapping[str, Any] | None) -> Options:
    offered, values = {each.name: each for each in described(model)}, dict(given or {})
    for name, value in values.items():
        if name not in model.model_fields:
            if not offered:
                raise WizardkitError(f"This game declares no rules options, so leave out {str(name)[:80]!r}.")
            raise unknown_name("rules option", str(name), offered)
        if name in offered and isinstance(value, str):
            as_typed = {str(choice).lower(): choice for choice, _ in offered[name].choices}
            values[name] = as_typed.get(value.strip().lower(), value)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        wrong = offered.get(str(problem["loc"][0])) if problem["loc"] else None
        if (
            wrong is None
            or problem["type"] == "value_error"
            or not (wrong.choices or wrong.bounds or wrong.kind == "switch")
        ):
            raise WizardkitError(f"In the rules options, {first_problem(error)}.") from error
        typed = str(problem["input"])
        if wrong.choices:
            raise unknown_name(wrong.name, typed, (str(each) for each, _ in wrong.choices)) from error
        takes = f"{'a whole number from ' * (bool(wrong.bounds) and 'int' in problem['type'])}{wrong.values}"
        raise WizardkitError(f"The option {wrong.name} takes {takes}, not {typed!r:.40}.") from error
