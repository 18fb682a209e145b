"""A game that brings only its rules, and then each further part as docs/screens.md writes it."""

import re
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from wizardkit.games import Decision
from wizardkit.table.plain_words import PlainWords, typed_move
from wizardkit.table.saves import read_save

PAGE = (Path(__file__).parents[2] / "docs" / "screens.md").read_text(encoding="utf-8")
PARTS = "".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))
SPEC = """
from wizardkit.games import GameSpec
SPEC = GameSpec(name="toads", game=ToadsGame, {})
"""
WHISPERS = """
class Whispers(ToadsGame):
    name = "whispers"

    def __init__(self, setup):
        self.setup, self.opening, self.said = setup, [{"type": "dealt", "word": "newt", "seen_by": [1]}], []

    def pending(self):
        return [Decision(len(self.said), "guess", ("pass", (0, 1)), free_form=True)] if len(self.said) < 2 else []

    def view(self, seat):
        return {"my_word": ("frog", "newt")[seat]}

    def snapshot(self):
        return {"said": self.said}

    def restore(self, snapshot):
        self.said = snapshot["said"]

    def _apply(self, decision, move):
        self.said.append(move)
        len(move)
        return [{"type": "guessed", "seat": decision.seat}, *[{"type": "end", "winners": []}] * (len(self.said) == 2)]
"""


def moves_in(save):
    return [event["move"] for event in read_save(save).events if event["type"] == "move"]


def test_toads_is_played_undone_resumed_and_replayed(plug_in, command, tmp_path):
    plug_in()
    save = tmp_path / "toads.jsonl"
    screen = command("play", "toads", "--seed", 1, "--save", save, typed="4\nhint\n3\nundo\nrules\n1\nquit\n").out
    assert "10\nYour move: take. Type 1, 2 or 3." in screen and "You: take (count: 3)." in screen
    assert "not one of your moves" in screen and "no hints" in screen and "taken back" in screen
    assert screen.count("\nYou see: 10\n") == 2
    ending = command("resume", save, typed="1\n" * 9).out.splitlines()[-1]
    assert ending in ("You won!", "Seat 2 won!") and command("replay", save).out.splitlines()[-1] == ending


def test_a_move_of_several_parts_is_typed_without_its_punctuation(plug_in, command, tmp_path):
    plug_in(WHISPERS.replace('("pass", (0, 1)), free_form=True', '(("hop", 1), {"Swap": 2})'), whispers="Whispers")
    save = tmp_path / "game.jsonl"
    command("play", "whispers", "--seats", "you,you", "--save", save, typed="\nswap 2\n\nHop 1\n")
    assert moves_in(save) == [{"Swap": 2}, ["hop", 1]]


def test_a_table_too_small_for_the_game_says_so(plug_in, refused):
    plug_in()
    assert "Toads needs a seat 2" in refused("play", "toads", "--seats", "you", typed="1\n")


def test_people_who_share_a_keyboard_keep_their_secrets_and_may_type_anything(plug_in, command, tmp_path):
    plug_in(WHISPERS, whispers="Whispers")
    save = tmp_path / "game.jsonl"
    played = command("play", "whispers", "--seats", "you,you", "--save", save, typed="\n1\n3 4\n\n#2\n")
    _, first, second = played.out.split("Pass the keyboard")
    assert "My word: frog" in first and "newt" not in first and "#1 pass" in first
    assert "Dealt (word: newt). (secret)" in second and "frog" not in second and "nobody has won" in second
    assert "cannot use that move" in first and moves_in(save) == [[3, 4], [0, 1]]


def test_a_forgiven_bots_refused_move_is_replaced_and_any_others_stops_the_game(plug_in, command, refused):
    package = plug_in("""
        class Greedy:
            def move(self, view, decision, rng):
                return 9

        class Sorry(Greedy):
            def instead(self, view, decision, rng):
                return 1
    """)
    assert "Seat 1: take (count: 1)." in command("play", "toads", "--seats", f"{package}:Sorry,random").out
    assert "9 is not a legal" in refused("play", "toads", "--seats", f"{package}:Greedy,random")


def test_the_manuals_parts_each_add_their_own(plug_in, command):
    plug_in(PARTS + SPEC.format("commentary=ToadsCommentary, host=ToadsHost"), toads="SPEC")
    screen = command("play", "toads", "--seats", "you,you", typed="hint\n2\n").out
    assert "Toads on the log: 10\nHow many will you take?" in screen and "Try: 1" in screen
    assert "Seat 1 pocketed 2." in screen and "Pass the keyboard" not in screen


def test_a_terminal_of_its_own_keeps_the_plain_moves(plug_in, command):
    plug_in(PARTS + SPEC.format("terminal=ToadsPresenter"), toads="SPEC")
    screen = command("play", "toads", typed="listen\n2\n").out
    assert "@ @ @" in screen and "Ribbit." in screen and "You: take (count: 2)." in screen


def test_a_part_of_the_wrong_kind_is_named(plug_in, refused):
    plug_in(PARTS + SPEC.format("terminal=ToadsFace"), toads="SPEC")
    assert "is not a subclass of Presenter" in refused("play", "toads")


@pytest.mark.parametrize("action", ["resume", "replay", "review"])
def test_a_save_whose_game_has_gone_says_so(refused, tmp_path, action):
    sample = (Path(__file__).parents[1] / "samples" / "duel-save-v1.jsonl").read_text(encoding="utf-8")
    (save := tmp_path / "game.jsonl").write_text(sample.replace('"game":"duel"', '"game":"toads"'), encoding="utf-8")
    assert "a game of 'toads', which is not installed" in refused(action, save)


class Suit(Enum):
    OLD_HATS = 1


class Card(NamedTuple):
    suit: Suit
    face_up: bool


@dataclass
class View:
    seat: int
    hand: list
    scores: np.ndarray
    pond: str
    lead: Card | None = None


def test_a_view_of_any_shape_is_put_into_words():
    words = PlainWords(lambda seat: f"Seat {seat + 1}", 2)
    view = View(1, [Card(Suit.OLD_HATS, True)], np.array([3, 0]), "~ o\n o~")
    assert [" " * line.indent + line.text for line in words.lines(view)] == [
        *("Seat: Seat 2", "Hand:", "  suit: old hats; face up: yes", "Scores: 3, 0"),
        *("Pond:", "  ~ o", "  o~", "Lead: -"),
    ]
    (loop := []).append(loop)
    assert "…" in words.phrase(loop) and words.lines(loop) and not words.lines(None)


@pytest.mark.parametrize(
    ("line", "move"),
    [("7", 7), ("3, 0 2", [3, 0, 2]), ('{"bid": 2}', {"bid": 2}), ('"7"', "7"), ("a newt", "a newt"), ("NaN", "NaN")],
)
def test_a_free_form_move_is_json_numbers_or_words(line, move):
    assert typed_move(line, Decision(0, "say", free_form=True)) == move
    assert typed_move(line, Decision(0, "say", free_form=True, prose=True)) == line
