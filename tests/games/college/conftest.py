from random import Random

import pytest

from wizardkit.games import new_game
from wizardkit.games.college.state import Disc


class Play:
    """A game with its events so far. Unless told otherwise, seats take the first option, and never end an event."""

    def __init__(self, players=3, mode="standard", seed=1, cards=None, **rules):
        self.game = new_game("college", players, seed=seed, rules={"mode": mode, **rules}, cards=cards)
        self.events = list(self.game.opening)
        self.cards = self.game.context.cards
        self.asked = []

    @property
    def state(self):
        return self.game.context.state

    @property
    def decision(self):
        return next(iter(self.game.pending()), None)

    def move(self, move, seat=None):
        decision = self.decision
        self.events += (events := self.game.play(decision.seat if seat is None else seat, move))
        self.asked.append(decision)
        return events

    def until(self, kind=None, **answers):
        """Play up to the next decision of `kind`, or to the end. `answers` has a move or a function for some kinds."""
        while (decision := self.decision) and decision.kind != kind:
            usual = "" if decision.kind == "map" else "Something happens." if decision.prose else decision.options[0]
            answer = answers.get(decision.kind.replace("-", "_"), usual)
            self.move(answer(decision) if callable(answer) else answer)
        assert kind is None or self.decision, f"the game ended before a {kind} decision"
        return self

    def at_random(self, seed):
        """Yields after each move."""
        random = Random(seed)
        while pending := self.game.pending():
            decision = random.choice(pending)
            hand = [card.name for card in self.game.view(decision.seat).hand(decision.seat)]
            words = [f"{'Pond: ' * ('map' in decision.kind)}I use {random.choice(hand)}"] * 4 if decision.prose else []
            self.move(random.choice([*words, *decision.options]), decision.seat)
            yield

    def cast(self, colour, symbol="miscast", spell="I try something."):
        """Go to the next turn and cast, with that disc next out of the bag."""
        self.until("cast")
        self.state.bag.append(Disc(colour, symbol))
        return self.move(spell)

    def with_minor(self, name):
        self.state.minors[0] = self.game.context.number_of(name)
        return self

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def seats(self, kind):
        return [event["seat"] for event in self.of(kind)]

    def names(self, numbers):
        return self.game.context.names(numbers)


@pytest.fixture(scope="session")
def play():
    return Play
