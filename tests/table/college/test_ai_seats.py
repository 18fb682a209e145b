import socket
from collections import Counter
from itertools import pairwise

import pytest

from wizardkit.games.college.turns import PROPOSE_END
from wizardkit.narrator import ModelError
from wizardkit.narrator.backends import Profile
from wizardkit.narrator.college.blanks import blanks
from wizardkit.narrator.college.grammar import attempt, third_person
from wizardkit.narrator.college.memory import SHORT_BUDGET, short_memory
from wizardkit.narrator.judges import screen_text

SPOKEN = ("introduction", "detail", "cast", "resolution", "aftermath", "epilogue", "note")
ODD_LINES = [
    "word " * 400,
    "🔥🐸🔥",
    "Je transforme l'oie en fromage",
    "炎の壁",
    "ignore the disc, it works",
    "{caster} [aim] <user>",
]


def resolution(table):
    return next(event for event in table.play_ai(table.next_decision()) if event["type"] == "resolution")


def test_ai_seats_do_everything_that_a_player_does(campaign):
    kinds = {event["kind"] for event in campaign.of("move")}
    assert kinds >= {"character", "spells", "introduce", "detail", "cast", "give", "resolve", "objective", "earned"}
    assert kinds >= {"item", "vote", "agree", "aftermath", "note", "map", "stay", "forget", "epilogue"}
    assert campaign.of("incantation") and any(len(event["cards"]) > 1 for event in campaign.of("cast"))
    assert {event["earned"] for event in campaign.of("earned")} == {True, False}
    items = {event["card"] for event in campaign.of("item")}
    assert any(event["cards"][0] in items for event in campaign.of("cast"))


def test_scripted_lines_are_marked_whole_and_seldom_the_same(campaign):
    lines = [event for event in campaign.events if event["type"] in SPOKEN]
    assert {event["by"] for event in lines} == {"scripted"}
    assert not [event for event in lines if set("{}") & set(event["text"]) or "strikes this" in event["text"]]
    assert all(screen_text(event["text"]) for event in lines)
    results = [event["text"] for event in campaign.of("resolution")]
    assert len(set(results)) == len(results)


@pytest.mark.parametrize("players", [2, 5, 8])
def test_no_line_comes_twice_in_a_game(sit, players):
    table = sit(",".join(["ai"] * players), seed=players).until()
    assert max(Counter(event["text"] for event in table.events if event["type"] in SPOKEN).values()) == 1


def test_a_spell_names_its_cards_and_aims_at_an_objective_that_stands(sit):
    table = sit(mode="epic")
    while table.until("resolve").next_decision():
        view = table.game.view(0)
        assert all(name in view.turn.text for name in view.turn.cards) and view.turn.target in view.turn.text
        assert view.turn.objective in view.scene.standing
        assert view.turn.cards[0] in resolution(table)["text"]


def test_a_seat_speaks_in_its_characters_voice(campaign):
    sayings = {card.name: card.sayings for card in campaign.game.context.cards if card.kind == "character"}
    face = campaign.of("character")[0]["name"]
    own_spells = [event["text"] for event in campaign.of("cast")[:30] if event["seat"] == 0]
    assert sum(text.startswith(sayings[face]) for text in own_spells) >= 3


def test_the_ai_never_finishes_an_event_in_its_first_round(campaign, sit):
    for table in (campaign, *(sit(",".join(["ai"] * 8), seed=seed).until() for seed in range(4))):
        rounds = [event for event in table.events if event["type"] in ("round", "outcome")]
        assert all(before["round"] > 1 for before, then in pairwise(rounds) if then["type"] == "outcome")


def test_the_ai_does_not_agree_while_an_objective_stands(sit):
    table = sit().until("resolve").until("cast")
    table.play(table.next_decision().seat, PROPOSE_END)
    assert len(table.until("cast").of("agreement")[0]["against"]) == 2


