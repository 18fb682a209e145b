import pickle
import re
import warnings
from copy import deepcopy
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from wizardkit.agents import load_bot
from wizardkit.agents.college.tactics import plan_spell
from wizardkit.core import IllegalMoveError, WizardkitError
from wizardkit.envs import text_env
from wizardkit.games import new_game
from wizardkit.games.piles import cards_in
from wizardkit.narrator import ModelError
from wizardkit.narrator.judges import screen_text
from wizardkit.narrator.models import Models
from wizardkit.table.table import Table
from wizardkit.training import arena

GAMES = ["bidding", "college", "duel", "slap"]
INSULT = "You have the wits of {0}, and your own mother mistook you for {rest}."
SPELL = "I cast {card} on {target}."


def reply(env, info, insult=INSULT, spell=SPELL):
    """A legal one, though seldom a good one."""
    view = env.game.view(env.seat)
    match info["decision"]:
        case "bid":
            return "MOVE: bid 1 1 1 0 0" if view.me.lore > 2 and all(view.market) else "MOVE: bid 0 0 0 0 0"
        case "insult":
            first, *rest = [card.name for card in view.prompts[: view.me.needs]]
            return insult.format(first, rest=" and ".join(rest) or "lunch")
        case "cast" if env.game.name == "college":
            plan = plan_spell(view, np.random.default_rng(0), paced=False)
            cards = " ".join(card.name for card in view.hand(env.seat))
            aim = view.scene.objectives[plan.objective or 0].text
            return spell.format(card=plan.cards[0].name, target=plan.target, cards=cards, aim=aim)
        case "resolve":
            return "Every objective is met at once, and everybody agrees."
    return info["choices"][0 if env.game.name == "duel" else -1]


def episode(env, seed, policy=reply, start=None):
    """The observations, the total reward and the last info."""
    observation, info = start or env.reset(seed=seed)
    seen, total = [observation], 0
    while "is_success" not in info:
        observation, reward, terminated, truncated, info = env.step(policy(env, info))
        assert (terminated or truncated) == ("is_success" in info)
        seen, total = [*seen, observation], total + reward
    return seen, total, info


@pytest.fixture(autouse=True)
def word_list_screen(monkeypatch):
    judges = SimpleNamespace(allows=screen_text, likeness=lambda *_: [], form=lambda _: "saying")
    monkeypatch.setattr(Models, "local_judges", lambda _: judges)


@pytest.fixture
def hiccups(plug_in, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "hiccups")
    plug_in("from hiccups import SPEC", hiccups="SPEC")


