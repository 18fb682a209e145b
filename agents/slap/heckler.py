"""Slap Fight's AI player. It goes by the view alone, so it can take any seat at any moment."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from numpy.random import Generator

from ...core.errors import IllegalMoveError
from ...games.interface import Decision, Move
from ...games.slap import Prompt, View
from ...games.slap.options import PROMPTS_IN_AN_INSULT
from ...narrator import SCRIPTED, Narrator
from ...narrator.slap import Comic, Entry, Jury, Occasion, Script
from ...narrator.slap.jury import anonymous
from ...narrator.slap.tastes import appeal
from .choices import best_prompts, in_telling_order, items_to_play

# How far off a line is, in duels.
_TIEBREAK, _SOME_DAY = 1.5, 10
_PLEASED = 0.45


class Heckler:
    def __init__(self, narrator: Narrator, seed: int) -> None:
        self._script = Script(narrator.prompts, seed)
        self._comic = Comic(narrator, self._script)
        self._jury = Jury(narrator)

    def move(self, view: View, decision: Decision, rng: Generator) -> Move:
        match decision.kind:
            case "wizard":
                return decision.options[rng.integers(len(decision.options))]
            case "items":
                return items_to_play(view)
            case "vote":
                return self._ballot(view)
        return self.speak(view, decision, rng)

    def speak(
        self, view: View, decision: Decision, rng: Generator, show: Callable[[str], None] | None = None, take: int = 0
    ) -> Move:
        """Nothing is shown as it is written: an insult is secret until the rival's is in."""
        return self._insult(_occasion_now(view, max(take - 1, 0)))

    def suggest(self, view: View, decision: Decision, wish: Sequence[str], take: int) -> Move:
        """A draft that uses the prompts named in `wish`."""
        occasion = _occasion_now(view, max(take - 1, 0))
        cards = [card for card in view.prompts if card.name in wish]
        if len(cards) != len(occasion.cards):
            raise IllegalMoveError(f"Choose exactly {len(occasion.cards)} of your prompts.")
        return self._insult(replace(occasion, cards=in_telling_order(cards, view)))

    def look_ahead(self, view: View) -> None:
        occasions: list[tuple[float, Occasion]] = []
        if (me := view.me) and view.phase == "insult" and not view.has_answered:
            occasions.append((0, _occasion_now(view)))
        elif me and view.phase == "vote" and view.prompts:
            occasions.append((_TIEBREAK, _occasion_now(view)))
        for wait, pair in enumerate(
            [tuple(side.seat for side in view.duellists) * (view.phase == "items"), *view.coming]
        ):
            if view.seat in pair and len(view.prompts) >= PROMPTS_IN_AN_INSULT:
                occasions.append((wait, _occasion(view, pair, best_prompts(view, PROMPTS_IN_AN_INSULT))))
        # Items, the next round's draw and new cards can all change the plan, so jokes are stocked for the rest too.
        likely = best_prompts(view, PROMPTS_IN_AN_INSULT)[-1:]
        stock = [(_SOME_DAY + place, card) for place, card in enumerate(dict.fromkeys([*likely, *view.prompts]))]
        judged = [entry.text for entry in _entries(view)] if view.phase == "vote" and self._jury.is_local else []
        self._comic.rehearse(view.seat, occasions, stock if view.phase != "end" else [], judged)

    def hurry(self, hurried: bool) -> None:
        self._comic.workshop.hurry(hurried)

    def rest(self) -> None:
        self._comic.workshop.forget()

    def _insult(self, occasion: Occasion) -> Move:
        line = self._comic.insult(occasion)
        return {"text": line.text, "cards": [card.name for card in occasion.cards], "by": line.author}

    def _ballot(self, view: View) -> Move:
        juror, entries = view.wizard(view.seat), _entries(view)
        better = self._jury.prefers(juror.taste, *entries)
        # The reaction goes by taste alone. If it gave the vote away, the people's votes could be worked out.
        appeals = {entry: appeal(juror.taste, entry.text, entry.cards) for entry in entries}
        pleased = max(appeals.values()) >= _PLEASED
        noticed = (max if pleased else min)(entries, key=appeals.__getitem__).cards
        cards = [card for card in noticed if juror.taste in card.themes] or noticed
        card = cards[(view.seat + view.duel) % len(cards)].name
        reaction = self._script.reaction(juror, card, view.heard, pleased=pleased, share=(view.seat, len(view.players)))
        return {"slap": view.duellists[better is entries[0]].seat, "reaction": reaction, "by": SCRIPTED}


def _entries(view: View) -> list[Entry]:
    wizards = [view.wizard(side.seat) for side in view.duellists]
    names = [name for wizard in wizards for name in (wizard.name, wizard.called)]
    # In a tie-breaker all that came before has been found level, so it is the additions that are weighed.
    return [Entry(anonymous(side.said[-1].text, names), side.said[-1].cards) for side in view.duellists]


def _occasion_now(view: View, take: int = 0) -> Occasion:
    me = next(side for side in view.duellists if side.seat == view.seat)
    laid = [card for said in me.said for card in said.cards]
    cards = best_prompts(view, 1 if me.said else me.needs, laid, take)
    occasion = _occasion(view, [side.seat for side in view.duellists], cards)
    return replace(occasion, earlier=" ".join(said.text for said in me.said), take=take)


def _occasion(view: View, pair: Sequence[int], cards: tuple[Prompt, ...]) -> Occasion:
    rival = next(seat for seat in pair if seat != view.seat)
    return Occasion(view.wizard(view.seat), view.wizard(rival), cards, heard=view.heard)
