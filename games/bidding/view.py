"""What one seat knows, and the translation between its moves and the numbered actions."""

from typing import Any

import numpy as np

from ...core.errors import IllegalMoveError
from ..compiling import Record
from ..engine import Masks, Observations, RecordView, copied
from ..interface import Decision, Game, Move
from ..piles import cards_in
from .actions import ACTION_COUNT, BREAK, HAND, PASS, RAISE, SCRY_DECK, SCRY_RIVAL
from .auction import place_bid
from .cards import Card
from .magic import ask_to_interrupt, break_target
from .observation import OBSERVATION, observe
from .rulebook import Rulebook
from .spec import SPEC
from .state import ASK_BID, ASK_BREAK, ASK_SCRY, GAME, MARKET_SIZE, NO_CARD, NOBODY, QUESTIONS
from .wizards import WIZARDS, Wizard


class View(RecordView):
    """What one seat may know.

    A move is a list of five bids, a card's id, "deck" or a rival's seat number for Scry, or "pass". The busiest
    properties read fields by key, which is many times faster than by attribute.
    """

    state_type = GAME

    def __init__(self, rulebook: Rulebook, game: Record, seat: int) -> None:
        super().__init__(game, seat)
        self.rulebook = rulebook
        table = game["table"]
        question = int(game["secrets"]["question"][table["caster"]])
        self.effect_due = question if question in (ASK_SCRY, ASK_BREAK) else 0
        """The caster's question, if everyone has seen it play a card that asks one."""
        self.has_passed = None if table["exposed_seat"] in (NOBODY, seat) else self._has_passed(int(game["last_asked"]))
        """Whether the seat has let a Spell by, or is still to be asked. None if it holds nothing to interrupt with."""

    def _has_passed(self, last_asked: int) -> bool | None:
        ask_to_interrupt(self.table, trial := copied(self._secrets)[0], self.rulebook.rules)
        exposed, players = int(self.table["exposed_seat"]), self.rulebook.players
        return (self.seat - exposed) % players < (last_asked - exposed) % players if trial["question"] else None

    def imagine(self, rng: np.random.Generator) -> Game[Any]:
        """A whole game that agrees with all that the seat has seen."""
        return SPEC.game_class.imagined(self, rng)

    @property
    def me(self) -> Record:
        me: Record = self.table["seats"][self.seat]
        return me

    @property
    def powers(self) -> Record:
        powers: Record = self.rulebook.rules["wizards"][self.me["wizard"]]
        return powers

    @property
    def hand(self) -> list[int]:
        """Places in `rulebook.cards`, as are all card numbers."""
        return cards_in(self.secrets["hand"])

    @property
    def market(self) -> list[Card | None]:
        """None for an empty place."""
        return [None if number == NO_CARD else self.rulebook.cards[number] for number in self.table["market"].tolist()]

    def known_hand(self, seat: int) -> list[int]:
        """The cards that a rival is known to hold."""
        return [] if seat == self.seat else cards_in(self.secrets["known_hands"][seat])

    def wizard(self, seat: int) -> Wizard:
        return WIZARDS[int(self.table.seats[seat].wizard)]

    def decision(self) -> Decision | None:
        if not self.secrets.question:
            return None
        if self.secrets.question == ASK_BID:
            return Decision(self.seat, "bid", free_form=True)
        return Decision(self.seat, QUESTIONS[self.secrets.question - 1], tuple(self._listed_moves().values()))

    def encode(self) -> tuple[Observations, Masks]:
        named = np.zeros(1, OBSERVATION)
        observe(self.table, self.secrets, self.rulebook.rules, named[0])
        legal = int(self.secrets.legal) or 1 << PASS
        return named.view(np.float32)[None], np.array([[legal >> bit & 1 for bit in range(ACTION_COUNT)]], np.bool_)

    def choose(self, action: int) -> Move | None:
        """The move that `action` completes, or None while there are more cards to bid on."""
        if action < 0 or not int(self.secrets.legal) >> action & 1:
            raise IllegalMoveError(f"Action {action} is not allowed by the mask.")
        if self.secrets.question != ASK_BID:
            return self._listed_moves()[action]
        place_bid(self.table, self.secrets, action)
        return None if self.secrets.question else self.secrets.bids.tolist()

    def actions_for(self, move: Move) -> list[int]:
        """The actions that make up a listed move or a set of bids."""
        if self.secrets.question != ASK_BID:
            listed = self._listed_moves()
            if move not in listed.values():
                raise IllegalMoveError(f"{move!r:.80} is not a legal move now. Choose from {list(listed.values())}.")
            return [action for action in listed if listed[action] == move]
        self._check_bids(move)
        on_offer = (bid for bid, card in zip(move, self.table.market, strict=True) if card != NO_CARD)
        return [action for bid in on_offer for action in [RAISE] * (bid // RAISE) + [bid % RAISE]]

    def _check_bids(self, bids: Move) -> None:
        if not isinstance(bids, list | tuple) or len(bids) != MARKET_SIZE:
            raise IllegalMoveError(f"Give {MARKET_SIZE} bids, one for each card. Use 0 for no bid.")
        if any(type(bid) is not int or bid < 0 for bid in bids):
            raise IllegalMoveError("Each bid is a whole number (a plain int), 0 or more.")
        if sum(bids) > self.me.lore:
            raise IllegalMoveError(f"Those bids add up to {sum(bids)}, and you have {self.me.lore} Lore.")
        for slot, bid in enumerate(bids):
            if bid and self.table.market[slot] == NO_CARD:
                raise IllegalMoveError(f"There is no card in place {slot + 1}. Bid 0 there.")

    def _listed_moves(self) -> dict[int, Move]:
        legal = int(self.secrets.legal)
        return {action: self._move(action) for action in range(ACTION_COUNT) if legal >> action & 1}

    def _move(self, action: int) -> Move:
        if action == PASS:
            return "pass"
        if action < SCRY_DECK:
            return self.rulebook.ids[self.hand[action - HAND]]
        if action == SCRY_DECK:
            return "deck"
        if action < BREAK:
            return (self.seat + 1 + action - SCRY_RIVAL) % self.rulebook.players
        owner, place = break_target(self.table, self.rulebook.rules, self.seat, action - BREAK)
        return self.rulebook.ids[self.table.seats[owner].in_play.cards[place]]
