"""Lines made of a game's own words, numbers and junk, at every kind of question. FUZZ_ROUNDS=40 tries more."""

import os
import re
from collections import Counter
from random import Random

import pytest

from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.core.text import one_line
from wizardkit.games import new_game
from wizardkit.table.college.companion_input import read_guest, read_players
from wizardkit.table.presenter import Aside, AskForIdea, Skip
from wizardkit.table.table import Table
from wizardkit.table.telling import Teller
from wizardkit.table.typed_choices import picked

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 1))
ROSTER = [{"name": "Ann", "colours": ["red"]}, {"name": "İß(", "spells": ["Zap"], "guest": True}]
GAMES = {
    "bidding": ("bidding", 3, {"turn_limit": 6}),
    "duel": ("duel", 2, {"judge": "people"}),
    "college": ("college", 3, {"mode": "campaign", "years": 1}),
    "companion": ("college", 3, {"mode": "companion", "roster": ROSTER}),
    "slap": ("slap", 4, {}),
}
WORDS = """
pass yes no cast block counter dodge swap for use breather take hint card play discard scry deck attack trick nonsense
met unmet kill seat note add: map: spells: next random miscast wrong overcast red Ann: İß( and & / , ; : - . # #1 #9
0 1 1 2 2 3 4 5 12 134 -1 1.5 1e9 999 ² ٣ ① İ ß \u017f ﬁ 🐸 {x} [/b] \\ ( * ' " %s
""".split()  # noqa: SIM905


def line_from(words, random):
    if random.random() < 0.02:
        return one_line((random.choice(words) + random.choice(["", " "])) * 4000)[:4000].strip()
    chosen = [random.choice(random.choice([words, WORDS])) for _ in range(random.choice([0, 1, 1, 2, 2, 3, 5]))]
    return one_line(random.choice([" ", " ", " ", ""]).join(chosen))


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_any_line_is_a_move_or_a_refusal_that_changes_nothing(name):
    game_name, players, rules = GAMES[name]
    outcomes = Counter()
    for seed in range(ROUNDS):
        random, game = Random(seed), new_game(game_name, players, seed=seed, rules=rules)
        table = Table.start(game, ["you"] * players, None, "scripted")
        teller = Teller(table.host, table.header, table.host.spec.load("terminal"), table.seats)
        presenter = teller.screen
        for event in game.opening:
            teller.tell(event)
        while (decision := table.next_decision()) and table.moves < 50:
            view, before = game.view(decision.seat), game.snapshot()
            presenter.show(view, decision)
            words = [word.word for word in view.hand] if name == "duel" and decision.seat < 2 else []
            words = words or re.findall(r"\w+", f"{decision.options} {table.events[-3:]}") or WORDS
            for _ in range(5):
                line = line_from(words, random)
                try:
                    move = presenter.command(line, view) or presenter.read(line, view, decision)
                    if not isinstance(move, Aside | AskForIdea | Skip):
                        game.play(decision.seat, move)
                        game.restore(game.snapshot())  # The state that it leads to passes a save's checks.
                        game.restore(before)
                        outcomes["played"] += 1
                except IllegalMoveError as error:
                    assert game.snapshot() == before and len(str(error)) < 1000, line
                    outcomes["refused"] += 1
            plain = {"event": "A yak is loose", "goals": "Catch it"}.get(decision.kind)
            move = plain or (decision.options[0] if name == "duel" and decision.seat == 2 else table.idea(decision))
            for event in table.play(decision.seat, move):
                teller.tell(event)
    assert outcomes["played"] and outcomes["refused"]


@pytest.mark.parametrize("read", [read_players, lambda line: [read_guest(line)]])
def test_any_line_is_a_roster_or_a_short_refusal(read):
    random, outcomes = Random(0), set()
    for _ in range(200 * ROUNDS):
        try:
            assert all(0 < len(player.name) <= 60 for player in read(line_from(["Bob", "blue", "Cleo,"], random)))
            outcomes.add("read")
        except WizardkitError as error:
            assert len(str(error)) < 200
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    ("lines", "places"),
    [
        (["3 1", "31", "#3, #1", "3 and 1.", "3/1"], [2, 0]),
        (["1", "01", "OAK WAND!", "oak"], [0]),
        (["ash", "Ash"], [1]),
        (["0", "4", "14", "1 1", "", "wand", "oa", "hen wand"], []),
    ],
)
def test_every_game_reads_a_choice_by_its_number_or_its_name(lines, places):
    for line in lines:
        assert picked(line, ["Oak Wand", "Ash", "Ashen Wand"]) == places, line


def test_a_name_that_two_choices_share_picks_neither():
    assert picked("ash", ["Ash", "Ash"]) == []
