import pytest

from wizardkit.testing import GameCheckError, check_game
from wizardkit.testing.comparing import difference

SNAPSHOT, SEED, OPTION, END = "A snapshot loses", "A seed does not repeat", "A listed option is refused", "does not end"
EVENT = "An event is malformed"
# Each is the body of a subclass of the toads. `deal` runs after the toads' own __init__, and `extra` goes into events.
FAULTS = {
    "a field is left out": (SNAPSHOT, "def restore(self, snapshot): self.toads = snapshot['toads']"),
    "only the ending shows it": (
        SNAPSHOT,
        "moves = 0\ndef extra(self):\n self.moves += 1\n return 0 if self.toads else self.moves",
    ),
    "only a view shows it": (
        SNAPSHOT,
        "last = 0\ndef extra(self): self.last = self.toads\ndef view(self, seat): return Box(self.last * seat)",
    ),
    "the generator is left out": (
        SNAPSHOT,
        "def deal(self): self.rng = random.Random(self.setup.seed)\ndef extra(self): return self.rng.random()",
    ),
    "JSON changes the keys": (
        SNAPSHOT,
        "def deal(self): self.pond = {0: 'lily'}\ndef extra(self): return self.pond.get(0)\n"
        "def snapshot(self): return super().snapshot() | {'pond': self.pond}\n"
        "def restore(self, snapshot): super().restore(snapshot); self.pond = snapshot['pond']",
    ),
    "it is not JSON": (SNAPSHOT, "def snapshot(self): return super().snapshot() | {'pond': {1, 2}}"),
    "undo leaves something behind": (
        "over later play",
        "def deal(self): self.over = False\ndef extra(self): self.over = not self.toads\n"
        "def restore(self, snapshot): super().restore(snapshot); self.over |= not self.toads\n"
        "def view(self, seat): return self.over",
    ),
    "the checkpoint is short": ("as a checkpoint", "def checkpoint(self): return self.snapshot() | {'seat': 0}"),
    "the deal is not seeded": (SEED, "def deal(self): self.opening = [{'type': 'start', 'luck': random.random()}]"),
    "later chance is not seeded": (SEED, "def extra(self): return random.random()"),
    "a secret is not seeded": (
        SEED,
        "def deal(self): self.luck = random.random()\ndef view(self, seat): return self.luck",
    ),
    "a clone is the game itself": ("A clone is not an independent copy", "def clone(self): return self"),
    "a key is not steady": ("An information state", "def information_state(self, seat): return str(random.random())"),
    "an imagined game forgets the view": (
        "An imagined game is unsound",
        "@classmethod\ndef imagined(cls, view, rng): return cls(Setup(2, 0))",
    ),
    "an imagined game peeks": (
        "depends on something hidden",
        "def view(self, seat):\n box = Box(self.snapshot())\n box._seed = self.setup.seed\n return box\n"
        "@classmethod\ndef imagined(cls, view, rng):\n game = cls(Setup(2, view._seed + 1))\n"
        " game.restore(view.held)\n return game",
    ),
    "a rare option": (
        OPTION,
        "def _apply(self, decision, move):\n if (self.toads, move) == (8, 3): raise IllegalMoveError('No.')\n"
        " return super()._apply(decision, move)",
    ),
    "it goes on for ever": (END, "def extra(self): self.toads = 10\ndef _apply(self, decision, move): return []"),
    "it is stuck": (END, "def pending(self): return [Decision(0, 'take')]"),
    "it just stops": (END, "def _apply(self, decision, move): return super()._apply(decision, move)[:1]"),
    "an event is not JSON": ("not plain JSON", "def extra(self): return {1}"),
    "an event has no type": (EVENT, "def deal(self): self.opening = [{'kind': 'start'}]"),
    "an event's type is taken": (EVENT, "def _apply(self, decision, move): return [{'type': 'move'}]"),
    "a secret's seat is no list": (EVENT, "def deal(self): self.opening = [{'type': 'start', 'seen_by': 0}]"),
    "the winner is no list": (EVENT, "def _apply(self, decision, move): return [{'type': 'end', 'winners': 0}]"),
    "unseeded chance repeats by luck": (
        SEED,
        "luck = iter([0, 0, 0, 0, 0, *range(1, 99)])\ndef deal(self): self.die = next(self.luck)\n"
        "def view(self, seat): return self.die",
    ),
}
BASE = """
import random
from wizardkit.core import IllegalMoveError
from wizardkit.games import Setup

class Box:
    def __init__(self, held):
        self.held = held

class Base(ToadsGame):
    def __init__(self, setup):
        super().__init__(setup)
        self.deal()

    def deal(self): pass
    def extra(self): pass
    def view(self, seat): return Box(self.toads)

    def _apply(self, decision, move):
        first, *rest = super()._apply(decision, move)
        return [first | {"extra": self.extra()}, *rest]

class Broken(Base):
"""


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_is_named(plug_in, monkeypatch, fault):
    cause, body = FAULTS[fault]
    monkeypatch.setattr("wizardkit.testing.checks.LONGEST_GAME", 100)
    plug_in(BASE + "".join(f"    {line}\n" for line in body.splitlines()), toads="Broken")
    with pytest.raises(GameCheckError, match=f"^[^:]*{cause}.*toads for 2"):
        check_game("toads", moves=60)


@pytest.mark.parametrize("part", ["rules='json:rules.md'", "page='json:page'", "page='no_such_package:page'"])
def test_a_file_that_was_not_installed_is_named(plug_in, part):
    plug_in(f"from wizardkit.games import GameSpec; S = GameSpec(name='toads', game=ToadsGame, {part})", toads="S")
    with pytest.raises(GameCheckError, match=r"not installed.*package-data"):
        check_game("toads")


def test_a_difference_is_quoted_where_it_is():
    assert difference(["a" * 99], ["a" * 99, 7], "x") == "x[1] was missing, and then 7"
    assert difference({0: 5}, {"0": 5}, "x") == "x[0] was 5, and then missing"
    assert difference("~" * 99 + "o", "~" * 99 + "x", "x") == f"x was …{'~' * 40}o', and then …{'~' * 40}x'"


@pytest.mark.parametrize("kind", ["ToadsGame", "Broken"])
def test_a_sound_game_passes(plug_in, kind):
    plug_in(BASE + "    pass", toads=kind)
    check_game("toads", moves=60)


@pytest.mark.parametrize(
    ("name", "rules"), [("bidding", {"turn_limit": 3}), ("college", {}), ("duel", {}), ("slap", {})]
)
def test_our_games_pass(monkeypatch, name, rules):
    monkeypatch.setattr("wizardkit.testing.checks._BYTES_RESTORED", 100_000)
    check_game(name, moves=1, rules=rules)
