"""Whole games, read for slips of grammar: "You is stuck", "Ann cast" for "casts", "1 cards", "2 word"."""

import io
import re

import pytest
from rich.console import Console

from wizardkit.games import Setup, new_game
from wizardkit.table.commentary import in_third_person
from wizardkit.table.presenter import Presenter
from wizardkit.table.slap.commentary import SlapCommentary
from wizardkit.table.table import Table
from wizardkit.table.telling import Teller
from wizardkit.table.web.face import Face

NOUNS = "(?:card|word|prompt|slap|duel|turn|vote|move|second|item|bid|spell|round)"
SLIPS = re.compile(
    rf"(?<![\d.,])\b1 (?:more |extra |magic )?{NOUNS}s\b"
    rf"|\b(?:[02-9]|\d\d+) (?:more |extra |magic )?{NOUNS}(?=[.,:;!?)]|$)"
    r"|\bYou (?:is|has|was|does|casts|wins|draws|passes|keeps|plays|offers|takes|[A-Z]\w+s)\b|\b[Yy]ou's"
    r"|\b(?:Ann|Bob) (?:are|have|were|win|draw|pass|keep|offer)\b"
)
BORROWED = ("line", "narration", "talk")  # Whoever wrote these answers for them.
GAMES = [
    ("bidding", ["heuristic", "random"], {"fate_to_win": 12}, 1),
    ("bidding", ["heuristic"] * 3, {"turn_limit": 2, "worth_at_end": True}, 1),
    ("duel", ["random", "heuristic"], {"judge": "grammar"}, 3),
    ("slap", ["ai"] * 4, {}, 1),
]


def texts(value):
    if isinstance(value, dict):
        value = [] if value.get("kind") in BORROWED else [part for key, part in value.items() if key != "said"]
    if isinstance(value, list | tuple):
        return [text for part in value for text in texts(part)]
    return [value] if isinstance(value, str) else []


def printed(parts):
    console = Console(file=io.StringIO(), width=400)
    for part in parts:
        console.print(part)
    return console.file.getvalue().splitlines()


def everything_said(table):
    """To a person alone at a terminal, in seat 1, and to browsers whose people call themselves Ann and You."""
    host, spec, ais = table.host, table.host.spec, ["ai"] * len(table.seats)
    terminal = Teller(host, table.header, spec.subclass("terminal", Presenter), ["you", *ais[1:]])
    named = in_third_person(lambda seat: {0: "Ann", 1: "You"}.get(seat, ""))
    web, events = Teller(host, table.header, spec.subclass("web", Face), ais, named), table.events
    while True:
        for event in events:
            drawn = terminal.tell(event)
            yield from printed(drawn) if event["type"] not in ("insult", "votes") else ()
            yield from texts(web.tell(event))
        if not (decision := table.next_decision()):
            return
        view, move = table.game.view(decision.seat), table.thought(decision)(None)
        if decision.seat < len(ais):
            yield from texts([web.screen.ask(view, decision), web.screen.board(view, [decision])])
            if decision.seat == 0:
                yield from printed([terminal.screen.show(view, decision)])
            if host.coach:
                coach = web.screen.coach
                yield from (coach.say(view, decision, move), coach.why(view, decision, move))
                yield coach.situation(view, decision)
        events = table.play_thought(decision, move)


@pytest.mark.parametrize(("game", "seats", "rules", "deals"), GAMES)
def test_numbers_and_people_agree_with_their_words(game, seats, rules, deals):
    said = set()
    for seed in range(deals):
        table = Table.start(new_game(game, len(seats), seed=seed, rules=rules), seats, None, "scripted")
        said |= set(everything_said(table))
    assert len(said) > 50
    assert not [text for text in said if SLIPS.search(text)]


@pytest.mark.parametrize("slip", ["You is stuck", "You Dodges", "has 1 cards", "after 1 duels.", "2 word.", "Ann win"])
def test_the_proofreader_can_see(slip):
    assert SLIPS.search(slip)


@pytest.mark.parametrize(
    ("seats", "name", "winner"),
    [("ai ai", "Ann", "Ann, as Krag, is"), ("you ai", "", "You, as Krag, are"), ("you you", "", "Seat 1, as Krag, is")],
)
def test_slap_fights_ending_names_the_person(seats, name, winner):
    commentary = SlapCommentary(Setup(2, 0), seats.split(), lambda seat: name)
    commentary.tell({"type": "wizard", "seat": 0, "name": "Krag", "called": "Krag", "text": "", "rule": ""})
    ending = commentary.tell({"type": "end", "winners": [0], "duels": 1})
    assert ending.text == f"{winner} the last wizard standing, after 1 duel."
