"""Wizard Community College at a table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...agents.college import Improviser
from ...core.errors import unknown_name
from ...narrator import DISCS, SCRIPTED, resolve_job
from ..host import DEFAULT_AI, PERSON, Host
from .presenter import CollegePresenter

if TYPE_CHECKING:
    from ...agents.interface import Agent

__all__ = ["HOST"]

_SEATS = (PERSON, DEFAULT_AI, "llm")


class CollegeHost(Host):
    default_seats = (PERSON, DEFAULT_AI, DEFAULT_AI)
    presenter = CollegePresenter
    _improviser: Improviser | None = None

    def agents(self, seats: Sequence[str], seed: int, model: str | None) -> "dict[int, Agent]":
        for name in set(seats) - set(_SEATS):
            raise unknown_name("seat for the College", name, _SEATS)
        narrator = self.narrator(seed, model)
        if all(name == PERSON for name in seats):
            return {}
        if self._improviser is None:
            self._improviser = Improviser(narrator, seed)
            if narrator.settings.model != SCRIPTED and PERSON in seats:
                # Only spells in a person's own words use the narrator's general prompts.
                narrator.prepare(*(resolve_job("Gust", disc) for disc in DISCS))
        return {seat: self._improviser for seat, name in enumerate(seats) if name != PERSON}


HOST = CollegeHost()
