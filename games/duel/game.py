"""Word Duel behind the common `Game` interface. The judge, who also narrates, is a third seat."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ...core.errors import IllegalMoveError, first_problem
from ...core.text import one_line
from ..compiling import Records
from ..dice import spread_seed
from ..engine import Engine, RecordGame
from ..interface import Decision, Event, Move, Setup, Snapshot
from ..knowledge import key_of
from ..moves import read_move
from . import state, turn
from .appeals import Decided, appealable, note_move, open_to
from .batch import make_move
from .events import drain_log, end_event, ends_exchange, hands
from .flourishes import as_said, bare
from .minutes import Minutes
from .rulebook import Rulebook
from .rulings import Ruling, Sentence, hand_down
from .snapshot import load_snapshot, take_snapshot
from .view import CANCEL, OVERRULE, RESIGN, Talk, View, is_appeal, said, spell_key
from .worlds import arranged, as_seen, world_for

_NAMES = (
    *("Aldous", "Brunhilda", "Crumple", "Dorcas", "Eggbert", "Fenella", "Grimsby", "Hepzibah"),
    *("Ignatius", "Jocasta", "Kettleby", "Lavinia", "Mungo", "Nettie", "Osbert", "Perpetua"),
)
_LONGEST_PHRASE = 200


def _names_from(seed: int) -> list[str]:
    return Random(seed).sample(_NAMES, state.PLAYERS)


@cache
def _seeds_by_names() -> dict[tuple[str, ...], int]:
    """An imagined duel must not have the real one's seed, yet its setup should give the same names."""
    return {tuple(_names_from(seed)): seed for seed in range(12 * len(_NAMES) ** state.PLAYERS)}


