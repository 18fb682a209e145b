import json
import re
import tomllib
from importlib.resources import files

import numpy as np
import pytest

from wizardkit.agents.bots import BotAgent, sure_champion
from wizardkit.core import WizardkitError
from wizardkit.games import new_game
from wizardkit.games.bidding.wizards import WIZARDS
from wizardkit.games.catalog import game_spec
from wizardkit.games.duel.game import _NAMES
from wizardkit.narrator.judges import screen_text
from wizardkit.table.bidding.facts import fate_so_far
from wizardkit.table.review import review
from wizardkit.table.saves import read_save
from wizardkit.table.table import Table

RULES = {"bidding": {"fate_to_win": 12}, "duel": {"judge": "grammar"}}


def play_out(game, path, choose, seed=1):
    """Seat 0 is a person's, whose moves come from `choose(table, decision, the champion's move)`."""
    champion, rng = BotAgent(game, "champion"), np.random.default_rng(0)
    with Table.start(new_game(game, 2, seed=seed, rules=RULES[game]), ["you", "heuristic"], path, "scripted") as table:
        while decision := table.next_decision():
            if decision.seat in table.agents:
                table.play_ai(decision)
            elif (move := choose(table, decision, champion.move(table.game.view(0), decision, rng))) is not None:
                table.play_undoably(decision, move)
    return table


def squander(table, decision, move):
    view = table.game.view(0)
    if decision.kind != "bid" or view.table.turn != 2:
        return move
    return [int(view.me.lore) * (slot == move.index(min(move))) for slot in range(5)]


@pytest.mark.slow
def test_a_review_finds_a_blunder_and_charts_the_game_to_its_end(tmp_path, command):
    table = play_out("bidding", tmp_path / "game.jsonl", squander)
    (found,) = command("review", tmp_path / "game.jsonl", "--json").records
    worst = found["mistakes"][0]
    assert worst["turn"] == 2 and worst["cost"] > max(0.1, 3 * worst["margin"]) and " and " not in worst["played"][:12]
    assert [each["cost"] for each in found["mistakes"]] == sorted(
        (each["cost"] for each in found["mistakes"]), reverse=True
    )
    assert len(found["mistakes"]) <= 3 and found["chances"][-1]["chance"] == (table.events[-1]["winners"] == [0])
    assert (tmp_path / "game-review.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.slow
def test_a_move_that_was_undone_is_not_held_against_the_player(tmp_path):
    steps = iter(["blunder", "undo"])

    def think_again(table, decision, move):
        step = next(steps, "") if table.game.view(0).table.turn >= 2 else ""
        if step == "undo":
            table.undo()
            return None
        return squander(table, decision, move) if step else move

    table = play_out("bidding", tmp_path / "game.jsonl", think_again)
    found = review(tmp_path / "game.jsonl")
    moves = sum(event["type"] == "move" and event["seat"] == 0 for event in table.events)
    assert len(found.chances) == moves - 1 + 1  # less the undone move, and with the result


def test_a_duel_is_reviewed_in_plain_words(tmp_path, command):
    play_out("duel", tmp_path / "duel.jsonl", lambda _, decision, move: "pass" if decision.kind == "answer" else move)
    done = command("review", tmp_path / "duel.jsonl", "--chart", tmp_path / "chart.svg")
    assert re.search(r"1\. Turn \d.*?Played: Take the hit and lose.*?Better: .*?Why: \w", done.out, re.DOTALL)
    assert "100% │" in done.out and (tmp_path / "chart.svg").exists()


def test_a_review_follows_a_duel_through_appeals_that_are_dropped_or_go_back_two_rulings(tmp_path):
    game = new_game("duel", 2, seed=3, rules=RULES["duel"])
    spells = [{"cast": "catapult toaster"}, {"cast": "spiky net"}, {"cast": "shelter canopy"}]
    with Table.start(game, ["you", "heuristic"], tmp_path / "duel.jsonl", "scripted") as table:
        for move in [*spells, {"overrule": 0}, "cancel", {"overrule": 1}, {"sense": False}, "resign"]:
            table.play(table.next_decision().seat, move)
    # The two spells up to the overruled one, and the resignation.
    assert len(review(tmp_path / "duel.jsonl").chances) == 3


def test_a_resignation_is_not_called_well_played(tmp_path, command):
    play_out("duel", tmp_path / "duel.jsonl", lambda *_: "resign")
    told = command("review", tmp_path / "duel.jsonl").out
    assert "Well played" not in told and "outside the grammar: 1." in told


def test_what_cannot_be_reviewed_is_explained(tmp_path, command, refused):
    command("play", "bidding", "--seed", 1, "--save", tmp_path / "new.jsonl", typed="quit\n")
    assert "no move yet" in refused("review", tmp_path / "new.jsonl")
    assert "numbered 1 to 2" in refused("review", tmp_path / "new.jsonl", "--seat", 3)
    assert "must end in .png" in refused("review", tmp_path / "new.jsonl", "--chart", "chart.doc")
    command("play", "slap", "--model", "scripted", "--save", tmp_path / "slap.jsonl", typed="quit\n")
    assert "has no coach" in refused("review", tmp_path / "slap.jsonl")
    command("resume", tmp_path / "new.jsonl", typed="1 1 1 1 1\nquit\n")
    lines = (tmp_path / "new.jsonl").read_text().splitlines()
    first = next(place for place, line in enumerate(lines) if '"snapshot"' in line)
    lines[first] = json.dumps(json.loads(lines[first]) | {"state": {}})
    (tmp_path / "new.jsonl").write_text("\n".join(lines) + "\n")
    assert "damaged at move 0" in refused("review", tmp_path / "new.jsonl")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "players"), [("bidding", 2), ("bidding", 4), ("duel", 2)])