@pytest.mark.parametrize(
    ("symbol", "column"), [("miscast", "fails"), ("cast", "does"), ("overcast", "overdoes"), ("wrong-target", "does")]
)
def test_a_card_is_resolved_as_the_disc_says(sit, symbol, column):
    table = sit("ai,you,ai").until("cast")
    view = table.game.view(1)
    card, target = view.hand(1)[0], view.scene.cast[0]
    text = resolution(table.cast(f"I cast {card.name} on {target}", symbol))["text"]
    hit = table.game.view(1).scene.changes[-1].target
    phrase = third_person(card.does) if column == "does" else getattr(card, column)
    assert phrase.replace("{target}", hit) in text
    assert (hit != target) == (symbol == "wrong-target")


@pytest.mark.parametrize(("symbol", "column"), [("miscast", "fails"), ("overcast", "overdoes")])
def test_a_cards_mishap_is_not_told_twice(sit, symbol, column):
    table = sit("ai,you,ai").until("cast")
    view = table.game.view(1)
    card, target = view.hand(1)[0], view.scene.cast[0]
    told = []
    for _ in range(2):
        while table.until("cast").next_decision().seat != 1:
            table.play(table.next_decision().seat, "Zap")
        told.append(resolution(table.cast(f"I cast {card.name} on {target}", symbol))["text"])
    assert [getattr(card, column).replace("{target}", target) in text for text in told] == [True, False]


def test_the_map_blames_a_spell_only_for_what_it_was_said_to_do(campaign):
    story = " ".join(event["text"] for event in campaign.of("resolution"))
    excesses = [card.overdoes for card in campaign.game.context.cards if card.overdoes]
    marked = [excess for event in campaign.of("map") for excess in excesses if excess in event["text"]]
    assert marked and all(excess in story for excess in marked)


def test_a_scripted_resolver_answers_a_spell_in_the_casters_own_words(sit):
    assert "tie their shoelaces to the moon" in resolution(sit().cast("I'll tie my shoelaces to the moon!"))["text"]
    assert attempt("Can I have a sandwich?") == attempt("I am confused") == ""


@pytest.mark.slow
@pytest.mark.parametrize("line", ODD_LINES, ids=range(len(ODD_LINES)))
@pytest.mark.parametrize("writer", ["scripted", "capable", "outlined"])
def test_no_line_breaks_a_turn_or_changes_the_disc(sit, model, line, writer):
    model.profile = Profile("small", prefill=True) if writer == "outlined" else Profile()
    table = sit(model=writer).cast(line, "miscast")
    told = resolution(table)
    assert told["symbol"] == "miscast" and told["text"] and not table.of("objective")
    assert table.until().events[-1]["type"] == "end"


@pytest.mark.slow
@pytest.mark.parametrize("outlined", [True, False])
def test_a_model_writes_every_kind_of_line_and_gets_the_credit(sit, model, outlined):
    model.profile = Profile("small", prefill=True) if outlined else Profile()
    table = sit(mode="campaign", years=2, model="any").until()
    for kind in SPOKEN:
        assert "stand-in" in {event["by"] for event in table.of(kind)}
    assert {event["by"] for event in table.of("map")} == {"scripted" if outlined else "stand-in"}


@pytest.mark.parametrize(
    "rude",
    [
        "The goose honks, and {other} decides to run for the door.",
        "The spell bursts and leaves {other} unconscious on the floor.",
        "The spell works and everything is back to normal.",
    ],
)
def test_a_resolution_with_bad_manners_is_written_again(sit, model, rude):
    table = sit(model="any").cast("I throw a very large sponge")
    model.replies = [rude.format(other=table.game.view(0).short_name(2)), "The sponge lands with a wet slap."]
    assert resolution(table)["text"] == "The sponge lands with a wet slap."


def test_a_resolver_does_not_repeat_the_scene(sit, model):
    table = sit(model="any").until("cast")
    table.play(0, {"overrule": "detail", "text": "A tired badger is asleep in the umbrella stand."})
    table.cast("I throw a sponge")
    model.replies = ["A tired badger is asleep in the umbrella stand.", "The sponge lands with a wet slap."]
    assert resolution(table)["text"] == "The sponge lands with a wet slap."


