"""Slap Fight's AI player. It goes by the view alone, so it can take any seat at any moment."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from numpy.random import Generator

from ...core.errors import IllegalMoveError
from ...games.interface import Decision, Move
from ...games.slap import Prompt, View
from ...games.slap.options import PROMPTS_IN_AN_INSULT
from ...narrator import SCRIPTED, Line, Narrator
from ...narrator.slap import Entry, Frames, InsultWriter, Jury, Occasion, transcript
from ...narrator.slap.jobs import reaction_job
from ...narrator.slap.jury import anonymous
from ...narrator.slap.tastes import appeal
from ...narrator.slap.work_queue import Errand
from ..listening import Listener
from .choices import best_prompts, in_telling_order, items_to_play
from .model_choices import Chooser

# How far off a line is, in duels.
_TIEBREAK = 1.5
_PLEASED = 0.45
# Each remark that a model writes keeps the table waiting.
_JURORS_WHO_SPEAK = 2


class SlapPlayer(Listener):
    def __init__(self, narrator: Narrator, seed: int, *, any_model_chooses: bool = False) -> None:
        self._narrator, self._frames = narrator, Frames(narrator.prompts, seed, narrator.heard.so_far())
        self._writer = InsultWriter(narrator, self._frames)
        self._jury = Jury(narrator)
        self._any_model_chooses = any_model_chooses and narrator.settings.model != SCRIPTED
        self._model_may_choose = self._any_model_chooses or narrator.models.may_be_capable

    def move(self, view: View, decision: Decision, rng: Generator) -> Move:
        match decision.kind:
            case "wizard":
                return decision.options[rng.integers(len(decision.options))]
            case "items":
                chosen = self._by_model(self._errand(view, 0, lambda chooser: chooser.items(decision.options)))
                return items_to_play(view) if chosen is None else chosen
            case "vote":
                return self._by_model(self._ballot_errand(view)) or self._ballot(view)
        return self.speak(view, decision, rng)

    def speak(
        self, view: View, decision: Decision, rng: Generator, show: Callable[[str], None] | None = None, take: int = 0
    ) -> Move:
        """Nothing is shown as it is written: an insult is secret until the rival's is in."""
        return self._insult(view, _occasion_now(view, max(take - 1, 0)), cards_are_chosen=False)

    def suggest(self, view: View, decision: Decision, wish: Sequence[str], take: int) -> Move:
        """A draft that uses the prompts named in `wish`."""
        occasion = _occasion_now(view, max(take - 1, 0))
        cards = [card for card in view.prompts if card.name in wish]
        if len(cards) != len(occasion.cards):
            raise IllegalMoveError(f"Choose exactly {len(occasion.cards)} of your prompts.")
        return self._insult(view, replace(occasion, cards=in_telling_order(cards, view)), cards_are_chosen=True)

    def look_ahead(self, view: View) -> None:
        occasions: list[tuple[float, Occasion]] = []
        errands: list[Errand] = []
        if (me := view.me) and view.phase == "insult" and not view.has_answered:
            occasions.append((0, _occasion_now(view)))
            errands.append(self._insult_errand(view, occasions[0][1], cards_are_chosen=False))
        elif me and view.phase == "vote" and view.prompts:
            occasions.append((_TIEBREAK, _occasion_now(view)))
        elif not me and view.phase == "vote" and not view.has_answered:
            errands.append(self._ballot_errand(view))
        for wait, pair in enumerate(
            [tuple(side.seat for side in view.duellists) * (view.phase == "items"), *view.coming]
        ):
            if view.seat in pair and len(view.prompts) >= PROMPTS_IN_AN_INSULT:
                occasions.append((wait, _occasion(view, pair, best_prompts(view, PROMPTS_IN_AN_INSULT))))
        judged = [entry.text for entry in _entries(view)] if view.phase == "vote" and self._jury.is_local else []
        errands = errands if self._model_may_choose else []
        self._writer.rehearse(view.seat, occasions, judged, errands)

    def hurry(self, hurried: bool) -> None:
        self._writer.work_queue.hurry(hurried)

    def rest(self) -> None:
        self._writer.work_queue.forget()

    def _insult(self, view: View, occasion: Occasion, *, cards_are_chosen: bool) -> Move:
        occasion, line = self._by_model(self._insult_errand(view, occasion, cards_are_chosen)) or (occasion, None)
        line = line or self._writer.insult(occasion)
        self._narrator.note_as_heard(line.text)
        return {"text": line.text, "cards": [card.name for card in occasion.cards], "by": line.author}

    def _insult_errand(self, view: View, occasion: Occasion, cards_are_chosen: bool) -> Errand:
        def work(chooser: Chooser) -> tuple[Occasion, Line | None]:
            laid = [card for said in (view.me.said if view.me else ()) for card in said.cards]
            cards = None if cards_are_chosen else chooser.prompts(len(occasion.cards), laid)
            chosen = replace(occasion, cards=in_telling_order(cards, view)) if cards else occasion
            is_capable = self._narrator.is_capable()
            return chosen, self._writer.whole_insult(chosen, chooser.transcript) if is_capable else None

        return self._errand(view, (occasion.take, cards_are_chosen and occasion.cards), work)

    def _ballot_errand(self, view: View) -> Errand:
        return self._errand(view, 0, partial(self._ballot, view))

    def _errand(self, view: View, wish: object, work: Callable[[Chooser], object]) -> Errand:
        """Work for a model that makes the seat's choices. It comes to None if the model turns out not to be one."""
        moment = (view.seat, view.duel, view.phase, view.prompts, view.items, view.duellists, view.heard, wish)

        def run() -> object:
            if not (self._any_model_chooses or self._narrator.is_capable()):
                return None
            random = Random(self._frames.chance(view.seat, view.duel, view.phase, len(view.heard), wish))
            return work(Chooser(self._narrator, view, transcript(self.heard), random))

        return Errand(moment, run)

    def _by_model(self, errand: Errand) -> Move:
        """None if the code is to choose, or the table will not wait."""
        return next(iter(self._writer.work_queue.collect([errand])), None) if self._model_may_choose else None

    def _ballot(self, view: View, chooser: Chooser | None = None) -> Move:
        juror, entries = view.wizard(view.seat), _entries(view)
        slap = chooser.seat_to_slap(entries) if chooser and self._narrator.judges_itself else None
        if slap is None:
            slap = view.duellists[self._jury.prefers(juror.taste, *entries) is entries[0]].seat
        line = self._reaction(view, entries, chooser)
        self._narrator.note_as_heard(line.text)
        return {"slap": slap, "reaction": line.text, "by": line.author}

    def _reaction(self, view: View, entries: list[Entry], chooser: Chooser | None) -> Line:
        """It goes by taste alone. If it gave the vote away, the people's votes could be worked out."""
        juror = view.wizard(view.seat)
        appeals = [appeal(juror.taste, entry.text, entry.cards) for entry in entries]
        pleased = max(appeals) >= _PLEASED
        noticed = appeals.index((max if pleased else min)(appeals))
        cards = [card for card in entries[noticed].cards if juror.taste in card.themes] or entries[noticed].cards
        card = cards[(view.seat + view.duel) % len(cards)].name
        stand_in = self._frames.reaction(juror, card, view.heard, pleased=pleased, share=(view.seat, len(view.players)))
        if not (chooser and self._narrator.is_capable()):
            return Line(stand_in, SCRIPTED)
        if (view.jury.index(view.seat) + view.duel * _JURORS_WHO_SPEAK) % len(view.jury) >= _JURORS_WHO_SPEAK:
            return Line("", SCRIPTED)
        side = view.duellists[noticed]
        job = reaction_job(juror, view.wizard(side.seat), side.said[-1].text, card, pleased=pleased)
        seed = chooser.random.randrange(2**30)
        return self._narrator.write(replace(job, transcript=chooser.transcript, stand_in=stand_in, seed=seed))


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
