"""Word Duel behind the common `Game` interface. The judge, who also narrates, is a third seat."""

from random import Random

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from ...core.errors import IllegalMoveError, first_problem
from ...core.text import one_line
from ..card_format import as_json
from ..compiling import Record, Records
from ..dice import spread_seed
from ..interface import Decision, Event, Game, Move, Setup, Snapshot
from ..moves import read_move
from . import state, turn
from .batch import make_move
from .events import drain_log, end_event, ends_exchange, hands
from .flourishes import as_said, bare
from .rulebook import Rulebook
from .rulings import Ruling, Sentence, hand_down
from .snapshot import load_snapshot, take_snapshot
from .view import OVERRULE, RESIGN, Talk, View, spell_key

_NAMES = (
    *("Aldous", "Brunhilda", "Crumple", "Dorcas", "Eggbert", "Fenella", "Grimsby", "Hepzibah"),
    *("Ignatius", "Jocasta", "Kettleby", "Lavinia", "Mungo", "Nettie", "Osbert", "Perpetua"),
)
_LONGEST_PHRASE = 200


class _Narration(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(max_length=4000)
    by: Sentence = "person"


class _Minutes(BaseModel):
    """The part of the state that is text."""

    phrases: dict[str, Sentence] = {}
    rulings: dict[str, Ruling] = {}
    """By a spell's words, followed by "/" and the incoming spell's if it answered one."""
    untold: list[Event] = []
    appealed: bool = False
    before_ruling: Snapshot | None = None
    may_overrule: list[int] = []
    appellants: list[int] = []
    """Each seat may appeal against a spell's ruling once."""


class DuelGame(Game[View]):
    name = "duel"
    rules_version = 2

    def __init__(self, setup: Setup) -> None:
        self.rulebook = Rulebook(setup.players, {"judge": "narrator", **setup.options}, setup.cards)
        self.setup = Setup(setup.players, setup.seed, self.rulebook.options.model_dump(), as_json(self.rulebook.words))
        self._names = Random(setup.seed).sample(_NAMES, state.PLAYERS)
        self._minutes = _Minutes()
        self._states: Records = np.zeros(1, state.GAME)
        self.state.dice.state = spread_seed(setup.seed)
        turn.deal(self.state, self.rulebook.rules)
        start = {"type": "start", "wizards": self._names}
        self.opening = [start, *hands(self.state, self.rulebook, state.OPENING_HAND), *self._happenings()]

    @property
    def state(self) -> Record:
        """The whole record, with every secret. Seats are given `view` instead."""
        game: Record = self._states[0]
        return game

    def pending(self) -> list[Decision]:
        if self._minutes.untold:
            return [Decision(state.JUDGE, "narration", ("",), free_form=True, prose=True)]
        seat = turn.waiting_seat(self.state.table)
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
            seat in minutes.may_overrule,
            minutes.model_dump(include={"untold"})["untold"][0] if minutes.untold else None,
        )
        return View(self.rulebook, self.state, seat, talk)

    def snapshot(self) -> Snapshot:
        return take_snapshot(self.state) | {"minutes": self._minutes.model_dump(exclude_defaults=True)}

    def restore(self, snapshot: Snapshot) -> None:
        try:
            minutes = _Minutes.model_validate(snapshot.get("minutes"))
        except ValidationError as error:
            raise ValueError(f"its state is incomplete ({first_problem(error)})") from error
        if minutes.may_overrule:
            load_snapshot(minutes.before_ruling or {}, self.rulebook)
        self._states, self._minutes = load_snapshot(snapshot, self.rulebook), minutes.model_copy(deep=True)

    def _apply(self, decision: Decision, move: Move) -> list[Event]:
        if decision.kind == "narration":
            events = self._narrate(move)
        elif decision.kind == "ruling":
            events = self._rule(read_move(Ruling, move, "That is not a ruling"))
        elif move == OVERRULE:
            events = self._overrule(decision.seat)
        else:
            events = self._move(decision.seat, move)
        return events + [end_event(self.state.table)] * (not self.pending())

    def _move(self, seat: int, move: Move) -> list[Event]:
        make_move(self.state, self.view(seat), move)
        if move == RESIGN:
            return self._happenings()
        self._minutes.may_overrule = [other for other in self._minutes.may_overrule if other != seat]
        events = self._happenings()
        if self.state.table.proposal.words.count:
            events += self._propose(seat, move)
        return events

    def _propose(self, seat: int, move: Move) -> list[Event]:
        table, self._minutes.appellants = self.state.table, []
        said = as_said(typed, self._names) if isinstance(typed := move.get("cast"), str) else ""
        if said := said * (len(said) <= _LONGEST_PHRASE):
            self._minutes.phrases[self._keys()[0]] = bare(said, self.rulebook.words_in(table.proposal.words))
        case = self.view(state.JUDGE).case()
        event: Event = {
            "type": "cast",
            "seat": seat,
            "words": [word.word for word in case.words],
            "phrase": said or case.phrase,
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
        minutes.before_ruling, minutes.may_overrule = (
            take_snapshot(self.state),
            sorted({*range(state.PLAYERS)} - {*minutes.appellants}),
        )
        minutes.appealed = False
        hand_down(self.state, self.rulebook, ruling)
        return [{"type": "ruling", **ruling.model_dump()}, *self._happenings()]

    def _overrule(self, seat: int) -> list[Event]:
        """Go back to just before the latest ruling, and put it to the people."""
        minutes = self._minutes
        if seat not in minutes.may_overrule:
            raise IllegalMoveError("There is no ruling that you can still appeal against.")
        self._states = load_snapshot(minutes.before_ruling or {}, self.rulebook)
        spell = self._keys()[0]
        minutes.rulings = {key: ruling for key, ruling in minutes.rulings.items() if key.partition("/")[0] != spell}
        minutes.appellants.append(seat)
        minutes.appealed, minutes.before_ruling, minutes.may_overrule = True, None, []
        return [{"type": "overruled", "seat": seat, "phrase": self.view(state.JUDGE).case().phrase}]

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
        table = self.state.table
        spell = spell_key(self.rulebook.words_in(table.proposal.words))
        answers = not table.casting and table.swapped < 0
        return spell, f"{spell}/{spell_key(self.rulebook.words_in(table.queue[0].words))}" if answers else spell
