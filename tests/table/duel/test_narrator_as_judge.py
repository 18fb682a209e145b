import pickle
import re

import gymnasium
import numpy as np
import pytest

import wizardkit.envs  # noqa: F401
from wizardkit.agents.duel.judging import NarratorJudge
from wizardkit.core import WizardkitError
from wizardkit.games.duel.actions import CAST, WORD
from wizardkit.narrator import Narrator
from wizardkit.narrator.duel import exchange_job
from wizardkit.narrator.duel.blanks import duel_blanks
from wizardkit.narrator.judges.ruling import make_ruling
from wizardkit.prompts import Prompts
from wizardkit.training import arena


@pytest.fixture
def asked(monkeypatch, tmp_path):
    """Stands in for the model: every spell is a Hindrance that Counters. Holds what it was asked."""
    spells = []

    def judge(self, spell, against=None, strict=False):
        spells.append((spell, against))
        return make_ruling(True, "hindrance", None if against is None else True)

    monkeypatch.setattr(Narrator, "judge", judge)
    monkeypatch.setattr("wizardkit.agents.duel.judging.cache_folder", lambda: tmp_path)
    return spells


def ruling(duel, spell, narrator):
    duel.play(spell)
    ruled = NarratorJudge(narrator).rule(duel.game.view(2).case())
    duel.play(ruled.model_dump())
    return ruled


@pytest.mark.slow
def test_the_real_judge_accepts_an_invention_and_rejects_word_salad(duel):
    narrator = Narrator(judge_model="local")
    game = duel("boot steamroller teapot helmet choir sturdy", judge="narrator")
    invention = ruling(game, "steamroller with boots", narrator)
    assert (invention.sense, invention.by) == (True, "local") and "rejected" not in game.events[-1]["type"]
    assert not ruling(game, "teapot helmet choir sturdy", narrator).sense


def test_the_model_is_asked_only_what_the_grammar_leaves_open(duel, asked):
    game, narrator = duel("giant bolt cannon fog", "cheese wall", judge="narrator"), Narrator(judge_model="local")
    assert ruling(game, "giant bolt", narrator).by == "grammar" and not asked
    assert ruling(game, "Cannon of fog!", narrator).effect == "exposed"
    game.play("pass")
    answer = ruling(game, "cheese wall", narrator)
    assert (answer.kind, answer.counters) == ("defence", True)
    assert asked == [("cannon of fog", None), ("cheese wall", "giant bolt")]


@pytest.mark.parametrize(("spell", "kind"), [("a butler that pelts you", "attack"), ("a butler, pelted", "hindrance")])
def test_an_invention_s_verb_decides_its_kind(duel, asked, spell, kind):
    assert ruling(duel("butler pelt", judge="narrator"), spell, Narrator(judge_model="local")).kind == kind


def test_an_invention_counters_by_its_particular_answer(duel, monkeypatch):
    monkeypatch.setattr(Narrator, "judge", lambda *_: make_ruling(True, "defence", False))
    game, narrator = duel("hurl rain", "tiny umbrella", judge="narrator"), Narrator(judge_model="local")
    ruling(game, "hurl rain", narrator)
    game.play("pass")
    assert ruling(game, "an umbrella that is tiny", narrator).counters


def test_without_a_model_the_grammar_rules_and_says_so(duel):
    ruled = ruling(duel("cannon fog", judge="narrator"), "cannon of fog", Narrator("scripted"))
    assert (ruled.sense, ruled.by) == (False, "grammar")


def test_an_environment_offers_any_words_and_keeps_rulings_on_disk(asked):
    def play(env):
        mask, seen = env.reset(seed=1)[1]["action_mask"], []
        rng, done = np.random.default_rng(0), False
        while not done:
            choice = (
                CAST if mask[CAST] else WORD + rng.choice(words) if len(words := mask[WORD:CAST].nonzero()[0]) else 0
            )
            observation, _, done, _, info = env.step(choice)
            mask = info["action_mask"]
            seen.append(observation.tobytes())
        return seen

    env = gymnasium.make("wizardkit/WordDuel-v0", judge="narrator")
    first, questions = play(env), len(asked)
    assert questions and play(pickle.loads(pickle.dumps(env))) == first and len(asked) == questions
    assert first != play(gymnasium.make("wizardkit/WordDuel-v0"))


