"""People at the keyboard."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from prompt_toolkit import PromptSession
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput
from rich.console import Console

from wizardkit.core import IllegalMoveError
from wizardkit.table.keyboard import Keyboard, TimeIsUpError

ONE_PERSON = "you,ai,ai,ai,ai,ai"
CLEAR = "\x1b[2J"


@pytest.fixture
def duelling(sit):
    return lambda **rules: sit(ONE_PERSON, seed=2, **rules).until("insult", 0)


def mine(table):
    return [said for said in table.of("insult") if said["seat"] == 0]


@pytest.mark.parametrize("typed", ["3", "krag", "Spellsmasher"])
def test_a_wizard_is_chosen_by_number_or_name(sit, typed):
    table = sit(ONE_PERSON)
    assert "Type a number from 1 to 14" in table.type("15", typed)
    assert table.of("wizard")[0]["called"] == "Krag"


def test_a_typed_insult_is_checked_and_can_be_tried_again(duelling):
    table = duelling()
    hand = table.hand()
    screen = table.type(f"You are {hand[0]}.", f"You are {hand[3].upper()}s, #2 and #1 [bold]in one")
    assert f'That has only "{hand[0]}"' in screen and "[bold]in one" in screen
    [said] = mine(table)
    assert said["cards"] == [hand[3], hand[1], hand[0]] and said["by"] == "person"


def test_a_draft_uses_the_chosen_cards_and_keeps_its_label(duelling):
    table = duelling()
    hand = table.hand()
    screen = table.type("1 2", "9 9 9", "2 4 5", "idea", "")
    assert "Choose exactly 3" in screen and "The numbers go from 1" in screen
    [said] = mine(table)
    assert set(said["cards"]) == {hand[1], hand[3], hand[4]} and said["by"] == "scripted"
    drafts = [line.strip() for line in screen.splitlines() if line.startswith("  ") and "(scripted)" in line]
    assert drafts[-2] != drafts[-1] == f"{said['text']} (scripted)"


def test_a_draft_can_be_edited(duelling):
    table = duelling()
    table.type("", "edit", "<kept> So there!")
    assert mine(table)[0]["text"].endswith(" So there!")


def test_an_ais_insult_cannot_be_taken_back(sit):
    table = sit(ONE_PERSON, seed=2).until("vote", 0)
    assert "retell" not in table.type("help").replace("> help", "")
    assert "Type 1 to slap" in table.type("retell")
    with pytest.raises(IllegalMoveError):
        table.take_back()


def test_a_vote_slaps_the_wizard_named(sit):
    table = sit(ONE_PERSON, seed=2).until("vote", 0)
    second = table.of("duel")[0]["seats"][1]
    screen = table.type("score", "hand", f"slap {table.of('wizard')[second]['called']}")
    assert [each["move"] for each in table.of("move") if (each["seat"], each["kind"]) == (0, "vote")] == [second]
    assert table.hand()[0] in screen and "○○○" in screen


def test_optional_items_are_offered(sit):
    table = sit("you,you,you,you", seed=1).until("items")
    assert "both duellists are asked" in table.type("", "")
    while not any(table.until("items").next_decision().options):
        table.step()
    seat = table.next_decision().seat
    name = table.next_decision().options[1][0]
    assert "Type the numbers of the items" in table.type("", "perhaps", "1", "", "")
    assert name in [event["card"] for event in table.of("item") if event["seat"] == seat]


def test_skip_goes_to_the_persons_next_duel_without_waiting_for_the_model(sit, model):
    with sit(ONE_PERSON, seed=2, model="local") as table:
        model.may_write.clear()
        table.hurry()
        screen = table.until("vote", 0).type("skip")
        assert table.of("duel")[-1]["number"] == 3 and table.next_decision().seat == 0
        assert screen.count("Slap the weaker") == 1


def test_someone_who_is_out_can_skip_to_the_end(sit):
    table = sit("you,ai,ai,ai", seed=3)
    while not table.game.view(0).players[0].out:
        decision = table.next_decision()
        table.play(decision.seat, 0) if decision.kind == "vote" and 0 in decision.options else table.step()
    assert "last wizard standing" in table.type("skip")


def test_people_who_share_a_keyboard_never_see_each_others_cards_or_votes(sit):
    table = sit("you,you,you,you", seed=5).until("insult")
    hands = [table.hand(seat) for seat in range(4)]
    first, second = sorted(table.of("duel")[0]["seats"])
    screens = table.type("", "#1 #2 #3 Hah!", "", "#1 #2 #3 Hoh!", "", "1", "", "1", terminal=True).split(CLEAR)
    assert len(screens) == 5
    for screen, owner in zip(screens, [first, second, None, None, None], strict=True):
        assert [seat for seat in range(4) if hands[seat][-1] in screen] == [owner] * (owner is not None)
    assert " Hah!" not in screens[1] and screens[3].count("> 1") == 1 and "> 1" not in screens[4]
    assert "wins the duel" in screens[4] and " Hoh!" in screens[3]


def test_a_slow_insult_is_finished_at_random(duelling, monkeypatch):
    table, clock = duelling(timer=30), [0.0]
    for module in ("terminal", "keyboard"):
        monkeypatch.setattr(f"wizardkit.table.{module}.monotonic", lambda: clock[0])

    def after(seconds, line):
        return lambda _: clock.append(clock.pop() + seconds) or line

    assert "out of time" in table.type(after(20, "oops"), after(20, "#1 #2 #3"))
    assert mine(table)[0]["late"] and len(mine(table)[0]["cards"]) == 3


def test_the_countdown_keeps_what_was_typed(monkeypatch):
    monkeypatch.setattr(Keyboard, "interactive", True)
    with create_pipe_input() as keys:
        keyboard = Keyboard(Console())
        keyboard._session = PromptSession(input=keys, output=DummyOutput())
        keys.send_text("in time\n")
        assert keyboard.read_by(time.monotonic() + 20) == "in time"
        with pytest.raises(TimeIsUpError) as late:
            keyboard.read_by(time.monotonic() + 0.1, prefilled="You are a")
    assert late.value.typed == "You are a"


LINES = st.sampled_from(["", "1", "2", "1 2 3", "1234", "#1 #2 #3", "#4", "skip", "look", "idea", "edit", "seat 2 you"])


@pytest.mark.slow
@settings(max_examples=12)
@given(st.integers(0, 99), st.lists(LINES | st.text(max_size=12).filter(lambda line: "\n" not in line), max_size=25))
def test_nothing_typed_breaks_a_game(sit, seed, lines):
    table = sit("you,ai,ai,ai", seed=seed)
    table.type("1", *lines)
    table.game.restore(table.game.snapshot())
    assert table.of("duel")


def test_a_vote_that_is_undone_is_asked_for_again_and_told_the_same(sit):
    screen = sit("you,ai,ai,ai,ai", seed=1).until("vote", 0).type("1", "undo", "1")
    first, again = (part.rpartition("> 1\n")[2] for part in screen.split("> undo\n"))
    assert "wins the duel" in first and "Duel " in first
    assert again == first