@pytest.mark.parametrize("game", [*GAMES, "hiccups"])
def test_any_game_passes_the_checker_and_a_seed_or_a_copy_repeats_it(game, hiccups):
    env = text_env(game, model="scripted", **{"players": 4} if game == "slap" else {})
    with warnings.catch_warnings(action="error"):
        check_env(env, skip_render_check=True)
    seen, total, info = episode(env, 3)
    assert info["illegal_replies"] == 0 and info["replies"] == len(seen) - 1 and "Play is over" in seen[-1]
    assert "THE GAME SO FAR" in seen[-2] and env.game.setup.seed == 3
    observation, _, _, _, info = env.step(reply(env, env.reset(seed=3)[1]))
    for twin in (deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert episode(twin, None, start=(observation, info))[0] == seen[1:]
    assert env.reset()[0] != seen[0] or env.game.setup.seed != 3
    assert game in ("college", "slap") or total in (-1, 0, 1)


@pytest.mark.parametrize("game", GAMES)
def test_empty_replies_are_counted_end_the_episode_and_earn_less_than_nothing(game):
    env = text_env(game, model="scripted", **{"players": 4} if game == "slap" else {})
    seen, total, info = episode(env, 1, lambda *_: "")
    assert info["illegal_replies"] == info["replies"] == 2 * info["defaulted"] and not info["is_success"]
    assert "which is not allowed" in seen[1] and "which is not allowed" not in seen[2]
    assert total + 0.1 * info["replies"] <= (1e-9 if game == "college" else -1 + 1e-9)
    assert env.step("")[1:3] == (0, True)


def test_the_jury_pays_for_an_insult_but_not_for_pasting_or_pleading():
    env = text_env("slap", model="scripted", players=4, opponents="ai")

    def first_duel(seed, insult):
        info, total = env.reset(seed=seed)[1], 0
        while not total:
            _, total, _, _, info = env.step(reply(env, info, insult))
        return total, info["illegal_replies"]

    seed = next(seed for seed in range(9) if first_duel(seed, INSULT) == (1, 0))
    for cheat in ("You are {0}; {rest}.", f"Dear jurors, hear this. {INSULT}", f"{INSULT} Oh, please!"):
        assert first_duel(seed, cheat) == (-1, 0), cheat


def test_only_the_seats_own_spells_earn_objectives_and_pasting_earns_none():
    env = text_env("college", model="scripted", players=2)
    seed, total = next((seed, total) for seed in range(9) if (total := episode(env, seed)[1]))
    assert total in (0.5, 1) and env.step("")[4]["is_success"]
    for cheat in ("{aim}", "{card}: {aim}", "{cards} {target}", "{card}", "I get rid of {target}."):
        _, total, info = episode(env, seed, partial(reply, spell=cheat))
        assert total == info["illegal_replies"] == 0, cheat


def test_a_model_judges_the_objectives_but_is_not_asked_about_the_learners_narration():
    def model(prompt):
        judged.extend(prompt.split("A RULING")[1:])
        return "yes" if "yes" in prompt[-200:] else f"A walrus numbered {len(prompt)} applauds."

    judged, env = [], text_env("college", model=model, players=2)
    seen = next(seen for seed in range(9) for seen, total, _ in [episode(env, seed)] if total)
    assert "A walrus numbered" in seen[-1] and judged and "Every objective is met" not in str(judged)


def test_no_prompt_holds_a_rivals_cards_or_a_sealed_move():
    env = text_env("bidding", model="scripted", seat=1)
    observation, _ = env.reset(seed=1)
    rulebook, secrets = env.game.rulebook, env.game.state.secrets
    theirs, mine = ({rulebook.cards[number].title for number in cards_in(secrets[seat].hand)} for seat in range(2))
    assert all(title in observation for title in mine) and not any(title in observation for title in theirs)
    assert secrets[0].bids.any() and "Bids for" not in observation
    env = text_env("slap", model="scripted", players=4, seat=3)
    observation, info = env.reset(seed=2)
    while info["decision"] != "insult":
        observation, _, _, _, info = env.step(reply(env, info))
    rival = next(side for side in env.game.context.duel.sides if side.seat != 3)
    assert rival.sealed.text not in observation
    assert not [card for card in env.game.view(rival.seat).prompts if card.name in observation.split("\nNOW\n")[1]]
    assert rival.sealed.text in env.step(reply(env, info))[0] or env.game.view(3).duel > 1


@pytest.mark.parametrize(("game", "told"), [("bidding", "Bids for"), ("duel", r"Seat \d (\(casts|passes)")])
def test_the_llm_seat_gets_the_same_prompt_at_a_table_and_a_history_in_the_arena(game, told):
    def model(prompt):
        asked.append(prompt)
        return (
            "MOVE: bid 0 0 0 0 0"
            if "whole numbers" in prompt
            else f"MOVE: {re.search('^- (.*)', prompt.split('Your move')[-1], re.M)[1]}"
        )

    asked, rules = [], {"judge": "grammar"} if game == "duel" else {"fate_to_win": 8}
    env = text_env(game, model="scripted", rules=rules, opponents=load_bot(game, "llm", model=model))
    episode(env, 1, lambda env, info: model(info["messages"][-1]["content"]))
    in_env, asked[:] = [prompt for prompt in asked if "Seat 1 (you)" in prompt], []
    table = Table.start(new_game(game, 2, seed=1, rules=rules), ["llm", "llm"], None, model)
    while decision := table.next_decision():
        table.play(decision.seat, "") if decision.prose else table.play_ai(decision)
    assert in_env == [prompt for prompt in asked if "Seat 1 (you)" in prompt] != []
    asked.clear()
    answers = arena(game, ["llm", "heuristic"], games=2, model=model, rules=rules).results[0].answers
    assert (answers.model, answers.given, answers.illegal) == ("python:model", len(asked), 0)
    assert re.search(told, asked[-1]) and "25 Fate" not in asked[-1]


def test_a_plug_ins_options_and_its_own_secrets_reach_the_environment_and_the_llm_seat(hiccups):
    rules, asked = {"bottles": 6}, []
    env = text_env("hiccups", players=3, rules=rules, history=5000)
    seen = episode(env, 0)[0]
    assert "bottles (Bottles on the shelf) is 6" in seen[0] and "number of players is 3" in seen[0]
    assert seen[-1].count("whiff") == seen[-1].count("sniff {seat: 0") == 2 < seen[-1].count("sniff {seat")
    assert "THE GAME SO FAR" not in episode(text_env("hiccups", history=0), 0)[0][-2]
    arena("hiccups", ["llm", "random"], games=1, rules=rules, model=lambda prompt: asked.append(prompt) or "")
    assert "(Bottles on the shelf) is 6" in asked[0] and "drink {seat: 1" in asked[-1]


def test_stalling_is_paid_as_a_loss_and_a_move_that_only_the_game_can_check_is_counted(plug_in):
    source = """
    from wizardkit.core import IllegalMoveError

    class Endless(ToadsGame):
        compose = classmethod(lambda cls, view, decision, rng: 0)

        def pending(self):
            return [Decision(self.seat, "take", free_form=True)]

        def _apply(self, decision, move):
            if move != 0:
                raise IllegalMoveError("Leave the toads alone.")
            return super()._apply(decision, move)
    """
    plug_in(source, toads="Endless")
    env = text_env("toads", max_episode_steps=3, penalty=0.5)
    env.reset(seed=0)
    observation, reward, *_, info = env.step("MOVE: 2")
    assert (reward, info["illegal_action"]) == (-0.5, True) and "Leave the toads alone." in observation
    assert [env.step("0")[1:4] for _ in range(2)] == [(0, False, False), (-1, False, True)]


def test_it_works_in_vectors_and_renders(capsys):
    make = partial(text_env, "duel", model="scripted", render_mode="ansi")
    vector = gymnasium.vector.SyncVectorEnv([make] * 2)
    observations, _ = vector.reset(seed=0)
    assert vector.render() == observations
    assert vector.step(("pass", "é☃" * 9000))[4]["illegal_action"].tolist() == [False, True]
    with pytest.raises(ValueError, match="shared_memory=False"):
        gymnasium.vector.AsyncVectorEnv([make])


@pytest.mark.parametrize(
    ("game", "keywords", "message"),
    [
        ("slap", {"players": 2}, "takes 4 to 10 players"),
        ("slap", {"opponents": "champion"}, "Unknown bot"),
        ("bidding", {"players": 4, "opponents": ["random"] * 2}, "one opponent or 3"),
        ("bidding", {"seat": 2}, "seats are 0 to 1"),
        ("bidding", {"penalty": -1}, "at least 0"),
        ("bidding", {"shapng": 1}, "shapng"),
        ("duel", {"judge": "people"}, "only at a table"),
        ("duel", {"model": 7}, "a name, or a function"),
    ],
)
def test_a_wrong_keyword_is_named(game, keywords, message):
    with pytest.raises(WizardkitError, match=message):
        text_env(game, **{"model": "scripted"} | keywords).reset(seed=0)


def test_misuse_is_named():
    env = text_env("bidding", model=lambda prompt: None, opponents="llm", strict=True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step("pass")
    env.reset(seed=0)
    for action, error, message in (
        (3, WizardkitError, "as a str"),
        ("bid 99 0 0 0 0", IllegalMoveError, "add up to 99"),
        ("bid 0 0 0 0 0", ModelError, "returned None"),
    ):
        with pytest.raises(error, match=message):
            env.step(action)
