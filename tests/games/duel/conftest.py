import pytest

from wizardkit.games import new_game
from wizardkit.games.duel.state import JUDGE

# Ten words that have no elements and make no Defence, to fill a hand.
FILLER = "giant tiny invisible ancient clockwork polite suspicious yodelling statue choir"
SPARES = "golem committee puppet fountain parade butler wheelbarrow teapot hire knit inflate borrow conjure summon"


class Duel:
    """A duel with chosen hands, in which seat 0 starts. Short hands are filled up to ten, unless they end in a stop."""

    def __init__(self, first="", second="", judge="grammar", **rules):
        self.game = new_game("duel", 2, seed=0, rules={"judge": judge, **rules})
        numbers, snapshot = self.game.rulebook.numbers, self.game.snapshot()
        named = [hand.rstrip(".").split() for hand in (first, second)]
        spare = iter(word for word in f"{FILLER} {SPARES}".split() if word not in named[0] + named[1])
        table, snapshot["drawn"] = snapshot["table"], []
        for seat, (hand, words) in enumerate(zip((first, second), named, strict=True)):
            rest = [numbers[next(spare)] for _ in range(10 - len(words))]
            held = [numbers[word] for word in words] + ([] if hand.endswith(".") else rest)
            snapshot["secrets"][seat]["hand"], table["wizards"][seat]["hand_size"] = held, len(held)
            table["discards"] += rest if hand.endswith(".") else []
            snapshot["drawn"] += [numbers[word] for word in words] + rest
        table["starter"] = table["active"] = 0
        self.game.restore(snapshot)
        self.events = []

    def play(self, *moves):
        """Each move is for whoever is asked. Plain text is a spell. Returns the events' types."""
        start = len(self.events)
        for move in moves:
            spell = isinstance(move, str) and " " in move
            self.events += self.game.play(self.asked.seat, {"cast": move} if spell else move)
            while self.game.pending() and self.asked.kind == "narration":
                self.events += self.game.play(JUDGE, "")
        return [event["type"] for event in self.events[start:] if event["type"] != "move"]

    @property
    def asked(self):
        (decision,) = self.game.pending()
        return decision

    @property
    def waiting(self):
        return self.asked.seat, self.asked.kind

    @property
    def winners(self):
        assert not self.game.pending()
        return self.last("end")["winners"]

    @property
    def discards(self):
        return set(self.game.rulebook.names_in(self.game.state.table.discards))

    def hand(self, seat):
        return [word.word for word in self.game.view(seat).hand]

    def last(self, kind):
        return [event for event in self.events if event["type"] == kind][-1]

    def dodge(self, count):
        return self.play({"dodge": self.hand(self.asked.seat)[-count:]})


@pytest.fixture
def duel():
    return Duel