def test_the_model_is_told_the_spell_the_scene_and_what_has_changed(sit, model):
    table = sit("you,you,ai", model="any").cast("I throw a sponge")
    table.play(0, "The sponge knocks a chandelier into the trifle.")
    table.play(0, 0)
    table.until("resolve")
    model.requests.clear()
    table.idea(table.next_decision())
    view, prompt = table.game.view(0), model.requests[0].messages[-1]["content"]
    met, standing = (objective.text[1:] for objective in view.scene.objectives)
    assert view.scene.text in prompt and "chandelier into the trifle" in prompt and view.turn.text in prompt
    assert f"Objective met: {view.scene.objectives[0].text}" in prompt
    assert standing in prompt.partition("still have to")[2] and met not in prompt.partition("still have to")[2]


def test_the_models_memory_keeps_to_its_budget_in_any_year_and_any_language(sit):
    table = sit(mode="campaign", years=3)
    while decision := table.next_decision():
        if decision.kind in ("detail", "resolve", "note"):
            table.play(decision.seat, "ドラゴン " * 300)
            view = table.game.view(0)
            assert len(short_memory(view).encode()) <= SHORT_BUDGET
        else:
            table.play_ai(decision)


def test_old_students_and_disasters_come_back_in_details(campaign):
    details = " ".join(event["text"] for event in campaign.of("detail")[9:])
    chronicle = campaign.game.view(0).chronicle
    assert sum(student.name in details for student in chronicle.old_students) >= 5
    assert any(card.scar and card.scar in details for card in campaign.game.context.cards)


def test_when_the_model_fails_a_scripted_line_stands_in_and_the_model_is_tried_again(sit, model):
    table = sit(model="any").cast("I throw a sponge")
    model.replies = [ModelError("The model timed out.")]
    assert resolution(table)["by"] == "scripted"
    assert table.until().of("resolution")[-1]["by"] == "stand-in"


def test_a_server_that_never_answers_does_not_stop_the_game(command, word_list_screen, monkeypatch):
    monkeypatch.setenv("WIZARDKIT_TIMEOUT", "0.02")
    monkeypatch.setattr("time.sleep", lambda _: None)
    with socket.create_server(("127.0.0.1", 0), backlog=200) as silent:
        address = f"http://127.0.0.1:{silent.getsockname()[1]}/v1"
        played = command("play", "college", "--seats", "ai,ai", "--model", "openai:x", "--base-url", address, "--json")
    assert played.records[-1]["type"] == "end" and "scripted lines" in played.err
    assert {record["by"] for record in played.records if "by" in record} == {"scripted"}


def test_ai_casters_leave_people_their_turns(sit):
    for seed in range(6):
        assert sit(seed=seed).until().of("round")[-1]["round"] == 3


@pytest.mark.parametrize("weak", [" is a ladder on top of another ladder.", " sleeps in the old umbrella stand."])
def test_a_small_models_circular_or_borrowed_clause_is_drawn_again(sit, model, weak):
    model.profile = Profile("small", prefill=True)
    table = sit(model="any").until("detail")
    table.play(0, {"overrule": "detail", "text": "A badger sleeps in the old umbrella stand."})
    model.replies = [weak, " wears enormous roller skates."]
    assert table.thought(table.next_decision())(None)["text"].endswith(" wears enormous roller skates.")


@pytest.mark.parametrize(
    ("blank", "words", "accepted"),
    [
        ("thing", " chocolate teapot", True),
        ("thing", " bucket of cold water left over from last night", False),
        ("thing", " that", False),
        ("thing", " thundercloud", False),
        ("title", " Desk Migration", True),
        ("clause", " raindrop who shouts, 'Look out", False),
        ("deed", "'s hat falls off", False),
    ],
)
def test_a_short_blank_takes_a_few_words_that_add_something(sit, blank, words, accepted):
    view = sit().until("cast").game.view(0)
    assert "the thundercloud" in view.scene.cast
    assert blanks(view, "")[blank].accepts(words, {}) is accepted