class _Narration(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(max_length=4000)
    by: Sentence = "person"


class DuelGame(RecordGame[View]):
    name = "duel"
    rules_version = 2
    arrangeable = ("hands",)
    rulebook: Rulebook

    def __init__(self, setup: Setup) -> None:
        self.rulebook = Rulebook(setup.players, {"judge": "narrator", **setup.options}, setup.cards)
        self.setup = replace(self.rulebook.setup, seed=setup.seed)
        self._names = _names_from(setup.seed)
        self._minutes = Minutes()
        self._states = np.zeros(1, state.GAME)
        self.state.dice.state = spread_seed(setup.seed)
        turn.deal(self.state, self.rulebook.rules)
        self._open()

    def clone(self) -> Self:
        twin = super().clone()
        twin._minutes = self._minutes.copied()
        return twin

    def record(self, rulebook: Rulebook) -> Records:
        turn.ask((states := super().record(rulebook))[0], rulebook.rules)  # Another judge allows other words.
        return states

    @classmethod
    def imagined(cls, view: View, rng: np.random.Generator) -> Self:
        game, rulebook, names = cls.__new__(cls), view.rulebook, tuple(view.talk.names)
        game.rulebook, game._names, game.opening = rulebook, list(names), []
        game.setup = replace(rulebook.setup, seed=_seeds_by_names().get(names, 0))
        game._states, game._minutes = world_for(rulebook, view.table, view.secrets, view.seat, view.talk.minutes, rng)
        return game

    @classmethod
    def worlds(cls, engine: Engine, view: View, count: int, rng: np.random.Generator) -> Records:
        if view.secrets["question"] or view.seat == state.JUDGE or view.table["proposal"]["words"]["count"]:
            return super().worlds(engine, view, count, rng)
        # Just after the seat's own move is where a search looks most, so it takes the compiled way too.
        states, rules = engine.imagine(view, rng.integers(2**64, size=count, dtype=np.uint64)), engine.rulebook.rules
        for game in states:
            turn.ask(game, rules)
            turn.settle(game, rules)
        engine.hear_cases(states)
        return states

    def arrange(self, rng: np.random.Generator, **choices: Any) -> None:
        self._states, self._minutes = arranged(self.rulebook, rng, **choices), Minutes()
        self._open()

    def _open(self) -> None:
        start = {"type": "start", "wizards": self._names}
        self.opening = [start, *hands(self.state, self.rulebook, state.OPENING_HAND), *self._happenings()]

    def information_state(self, seat: int) -> str:
        view = self.view(seat)
        return key_of(seat, view.table.tobytes(), view.secrets.tobytes(), repr(view.talk))

    def pending(self) -> list[Decision]:
        if self._minutes.untold:
            return [Decision(state.JUDGE, "narration", ("",), free_form=True, prose=True)]
        seat = turn.waiting_seat(self.state["table"])
        if seat == state.JUDGE:
            suggested = self.view(seat).case().by_grammar.model_dump()
            shared = self._minutes.appealed or self.rulebook.options.judge == "people"
            return [Decision(seat, "ruling", (suggested,), free_form=True, shared=shared)]
        return [] if seat == state.NOBODY else [self.view(seat).decision()]

    def view(self, seat: int) -> View:
        minutes = self._minutes
        talk = Talk(
            tuple(self._names),
            dict(minutes.phrases),
            minutes.rulings.get(self._keys()[0]),
            minutes.appealed,
            appealable(seat, minutes.decided),
            minutes.before_question is not None,
            minutes.model_dump(include={"untold"})["untold"][0] if minutes.untold else None,
            as_seen(minutes, seat),
        )
        return View(self.rulebook, self.state, seat, talk)

    def snapshot(self) -> Snapshot:
        return take_snapshot(self.state) | {"minutes": self._minutes.model_dump(mode="json", exclude_defaults=True)}

    def restore(self, snapshot: Snapshot) -> None:
        self._states, self._minutes = self._loaded(snapshot)

    def _loaded(self, snapshot: Snapshot) -> tuple[Records, Minutes]:
        stored = snapshot.get("minutes")
        try:
            minutes = Minutes.model_validate(stored).model_copy(deep=True)
            if isinstance(stored, dict) and stored.get("may_overrule"):
                minutes.decided = [self._decided_in_first_release(stored, minutes)]
        except ValidationError as error:
            raise ValueError(f"its minutes are incomplete ({first_problem(error)})") from error
        for each in minutes.decided:
            load_snapshot(each.before, self.rulebook)
        if minutes.before_question is not None:
            self._loaded(minutes.before_question)
        return load_snapshot(snapshot, self.rulebook), minutes

    def _decided_in_first_release(self, stored: Snapshot, minutes: Minutes) -> Decided:
        """Its saves kept only the latest ruling."""
        before = stored.get("before_ruling")
        game = load_snapshot(before if isinstance(before, dict) else {}, self.rulebook)[0]
        words = self.rulebook.words_in(game.table.proposal.words)
        facts = {"before": before, "turn": int(game.table.turn), "caster": int(turn.duellist(game.table))}
        facts |= {"phrase": said(words, minutes.phrases), "ruling": minutes.rulings.get(spell_key(words))}
        return Decided.model_validate(facts | {"open_to": stored["may_overrule"], "appellants": minutes.appellants})

    def _apply(self, decision: Decision, move: Move) -> list[Event]:
        if decision.kind == "narration":
            events = self._narrate(move)
        elif decision.kind == "ruling":
            events = self._cancel() if move == CANCEL else self._rule(read_move(Ruling, move, "That is not a ruling"))
        else:
            before = self.snapshot() if is_appeal(move) or self.rulebook.options.judge == "people" else None
            events = self._overrule(decision.seat, move) if is_appeal(move) else self._move(decision.seat, move)
            if turn.waiting_seat(self.state["table"]) == state.JUDGE:
                self._minutes.before_question = before
        return events + [end_event(self.state.table)] * (not self.pending())

    def _move(self, seat: int, move: Move) -> list[Event]:
        number = int(self.state.table.turn)
        make_move(self.state, self.view(seat), move)
        if move == RESIGN:
            return self._happenings()
        note_move(self._minutes.decided, seat, move, number)
        events = self._happenings()
        if self.state.table.proposal.words.count:
            events += self._propose(seat, move)
        return events

    def _propose(self, seat: int, move: Move) -> list[Event]:
        table, self._minutes.appellants = self.state.table, []
        line = as_said(typed, self._names) if isinstance(typed := move.get("cast"), str) else ""
        if line := line * (len(line) <= _LONGEST_PHRASE):
            self._minutes.phrases[self._keys()[0]] = bare(line, self.rulebook.words_in(table.proposal.words))
        case = self.view(state.JUDGE).case()
        event: Event = {
            "type": "cast",
            "seat": seat,
            "words": [word.word for word in case.words],
            "phrase": line or case.phrase,
        }
        if table.swapped >= 0:
            removed = self.rulebook.names_in(table.queue[0].words)[table.swapped]
            event |= {"type": "swap", "removed": removed, "added": event["words"][table.swapped]}
        spell, pairing = self._keys()
        known = self._minutes.rulings.get(pairing) or self._minutes.rulings.get(spell)
        if known and (pairing in self._minutes.rulings or not known.sense):
            return [event, *self._rule(known)]
        return [event, *(self._rule(case.by_grammar) if self.rulebook.options.judge == "grammar" else ())]

    def _rule(self, ruling: Ruling) -> list[Event]:
        minutes, (spell, pairing) = self._minutes, self._keys()
        # The same words get the same ruling all game. Only what they Counter can be a new question.
        if precedent := minutes.rulings.get(spell):
            exact = ruling.counters and precedent.sense
            ruling = precedent.model_copy(update={"counters": exact}) if ruling.kind != precedent.kind else ruling
        ruling = ruling.model_copy(update={"counters": ruling.counters and pairing != spell})
        minutes.rulings |= {spell: ruling.model_copy(update={"counters": False}), pairing: ruling}
        table, was_casting = self.state.table, bool(self.state.table.casting)
        minutes.decided.append(
            Decided(
                before=take_snapshot(self.state),
                turn=int(table.turn),
                caster=int(turn.duellist(table)),
                phrase=said(self.rulebook.words_in(table.proposal.words), minutes.phrases),
                ruling=ruling,
                open_to=sorted({*range(state.PLAYERS)} - {*minutes.appellants}),
                appellants=list(minutes.appellants),
            )
        )
        later, minutes.to_repeat = minutes.to_repeat, []
        minutes.appealed, minutes.before_question = False, None
        hand_down(self.state, self.rulebook, ruling)
        events = [{"type": "ruling", **ruling.model_dump()}, *self._happenings()]
        return events + self._repeat_volley(later * was_casting)

    def _repeat_volley(self, moves: list[tuple[int, Move]]) -> list[Event]:
        """The rest of the volley stands, where it still can. Its caster then ends the turn afresh."""
        events: list[Event] = []
        for seat, move in moves:
            if seat != turn.waiting_seat(self.state["table"]):
                continue
            if move == "pass" and not self.state.table.offer:
                break
            with suppress(IllegalMoveError):  # Its words may now have gone into the overruled spell.
                events += self._move(seat, move)
        return events

    def _overrule(self, seat: int, move: Move) -> list[Event]:
        """Go back to just before a ruling, by default the latest, and put it to the people."""
        minutes = self._minutes
        places = open_to(seat, minutes.decided)
        which = len(places) - 1 if move == OVERRULE else move[OVERRULE]
        if not isinstance(which, int) or which not in range(len(places)):
            raise IllegalMoveError("There is no such ruling that you can still appeal against.")
        minutes.decided, undone = minutes.decided[: places[which]], minutes.decided[places[which] :]
        self._states = load_snapshot(undone[0].before, self.rulebook)
        spell = self._keys()[0]
        minutes.rulings = {key: ruling for key, ruling in minutes.rulings.items() if key.partition("/")[0] != spell}
        minutes.appealed, minutes.appellants = True, [*undone[0].appellants, seat]
        minutes.to_repeat = [made for each in undone for made in each.then]
        return [{"type": "overruled", "seat": seat, "phrase": undone[0].phrase, "rulings": len(undone)}]

    def _cancel(self) -> list[Event]:
        """Drop the appeal, or take back the spell, that people were asked to rule on."""
        minutes = self._minutes
        if minutes.before_question is None:
            raise IllegalMoveError("This spell needs a ruling.")
        event = {"type": "cancelled", "phrase": self.view(state.JUDGE).case().phrase, "appeal": minutes.appealed}
        self.restore(minutes.before_question)
        return [event]

    def _narrate(self, move: Move) -> list[Event]:
        line = read_move(_Narration, {"text": move} if isinstance(move, str) else move, "That is not a line")
        del self._minutes.untold[0]
        text = one_line(line.text)
        return [{"type": "narration", "text": text, "by": line.by}] * bool(text) + self._next_turn()

    def _happenings(self) -> list[Event]:
        """What the rules have just done. The start of a turn waits until the last exchange has been described."""
        events = drain_log(self.state, self.rulebook, self._minutes.phrases)
        moments = [event for event in events if ends_exchange(event)]
        turns = [event for event in events if event["type"] == "turn" and moments]
        self._minutes.untold = [*moments, *turns]
        return [event for event in events if event not in turns]

    def _next_turn(self) -> list[Event]:
        untold = self._minutes.untold
        return [untold.pop(0)] if untold and untold[0].get("type") == "turn" else []

    def _keys(self) -> tuple[str, str]:
        """What rulings on the proposal are filed under: its words, and its words with the spell that it answers."""
        table, words_in = self.state["table"], self.rulebook.words_in  # By key, which is many times faster.
        spell = spell_key(words_in(table["proposal"]["words"]))
        answers = not table["casting"] and table["swapped"] < 0
        return spell, f"{spell}/{spell_key(words_in(table['queue'][0]['words']))}" if answers else spell
