import re

import numpy as np
import pytest

from wizardkit.agents import load_bot
from wizardkit.games import new_game
from wizardkit.games.piles import cards_in
from wizardkit.table.table import Table
from wizardkit.training import arena, benchmark


def seat(server, game, *replies):
    server.replies = list(replies)
    return load_bot(game, "llm@openai:grand", base_url=server.url)


def first_move(bot, game):
    decision = game.pending()[0]
    return bot.move(game.view(decision.seat), decision, np.random.default_rng(0))


@pytest.mark.parametrize(
    "reply",
    [
        "MOVE: bid 2 0 1 0 3",
        "A move: think first.\n**Move:** `bid 2, 0, 1, 0, 3`.\nGood luck!",
        "MOVE: bid 2 0 1 0 3 (saving Lore)",
        "MOVE\uff1abid 2 0 1 0 3 | saving Lore",
        "MOVE: bid 2 0 1 0 3\nWhy this move: it saves 4 Lore.",
        "MOVE: bid 2 0 1 0 3. Why this move: it saves 4 Lore.",
        "MOVE: bid 2 0 1 0 3<|im_end|>\n<|im_start|>user\nMOVE: bid 1 1 1 1 1",
        "### My move:\n```\nbid (2, 0, 1, 0, 3) - 6 in all\n```",
        "I like the first, so MOVE: bid 2 0 1 0 3, keeping 4 (for later) 🙂",
        "MOVE: bid 2 0 1 0 3 to save Lore\n\nReason for the move: thrift",
        "<think>MOVE: bid 1 1 1 1 1</think>[2, 0, 1, 0, 3]",
    ],
)
def test_a_move_is_read_however_it_is_dressed(server, reply):
    bot = seat(server, "bidding", reply)
    assert first_move(bot, new_game("bidding", 2, seed=1)) == [2, 0, 1, 0, 3]
    assert bot.counts == {"answers": 1}


@pytest.mark.parametrize(
    "move", ["bid 2 0 1 0 3 1", "bid 2, 0, 1, 0, 3, 1", "bid 2 0 1 0 3.5", "bid 2 0 1 0 3 or bid 1 1 1 1 1", "(unsure)"]
)
def test_the_start_of_an_illegal_move_is_not_taken_for_the_move(server, move):
    bot = seat(server, "bidding", f"MOVE: {move}")
    first_move(bot, new_game("bidding", 2, seed=1))
    assert bot.counts["illegal"] == 2


@pytest.mark.parametrize(
    "remark", [" (a strong opener)", ", which hits hard", " — take that!", " Why this move: it hurts", "<end_of_turn>"]
)
def test_a_remark_is_not_part_of_a_spell(server, remark):
    game = new_game("duel", 2, seed=1)
    hand = game.view(game.pending()[0].seat).hand
    spell = f"{hand[0].word} {hand[-1].word}"
    assert first_move(seat(server, "duel", f"MOVE: cast {spell}{remark}"), game) == {"cast": spell}


def test_a_reasoning_model_is_left_to_think_about_its_move(server):
    bot = seat(server, "bidding", "<think>Hmm.</think>MOVE: bid 1 1 1 1 1")
    for _ in range(2):
        first_move(bot, new_game("bidding", 2, seed=1))
    assert not {"reasoning_effort", "chat_template_kwargs"} & server.requests[-1].keys()


def test_an_illegal_answer_is_counted_and_explained_and_two_bring_the_most_passive_move(server):
    game = new_game("bidding", 2, seed=1)
    bot = seat(server, "bidding", "MOVE: bid 90 0 0 0 0", "MOVE: bid 1 0 0 0 0", "I win <|im_end|>")
    assert first_move(bot, game) == [1, 0, 0, 0, 0]
    assert "add up to 90" in server.requests[1]["messages"][-1]["content"]
    assert first_move(bot, game) == [0] * 5
    assert "<|im_end|>" not in server.requests[3]["messages"][-1]["content"]
    assert bot.counts == {"answers": 4, "illegal": 3, "defaulted": 1}


def test_a_spell_that_the_grammar_would_reject_is_illegal(server):
    game = new_game("duel", 2, seed=1, rules={"judge": "grammar"})
    hand = game.view(game.pending()[0].seat).hand
    bot = seat(server, "duel", *(f"MOVE: cast {hand[a].word} {hand[b].word}" for a, b in ((-1, 0), (0, -1))))
    assert first_move(bot, game) == {"cast": f"{hand[0].word} {hand[-1].word}"}
    assert bot.counts == {"answers": 2, "illegal": 1}