def test_bots_face_the_same_judge_in_the_arena(asked):
    result = arena("duel", ["champion", "random"], games=10, rules={"judge": "narrator"})
    assert asked and result.games == 10


@pytest.mark.parametrize(
    ("keywords", "message"), [({"judge": "people"}, "only at a table"), ({"model": "x"}, "narrator")]
)
def test_a_judge_that_an_environment_cannot_have_is_refused(keywords, message):
    with pytest.raises(WizardkitError, match=message):
        gymnasium.make("wizardkit/WordDuel-v0", **keywords)


@pytest.mark.parametrize("capable", [False, True])
@pytest.mark.parametrize(
    ("kind", "incoming", "answer"),
    [
        ("block", "attack", "defence"),
        ("counter", "attack", "attack"),
        ("dodge", "attack", ""),
        ("deflect", "attack", "trick"),
        ("deflect", "attack", "attack"),
        ("landed", "attack", ""),
        ("landed", "hindrance", ""),
    ],
)
def test_every_outcome_has_a_prompt_and_varied_scripted_lines(kind, incoming, answer, capable):
    spells = {"incoming": (incoming, "bees"), "spell": (answer, "a hat")}
    event = {
        name: {"kind": kind, "thing": thing, "phrase": thing, "caster": 1} for name, (kind, thing) in spells.items()
    }
    job, narrator = exchange_job(event | {"type": kind, "seat": 0}, ("Ann", "Bob")), Narrator("scripted", seed=0)
    facts = {"style": "", "sentences": 2, "outlined": not capable, **job.facts}
    assert "bees" in Prompts().conversation("duel", facts, capable=capable)[-1]["content"]
    lines = {narrator.write(job).text for _ in range(5)}
    assert len(lines) == 5 and not any("{" in line or "purple smoke" in line for line in lines)


@pytest.mark.parametrize(
    ("spell", "swap", "told"),
    [
        ("hurl bubble", ("hurl", "marshmallow"), ("“hurl a bubble”", "“a marshmallow bubble”")),
        ("flame bolt", ("bolt", "wall"), ("a flaming bolt", "a flaming wall")),
    ],
)
def test_a_deflect_is_told_with_its_verb_if_that_is_what_changed(duel, spell, swap, told):
    game = duel(spell, swap[1])
    game.play({"cast": spell.split()}, "pass", {"deflect": swap[0], "with": swap[1]})
    facts = exchange_job(game.last("deflect"), ("Ann", "Bob")).facts
    assert (facts["attack"], facts["answer"]) == told


@pytest.mark.parametrize(
    "outcome", ["block", "counter", "dodge", "disarmed", "recalled", "redirected", "hindered", "fate", "resigned"]
)
def test_every_outline_leaves_the_model_one_short_blank(outcome):
    for outline in Prompts().phrases("duel", [outcome])["outlines"]:
        (name,) = re.findall(r"\[(\w+)\]", outline)
        assert name in duel_blanks("", ()) and outline.endswith(".")


@pytest.mark.parametrize(
    ("phrase", "taken"),
    [("a jar of honey", True), ("the bees", False), ("a pot full of", False), ('a "big hum"', False)],
)
def test_a_blank_must_add_something_and_be_whole(phrase, taken):
    assert duel_blanks("a swarm of bees", ("Ann", "Bob"))["fate"].accepts(phrase, {}) == taken


def test_a_blank_is_not_cut_before_its_noun():
    end = duel_blanks("", ())["fate"].until
    assert not re.search(end, "being mistaken for a mop")
    assert not re.search(end, "a small, stiff and soggy mop") and re.search(end, "a mop, dripping gently")
