import pytest

from wizardkit.games import new_game
from wizardkit.games.bidding import state
from wizardkit.games.bidding.seats import score
from wizardkit.games.bidding.wizards import WIZARDS
from wizardkit.games.piles import cards_in

NO_BIDS = [0] * 5
PLAIN_MARKET = ["chanting", "intuition", "correspondences", "rule-of-three", "purity-of-purpose"]
# Their powers touch only bids, and none of the cards above.
PLAIN_WIZARDS = ["Agrippa", "Eliphas Levi", "Paracelsus"]
# A card that can always be played keeps a seat's go open, so that a test can look at it.
SPARE_CARDS = ["male-energies", "female-energies", "faith-reason"]


class Position:
    """A game arranged card by card, at the first Bid phase, with seat 0 first to cast."""

    def __init__(self, *hands, wizard=None, in_play=((), ()), market=PLAIN_MARKET, fate=(), deck=None, **rules):
        hands = [list(hand) for hand in hands] + [[]] * (2 - len(hands))
        self.game = new_game("bidding", len(hands), seed=0, rules=rules)
        self.ids, numbers = self.game.rulebook.ids, self.game.rulebook.numbers
        snapshot = self.game.snapshot()
        table, free = snapshot["table"], list(range(len(self.ids)))

        def place(ids):
            cards = [numbers[card] for card in ids]
            for card in cards:
                free.remove(card)
            return cards

        names = [wizard or PLAIN_WIZARDS[0], *PLAIN_WIZARDS[1:]]
        table.update(phase=state.START_TURN, turn=0, starter=0, first_caster=0, caster=0)
        table["market"] = place(market) + [state.NO_CARD] * (5 - len(market))
        for seat, (player, secrets) in enumerate(zip(table["seats"], snapshot["secrets"], strict=True)):
            cards = place(in_play[seat]) if seat < len(in_play) else []
            player.update(wizard=[each.name for each in WIZARDS].index(names[seat]), lore=0, used_evil=False)
            player.update(in_play=cards, last_turns=[0] * len(cards), fate=fate[seat] if fate else 0)
            secrets.update(hand=place([*hands[seat], SPARE_CARDS[seat]]), question=0)
        if deck is None:
            snapshot["deck"] = free
        else:
            snapshot["deck"] = place(reversed(deck))
            table["discards"] = free
        self.game.restore(snapshot)
        self.events = []

    def play(self, seat, *moves):
        for move in moves:
            self.events += self.game.play(seat, move)
        return self

    def bid(self, *bids):
        for seat in range(self.game.setup.players):
            self.play(seat, bids[seat] if seat < len(bids) else NO_BIDS)
        return self

    def cast(self, *cards):
        """Seat 0 plays these, after an auction with no bids if one is due."""
        return (self.bid() if self.asked[1] == "bid" else self).play(0, *cards)

    def end_turn(self):
        """Nobody bids on or plays anything more this turn."""
        turn = int(self.table.turn)
        while self.game.pending() and self.table.turn == turn:
            seat, kind = self.asked
            self.play(seat, NO_BIDS if kind == "bid" else "pass")
        return self

    def next_go(self):
        """On to seat 0's go in the next turn."""
        self.end_turn().bid()
        while self.asked[0] != 0:
            self.play(self.asked[0], "pass")
        return self

    @property
    def asked(self):
        decision = self.game.pending()[0]
        return decision.seat, decision.kind

    @property
    def options(self):
        return self.game.pending()[0].options

    @property
    def table(self):
        return self.game.state.table

    @property
    def me(self):
        return self.table.seats[0]

    @property
    def rival(self):
        return self.table.seats[1]

    @property
    def market(self):
        return [None if card == state.NO_CARD else self.ids[card] for card in self.table.market]

    @property
    def discards(self):
        return self.named(self.table.discards)

    def score(self, seat=0):
        return score(self.table.seats[seat])

    def hand(self, seat=0):
        return [card for card in self.named(self.game.state.secrets[seat].hand) if card not in SPARE_CARDS]

    def in_play(self, seat=0):
        return self.named(self.table.seats[seat].in_play)

    def named(self, pile):
        return [self.ids[card] for card in cards_in(pile)]

    def last(self, kind):
        return [event for event in self.events if event["type"] == kind][-1]


@pytest.fixture
def position():
    return Position
