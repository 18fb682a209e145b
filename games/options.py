"""Checking the rules options that a user gives."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from ..core.errors import WizardkitError, first_problem, unknown_name

Options = TypeVar("Options", bound=BaseModel)


def checked(model: type[Options], given: Mapping[str, Any] | None) -> Options:
    """A field marked `repr=False` is not for users, and is never suggested."""
    for name in given or {}:
        if name not in model.model_fields:
            offered = [key for key, each in model.model_fields.items() if each.repr]
            raise unknown_name("rules option", str(name), offered)
    try:
        return model.model_validate(given or {})
    except ValidationError as error:
        raise WizardkitError(f"In the rules options, {first_problem(error)}.") from error
