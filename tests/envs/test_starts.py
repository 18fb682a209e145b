from copy import deepcopy

import gymnasium
import numpy as np
import pytest

from wizardkit.core import WizardkitError
from wizardkit.envs import aec_env, sb3_vec_env, self_play_env, text_env
from wizardkit.games import new_game
from wizardkit.table.table import Table

IDS = {"bidding": "wizardkit/Bidding-v0", "duel": "wizardkit/WordDuel-v1"}


def first_observations(name, options):
    turns, sb3 = aec_env(name), sb3_vec_env(name, 2)
    turns.reset(options=options), sb3.set_options(options)
    return [
        gymnasium.make(IDS[name]).reset(options=options)[0],
        gymnasium.make_vec(IDS[name], 2).reset(options=options)[0][1],
        self_play_env(name, 2).reset(options=options).observations[1],
        turns.last()[0]["observation"],
        sb3.reset()[1],
    ]


def saved(name, seats, path):
    """Returns the game at an early choice of seat 0's, and the number of that move. The save is played to the end."""
    with Table.start(new_game(name, len(seats), seed=4), seats, path, "scripted") as table:
        found = None
        while pending := table.game.pending():
            if not found and table.moves > 5 and pending[0].seat == 0 and pending[0].free_form:
                found = table.game.clone(), table.moves
            table.play_ai(pending[0])
    return found


@pytest.mark.parametrize("name", IDS)
def test_every_environment_starts_from_a_game_a_snapshot_or_a_save(name, tmp_path):
    game, move = saved(name, ["heuristic"] * 2, path := tmp_path / "game.jsonl")
    expected, before = game.view(0).encode()[0][0], game.snapshot()
    for options in ({"game": game}, {"snapshot": before}, {"save": path, "move": move}):
        assert all((each == expected).all() for each in first_observations(name, options))
        (env := text_env(name, "scripted")).reset(options=options)
        assert env.game.view(0).hand == game.view(0).hand
    assert game.snapshot() == before
    with pytest.raises(WizardkitError, match=r'is over.*"move"'):
        aec_env(name).reset(options={"save": path})


def test_a_text_environment_starts_from_a_save_with_its_history(tmp_path):
    game, move = saved("slap", ["ai"] * 4, path := tmp_path / "game.jsonl")
    env = text_env("slap", "scripted", players=4, opponents="random")
    env.reset(options={"save": path, "move": move})
    assert env.game.view(0) == game.view(0) and any(event["type"] == "duel" for event in env.game.opening)


def test_a_duel_from_a_table_is_judged_by_the_environments_judge():
    env = text_env("duel", "scripted", judge="grammar")
    env.reset(options={"game": new_game("duel", 2, seed=1, rules={"judge": "people"})})
    assert env.game.setup.options["judge"] == "grammar"


def test_a_college_event_in_play_pays_a_share_for_each_objective():
    env = text_env("college", "scripted")
    env.reset(seed=0)
    while len(objectives := env.game.view(0).scene.objectives) < 2:
        assert not any(env.step("MOVE: 1")[2:4])
    env.reset(options={"game": env.game.clone()})
    assert deepcopy(env)._umpire.earned([{"type": "cast", "seat": 0}, {"type": "objective"}]) == 1 / len(objectives)


def test_the_miniature_cannot_be_arranged():
    with pytest.raises(WizardkitError, match="miniature's wizards and hands"):
        self_play_env("bidding", 2, rules={"miniature": True}).reset(options={"wizards": [None, None]})


def test_wizards_and_hands_can_be_chosen_and_the_rest_is_dealt():
    env = self_play_env("bidding", 30, players=3)
    ids = new_game("bidding", 3).view(0).rulebook.ids
    env.reset(seed=0, options={"wizards": ["faust", None, "Merlin"], "hands": {0: ids[40:43], 2: ids[50:57]}})
    views = [env.view(row) for row in range(30)]
    assert {(view.wizard(0).name, view.wizard(2).name) for view in views} == {("Faust", "Merlin")}
    assert len({view.wizard(1).name for view in views}) > 5 and len({tuple(view.hand) for view in views}) == 30
    assert all({40, 41, 42} < set(view.hand) and len(view.hand) == 7 and view.me.in_play.count == 1 for view in views)
    for name, option in (("bidding", {"hands": [ids[:2], None]}), ("duel", {"hands": [["hurl"], ["zap"]]})):
        (env := text_env(name, "scripted")).reset(seed=0, options=option)
        env.game.restore(env.game.snapshot())
    env = self_play_env("duel", 8)
    env.reset(options={"hands": [["hurl"], ["zap"]]})
    assert all(["hurl", "zap"][view.seat] in [word.word for word in view.hand] for view in map(env.view, range(8)))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wizard": ["Merlin"]}, "Unknown reset option 'wizard'. Did you mean 'wizards'"),
        ({"wizards": ["Merlin"]}, "an entry for each of the 2 seats"),
        ({"wizards": ["Merlin", "Merlin"]}, "chosen too often"),
        ({"wizards": ["Gandalf", None]}, "Unknown wizard 'Gandalf'"),
        ({"hands": ["wand", None]}, r"hands\[0\] is a list"),
        ({"snapshot": {}}, "refused: its dice is missing"),
        ({"snapshot": "text"}, "takes the dict"),
        ({"snapshot": {}, "hands": [[], []]}, "give only one"),
        ({"move": 3}, "needs one"),
        ({"save": "nowhere.jsonl"}, "nowhere.jsonl"),
    ],
)
def test_a_bad_option_is_refused_by_name(options, message):
    with pytest.raises(WizardkitError, match=message):
        gymnasium.make(IDS["bidding"]).reset(options=options)


def test_every_environment_refuses_an_unknown_option_and_another_setup():
    sb3 = sb3_vec_env("duel", 2)
    sb3.set_options({"wizards": []})
    others = aec_env("duel"), self_play_env("duel", 2), gymnasium.make_vec(IDS["duel"], 2), text_env("slap", "scripted")
    for reset in (sb3.reset, *(lambda env=env: env.reset(options={"wizards": []}) for env in others)):
        with pytest.raises(WizardkitError, match="Unknown reset option"):
            reset()
    with pytest.raises(WizardkitError, match=r"fate_to_win=9, and this environment has fate_to_win=25"):
        aec_env("bidding").reset(options={"game": new_game("bidding", 2, rules={"fate_to_win": 9})})


def test_a_batch_takes_a_position_for_each_game():
    games = [new_game("bidding", 2, seed=seed) for seed in range(3)]
    seen = self_play_env("bidding", 3).reset(options={"game": games}).observations
    assert (seen == np.concatenate([game.view(0).encode()[0] for game in games])).all()
