import pytest
from numpy.random import default_rng

from wizardkit.agents.bots import BotAgent
from wizardkit.agents.duel.player import DuelPlayer
from wizardkit.agents.duel.showmanship import declaim
from wizardkit.core import IllegalMoveError
from wizardkit.games import new_game
from wizardkit.table.duel.typed_spells import read_move


def moves_of(game, player, seeds=range(8)):
    return [player.move(game.game.view(game.asked.seat), game.asked, default_rng(seed)) for seed in seeds]


def test_a_declaimed_spell_is_the_same_spell():
    rng, lines = default_rng(0), set()
    for seed in range(40):
        game = new_game("duel", 2, seed=seed)
        view = game.view(game.pending()[0].seat)
        for words in ([view.hand[place] for place in sorted(rng.permutation(10)[:3])] for _ in range(5)):
            if line := declaim(words, view, rng):
                assert view.words_cast(line) == words and len(line.split()) > len(words)
                lines.add(line.split()[1])
    assert len(lines) > 20


@pytest.mark.parametrize(("bot", "model_judges"), [("master", True), ("master", False), ("heuristic", True)])
def test_a_top_level_invents_and_casts_the_plain_spell_if_refused(duel, monkeypatch, bot, model_judges):
    monkeypatch.setattr(BotAgent, "move", lambda *_: {"cast": ["hurl", "cannon", "bee"]})
    game, player = duel("hurl cannon bee", judge="narrator"), DuelPlayer(bot, model_judges=model_judges)
    invention, plain = {"cast": "a cannon that hurls bees at you"}, {"cast": "I hurl a cannon of bees at you"}
    moves = moves_of(game, player)
    assert plain in moves and (invention in moves) == (bot == "master" and model_judges)
    if invention in moves:
        game.play(invention, {"sense": False})
        assert moves_of(game, player, [0]) == [plain]


def test_a_doomed_champion_tries_one_long_shot(duel, monkeypatch):
    monkeypatch.setattr(BotAgent, "move", lambda *_: "pass")
    game, player = duel("giant hail", "tiny poncho.", judge="narrator"), DuelPlayer("master", model_judges=True)
    game.play("giant hail")
    game.play(game.asked.options[0], "pass")
    first, second = moves_of(game, player, [0, 1])
    assert "a tiny poncho" in first["cast"] and second == "pass"


def test_a_spell_that_is_meant_to_hurt_is_not_quietly_kept_as_a_defence(duel):
    view = duel("frozen castle hurl").game.view(0)
    with pytest.raises(IllegalMoveError, match=r"a Defence.*“a frozen castle”.*Attack.*“hurl a frozen castle”"):
        read_move(f"Drop a frozen castle on {view.talk.names[1]}", view)
    assert read_move("I raise a frozen castle", view) == {"cast": "I raise a frozen castle"}
