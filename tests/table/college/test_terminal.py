import io

import pytest
from rich.console import Console

from wizardkit.games.college.cards import SYMBOLS
from wizardkit.games.college.state import Disc
from wizardkit.games.college.wording import SYMBOL_ADVICE
from wizardkit.games.interface import standing
from wizardkit.narrator.backends import Profile
from wizardkit.table.keyboard import Keyboard
from wizardkit.table.table import Table
from wizardkit.table.terminal import Terminal


def story(table, kind):
    return [event for event in standing(table.events) if event["type"] == kind]


@pytest.fixture
def my_turn(sit):
    """Seat 2 is a person, about to cast. The AI in seat 1 has just cast, and the AI in seat 0 resolves that."""

    def start(**options):
        table = sit("ai,ai,you", **options).until("cast")
        state = table.game.context.state
        state.bag += [Disc(state.wizards[0].colours[0], "miscast")] * 4
        return table

    return start


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["standard", "standard+", "epic"])
@pytest.mark.parametrize("seats", ["you,ai,ai", "you,you", "ai,you,ai,you,ai"])
def test_pressing_enter_is_enough_to_play_any_mode_at_one_keyboard(command, mode, seats):
    played = command(
        "play", "college", "--mode", mode, "--seats", seats, "--model", "scripted", "--seed", 2, typed="\n" * 300
    )
    assert played.code == 0 and "The End." in played.out and "Pass the keyboard" not in played.out


def test_a_newcomer_is_shown_the_player_aid_and_can_ask_for_it_again(my_turn):
    screen = my_turn().type("discs", "help", "rules", "table", "scene")
    assert all(screen.count(advice) >= 2 for advice in SYMBOL_ADVICE.values())
    assert "retell" in screen and "There is no score" in screen and "Seat 3:" in screen and "Lately:" in screen


@pytest.mark.parametrize("symbol", SYMBOLS)
@pytest.mark.parametrize("round", [1, 2])
def test_a_resolver_is_told_what_the_disc_asks_and_to_go_gently_in_round_one(sit, symbol, round):
    table = sit("you,ai,ai").until("cast")
    state = table.game.context.state
    state.scene.round = round
    state.bag.append(Disc(state.wizards[0].colours[0], symbol))
    question = table.type().rpartition("●")[2]
    assert SYMBOL_ADVICE[symbol] in question
    assert ("leave the event unfinished" in question) == (round == 1)


def test_cards_are_chosen_by_number_or_name_and_a_bad_choice_is_asked_again(sit):
    table = sit("you,ai,ai")
    screen = table.type("99", "banana", "dot", "1 1 2", "5, 3 and 1")
    assert screen.count("Type one number from 1 to 16.") == 2 and "Type 3 different numbers" in screen
    assert table.of("character")[0]["name"] == "Dot Fandango" and len(table.of("learns")[0]["cards"]) == 3


def test_a_number_and_a_word_are_a_whole_spell(my_turn):
    table = my_turn()
    view = table.game.view(2)
    table.type("9", f"2 {view.scene.cast[1].split()[-1]}")
    assert table.of("cast")[1]["text"] == f"I cast {view.hand(2)[1].name} on {view.scene.cast[1]}."


def test_the_short_form_can_aim_at_something_that_is_not_in_the_scene(my_turn):
    table = my_turn()
    table.type("1 everyone")
    assert table.of("cast")[1]["text"] == f"I cast {table.game.view(2).hand(2)[0].name} on everyone."


def test_an_empty_line_gives_an_idea_that_keeps_its_author_unless_edited(my_turn):
    taken, edited = my_turn(), my_turn()
    taken.type("", ""), edited.type("idea", "edit", "<kept> Loudly.")
    assert taken.of("cast")[1]["by"] == "scripted"
    assert (edited.of("cast")[1]["text"], edited.of("cast")[1]["by"]) == (
        taken.of("cast")[1]["text"] + " Loudly.",
        "person",
    )


def test_a_retelling_has_new_words_and_the_same_disc(my_turn):
    table = my_turn()
    table.type("retell", "retell")
    told = table.of("resolution")
    assert len({event["text"] for event in told}) == 3 and len(table.of("disc")) == 1
    assert story(table, "resolution") == told[-1:]
    assert [change.text[:40] for change in table.game.view(0).scene.changes] == [told[-1]["text"][:40]]


