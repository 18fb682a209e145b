"""An AI wizard's choices when a model makes them, in character. Each is None if the model will not pick."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, TypeVar

from ...core.text import listed
from ...games.slap import Prompt, View
from ...narrator import Job, Narrator
from ...narrator.judges import screen_text
from ...narrator.slap import Entry
from ...narrator.slap.jobs import in_character
from ...narrator.slap.jury import is_weak
from ...narrator.transcript import Transcript

Choice = TypeVar("Choice")

_WHIM = 0.8


@dataclass(frozen=True)
class Chooser:
    narrator: Narrator
    view: View
    transcript: Transcript
    random: Random

    def prompts(self, count: int, beside: Sequence[Prompt]) -> tuple[Prompt, ...] | None:
        """One at a time, each to go with those before it."""
        chosen: list[Prompt] = []
        while len(chosen) < min(count, len(self.view.prompts)):
            left = [card for card in self.view.prompts if card not in chosen]
            fit = {card.name: card for card in [card for card in left if screen_text(card.name)] or left}
            card = self._ask("card", fit, **self._rival(), chosen=[card.name for card in (*beside, *chosen)])
            if card is None:
                return None
            chosen.append(card)
        return tuple(chosen)

    def items(self, options: Sequence[list[str]]) -> list[str] | None:
        me = self.view.players[self.view.seat]
        notes = [f"{item.name}: {item.rule}" for item in self.view.items if item.optional]
        labelled = {listed(names) or "none": names for names in options}
        return self._ask("items", labelled, **self._rival(), notes=notes, slaps=me.slaps, limit=me.limit)

    def seat_to_slap(self, entries: Sequence[Entry]) -> int | None:
        """`entries` are the duellists' insults, in their order. One that makes no effort loses unheard."""
        sides = list(self.view.duellists)
        if sum(weak := [is_weak(entry) for entry in entries]) == 1:
            return sides[weak.index(True)].seat
        # Models favour a position, so the jurors take turns at which they hear first.
        sides = sides[:: -1 if (self.view.jury.index(self.view.seat) + self.view.duel) % 2 else 1]
        names = [self.view.wizard(side.seat).called for side in sides]
        names = names if len(set(names)) == 2 else [self.view.wizard(side.seat).name for side in sides]
        insults = [(name, side.said[-1].text) for name, side in zip(names, sides, strict=True)]
        losers = {name: side.seat for name, side in zip(names, reversed(sides), strict=True)}
        taste = self.view.wizard(self.view.seat).taste.replace("-", " ")
        return self._ask("vote", losers, in_order=True, insults=insults, taste=taste)

    def _rival(self) -> dict[str, Any]:
        rival = next(self.view.wizard(side.seat) for side in self.view.duellists if side.seat != self.view.seat)
        return {"target": rival.called, "about_rival": rival.text}

    def _ask(self, question: str, options: Mapping[str, Choice], in_order: bool = False, **facts: Any) -> Choice | None:
        labels = list(options) if in_order else self.random.sample(list(options), len(options))
        facts |= {"question": question, **in_character(self.view.wizard(self.view.seat))}
        job = Job("slap_choice", facts, transcript=self.transcript, seed=self.random.randrange(2**30))
        label = self.narrator.choose(job, labels, temperature=_WHIM)
        return None if label is None else options[label]
