"""No command shows a secret, or the seed, to someone who could still use it."""

import json

import pytest

from wizardkit.games import new_game
from wizardkit.table.table import Table

SEED = 987654321
TABLES = {"bidding": "you,heuristic", "duel": "you,heuristic", "college": "you,ai", "slap": "you,ai,ai,ai"}
SHORT = ("--seed", SEED, "--rule", "turn_limit=2")


def secrets(done):
    assert done.code == 0, done.err
    return {seat for record in done.records for seat in record.get("seen_by", ())}


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setenv("WIZARDKIT_MODEL", "scripted")
    return tmp_path / "game.jsonl"


@pytest.fixture
def sealed(save):
    """Two people, of whom the first has bid."""
    with Table.start(new_game("bidding", 2, seed=SEED), ["you", "you"], save) as table:
        table.play(0, [7, 0, 0, 0, 0])
    return save


@pytest.mark.parametrize("game", TABLES)
def test_the_seed_is_not_printed_while_a_person_plays(game, save, command):
    runs = [command("play", game, "--seats", TABLES[game], "--seed", SEED, "--save", save, "--json")]
    runs += [command(name, save, "--json") for name in ("resume", "replay")]
    for done in runs:
        assert done.records[0]["game"] == game and "seed" not in done.records[0]
        assert str(SEED) not in done.out + done.err and secrets(done) <= {0}


def test_the_seed_is_printed_for_bots_alone_and_once_the_game_is_over(save, command):
    assert command("play", "bidding", "--seats", "random,random", *SHORT, "--json").records[0]["seed"] == SEED
    command("play", "bidding", "--seats", "you,random", *SHORT, "--save", save)
    handed_over = command("resume", save, "--seats", "random,random", "--json")
    assert "seed" not in handed_over.records[0] and secrets(handed_over) == {0}
    replayed = command("replay", save, "--json")
    assert replayed.records[0]["seed"] == SEED and replayed.records[1:] == handed_over.records[1:]


def test_handing_a_seat_to_the_ai_shows_no_rivals_secrets(save, command):
    done = command("play", "bidding", "--seats", "you,random", *SHORT, "--json", typed="seat 1 ai\n")
    assert done.records[-1]["type"] == "end" and secrets(done) == {0}


def test_an_unfinished_game_between_people_is_replayed_without_secrets(sealed, command):
    assert secrets(command("replay", sealed, "--json")) == set()
    with Table.resume(sealed) as table:
        table.reseat(1, "random")
    assert secrets(command("replay", sealed, "--json")) == set()


def test_a_replay_in_words_keeps_them_too(save, command):
    with Table.start(new_game("duel", 2, seed=SEED), ["you", "you"], save, "scripted") as table:
        hands = [event["words"] for event in table.events if event["type"] == "draw"]
    shown = command("replay", save).out
    assert len(hands) == 2 and not any(all(word in shown for word in hand) for hand in hands)


def test_a_finished_game_between_people_is_replayed_with_theirs(save, command):
    with Table.start(new_game("bidding", 2, rules={"turn_limit": 1}), ["you", "you"], save) as table:
        while decision := table.next_decision():
            table.play(decision.seat, [0] * 5 if decision.kind == "bid" else decision.options[0])
    assert secrets(command("replay", save, "--json")) == {0, 1}


@pytest.mark.parametrize("seat", [(), ("--seat", 1), ("--seat", 2)])
def test_an_unfinished_game_between_people_is_not_reviewed(sealed, refused, seat):
    assert "is not over" in refused("review", sealed, *seat)


@pytest.mark.slow
def test_a_person_alone_may_review_only_their_own_seat_before_the_end(save, command, refused):
    command("play", "bidding", "--seats", "random,you", "--seed", SEED, "--save", save, typed="0 0 0 0 0\n")
    assert "is not over" in refused("review", save, "--seat", 1)
    assert json.loads(command("review", save, "--json").out)["seat"] == 1


def test_a_seed_left_to_chance_is_too_large_to_search_for():
    assert max(new_game("slap", 4).setup.seed for _ in range(3)) > 2**40