def test_a_person_can_edit_the_last_line_or_resolve_in_the_ais_place(my_turn):
    edited, replaced = my_turn(), my_turn()
    edited.type("edit", "<kept> A duck applauds."), replaced.type("mine", "It rains spoons.")
    assert story(edited, "resolution")[0]["text"] == edited.of("resolution")[0]["text"] + " A duck applauds."
    (told,) = story(replaced, "resolution")
    assert (told["seat"], told["text"], told["by"], told["symbol"]) == (0, "It rains spoons.", "person", "miscast")


@pytest.mark.parametrize("typed", [("edit", "cancel"), ("mine", "undo")])
def test_an_edit_that_is_given_up_changes_nothing(my_turn, typed):
    table, untouched = my_turn(), my_turn()
    table.type(*typed), untouched.type()
    assert table.of("retracted") and table.game.snapshot() == untouched.game.snapshot()


def test_a_persons_own_move_cannot_be_taken_back(sit):
    assert "no AI line to take back" in sit("you,you").until("cast").type("I try", "retell")


def test_at_a_real_keyboard_play_waits_after_a_resolution(my_turn, monkeypatch):
    monkeypatch.setattr(Keyboard, "interactive", True)
    table = my_turn()
    table.game.context.state.bag.append(Disc(table.game.view(0).wizards[0].colours[0], "miscast"))
    screen = table.type("I bang a gong", "what?", "mine", "The gong bangs back.")
    assert "Enter to go on" in screen and "not your turn yet" in screen
    assert story(table, "resolution")[1]["text"] == "The gong bangs back."


def test_a_seat_passes_between_a_person_and_the_ai_and_the_save_remembers(my_turn, tmp_path):
    with my_turn(save=tmp_path / "game.jsonl") as table:
        assert "numbered 1 to 3" in table.type("seat 4 you", "seat 1 you", "seat 3 ai", "It squeaks.")
    assert [(event["seat"], event["by"]) for event in table.of("resolution")[:2]] == [(0, "scripted"), (0, "person")]
    assert table.of("cast")[1]["by"] == "scripted"
    with Table.resume(tmp_path / "game.jsonl", model="scripted") as resumed:
        assert resumed.seats == ["you", "ai", "ai"]


def test_a_line_is_shown_as_it_is_written(sit, model):
    table, screen = sit("you,ai,ai", model="any").until("detail"), io.StringIO()
    grown = []
    model.profile = Profile("small", prefill=True)
    table.thought(table.next_decision())(grown.append)
    assert len(grown) > 1 and grown[-1].startswith(grown[0]) and grown[0] != grown[-1]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Keyboard, "read", lambda *_: "quit")
        Terminal(table, Console(file=screen, force_terminal=True, width=200)).run()
    assert screen.getvalue().count(table.of("detail")[0]["text"]) > 1


def test_people_accept_or_edit_the_narrators_note_and_map_whoever_the_reader_is(sit, tmp_path):
    with sit("you,ai,ai", "campaign", save=tmp_path / "game.jsonl").until("note") as table:
        assert table.next_decision().seat == 1
        screen = table.type("edit", "<kept> Never again.", "", "notes", "map")
    (note,) = table.game.view(0).chronicle.notes
    assert note.text.endswith(" Never again.") and note.by == "person" and table.of("map")[0]["by"] == "scripted"
    assert "Year 1, Term 1:" in screen and "Main Building (the centre)" in screen


def test_house_rules_can_be_typed_at_any_prompt(my_turn):
    table = my_turn()
    screen = table.type("met 2", "met 7", "expel seat 2", "add: A yak wanders in", "notes", "next")
    view = table.game.view(0)
    assert view.scene.standing == [0] and view.wizards[1].standing == "expelled" and "the yak" in view.scene.cast
    assert "has 2 objectives" in screen and "Only a campaign" in screen and table.next_decision().kind == "aftermath"


def test_typed_text_cannot_drive_the_terminal(command):
    typed = "\n\n\x1b[2J[bold]hello[/bold] :smile:\n"
    played = command(
        "play", "college", "--seats", "you,you", "--rule", "reader=2", "--model", "scripted", typed="\n\n" + typed
    )
    assert "\x1b" not in played.out and played.out.count("[bold]hello[/bold] :smile:") == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--mode", "epik"], "Did you mean 'epic'"),
        (["--mode", "companion"], "wizardkit companion"),
        (["--seats", "you,champion"], "Choose from: you, ai"),
        (["--seats", "you"], "2 to 8 players"),
        (["--rule", "years=13"], "years"),
        (["--rule", "reader=4"], "from 1 to 3"),
    ],
)
def test_a_bad_option_gets_one_clear_line(refused, arguments, message):
    assert message in refused("play", "college", "--model", "scripted", *arguments)
