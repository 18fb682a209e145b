"""Wizard Slap Fight at a table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...agents.slap import Heckler
from ...core.errors import unknown_name
from ..host import DEFAULT_AI, PERSON, Host
from .presenter import SlapPresenter

if TYPE_CHECKING:
    from ...agents.interface import Agent

__all__ = ["HOST"]

_SEATS = (PERSON, DEFAULT_AI, "llm")


class SlapHost(Host):
    default_seats = (PERSON, *[DEFAULT_AI] * 5)
    presenter = SlapPresenter
    _heckler: Heckler | None = None

    def agents(self, seats: Sequence[str], seed: int, model: str | None) -> "dict[int, Agent]":
        for name in seats:
            if name not in _SEATS:
                raise unknown_name("seat for Slap Fight", name, _SEATS)
        narrator = self.narrator(seed, model)
        if all(name == PERSON for name in seats):
            return {}
        self._heckler = self._heckler or Heckler(narrator, seed)
        return {seat: self._heckler for seat, name in enumerate(seats) if name != PERSON}


HOST = SlapHost()