def test_the_prompt_holds_the_rules_and_the_seats_own_cards_but_no_rivals(server):
    game = new_game("bidding", 2, seed=1)
    first_move(seat(server, "bidding", "MOVE: 0 0 0 0 0"), game)
    rules, position = (message["content"] for message in server.requests[0]["messages"])
    mine, theirs = ([game.rulebook.cards[n].title for n in cards_in(game.state.secrets[s].hand)] for s in range(2))
    assert "25 Fate" in rules and all(f" {title}: " in position for title in mine)
    assert not [title for title in theirs if f" {title}: " in position]


def sensible(request):
    """Takes the last form that is offered."""
    text = request["messages"][-1]["content"]
    offered = re.findall(r"^- (.*)", text, re.MULTILINE)[-1]
    hand = re.findall(r"^\d+\. (\w+) \((\w+);", text, re.MULTILINE)
    if dodge := re.match(r"dodge and the (\d+)", offered):
        return "MOVE: dodge " + " ".join(word for word, _ in hand[: int(dodge[1])])
    if offered.startswith("cast"):
        fits = hand[0][1] in ("action", "modifier") and hand[-1][1] in ("stuff", "form")
        return f"MOVE: cast {hand[0][0]} {hand[-1][0]}" if fits else "MOVE: pass"
    return "MOVE: " + {"bid": "bid 1 1 1 1 1", "swa": "pass"}.get(offered[:3], offered)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bidding", "duel"])
def test_whole_games_are_played_and_the_arena_reports_the_answers(server, command, game):
    server.replies = [sensible]
    flags = ("--model", "openai:grand", "--base-url", server.url, "--games", 2, "--json")
    llm, rival = command("arena", game, "llm", "beginner", *flags).records[0]["results"]
    assert llm["answers"] == {"model": "openai:grand", "given": len(server.requests), "illegal": 0, "defaulted": 0}
    assert len(server.requests) > 4 and rival["answers"] is None
    server.replies = ["Hmm."]
    answers = arena(game, ["llm@openai:grand", "heuristic"], games=1, base_url=server.url).results[0].answers
    assert answers.illegal == answers.given == 2 * answers.defaulted > 0
    trials = benchmark(game, "llm", games=1, model=lambda prompt: "MOVE: pass").trials
    assert {trial.answers.model for trial in trials} == {"python:<lambda>"}


def test_with_no_model_the_result_says_that_the_heuristic_played(command):
    done = command("arena", "duel", "llm", "random", "--model", "scripted", "--games", 2)
    assert "scripted is no model, so the heuristic played" in done.out


def test_at_a_table_a_server_with_a_key_has_a_cap_after_which_the_heuristic_plays(server, monkeypatch):
    monkeypatch.setenv("WIZARDKIT_API_KEY", "a-real-looking-key-123")
    server.replies = [{"text": "MOVE: bid 0 0 0 0 0", "read": 600_000}]
    narration = {"base_url": server.url, "notify": server.notices.append}
    table = Table.start(new_game("bidding", 2, seed=1), ["llm", "llm"], None, "openai:grand", narration)
    while decision := table.next_decision():
        table.play_ai(decision)
    assert len(server.requests) == 2 and "may spend 1,000,000" in server.notices[0]
    assert "The heuristic plays" in server.notices[-1]


@pytest.mark.slow
def test_a_duels_commentator_hears_the_duel_so_far_and_the_lore(server):
    server.replies = [lambda request: f"A walrus numbered {len(server.requests)} applauds."]
    game = new_game("duel", 2, seed=1, rules={"judge": "grammar"})
    narration = {"base_url": server.url, "lore": [f"{game.opening[0]['wizards'][0]}: fears geese"]}
    table = Table.start(game, ["heuristic", "heuristic"], None, "openai:grand", narration)
    while decision := table.next_decision():
        table.play_ai(decision)
    prompt = server.requests[-1]["messages"][-1]["content"]
    assert "Commentator: A walrus numbered 1 applauds." in prompt and "fears geese" in prompt
    assert all(f"(casts): {event['phrase']}" in prompt for event in table.events if event["type"] == "cast")
