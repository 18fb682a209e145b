"""Being asked about an Interrupt or an item must not show that a person holds one."""

import numpy as np
import pytest

from wizardkit.games import new_game
from wizardkit.table.loop import Loop
from wizardkit.table.saves import read_save
from wizardkit.table.table import Table


def any_move(game, decision, rng):
    if decision.kind == "bid":
        return [1, 1, 1, 0, 0] if game.view(decision.seat).me.lore >= 3 else [0] * 5
    return decision.options[-1] if decision.options else game.compose(game.view(decision.seat), decision, rng)


@pytest.mark.parametrize(("name", "players", "rules"), [("bidding", 3, {"turn_limit": 8}), ("slap", 4, {})])
def test_every_person_is_asked_and_the_saved_moves_still_make_the_same_game(name, players, rules, tmp_path):
    path, rng = tmp_path / "save.jsonl", np.random.default_rng(0)
    table = Table.start(new_game(name, players, seed=3, rules=rules), ["you"] * players, path, "scripted")
    (kind,), asked, formalities = table.game.telling_questions, [], 0
    while decision := table.next_decision():
        if table.game.is_formality(decision) and (formalities := formalities + 1) == 1:
            table.close()
            table = Table.resume(path, model="scripted")
            assert table.next_decision() == decision
        asked += [decision.seat] * (decision.kind == kind)
        declining = table.game.telling_questions.get(decision.kind)
        table.play(decision.seat, any_move(table.game, decision, rng) if declining is None else declining)
    table.close()
    events = read_save(path).events
    if name == "slap":
        expected = [seat for event in events if event["type"] == "duel" for seat in sorted(event["seats"])]
    else:
        cards = table.game.rulebook.card
        spells = [each["seat"] for each in events if each["type"] == "play" and "spell" in cards(each["card"]).traits]
        expected = [(seat + step) % players for seat in spells for step in (1, 2)]
    assert formalities and asked == expected
    again = new_game(name, players, seed=3, rules=rules)
    moves = [event for event in events if event["type"] == "move"]
    assert [*again.opening, *(event for move in moves for event in again.play(move["seat"], move["move"]))][
        -1
    ] == events[-1]


def test_a_formality_that_is_left_to_the_ai_needs_no_thought():
    table = Table.start(new_game("slap", 4, seed=3), ["you"] * 4, None, "scripted")
    while not table.game.is_formality(decision := table.next_decision()):
        table.play(decision.seat, decision.options[0])
    loop = Loop(table, lambda *_: None)
    loop.reseat(decision.seat, "ai")
    loop.advance()
    assert decision not in loop.pending