def test_every_move_can_be_put_into_words_with_a_reason(game, players):
    coach, reasons = game_spec(game).load("host").coach(lambda seat: f"Wizard {seat}"), set()
    bots = [BotAgent(game, name) for name in ("heuristic", "random")]
    for seed in range(2 if game == "bidding" else 25):
        dealt, rng = new_game(game, players, seed=seed, rules=RULES[game]), np.random.default_rng(seed)
        while pending := dealt.pending():
            decision, view = pending[0], dealt.view(pending[0].seat)
            move = "" if decision.prose else bots[decision.seat % 2].move(view, decision, rng)
            if not decision.prose:
                assert coach.say(view, decision, move)[0].isupper() and coach.situation(view, decision)
                reasons.add(coach.why(view, decision, move))
            dealt.play(decision.seat, move)
    assert len(reasons) > 15 and all(reason[0].isupper() and reason.endswith(".") for reason in reasons)


@pytest.mark.parametrize("rules", [{}, {"worth_at_end": True}])
def test_what_a_hint_says_will_happen_does_happen(rules):
    coach, hinter = game_spec("bidding").load("host").coach(str), BotAgent("bidding", sure_champion("bidding"))
    checked = set()
    for seed in range(3):
        game, rng = new_game("bidding", 2, seed=seed, rules={"fate_to_win": 15, **rules}), np.random.default_rng(seed)
        while pending := game.pending():
            decision, view = pending[0], game.view(pending[0].seat)
            why = coach.why(view, decision, move := hinter.move(view, decision, rng))
            game.play(decision.seat, move)
            after = game.view(decision.seat)
            took_effect = after.table.spell < 0 and after.table.turn == view.table.turn and game.pending()
            if took_effect and (total := re.match(r"It takes you to (\d+) Fate", why)):
                checked.add(why)
                assert fate_so_far(after, decision.seat) == int(total[1])
            if "last turn" in why:
                assert after.table.turn == view.table.turn
            assert "later turn" not in why or max(fate_so_far(view, seat) for seat in range(2)) < 15
    assert checked


def test_a_hint_can_be_typed_as_it_stands(command):
    start = ("play", "bidding", "--seed", 1, "--seats", "you,beginner")
    typed, reason = re.search(r"Type:\s([\d\s]{9,})\n(\D.*)", command(*start, typed="hint\n").out).groups()
    assert reason.strip() and "The bids" in command(*start, typed=" ".join(typed.split()) + "\n").out


@pytest.mark.parametrize(("game", "names"), [("bidding", [each.name for each in WIZARDS]), ("duel", _NAMES)])
def test_every_wizard_has_its_own_lines_fit_for_the_table(game, names):
    voices = tomllib.loads(files("wizardkit.prompts").joinpath(f"talk_{game}.toml").read_text("utf-8"))
    lines = [line for voice in voices.values() for each in voice.values() for line in each]
    assert set(voices) == set(names) and len({tuple(voice) for voice in voices.values()}) == 1
    assert len(set(lines)) == len(lines) and not [line for line in lines if not screen_text(line)]


def test_only_ai_wizards_talk_and_a_replay_says_the_same_and_talk_can_be_switched_off(tmp_path, command):
    play_out("bidding", tmp_path / "game.jsonl", lambda table, decision, move: move)
    told, again = (command("replay", tmp_path / "game.jsonl").out for _ in range(2))
    speakers = re.findall(r"^([A-Z][\w -]+): “", told, re.MULTILINE)
    assert told == again and len(speakers) >= 3 and len(set(speakers)) == 1 and f"{speakers[0]} (heuristic)" in told
    assert "{card}" not in told and "“" not in command("play", "bidding", "--seats", "beginner,beginner").out
    hushed = command("play", "bidding", "--seats", "you,heuristic", "--seed", 1, typed="talk\n" + "pass\n" * 60).out
    assert hushed.count("“") == 1 and "won on turn" in hushed


def test_table_talk_comes_from_the_users_prompts_and_a_broken_file_is_named(tmp_path, command, monkeypatch):
    lines, save = tmp_path / "talk_bidding.toml", tmp_path / "game.jsonl"
    lines.write_text("hello = [")
    with pytest.raises(WizardkitError, match=r"talk_bidding\.toml is not valid TOML"):
        Table.start(new_game("bidding", 2), ["you", "random"], save, None, {"prompts": tmp_path})
    lines.write_text('hello = ["Mind the newts."]')
    monkeypatch.setenv("WIZARDKIT_PROMPTS", str(tmp_path))
    assert "“Mind the newts.”" in command("play", "bidding", "--seats", "you,random", "--save", save).out
    assert "“Mind the newts.”" in command("replay", save).out


def test_a_person_alone_at_a_terminal_can_undo_a_move_and_all_that_it_set_going(tmp_path, command):
    def play(*lines, seats="you,heuristic"):
        save = tmp_path / f"{len(lines)}.jsonl"
        shown = command("play", "bidding", "--seats", seats, "--seed", 1, "--save", save, typed="\n".join(lines)).out
        return shown, read_save(save).snapshot

    shown, position = play("undo", "1 0 2 0 0", "auto", "undo")
    assert "nothing to undo" in shown and "(That move is taken back.)" in shown
    assert position == play("1 0 2 0 0")[1]
    assert "plays alone" in play("", "pass", "", "undo", "quit", seats="you,you")[0]
