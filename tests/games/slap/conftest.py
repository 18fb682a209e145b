from random import Random

import pytest

from wizardkit.games import Setup
from wizardkit.games.slap import SlapGame, duels, rounds

# Every wizard must have a power. This one changes no count of slaps or votes.
PLAIN = "brink: draw 1 x1"


class Fight(SlapGame):
    """A game whose hands and votes a test can arrange."""

    def __init__(self, players=6, seed=1, powers=(), items=(), prompts=100, **rules):
        """Seat N's wizard has `powers[N]`. The items, each a dict of columns, start outside the pile."""
        powers = [*powers, *[PLAIN] * 10][:10]
        cards = [{"kind": "wizard", "name": f"Wizard {n}", "powers": each} for n, each in enumerate(powers)]
        cards += [{"kind": "prompt", "name": f"a toad{n}"} for n in range(prompts)]
        cards += [{"kind": "item", **item} for item in items]
        super().__init__(Setup(players, seed, rules, cards))
        self.events, self._outside = list(self.opening), list(range(prompts, prompts + len(items)))
        shuffled = self.context.shuffled
        self.context.shuffled = lambda things: [each for each in shuffled(things) if each not in self._outside]
        for seat in range(players):
            self.play(seat, f"Wizard {seat}")
        del self.context.shuffled
        self.state.spent += self._outside

    @property
    def state(self):
        return self.context.state

    @property
    def pair(self):
        return self.context.duel.seats

    def play(self, seat, move):
        events = super().play(seat, move)
        self.events += events
        return events

    def of(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def fetch(self, name):
        number = [card.name for card in self.context.cards.pile].index(name)
        self.state.spent.remove(number)
        return number

    def stage(self, *, holding=((), ()), prompts=(None, None), slaps=(0, 0)):
        """Start again with a duel between seats 0 and 1, who hold these items and keep this many prompts."""
        for seat, names, kept, taken in zip((0, 1), holding, prompts, slaps, strict=True):
            held = self.state.seats[seat]
            self.state.discards += held.hand[len(held.hand) if kept is None else kept :]
            held.hand, held.slaps = held.hand[:kept] + [self.fetch(name) for name in names], taken
        self.state.pairs = [(0, 1), (2, 3)]
        rounds.next_duel(self.context)
        duels.run_on(self.context)
        self.events, self.context.events = self.context.events, []
        return self

    def names(self, seat):
        return [card.name for card in self.view(seat).prompts]

    def insult(self):
        for decision in self.pending():
            assert decision.kind == "insult"
            cards = self.names(decision.seat)[: self.view(decision.seat).me.needs]
            self.play(decision.seat, f"You are {' and '.join(cards)}!")
        return self

    def vote(self, against_first):
        """This many jurors slap the first duellist, and the rest the second."""
        first, second = self.pair
        for place, decision in enumerate(self.pending()):
            self.play(decision.seat, first if place < against_first else second)
        return self

    def lose(self, seat):
        """Play the duel out with every vote against `seat`."""
        return self.insult().vote(99 if self.pair[0] == seat else 0)

    def finish(self, seed=0):
        random = Random(seed)
        while self.pending():
            self.lose(random.choice(self.pair))
        return self


@pytest.fixture(scope="session")
def fight():
    return Fight
